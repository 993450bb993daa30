// A patch is the skin of one bone within a cell of a grid in bone space. Cuts across the bone's own
// axes are those that suit its parts best.
#include "bake/scene/patches.hpp"

#include <algorithm>
#include <map>

namespace nestbox::detail::baking {
namespace {

// In bone space. These bound the count of patches for a mesh of wires, and their size for a mesh of
// many layers.
constexpr double least_cell = 0.004, largest_cell = 0.04;
// In cells. A triangle that is no longer than the first along an axis is not cut across it. One
// that is longer than the second is cut more coarsely.
constexpr double longest_uncut = 0.7, most_cuts = 300;
// In square cells. The pieces of a larger triangle are patches by themselves, so that parts can
// meet along its edges. On a hard surface those are the corners between one beam or wall and the
// next.
constexpr double largest_shared_triangle = 4;

struct SkinTriangle {
  Corners corners;  // In the space of `bone`, at its full size.
  std::uint32_t bone = 0;
};

Result<std::vector<SkinTriangle>> skin_of(const Rig& rig) {
  const std::vector<Triangle>& triangles = rig.scene().mesh.triangles;
  std::vector<SkinTriangle> skin(triangles.size());
  for (std::size_t triangle = 0; triangle < skin.size(); ++triangle) {
    const bool outvoted = rig.bone_of_corner(triangle, 1) == rig.bone_of_corner(triangle, 2);
    skin[triangle].bone = rig.bone_of_corner(triangle, outvoted ? 1 : 0);
  }
  Pose pose;
  for (const std::size_t moment : rig.full_poses()) {
    if (const auto posed = rig.pose(moment, pose); !posed) return posed.error();
    for (std::size_t triangle = 0; triangle < skin.size(); ++triangle) {
      auto& [corners, bone] = skin[triangle];
      if (rig.bones()[bone].full_pose != moment || pose.frames[bone].is_collapsed) continue;
      for (int k = 0; k < 3; ++k) {
        corners[k] = pose.frames[bone].from_model * pose.vertices[triangles[triangle][k]];
      }
    }
  }
  return skin;
}

/// The pieces' corners are barycentric weights.
std::vector<Polygon> pieces_in_cells(const Corners& corners, double cell) {
  std::vector<Polygon> pieces{{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}};
  for (int axis = 0; axis < 3; ++axis) {
    Double3 along = Double3(corners[0][axis], corners[1][axis], corners[2][axis]) / cell;
    const double extent = largest(along) - smallest(along);
    if (extent <= longest_uncut) continue;
    along = along * std::min(1.0, most_cuts / extent);
    const double first = std::floor(smallest(along)) + 1;
    std::vector<Polygon> cut;
    for (Polygon& rest : pieces) {
      for (int step = 0; step <= most_cuts && first + step < largest(along); ++step) {
        const HalfSpace side{along, first + step};
        const auto is_below = [&](const Double3& corner) { return side.excess(corner) < 0; };
        const auto is_above = [&](const Double3& corner) { return side.excess(corner) > 0; };
        if (std::ranges::none_of(rest.corners, is_above)) break;
        if (std::ranges::none_of(rest.corners, is_below)) continue;
        cut.push_back(clipped(rest, side));
        rest = clipped(rest, side.opposite());
      }
      cut.push_back(std::move(rest));
    }
    pieces = std::move(cut);
  }
  return pieces;
}

std::uint32_t bone_at(const Rig& rig, std::size_t triangle, const Double3& weights) {
  Double3 votes;
  for (int k = 0; k < 3; ++k) {
    for (int other = 0; other < 3; ++other) {
      if (rig.bone_of_corner(triangle, k) == rig.bone_of_corner(triangle, other)) {
        votes[k] += weights[other];
      }
    }
  }
  return rig.bone_of_corner(triangle, largest_axis(votes));
}

SkinPoint skin_point(const Triangle& triangle, const Double3& weights) {
  if (largest(weights) == 1) return SkinPoint::at_vertex(triangle[largest_axis(weights)]);
  return {triangle, static_cast<float>(weights.y), static_cast<float>(weights.z)};
}

void add_remnants(const Rig& rig, std::vector<Patch>& patches) {
  const std::size_t count = patches.size();
  for (std::size_t index = 0; index < count; ++index) {
    const std::uint32_t bone = patches[index].bone;
    if (!rig.bones()[bone].collapsed_pose) continue;
    patches.push_back({patches[index].points, bone, rig.bones()[bone].stand_in, true});
  }
}

}  // namespace

void remove_repeats(std::vector<SkinPoint>& points) {
  std::sort(points.begin(), points.end());
  points.erase(std::unique(points.begin(), points.end()), points.end());
}

Result<std::vector<Patch>> cut_into_patches(const Rig& rig, double count) {
  const Result<std::vector<SkinTriangle>> skin = skin_of(rig);
  if (!skin) return skin.error();
  double whole_area = tiny;
  for (const SkinTriangle& triangle : *skin) whole_area += length(normal_of(triangle.corners)) / 2;
  const double cell = std::clamp(std::sqrt(whole_area / count), least_cell, largest_cell);

  std::vector<Patch> patches;
  using Place = std::tuple<std::uint32_t, std::uint32_t, double, double, double>;
  std::map<Place, std::size_t> shared_patches;
  for (std::size_t index = 0; index < skin->size(); ++index) {
    const SkinTriangle& triangle = (*skin)[index];
    const double area = length(normal_of(triangle.corners)) / 2 / whole_area;
    std::map<Place, std::size_t> own_patches;
    auto& patch_at =
        area * whole_area > largest_shared_triangle * cell * cell ? own_patches : shared_patches;
    for (const Polygon& piece : pieces_in_cells(triangle.corners, cell)) {
      const Double3 weights = mean_of(piece.corners);
      const Double3 at = Matrix{triangle.corners} * weights / cell;
      const std::uint32_t bone = bone_at(rig, index, weights);
      const auto [entry, is_new] = patch_at.try_emplace(
          {triangle.bone, bone, std::floor(at.x), std::floor(at.y), std::floor(at.z)},
          patches.size());
      if (is_new) patches.push_back({{}, bone, bone});
      Patch& patch = patches[entry->second];
      // The whole triangle of weights has an area vector of (1, 1, 1).
      patch.area += area * std::abs(area_vector_of(piece).x);
      for (const Double3& corner : piece.corners) {
        patch.points.push_back(skin_point(rig.scene().mesh.triangles[index], corner));
      }
    }
  }
  for (Patch& patch : patches) remove_repeats(patch.points);
  add_remnants(rig, patches);
  return patches;
}

}  // namespace nestbox::detail::baking
