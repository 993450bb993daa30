#include "model/regions.hpp"

#include <algorithm>

#include "model/topology.hpp"

namespace nestbox::detail {
namespace {

/// The edge of a triangle that the fewest others share.
HalfEdge least_shared_edge(const Adjacency& adjacency, std::uint32_t part) {
  std::array cursors{half_edge(part, 0), half_edge(part, 1), half_edge(part, 2)};
  for (;;) {
    for (HalfEdge& cursor : cursors) {
      cursor = adjacency.next(cursor);
      if (part_of(cursor) == part) return cursor;
    }
  }
}

}  // namespace

SurfaceMoments moments_of(const Corners& corners, const Double3& origin) {
  const Double3 normal = normal_of(corners) * 0.5;
  const Double3 center = (corners[0] + corners[1] + corners[2]) * (1.0 / 3) - origin;
  const double area = length(normal);
  return {area, normal, center * area, dot(normal, center)};
}

Regions::Regions(const Mesh& welded_mesh, const Adjacency& its_adjacency)
    : mesh(welded_mesh), adjacency(its_adjacency), region_of_(mesh.triangles.size(), unseen) {
  for (std::uint32_t part = 0; part < region_of_.size(); ++part) {
    const HalfEdge own = half_edge(part, 0), other = adjacency.next(own);
    if (is_collapsed(mesh.triangles[part])) {
      region_of_[part] = left_out;
    } else if (other != own && is_counted(part) &&
               (adjacency.next(other) != own || adjacency.apex(other) == adjacency.apex(own))) {
      leave_out_duplicates(part);
    }
  }
  parts_.reserve(region_of_.size());
  for (std::uint32_t part = 0; part < region_of_.size(); ++part) {
    if (region_of_[part] == unseen) grow_region(part);
  }
  for (const Duplicate& each : duplicates) all[region_of_[each.original]].has_duplicates = true;
}

// Of the faces on the same three vertices, one is kept that runs the way that most of them do.
void Regions::leave_out_duplicates(std::uint32_t part) {
  const HalfEdge own = least_shared_edge(adjacency, part);
  const std::size_t first = duplicates.size();
  int balance = 0;
  HalfEdge half = own;
  do {
    if (adjacency.apex(half) == adjacency.apex(own) && is_counted(part_of(half))) {
      const bool is_reversed = adjacency.start(half) != adjacency.start(own);
      duplicates.push_back({part_of(half), part, is_reversed});
      region_of_[part_of(half)] = left_out;
      balance += is_reversed ? -1 : 1;
    }
    half = adjacency.next(half);
  } while (half != own);
  if (balance == 0) return duplicates.resize(first);

  const std::span found = std::span(duplicates).subspan(first);
  std::swap(*std::ranges::find(found, balance < 0, &Duplicate::is_reversed), found.back());
  const Duplicate kept = found.back();
  for (Duplicate& each : found) each = {each.part, kept.part, each.is_reversed != kept.is_reversed};
  duplicates.pop_back();
  region_of_[kept.part] = unseen;
}

HalfEdge Regions::partner(HalfEdge own) const {
  HalfEdge found = none;
  for (HalfEdge half = adjacency.next(own); half != own; half = adjacency.next(half)) {
    if (!is_counted(part_of(half))) continue;
    if (found != none) return many;
    found = half;
  }
  return found;
}

void Regions::grow_region(std::uint32_t seed) {
  const auto index = static_cast<std::uint32_t>(all.size());
  Region region{.first_part = static_cast<std::uint32_t>(parts_.size()),
                .first_seam = static_cast<std::uint32_t>(seams_.size())};
  region_of_[seed] = index;
  parts_.push_back(seed);
  for (std::size_t i = region.first_part; i < parts_.size(); ++i) {
    const std::uint32_t part = parts_[i];
    region.moments.add(moments_of(corners_of(mesh, mesh.triangles[part]), mesh.vertices[0]), 1);
    for (int edge = 0; edge < 3; ++edge) {
      const HalfEdge own = half_edge(part, edge), other = partner(own);
      if (other == none || other == many || adjacency.start(other) == adjacency.start(own)) {
        region.has_border |= other == none;
        seams_.push_back(own);
      } else if (region_of(other) == unseen) {
        region_of_[part_of(other)] = index;
        parts_.push_back(part_of(other));
      }
    }
  }
  region.end_part = static_cast<std::uint32_t>(parts_.size());
  region.end_seam = static_cast<std::uint32_t>(seams_.size());
  all.push_back(region);
}

}  // namespace nestbox::detail
