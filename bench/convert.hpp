// The benchmark's inputs as Nestbox's types.
#pragma once

#include <nestbox/nestbox.hpp>

#include "harness/everyday.hpp"

namespace bench {

inline nestbox::Vec3 to(Vec3 v) { return {v.x, v.y, v.z}; }
inline nestbox::Quat to(Quat q) { return {q.x, q.y, q.z, q.w}; }
inline nestbox::Transform to(const Pose& pose) { return {to(pose.position), to(pose.rotation)}; }
inline nestbox::Box to(const Box& box) { return {to(box.center), to(box.half), to(box.rotation)}; }
inline nestbox::Ray to(const Ray& ray) { return {to(ray.origin), to(ray.direction), ray.length}; }
inline nestbox::Transform to(const Body& body) {
  return {to(body.pose.position), to(body.pose.rotation), {body.scale, body.scale, body.scale}};
}

template <Kind K>
auto shape_at(const Pose& pose) {
  if constexpr (K == Kind::point) {
    return nestbox::Point(to(pose.position));
  } else if constexpr (K == Kind::sphere) {
    return nestbox::Sphere{to(pose.position), sphere_radius};
  } else if constexpr (K == Kind::capsule) {
    const Vec3 half = Axes(pose.rotation).y * capsule_half_length;
    return nestbox::Capsule{to(pose.position - half), to(pose.position + half), capsule_radius};
  } else {
    return nestbox::Box{to(pose.position), to(box_half), to(pose.rotation)};
  }
}

template <class ModelOrHull>
nestbox::Mesh mesh_of(const ModelOrHull& model) {
  nestbox::Mesh mesh{.triangles = model.triangles};
  for (const Vec3 vertex : model.vertices) mesh.vertices.push_back(to(vertex));
  return mesh;
}

}  // namespace bench
