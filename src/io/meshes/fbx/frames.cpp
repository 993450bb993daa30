#include "io/meshes/fbx/frames.hpp"

#include <array>
#include <cmath>
#include <numbers>

namespace nestbox::detail::fbx {
namespace {

/// A property's name, two names of its type and its flags come first.
constexpr std::size_t first_value = 4;

/// Values of InheritType. The other one, RSrs, is the plain product of matrices.
constexpr double scales_after_rotations = 0, without_parents_scale = 2;

const Record* find_property(const Properties& properties, std::string_view name) {
  for (const Record* owner : {&properties.object, &properties.defaults}) {
    for (const Record& property : (*owner)["Properties70"].children) {
      if (property.text(0) == name) return &property;
    }
  }
  return nullptr;
}

Double3 per_axis(const Double3& a, const Double3& b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }

/// Quarter turns are exact.
Matrix turn_about(int axis, double degrees) {
  const double radians = std::remainder(degrees, 360) * std::numbers::pi / 180;
  double sine = std::sin(radians), cosine = std::cos(radians);
  if (std::remainder(degrees, 90) == 0) {
    sine = std::round(sine);
    cosine = std::round(cosine);
  }
  const int u = (axis + 1) % 3, v = (axis + 2) % 3;
  Matrix turn;
  turn[u][u] = turn[v][v] = cosine;
  turn[u][v] = sine;
  turn[v][u] = -sine;
  return turn;
}

/// `order` is a value of RotationOrder. Any but the six of Euler angles means the first.
Matrix euler_rotation(const Double3& degrees, double order = 0) {
  constexpr std::array<std::string_view, 6> orders{"xyz", "xzy", "yzx", "yxz", "zxy", "zyx"};
  Matrix rotation;
  for (const char axis : orders[order > 0 && order < 6 ? static_cast<std::size_t>(order) : 0]) {
    rotation = turn_about(axis - 'x', degrees[axis - 'x']) * rotation;
  }
  return rotation;
}

Matrix local_rotation(const Properties& model) {
  const Double3 degrees = model.vector("Lcl Rotation");
  if (model.number("RotationActive", 1) == 0 || model.number("RotationSpaceForLimitOnly", 0) != 0) {
    return euler_rotation(degrees);
  }
  return euler_rotation(model.vector("PreRotation")) *
         euler_rotation(degrees, model.number("RotationOrder", 0)) *
         transposed(euler_rotation(model.vector("PostRotation")));
}

}  // namespace

double Properties::number(std::string_view name, double usual) const {
  const Record* property = find_property(*this, name);
  return property != nullptr ? property->number(first_value) : usual;
}

Double3 Properties::vector(std::string_view name, const Double3& usual) const {
  const Record* property = find_property(*this, name);
  if (property == nullptr) return usual;
  return {property->number(first_value), property->number(first_value + 1),
          property->number(first_value + 2)};
}

Frame frame_within(const Frame& parent, const Properties& model) {
  const Matrix rotation = local_rotation(model);
  const Double3 scale = model.vector("Lcl Scaling", {1, 1, 1});
  const Double3 rotation_pivot = model.vector("RotationPivot");
  const Double3 scaling_pivot = model.vector("ScalingPivot");
  // Where the model's origin goes, when it is scaled about one pivot and turned about the other.
  const Double3 after_scaling =
      model.vector("ScalingOffset") + scaling_pivot - per_axis(scale, scaling_pivot);
  const Double3 origin = model.vector("Lcl Translation") + model.vector("RotationOffset") +
                         rotation_pivot + rotation * (after_scaling - rotation_pivot);

  Frame frame{.unscaled = parent.world.linear * rotation};
  const double inheritance = model.number("InheritType", 1);
  if (inheritance == scales_after_rotations || inheritance == without_parents_scale) {
    frame.unscaled = parent.unscaled * rotation;
    frame.inherited_scale =
        inheritance == scales_after_rotations ? parent.scale : parent.inherited_scale;
  }
  frame.scale = per_axis(frame.inherited_scale, scale);
  frame.world = {scaled(frame.unscaled, frame.scale), parent.world * origin};
  return frame;
}

NodeTransform geometric_transform(const Properties& model) {
  return {scaled(euler_rotation(model.vector("GeometricRotation")),
                 model.vector("GeometricScaling", {1, 1, 1})),
          model.vector("GeometricTranslation")};
}

}  // namespace nestbox::detail::fbx
