// Jolt 5: everyday, shapes, worst.
#include "jolt.hpp"
// Jolt.h has to come first.
#include <Jolt/Geometry/ClipPoly.h>
#include <Jolt/Geometry/ConvexSupport.h>
#include <Jolt/Geometry/GJKClosestPoint.h>
#include <Jolt/Geometry/OrientedBox.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollidePointResult.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/HeightFieldShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>

#include "harness/scenery.hpp"
#include "harness/worst_case.hpp"

namespace bench {
namespace {

// Jolt is timed as it comes, when it takes a gap of 1e-4 for a touch. For shapes this small that
// changes over 0.1% of the answers, so those come from a second run with this tolerance.
constexpr float precise_tolerance = 1e-6F;
constexpr float point_radius = 1e-8F;  // Jolt has no shape for a point, and no sphere of radius 0.

constexpr bool has_rotation(Kind kind) { return kind == Kind::capsule || kind == Kind::box; }
constexpr float radius_of(Kind kind) {
  if (kind == Kind::sphere) return sphere_radius;
  return kind == Kind::capsule ? capsule_radius : 0;
}

template <Kind K>
JPH::Mat44 matrix(const Pose& pose) {
  return has_rotation(K) ? to(pose) : JPH::Mat44::sTranslation(to(pose.position));
}

// A shape without its radius, for GJK.
template <Kind K>
struct Core;
template <>
struct Core<Kind::point> : JPH::PointConvexSupport {
  Core(JPH::Vec3 center, JPH::Quat) : PointConvexSupport{center} {}
};
template <>
struct Core<Kind::sphere> : Core<Kind::point> {
  using Core<Kind::point>::Core;
};
template <>
struct Core<Kind::capsule> {
  JPH::Vec3 center, half;
  Core(JPH::Vec3 at, JPH::Quat rotation)
      : center(at), half(rotation.RotateAxisY() * capsule_half_length) {}
  // NOLINTNEXTLINE(readability-identifier-naming): Jolt calls it by this name.
  JPH::Vec3 GetSupport(JPH::Vec3 toward) const {
    return toward.Dot(half) > 0 ? center + half : center - half;
  }
};
const JPH::AABox centered_box(-to(box_half), to(box_half));
template <>
struct Core<Kind::box> : JPH::TransformedConvexObject<JPH::AABox> {
  Core(JPH::Vec3 center, JPH::Quat rotation)
      : TransformedConvexObject(JPH::Mat44::sRotationTranslation(rotation, center), centered_box) {}
};

struct PosedMesh {
  const JPH::Shape* shape;
  JPH::Mat44 at;
};

// By clipping, since the shape query loses a few shallow overlaps with small triangles.
bool box_clips_triangle(const Pose& box, const PosedMesh& mesh) {
  constexpr int batch = JPH::Shape::cGetTrianglesMinTrianglesRequested;
  const JPH::Mat44 to_box = to(box).InversedRotationTranslation() * mesh.at;
  JPH::Shape::GetTrianglesContext context;
  mesh.shape->GetTrianglesStart(context, centered_box, to_box.GetTranslation(),
                                to_box.GetQuaternion(), JPH::Vec3::sOne());
  JPH::Float3 v[3 * batch];
  while (const int count = mesh.shape->GetTrianglesNext(context, batch, v)) {
    for (int i = 0; i < 3 * count; i += 3) {
      const JPH::StaticArray<JPH::Vec3, 16> triangle{JPH::Vec3(v[i]), JPH::Vec3(v[i + 1]),
                                                     JPH::Vec3(v[i + 2])};
      JPH::StaticArray<JPH::Vec3, 16> inside;
      JPH::ClipPolyVsAABox(triangle, centered_box, inside);
      if (!inside.empty()) return true;
    }
  }
  return false;
}

class Jolt {
 public:
  explicit Jolt(float tolerance = JPH::cDefaultCollisionTolerance) : tolerance_(tolerance) {}

  template <Kind A, Kind B>
  bool overlaps(const PosePair& p) const {
    if constexpr (A == Kind::point) {
      const JPH::Vec3 offset = to(p.a.position - p.b.position);
      JPH::AnyHitCollisionCollector<JPH::CollidePointCollector> collector;
      shape(B)->CollidePoint(has_rotation(B) ? to(p.b.rotation).Conjugated() * offset : offset, {},
                             collector);
      return collector.HadHit();
    } else if constexpr (A == Kind::box) {
      return JPH::OrientedBox(to(p.a), to(box_half))
          .Overlaps(JPH::OrientedBox(to(p.b), to(box_half)));
    } else {
      return overlap(shape(A), matrix<A>(p.a), shape(B), matrix<B>(p.b), tolerance_);
    }
  }
  template <Kind A, Kind B>
  Length closest(const PosePair& p) const {
    const JPH::Vec3 offset = to(p.a.position - p.b.position);
    float between_cores = 0;
    if constexpr (B == Kind::box) {
      const JPH::Quat to_box = to(p.b.rotation).Conjugated();
      const JPH::Vec3 center = to_box * offset;
      between_cores =
          gjk_distance(Core<A>(center, to_box * to(p.a.rotation)), centered_box, -center);
    } else {
      between_cores = gjk_distance(Core<A>(offset, to(p.a.rotation)),
                                   Core<B>(JPH::Vec3::sZero(), to(p.b.rotation)), -offset);
    }
    return std::max(between_cores - radius_of(A) - radius_of(B), 0.0F);
  }
  template <Kind A, Kind B>
  Length contact(const PosePair& p) const {
    // EPA stops short on a round surface. The depth of the center plus the radius is exact.
    if constexpr (A == Kind::sphere && B == Kind::box)
      if (is_precise() && overlaps<Kind::point, B>(p))
        return contact<Kind::point, B>(p).value_or(0) + sphere_radius;
    if constexpr (B == Kind::point)  // Two points have no depth for Jolt to find.
      return overlaps<A, B>(p) ? Length(0) : std::nullopt;
    else
      return depth(shape(A), matrix<A>(p.a), shape(B), matrix<B>(p.b));
  }
  // A sweep with a point on either side is a ray cast.
  template <Kind A, Kind B>
  float sweep(const Approach& p) const {
    const auto& [start, direction, length] = p.mover;
    if constexpr (A == Kind::point)
      return cast_ray<B>({start.position, direction, length}, p.target);
    else if constexpr (B == Kind::point)
      return cast_ray<A>({p.target.position, direction * -1, length}, start);
    else
      return cast_shape<A>(p.mover, shape(B), matrix<B>(p.target));
  }
  template <Kind B>
  float raycast(const PosePair& p) const {
    return cast_ray<B>(ray_through(p.a), p.b);
  }
  template <Kind B>
  bool raycast_any(const PosePair& p) const {
    return raycast<B>(p) != miss;
  }

  template <Kind A>
  bool overlaps_mesh(const Pose& pose, const PosedMesh& mesh) const {
    if (A == Kind::box && is_precise()) return box_clips_triangle(pose, mesh);
    return overlap(shape(A), matrix<A>(pose), mesh.shape, mesh.at, tolerance_);
  }
  template <Kind A>
  bool contact_mesh(const Pose& pose, const PosedMesh& mesh) const {
    if (A == Kind::box && is_precise()) return box_clips_triangle(pose, mesh);
    return depth(shape(A), matrix<A>(pose), mesh.shape, mesh.at).has_value();
  }
  template <Kind A>
  float sweep_mesh(const Cast& cast, const PosedMesh& mesh) const {
    return cast_shape<A>(cast, mesh.shape, mesh.at);
  }

 private:
  bool is_precise() const { return tolerance_ == precise_tolerance; }
  const JPH::Shape* shape(Kind kind) const { return shapes_[static_cast<std::size_t>(kind)]; }

  template <class A, class B>
  float gjk_distance(const A& a, const B& b, JPH::Vec3 guess) const {
    JPH::Vec3 on_a, on_b;
    return std::sqrt(
        JPH::GJKClosestPoint().GetClosestPoints(a, b, tolerance_, FLT_MAX, guess, on_a, on_b));
  }

  Length depth(const JPH::Shape* a, JPH::Mat44Arg at_a, const JPH::Shape* b,
               JPH::Mat44Arg at_b) const {
    JPH::ClosestHitCollisionCollector<JPH::CollideShapeCollector> collector;
    collide(a, at_a, b, at_b, JPH::cDefaultPenetrationTolerance, collector, tolerance_);
    return collector.HadHit() ? Length(collector.mHit.mPenetrationDepth) : std::nullopt;
  }

  template <Kind B>
  float cast_ray(const Ray& r, const Pose& target) const {
    const JPH::RayCast segment(to(r.origin), to(r.direction * r.length));
    const JPH::RayCast local = has_rotation(B)
                                   ? segment.Transformed(to(target).InversedRotationTranslation())
                                   : segment.Translated(-to(target.position));
    JPH::RayCastResult hit;
    return shape(B)->CastRay(local, {}, hit) ? hit.mFraction * r.length : miss;
  }

  template <Kind A>
  float cast_shape(const Cast& c, const JPH::Shape* target, JPH::Mat44Arg at) const {
    JPH::ShapeCastSettings settings;
    settings.mBackFaceModeTriangles = JPH::EBackFaceMode::CollideWithBackFaces;
    settings.mActiveEdgeMode = JPH::EActiveEdgeMode::CollideWithAll;
    settings.mBackFaceModeConvex = JPH::EBackFaceMode::CollideWithBackFaces;
    settings.mCollisionTolerance = tolerance_;
    const JPH::Vec3 one = JPH::Vec3::sOne();
    const JPH::ShapeCast cast(shape(A), one, matrix<A>(c.start), to(c.direction * c.length));
    JPH::ClosestHitCollisionCollector<JPH::CastShapeCollector> collector;
    JPH::CollisionDispatch::sCastShapeVsShapeWorldSpace(cast, settings, target, one, {}, at, {}, {},
                                                        collector);
    return collector.HadHit() ? collector.mHit.mFraction * c.length : miss;
  }

  float tolerance_;
  std::array<JPH::ShapeRefC, 4> shapes_{new JPH::SphereShape(point_radius),
                                        new JPH::SphereShape(sphere_radius),
                                        new JPH::CapsuleShape(capsule_half_length, capsule_radius),
                                        new JPH::BoxShape(to(box_half), 0)};
};

}  // namespace

void run_simple_shapes() {
  const Jolt jolt;
  shapes("jolt", jolt);
  everyday("jolt", jolt);
  shapes("jolt-precise", Jolt(precise_tolerance));
  everyday("jolt-precise", Jolt(precise_tolerance));
}

void run_terrain() {
  using Built = JPH::ShapeSettings::ShapeResult;
  const Jolt jolt;
  terrain(
      "jolt",
      [](const Terrain& hills) {
        const JPH::HeightFieldShapeSettings settings(hills.heights.data(), JPH::Vec3::sZero(),
                                                     {Terrain::spacing, 1, Terrain::spacing},
                                                     Terrain::side);
        return settings.Create();
      },
      [](const Built& field) { return field.Get()->GetStats().mSizeBytes; },
      [](const Built& field, const Ray& r) {
        JPH::RayCastResult hit;
        const JPH::RayCast segment(to(r.origin), to(r.direction) * r.length);
        return field.Get()->CastRay(segment, {}, hit) ? hit.mFraction * r.length : miss;
      },
      [&](const Built& field, const Cast& cast) {
        return jolt.sweep_mesh<Kind::capsule>(cast, {field.Get(), JPH::Mat44::sIdentity()});
      });
}

void run_simple_shapes(const Model& model, const JPH::Shape* mesh) {
  const Jolt jolt;
  const PosedMesh turned{mesh, JPH::Mat44::sRotation(to(model.rotation))};
  everyday("jolt", jolt, model, turned);
  everyday("jolt-precise", Jolt(precise_tolerance), model, turned);
  const auto worst = [&](const char* name, const Jolt& peer) {
    shape_in_model(name, model, [&](auto kind, const Pose& pose) {
      return peer.contact_mesh<decltype(kind)::value>(pose, turned);
    });
  };
  worst("jolt", jolt);
  worst("jolt-precise", Jolt(precise_tolerance));
}

}  // namespace bench
