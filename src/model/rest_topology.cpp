#include "model/rest_topology.hpp"

#include <algorithm>

#include "model/orientation.hpp"
#include "model/shells.hpp"
#include "model/topology.hpp"

namespace nestbox::detail {
namespace {

constexpr std::uint32_t not_found = ~0U;

std::vector<std::uint32_t> first_of_each_component(const Mesh& mesh) {
  const std::vector<bool> starts = component_starts(mesh);
  std::vector<std::uint32_t> parts;
  for (std::uint32_t part = 0; part < starts.size(); ++part) {
    if (starts[part]) parts.push_back(part);
  }
  return parts;
}

void find_twins(RestTopology& rest) {
  std::vector<bool> is_used(rest.vertex_count);
  rest.first.assign(rest.welded.vertices.size(), not_found);
  for (std::size_t part = 0; part < rest.triangles.size(); ++part) {
    for (int i = 0; i < 3; ++i) {
      const std::uint32_t own = rest.triangles[part][i];
      if (is_used[own]) continue;
      is_used[own] = true;
      std::uint32_t& first = rest.first[rest.welded.triangles[part][i]];
      if (first == not_found) first = own;
      if (first != own) rest.twins.push_back({first, own});
    }
  }
  for (std::uint32_t vertex = 0; vertex < is_used.size(); ++vertex) {
    if (is_used[vertex]) rest.used.push_back(vertex);
  }
}

/// A triangle that is in no region goes with a shell that it touches, or else with a last one.
void find_shells(RestTopology& rest, const Regions& regions) {
  const Shells shells = connected_shells(regions);
  std::vector shell_at(rest.welded.vertices.size(), static_cast<std::uint32_t>(shells.size()));
  const auto own_shell = [&](std::uint32_t part) {
    return shells.shell_of[regions.region_of(half_edge(part, 0))];
  };
  for (std::uint32_t part = 0; part < rest.triangles.size(); ++part) {
    if (!regions.is_counted(part)) continue;
    for (const std::uint32_t corner : rest.welded.triangles[part])
      shell_at[corner] = own_shell(part);
  }
  std::vector<SurfaceMoments> moments(shells.size() + 1);
  for (std::uint32_t part = 0; part < rest.triangles.size(); ++part) {
    const Triangle& triangle = rest.welded.triangles[part];
    rest.shell_of.push_back(regions.is_counted(part) ? own_shell(part) : shell_at[triangle[0]]);
    if (const auto weight = rest.whole.weights[part]; weight != 0) {
      moments[rest.shell_of[part]].add(
          moments_of(corners_of(rest.welded, triangle), rest.welded.vertices[0]),
          weight > 0 ? 1 : -1);
    }
  }
  for (const SurfaceMoments& each : moments)
    rest.faces_inward.push_back(each.faces_inward() && !each.is_flat());
}

void find_closed_shells(const RestTopology& rest, std::span<const Triangle> triangles,
                        RestTopology::Surface& surface) {
  std::vector<std::uint64_t> sums(rest.faces_inward.size());
  for (std::size_t part = 0; part < triangles.size(); ++part) {
    for (int i = 0; i < 3; ++i) {
      sums[rest.shell_of[part]] +=
          edge_hash(triangles[part][i], triangles[part][(i + 1) % 3]) * surface.weights[part];
    }
  }
  for (const std::uint64_t sum : sums) surface.is_closed.push_back(sum == 0);
  surface.closed = std::ranges::all_of(sums, [](std::uint64_t sum) { return sum == 0; });
}

}  // namespace

RestTopology::RestTopology(MeshView given, Mesh welded_mesh, ModelData& rest, bool is_solid)
    : vertex_count(given.vertices.size()),
      triangles(given.triangles.begin(), given.triangles.end()),
      welded(std::move(welded_mesh)),
      adjacency(welded) {
  find_twins(*this);
  const Mesh unwelded{{given.vertices.begin(), given.vertices.end()}, triangles};
  whole.anchored = first_of_each_component(welded);
  if (!twins.empty()) torn.anchored = first_of_each_component(unwelded);
  if (!is_solid) return;

  // One point has no radius to divide by, and all of its triangles are collapsed.
  if (rest.radius > 0) whole.weights = orient(rest, welded, adjacency).weights;
  whole.weights.resize(triangles.size(), rest.radius > 0 ? 1 : 0);
  flips = rest.flags;
  const Regions regions(welded, adjacency);
  find_shells(*this, regions);
  find_closed_shells(*this, welded.triangles, whole);
  may_be_convex = whole.closed && whole.anchored.size() == 1;
  if (twins.empty()) return;

  // Faces that were collapsed, or lay on others, count once they can come apart.
  const Adjacency torn_adjacency(unwelded);
  const Regions torn_regions(unwelded, torn_adjacency);
  torn.weights = whole.weights;
  for (std::uint32_t part = 0; part < triangles.size(); ++part) {
    if (!regions.is_counted(part) && torn_regions.is_counted(part))
      torn.weights[part] = flips[part].is_flipped() ? -1 : 1;
  }
  find_closed_shells(*this, triangles, torn);
}

}  // namespace nestbox::detail
