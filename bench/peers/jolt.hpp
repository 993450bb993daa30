// What the pieces of Jolt's side share.
#pragma once

#include <Jolt/Jolt.h>
// Jolt.h has to come first.
#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/CollisionDispatch.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>

#include "harness/workloads.hpp"

namespace bench {

inline JPH::Vec3 to(Vec3 v) { return {v.x, v.y, v.z}; }
inline JPH::Quat to(Quat q) { return {q.x, q.y, q.z, q.w}; }
inline JPH::Mat44 to(const Pose& p) {
  return JPH::Mat44::sRotationTranslation(to(p.rotation), to(p.position));
}

inline JPH::MeshShapeSettings mesh_settings(const Model& model) {
  JPH::MeshShapeSettings settings;
  for (const Vec3 v : model.vertices) settings.mTriangleVertices.emplace_back(v.x, v.y, v.z);
  for (const Triangle& t : model.triangles)
    settings.mIndexedTriangles.emplace_back(t[0], t[1], t[2], 0);
  settings.Sanitize();
  settings.mMaxTrianglesPerLeaf = 4;  // The fast end of the documented range.
  return settings;
}

// The transforms are those of the centers of mass.
inline void collide(const JPH::Shape* a, JPH::Mat44Arg at_a, const JPH::Shape* b,
                    JPH::Mat44Arg at_b, float depth_tolerance,
                    JPH::CollideShapeCollector& collector,
                    float gap_tolerance = JPH::cDefaultCollisionTolerance) {
  JPH::CollideShapeSettings settings;
  settings.mBackFaceMode = JPH::EBackFaceMode::CollideWithBackFaces;
  settings.mActiveEdgeMode = JPH::EActiveEdgeMode::CollideWithAll;
  settings.mPenetrationTolerance = depth_tolerance;
  settings.mCollisionTolerance = gap_tolerance;
  const JPH::Vec3 one = JPH::Vec3::sOne();
  JPH::CollisionDispatch::sCollideShapeVsShape(a, b, one, one, at_a, at_b, {}, {}, settings,
                                               collector);
}

inline bool overlap(const JPH::Shape* a, JPH::Mat44Arg at_a, const JPH::Shape* b,
                    JPH::Mat44Arg at_b, float gap_tolerance = JPH::cDefaultCollisionTolerance) {
  JPH::AnyHitCollisionCollector<JPH::CollideShapeCollector> collector;
  // The depth is not wanted, so don't refine it.
  collide(a, at_a, b, at_b, 1e6F, collector, gap_tolerance);
  return collector.HadHit();
}

// In jolt_animation.cpp.
void run_animation();
// In jolt_everyday.cpp.
void run_simple_shapes();
void run_terrain();
void run_simple_shapes(const Model&, const JPH::Shape* mesh);
// In jolt_characters.cpp.
void run_characters();
// In jolt_hulls.cpp.
void run_hulls(const std::vector<Model>&);

}  // namespace bench
