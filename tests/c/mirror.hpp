// Carries values between the two APIs by the names of their members, whatever their layout.
#pragma once

#include <gtest/gtest.h>
#include <nestbox/nestbox.h>

#include <memory>
#include <nestbox/nestbox.hpp>

#include "support/meshes.hpp"

namespace c_tests {

using namespace nestbox;
using support::Random;
using OwnedModel = std::unique_ptr<nestbox_model, decltype(&nestbox_model_destroy)>;
using OwnedMesh = std::unique_ptr<nestbox_mesh, decltype(&nestbox_mesh_destroy)>;
using OwnedWorld = std::unique_ptr<nestbox_world, decltype(&nestbox_world_destroy)>;

inline OwnedModel own(nestbox_model* model) { return {model, nestbox_model_destroy}; }
inline OwnedMesh own(nestbox_mesh* mesh) { return {mesh, nestbox_mesh_destroy}; }
inline OwnedWorld own(nestbox_world* world) { return {world, nestbox_world_destroy}; }

inline nestbox_vec3 c(const Vec3& v) { return {.x = v.x, .y = v.y, .z = v.z}; }
inline nestbox_point c(const Point& p) { return {.x = p.x, .y = p.y, .z = p.z}; }
inline nestbox_quat c(const Quat& q) { return {.x = q.x, .y = q.y, .z = q.z, .w = q.w}; }
inline nestbox_body_id c(BodyId id) { return {.index = id.index, .generation = id.generation}; }
inline nestbox_transform c(const Transform& t) {
  return {.position = c(t.position), .rotation = c(t.rotation), .scale = c(t.scale)};
}
inline nestbox_motion c(const Motion& m) {
  return {.translation = c(m.translation), .rotation = c(m.rotation)};
}
inline nestbox_box c(const Box& b) {
  return {.center = c(b.center), .half_size = c(b.half_size), .rotation = c(b.rotation)};
}
inline nestbox_ray c(const Ray& r) {
  return {.origin = c(r.origin), .direction = c(r.direction), .max_t = r.max_t};
}
inline nestbox_mesh_view c(const Mesh& mesh) {
  return {.vertices = mesh.vertices.data(),
          .vertex_count = mesh.vertices.size(),
          .indices32 = reinterpret_cast<const std::uint32_t*>(mesh.triangles.data()),
          .index_count = 3 * mesh.triangles.size()};
}

inline bool same(const nestbox_vec3& a, const Vec3& b) { return Vec3(a.x, a.y, a.z) == b; }
inline bool same(const nestbox_point& a, const Point& b) { return Point(a.x, a.y, a.z) == b; }
inline bool same(const nestbox_quat& a, const Quat& b) { return Quat{a.x, a.y, a.z, a.w} == b; }
inline bool same(nestbox_body_id a, BodyId b) { return BodyId{a.index, a.generation} == b; }
inline bool same(const nestbox_transform& a, const Transform& b) {
  return same(a.position, b.position) && same(a.rotation, b.rotation) && same(a.scale, b.scale);
}
inline bool same(const nestbox_motion& a, const Motion& b) {
  return same(a.translation, b.translation) && same(a.rotation, b.rotation);
}
inline bool same(const nestbox_box& a, const Box& b) {
  return same(a.center, b.center) && same(a.half_size, b.half_size) && same(a.rotation, b.rotation);
}
inline bool same(const nestbox_hit& a, const Hit& b) {
  return a.t == b.t && same(a.point, b.point) && same(a.normal, b.normal) && a.part == b.part &&
         a.mover_part == b.mover_part && a.started_inside == b.started_inside && a.u == b.u &&
         a.v == b.v;
}
inline bool same(const nestbox_gap& a, const Closest& b) {
  return a.distance == b.distance && same(a.on_a, b.on_a) && same(a.on_b, b.on_b) &&
         a.part_a == b.part_a && a.part_b == b.part_b;
}
inline bool same(const nestbox_penetration& a, const Contact& b) {
  return a.depth == b.depth && same(a.point, b.point) && same(a.normal, b.normal) &&
         a.part_a == b.part_a && a.part_b == b.part_b;
}
inline bool same(const nestbox_body_hit& a, const BodyHit& b) {
  return same(a.hit, b) && same(a.body, b.body);
}
inline bool same(const nestbox_body_gap& a, const BodyClosest& b) {
  return same(a.gap, b) && same(a.body, b.body);
}
inline bool same(const nestbox_body_penetration& a, const BodyContact& b) {
  return same(a.penetration, b) && same(a.body, b.body);
}
inline bool same(nestbox_part_pair a, PartPair b) { return a.a == b.a && a.b == b.b; }
inline bool same(nestbox_body_pair a, BodyPair b) { return same(a.a, b.a) && same(a.b, b.b); }

template <class C, class Cpp>
bool same_answer(bool found, const C& answer, const std::optional<Cpp>& expected) {
  return found == expected.has_value() && (!found || same(answer, *expected));
}

/// Of `count` answers, those that fit in `expected`.
template <class C, class List>
bool same_list(const C* answers, std::size_t count, const List& expected) {
  for (std::size_t i = 0; i < std::min(count, expected.size()); ++i)
    if (!same(answers[i], expected[i])) return false;
  return true;
}

inline std::vector<std::byte> bytes_in(const OwnedModel& model) {
  std::vector<std::byte> bytes(nestbox_model_to_bytes(model.get(), nullptr, 0, nullptr));
  nestbox_model_to_bytes(model.get(), bytes.data(), bytes.size(), nullptr);
  return bytes;
}

inline bool says(const nestbox_error& error, int code, std::string_view words) {
  return error.code == code && std::string_view(error.message).find(words) != std::string::npos;
}

}  // namespace c_tests
