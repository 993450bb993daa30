#include "bake/cells.hpp"

#include <algorithm>

namespace nestbox::detail::baking {
namespace {

// Lengths in unit space.
constexpr double space_margin = 1e-3;       // Gives volume to the cell around a flat mesh.
constexpr double surface_clearance = 4e-6;  // More than `contains` counts as touching.
constexpr double smallest_cell = 0.02;      // How finely an open mesh's solid is followed.
constexpr double opening_step = 0.002;      // The same, along an edge of a cell.

// A cell is probed this far from its middle to each corner, since corners lie on the surface.
constexpr double corner_probe_share = 0.8;

/// True if the way from a point in the air to one in the solid meets a triangle.
bool meets_surface(const UnitMesh& mesh, const Double3& from, const Double3& to) {
  const double span = length(to - from);
  return mesh.free_run(from, (to - from) / span) <= span + surface_clearance;
}

/// A point of the cell beside the corner, and clear of all three faces there.
Double3 just_inside(const Polyhedron& space, std::size_t corner) {
  Double3 point = space.corners[corner];
  for (std::size_t end = 3 * corner; end < 3 * corner + 3; ++end) {
    const Double3 edge = space.corners[space.other_ends[end] / 3] - space.corners[corner];
    point += edge * (surface_clearance / std::max(length(edge), 4 * surface_clearance));
  }
  return point;
}

}  // namespace

Cell Cutter::whole(std::span<const std::uint32_t> triangles) const {
  Cell cell;
  if (mesh_.has_inside()) cell.space = polyhedron_of(mesh_.bound().grown(space_margin));
  cell.patches.reserve(triangles.size());
  for (const std::uint32_t triangle : triangles) cell.patches.push_back({triangle});
  return cell;
}

Cell Cutter::cut_off(Cell& cell, HalfSpace side, double tolerance) {
  // One pass sets aside what may be cut, and finds how far the plane moves.
  double shift = 0;
  Cell outer;
  std::vector<CellPatch> doubtful;
  std::erase_if(cell.patches, [&](const CellPatch& patch) {
    const auto [low, high] = range_of(patch, side);
    if (high <= tolerance) {
      shift = std::max(shift, high);
      return false;
    }
    (low > tolerance ? outer.patches : doubtful).push_back(patch);
    return true;
  });
  side.offset += shift;

  for (const CellPatch& patch : doubtful) {
    if (range_of(patch, side).first >= -double_error) {
      outer.patches.push_back(patch);
      continue;
    }
    const Polygon polygon = polygon_of(patch);
    cell.patches.push_back(patch_of(clipped(polygon, side)));
    outer.patches.push_back(patch_of(clipped(polygon, side.opposite())));
  }
  outer.space = clipped(cell.space, side.opposite());
  cell.space = clipped(cell.space, side);
  return outer;
}

/// With no surface in it, a cell is wholly in a closed mesh or wholly out. Only at an opening can
/// it be both. Rounding leaves slivers of space on the outside of faces, which must not count.
bool Cutter::reaches_into_solid(const Polyhedron& space) const {
  const auto is_well_inside = [&](const Double3& point) {
    constexpr std::array<Double3, 4> ways{{{1, 1, 1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}}};
    return std::ranges::all_of(ways, [&](const Double3& way) {
      return mesh_.is_solid_at(point + way * surface_clearance);
    });
  };
  const Double3 middle = mean_of(space.corners);
  if (is_well_inside(middle)) return true;
  return largest(bounding_box(space.corners).size()) > smallest_cell &&
         std::ranges::any_of(space.corners, [&](const Double3& corner) {
           return is_well_inside(middle + (corner - middle) * corner_probe_share);
         });
}

void Cutter::find_solid(Cell& cell) const {
  cell.solid.clear();
  const std::vector<Double3>& corners = cell.space.corners;
  if (corners.empty() || (cell.patches.empty() && !reaches_into_solid(cell.space))) return;

  // A corner that only touches the surface from the air does not count.
  std::vector<bool> is_solid(corners.size());
  for (std::size_t k = 0; k < corners.size(); ++k) {
    is_solid[k] = mesh_.is_solid_at(just_inside(cell.space, k));
    if (is_solid[k]) cell.solid.push_back(corners[k]);
  }

  for (std::size_t end = 0; end < cell.space.other_ends.size(); ++end) {
    const std::size_t from = end / 3, to = cell.space.other_ends[end] / 3;
    if (!is_solid[from] || is_solid[to]) continue;
    Double3 in = corners[from], out = corners[to];
    if (length(out - in) < opening_step || meets_surface(mesh_, out, in)) {
      continue;
    }
    while (length(out - in) > opening_step) {
      const Double3 between = (in + out) / 2;
      (mesh_.is_solid_at(between) ? in : out) = between;
    }
    cell.solid.push_back(in);
  }
}

Polygon Cutter::polygon_of(const CellPatch& patch) const {
  Polygon polygon;
  polygon.corners.reserve(std::max(patch.count, 3U));
  for_each_corner(patch, [&](const Double3& corner) { polygon.corners.push_back(corner); });
  return polygon;
}

std::vector<Double3> Cutter::content_of(const Cell& cell) const {
  std::vector<Double3> content = cell.solid;
  for (const CellPatch& patch : cell.patches) {
    for_each_corner(patch, [&](const Double3& corner) { content.push_back(corner); });
  }
  return content;
}

std::pair<double, double> Cutter::range_of(const CellPatch& patch, const HalfSpace& side) const {
  double low = unbounded, high = -unbounded;
  for_each_corner(patch, [&](const Double3& corner) {
    const double excess = side.excess(corner);
    low = std::min(low, excess);
    high = std::max(high, excess);
  });
  return {low, high};
}

CellPatch Cutter::patch_of(const Polygon& polygon) {
  const CellPatch patch{static_cast<std::uint32_t>(corners_.size()),
                        static_cast<std::uint32_t>(polygon.corners.size())};
  corners_.insert(corners_.end(), polygon.corners.begin(), polygon.corners.end());
  return patch;
}

}  // namespace nestbox::detail::baking
