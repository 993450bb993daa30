// Jolt 5: hulls.
#include "jolt.hpp"
// Jolt.h has to come first.
#include <Jolt/Geometry/ConvexSupport.h>
#include <Jolt/Geometry/GJKClosestPoint.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>

#include "harness/hulls.hpp"

namespace bench {
namespace {

// As it comes, Jolt drops a vertex that is within 1e-3 of the hull of the others.
struct Tolerances {
  float hull = JPH::ConvexHullShapeSettings().mHullTolerance;
  float gap = JPH::cDefaultCollisionTolerance;
};
constexpr Tolerances precise{1e-5F, 1e-6F};

JPH::ShapeRefC shape_of(const std::vector<Hull>& hulls, float tolerance) {
  JPH::StaticCompoundShapeSettings compound;  // Of one hull, it gives that hull.
  for (const Hull& hull : hulls) {
    auto* settings = new JPH::ConvexHullShapeSettings;
    for (const Vec3 vertex : hull.vertices) settings->mPoints.push_back(to(vertex));
    settings->mMaxConvexRadius = 0;
    settings->mHullTolerance = tolerance;
    compound.AddShape(JPH::Vec3::sZero(), JPH::Quat::sIdentity(), settings);
  }
  const JPH::ShapeSettings::ShapeResult made = compound.Create();
  if (made.HasError()) fail(std::string("Jolt: ") + made.GetError().c_str());
  return made.Get();
}

class Hulls {
 public:
  Hulls(const std::vector<Hull>& hulls, Tolerances tolerances)
      : shape_(shape_of(hulls, tolerances.hull)), gap_(tolerances.gap) {}

  bool overlaps(const PosePair& p) const {
    if (shape_->GetType() != JPH::EShapeType::Convex)
      return overlap(shape_, placed(p.a), shape_, placed(p.b), gap_);
    // GJK alone is quicker than the shape query, which goes on to EPA.
    JPH::ConvexShape::SupportBuffer buffer;
    const JPH::ConvexShape::Support& hull =
        *static_cast<const JPH::ConvexShape&>(*shape_).GetSupportFunction(
            JPH::ConvexShape::ESupportMode::IncludeConvexRadius, buffer, JPH::Vec3::sOne());
    const JPH::Mat44 b_in_a = placed(p.a).InversedRotationTranslation() * placed(p.b);
    JPH::Vec3 guess = b_in_a.GetTranslation();
    return JPH::GJKClosestPoint().Intersects(hull, JPH::TransformedConvexObject(b_in_a, hull), gap_,
                                             guess);
  }
  Length contact(const PosePair& p) const {
    JPH::ClosestHitCollisionCollector<JPH::CollideShapeCollector> collector;
    collide(shape_, placed(p.a), shape_, placed(p.b), JPH::cDefaultPenetrationTolerance, collector,
            gap_);
    return collector.HadHit() ? Length(collector.mHit.mPenetrationDepth) : std::nullopt;
  }
  auto caster(Quat rotation) const {
    return [this, to_local = placed({{}, rotation}).InversedRotationTranslation()](const Ray& r) {
      JPH::RayCastResult hit;
      const JPH::RayCast segment(to_local * to(r.origin),
                                 to_local.Multiply3x3(to(r.direction)) * r.length);
      return shape_->CastRay(segment, {}, hit) ? hit.mFraction * r.length : miss;
    };
  }

 private:
  JPH::Mat44 placed(const Pose& pose) const { return to(pose).PreTranslated(center_); }

  JPH::ShapeRefC shape_;
  JPH::Vec3 center_ = shape_->GetCenterOfMass();
  float gap_;
};

}  // namespace

void run_hulls(const std::vector<Model>& models) {
  for (const auto& [name, tolerances] :
       {std::pair("jolt", Tolerances{}), {"jolt-precise", precise}}) {
    two_hulls<Hulls>(name, tolerances);
    for (const Model& model : models) baked_hulls<Hulls>(name, model, tolerances);
  }
}

}  // namespace bench
