#include "model/shells.hpp"

#include <algorithm>
#include <optional>

#include "model/topology.hpp"

namespace nestbox::detail {
namespace {

/// A breadth-first search. `for_each_link(region, join)` calls `join(other)` for each neighbor,
/// which returns true if that one is new.
template <class ForEachLink>
Shells flood_regions(const Regions& regions, const ForEachLink& for_each_link) {
  constexpr std::uint32_t no_shell = ~0U;
  Shells shells{.shell_of = std::vector(regions.all.size(), no_shell)};
  const auto join = [&](std::uint32_t region) {
    if (shells.shell_of[region] != no_shell) return false;
    shells.shell_of[region] = static_cast<std::uint32_t>(shells.size());
    shells.regions.push_back(region);
    return true;
  };
  for (std::uint32_t seed = 0; seed < regions.all.size(); ++seed) {
    if (!join(seed)) continue;
    for (std::size_t i = shells.starts.back(); i < shells.regions.size(); ++i) {
      for_each_link(shells.regions[i], join);
    }
    shells.starts.push_back(static_cast<std::uint32_t>(shells.regions.size()));
  }
  return shells;
}

bool is_one_half_edge(HalfEdge partner) {
  return partner != Regions::none && partner != Regions::many;
}

/// Two open pieces may share an edge or so by chance. A region is held to its neighbors' winding
/// only where they make up a third of its rim, as one edge of a triangle does.
bool is_held_by_neighbors(const Regions& regions, const Region& region) {
  const std::span seams = regions.seams(region);
  const std::size_t shared = std::ranges::count_if(
      seams, [&](HalfEdge seam) { return is_one_half_edge(regions.partner(seam)); });
  return 3 * shared >= seams.size();
}

/// The factor on a patch with which all of its edges cancel, if there is just one.
std::optional<int> closing_factor(const Regions& regions, const Shells& patches,
                                  std::uint32_t patch) {
  const Adjacency& adjacency = regions.adjacency;
  std::optional<int> factor;
  for (const std::uint32_t index : patches[patch]) {
    for (const HalfEdge seam : regions.seams(regions.all[index])) {
      int own = 0, others = 0, left = max_edge_neighbors;
      HalfEdge half = seam;
      do {
        if (left-- == 0) return std::nullopt;
        if (regions.is_counted(part_of(half))) {
          const Region& region = regions.all[regions.region_of(half)];
          const int way = adjacency.start(half) == adjacency.start(seam) ? 1 : -1;
          if (patches.shell_of[regions.region_of(half)] == patch) {
            own += way * region.sign;
          } else {
            others += way * region.weight();
          }
        }
        half = adjacency.next(half);
      } while (half != seam);
      if (own != 0 && !factor) factor = -others / own;
      if (own * factor.value_or(0) + others != 0) return std::nullopt;
    }
  }
  return factor;
}

}  // namespace

SurfaceMoments moments_of(const Regions& regions, Shell shell) {
  SurfaceMoments sum;
  for (const std::uint32_t index : shell) {
    const Region& region = regions.all[index];
    if (region.count != 0) sum.add(region.moments, region.sign);
  }
  return sum;
}

bool has_border(const Regions& regions, Shell shell) {
  return std::ranges::any_of(shell, [&](std::uint32_t i) { return regions.all[i].has_border; });
}

void turn_over(Regions& regions, Shell shell) {
  for (const std::uint32_t index : shell) regions.all[index].sign *= -1;
}

Shells orient_patches(Regions& regions) {
  std::vector<bool> is_held;
  for (const Region& region : regions.all) is_held.push_back(is_held_by_neighbors(regions, region));

  // Two triangles that alone share a seam run it the same way, so their regions disagree.
  Shells patches = flood_regions(regions, [&](std::uint32_t index, const auto& join) {
    for (const HalfEdge seam : regions.seams(regions.all[index])) {
      const HalfEdge partner = regions.partner(seam);
      if (!is_one_half_edge(partner)) continue;
      const std::uint32_t other = regions.region_of(partner);
      if ((is_held[index] || is_held[other]) && join(other)) {
        regions.all[other].sign = static_cast<std::int8_t>(-regions.all[index].sign);
      }
    }
  });
  for (std::size_t patch = 0; patch < patches.size(); ++patch) {
    double vote = 0;
    for (const std::uint32_t index : patches[patch]) {
      vote += regions.all[index].sign * regions.all[index].moments.area;
    }
    if (vote < 0) turn_over(regions, patches[patch]);
  }
  return patches;
}

Shells connected_shells(const Regions& regions) {
  return flood_regions(regions, [&](std::uint32_t index, const auto& join) {
    for (const HalfEdge seam : regions.seams(regions.all[index])) {
      // The next one is enough, since each in the cycle joins its own next.
      HalfEdge half = regions.adjacency.next(seam);
      while (!regions.is_counted(part_of(half))) half = regions.adjacency.next(half);
      join(regions.region_of(half));
    }
  });
}

void close_junctions(Regions& regions, const Shells& patches, const Shells& components) {
  // Any patch at a junction could give way to the others. The smallest does.
  std::vector<std::pair<double, std::uint32_t>> by_area;
  for (std::uint32_t patch = 0; patch < patches.size(); ++patch) {
    if (has_border(regions, patches[patch])) continue;
    by_area.emplace_back(moments_of(regions, patches[patch]).area, patch);
  }
  std::ranges::sort(by_area);
  for (const auto& [area, patch] : by_area) {
    const std::optional<int> factor = closing_factor(regions, patches, patch);
    if (!factor) continue;
    const int count = std::abs(*factor);
    const bool is_repeated = regions.all[patches[patch][0]].has_duplicates;
    if (count > (is_repeated ? max_edge_neighbors : 1)) continue;
    // Leaving out a patch that bulges would also leave out what is under it.
    if (count == 0 && !moments_of(regions, patches[patch]).is_flat()) continue;
    if (*factor < 0) turn_over(regions, patches[patch]);
    for (const std::uint32_t index : patches[patch]) regions.all[index].count = count;
  }
  // In a component that stays open, a wall may make up for a hole elsewhere.
  for (std::size_t i = 0; i < components.size(); ++i) {
    if (edges_cancel(regions, components[i])) continue;
    for (const std::uint32_t index : components[i]) regions.all[index].count = 1;
  }
}

bool edges_cancel(const Regions& regions, Shell shell) {
  if (has_border(regions, shell)) return false;
  std::uint64_t sum = 0;
  for (const std::uint32_t index : shell) {
    const Region& region = regions.all[index];
    for (const HalfEdge seam : regions.seams(region)) {
      sum +=
          edge_hash(regions.adjacency.start(seam), regions.adjacency.end(seam)) * region.weight();
    }
  }
  return sum == 0;
}

}  // namespace nestbox::detail
