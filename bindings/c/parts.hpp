// Carries parts between the C union and the C++ variant.
#pragma once

#include "meshes.hpp"

namespace nestbox::c_api {

inline nestbox_part c_part(const Box& box) { return {NESTBOX_PART_BOX, {.box = to_c(box)}}; }
inline nestbox_part c_part(const Sphere& sphere) {
  return {NESTBOX_PART_SPHERE, {.sphere = to_c(sphere)}};
}
inline nestbox_part c_part(const Capsule& capsule) {
  return {NESTBOX_PART_CAPSULE, {.capsule = to_c(capsule)}};
}
inline nestbox_part c_part(const Cylinder& cylinder) {
  return {NESTBOX_PART_CYLINDER, {.cylinder = to_c(cylinder)}};
}
/// It points into the hull.
inline nestbox_part c_part(const Hull& hull) {
  return {NESTBOX_PART_HULL, {.hull = view_of(hull.mesh)}};
}

inline Result<Part> part_of(const nestbox_part& part) {
  switch (part.kind) {
    case NESTBOX_PART_BOX: return Part{to_cpp(part.as.box)};
    case NESTBOX_PART_SPHERE: return Part{to_cpp(part.as.sphere)};
    case NESTBOX_PART_CAPSULE: return Part{to_cpp(part.as.capsule)};
    case NESTBOX_PART_CYLINDER: return Part{to_cpp(part.as.cylinder)};
    case NESTBOX_PART_HULL: break;
    default: return invalid("its kind must be one NESTBOX_PART_ constant");
  }
  Result<Mesh> mesh = mesh_of(&part.as.hull);
  if (!mesh) return mesh.error();
  return Part{Hull{*std::move(mesh)}};
}

/// A null array is empty.
inline Result<std::vector<Part>> parts_of(const nestbox_part* parts, std::size_t count) {
  std::vector<Part> copies;
  for (std::size_t i = 0; parts != nullptr && i < count; ++i) {
    Result<Part> part = part_of(parts[i]);
    if (!part)
      return Error{part.error().code, "part " + std::to_string(i) + ": " + part.error().message};
    copies.push_back(*std::move(part));
  }
  return copies;
}

}  // namespace nestbox::c_api
