// Any shape, unpacked into one form: a frame, and in it a model or a rounded box.
#pragma once

#include <cstdint>
#include <nestbox/queries.hpp>
#include <optional>

#include "convex/convex.hpp"
#include "model/model_data.hpp"
#include "model/part_filter.hpp"

namespace nestbox::detail {

/// From where a one-sided mesh is seen, in its own frame. Up to `slack` behind a face is in front.
struct Viewpoint {
  Double3 point;
  double slack;
};

struct Posed {
  /// In a pair, the earlier kind comes first. A `box_model` has boxes or solids.
  enum class Kind { sphere, capsule, box, box_model, mesh_model };

  Kind kind = Kind::sphere;
  Double3 position;
  Matrix rotation;
  Double3 scale{1, 1, 1};  // Of a model. The frame itself is rigid, so it keeps distances.
  const ModelData* model = nullptr;
  Double3 half_size;  // Of a box; a capsule lies along x.
  double radius = 0;
  double swell = 0;  // How far round parts may reach beyond the boxes of the tree.
  double size = 0;   // No point is farther from `middle()`.
  double reach = 0;  // No point is farther from `position`.
  const PartFilter* filter = nullptr;  // Of a model. The midphase offers no part that it refuses.
  std::optional<Viewpoint> viewpoint;  // Nor a triangle that is turned away from this.

  /// The shape must be valid.
  explicit Posed(const Shape&);

  [[nodiscard]] bool is_round() const { return kind <= Kind::capsule; }
  [[nodiscard]] bool is_convex() const {
    return model == nullptr || (model->is_convex && filter == nullptr);
  }
  [[nodiscard]] bool is_mirrored() const { return scale.x * scale.y * scale.z < 0; }
  [[nodiscard]] bool is_one_sided() const { return model != nullptr && model->one_sided; }
  [[nodiscard]] bool has_all_parts() const { return filter == nullptr && !viewpoint; }
  [[nodiscard]] bool has_solids() const { return model != nullptr && model->has_solids(); }
  [[nodiscard]] bool has_round_parts() const {
    return model != nullptr && model->has_round_parts();
  }
  [[nodiscard]] bool is_solid_mesh() const {
    return model != nullptr && model->interior && accepts(filter, no_part);
  }

  // In the shape's own frame.
  [[nodiscard]] Double3 middle() const {
    return model != nullptr ? times(model->middle, scale) : Double3{};
  }
  [[nodiscard]] Convex convex(PartSlot) const;
  /// The farthest point of a convex shape's core along a direction.
  [[nodiscard]] Double3 support(const Double3& direction) const;
  /// The shape if it is convex, or else a box around it.
  [[nodiscard]] Convex convex_bound() const;
  /// Half of its least width, roughly.
  [[nodiscard]] double thickness() const;

  [[nodiscard]] std::uint32_t part(PartSlot slot) const {
    if (model == nullptr) return no_part;
    return model->with_tree([&](const auto& tree) { return tree.part(slot); });
  }

  [[nodiscard]] bool has(PartSlot slot) const {
    return (!viewpoint || faces(slot, *viewpoint)) && (filter == nullptr || (*filter)(part(slot)));
  }
  [[nodiscard]] bool faces(PartSlot triangle, const Viewpoint&) const;

  [[nodiscard]] Double3 to_model(const Double3& own) const {
    return {own.x / scale.x, own.y / scale.y, own.z / scale.z};
  }
};

/// An order of shapes that does not depend on the order of the arguments, so that swapping those
/// mirrors an answer exactly.
bool comes_first(const Posed&, const Posed&);

}  // namespace nestbox::detail
