#include "model/boned_parts.hpp"

#include <numeric>

#include "math/rotation.hpp"
#include "model/build.hpp"

namespace nestbox::detail {
namespace {

/// A cylinder's prism reaches this far beyond it, and may turn about its axis.
constexpr double prism_growth = 1.0025;

BoneBox bone_box_of(const Solid& solid) {
  const OrientedBox& frame = solid.frame;
  if (!solid.is_round()) return {.core = box_around(solid), .anchor = frame.center};
  const bool is_cylinder = solid.kind == Solid::Kind::cylinder;
  return {.core = {frame.center, {frame.half_size.x, 0, 0}, frame.axes},
          .radius = is_cylinder ? frame.half_size.y * prism_growth : solid.radius,
          .has_flat_ends = is_cylinder,
          .roundness = solid.roundness(),
          .anchor = frame.center};
}

std::vector<BoneBox> bone_boxes_of(const Solids& solids) {
  std::vector<BoneBox> boxes;
  boxes.reserve(solids.all().size());
  for (const Solid& solid : solids.all()) boxes.push_back(bone_box_of(solid));
  return boxes;
}

/// True if the matrix is all zeros, or is affine and keeps points within `reach` in range.
bool is_bone_frame(const Matrix4& matrix, float reach) {
  const Float4 linear = abs(load4(matrix.data())) + abs(load4(&matrix[4])) + abs(load4(&matrix[8]));
  const Float4 last = load4(&matrix[12]);
  constexpr auto most = static_cast<float>(largest_model_coordinate);
  // Products and inverses keep the zeros of the last row exact, but an inverse rounds its 1.
  const Float4 sizes = linear * reach + abs(last - Float4(0, 0, 0, 1));
  const unsigned has_zeros = linear <= Float4(most, most, most, 0);
  if ((has_zeros & (sizes <= Float4(most, most, most, float{shear_tolerance}))) == all_lanes)
    return true;
  return (linear + abs(last) <= 0.0F) == all_lanes;
}

bool is_switched_on(const Matrix4& frame) { return frame[15] != 0; }

}  // namespace

BonedParts::BonedParts(ModelData& model, Solids solids, std::span<const std::uint32_t> bone_of_part)
    : refit_(model.box_tree, bone_boxes_of(solids)) {
  std::vector<Link> links;
  links.reserve(bone_of_part.size());
  for (const Solid& solid : solids.all()) {
    const double reach = solid.convex(no_stretch).magnitude() + solid.radius;
    links.push_back({bone_of_part[links.size()], static_cast<float>(std::max(reach, 1.0))});
  }
  std::vector<PartSlot> slots(links.size());
  std::iota(slots.begin(), slots.end(), 0);
  links_ = std::make_shared<std::vector<Link>>(std::move(links));
  model.kind = ModelKind::solids;
  model.anchors = Anchors(std::move(slots));
  model.solids = std::move(solids);
  model.solids.put_on_bones();
  fit(model, /*has_switched=*/true);
}

bool BonedParts::set_bones(ModelData& model, std::span<const Matrix4> bones) {
  const std::span links = *links_;
  for (const auto& [bone, reach] : links) {
    if (bone >= bones.size() || !is_bone_frame(bones[bone], reach)) return false;
  }
  const std::span<Matrix4> frames = model.solids.frames();
  bool has_switched = false;
  for (std::size_t part = 0; part < links.size(); ++part) {
    const Matrix4& frame = bones[links[part].bone];
    has_switched |= is_switched_on(frame) != is_switched_on(frames[part]);
    frames[part] = frame;
  }
  fit(model, has_switched);
  return true;
}

void BonedParts::fit(ModelData& model, bool has_switched) {
  const std::span<const Matrix4> frames = model.solids.frames();
  if (has_switched)
    refit_.choose(model.box_tree, [&](std::uint32_t part) { return is_switched_on(frames[part]); });
  const auto [least_half_size, roundness] =
      refit_.refit(model.box_tree, frames, model.anchors.points());
  model.anchors.fit_to_points(refit_.count());
  model.least_half_size = least_half_size;
  model.solids.set_roundness(roundness);
  model.part_count = refit_.count();
  model.is_convex = refit_.count() == 1;
  fit_extent(model, model.box_tree.bounds);
  if (!model.is_convex) return fit_aligned_bound(model);
  const Solid alone = model.solids[model.box_tree.part(0)];
  model.bound =
      bound_around({&alone, 1}, to_quat(frame_along(alone.frame.axes[0], alone.frame.axes[2])));
}

}  // namespace nestbox::detail
