// Parts as engines take them: each a shape in a frame of its own.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "math/vector.hpp"
#include "text/part_names.hpp"

namespace nestbox::detail {

/// The axes along which engines lay capsules and cylinders.
inline constexpr Double3 y_axis{0, 1, 0}, z_axis{0, 0, 1};

/// The stem with "_00", "_01" and so on.
inline std::string numbered(const std::string& stem, std::size_t index) {
  return stem + (index < 10 ? "_0" : "_") + std::to_string(index);
}

struct EnginePart {
  PartKind kind = PartKind::box;
  Point center{};
  Quat rotation{};
  Vec3 half_size{};       ///< Of a box.
  float radius = 0;       ///< Of the round kinds.
  float half_length = 0;  ///< Of the straight part of a capsule or a cylinder.
  Mesh hull{};            ///< In model space, welded, and wound counterclockwise from outside.
  std::size_t index = 0;  ///< In the model.

  /// "hull_03".
  [[nodiscard]] std::string name() const { return numbered(std::string(name_of(kind)), index); }
  /// Of a cylinder, or of a capsule with its caps.
  [[nodiscard]] float whole_length() const;
  /// Of the straight part, where it was laid along `axis`.
  [[nodiscard]] std::array<Point, 2> ends(const Double3& axis) const;
};

/// Each has a unit quaternion, is never flat, and holds the original even after the engine has
/// rounded its pose to float. Capsules and cylinders lie along `axis` of their frames.
std::vector<EnginePart> parts_for_engines(std::span<const Part>, const Double3& axis);

/// The hull as EnginePart::hull has it, and at least `2 * least_half_size` thick. One that is thin
/// in two directions becomes a box.
std::variant<Box, Mesh> hull_for_engines(const Hull&, double least_half_size);

/// Half the longest side of a box around the hull.
double half_length_of(const Hull&);

}  // namespace nestbox::detail
