// Jolt 5: contains, ray, rays/through, sphere, sweep, compound, frame, broad, build.
#include "jolt.hpp"
// Jolt.h has to come first.
#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Body/BodyPair.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhase.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollidePointResult.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/CollisionDispatch.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/ScaledShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

using namespace bench;

namespace {

JPH::ShapeRefC make_mesh(const Model& model) {
  JPH::MeshShapeSettings settings = mesh_settings(model);
  settings.mActiveEdgeCosThresholdAngle = -1;  // Skips edge data that only a simulation needs.
  return settings.Create().Get();
}

JPH::ShapeRefC make_compound(const Model& model) {
  JPH::StaticCompoundShapeSettings settings;
  for (const Box& box : model.boxes)
    settings.AddShape(to(box.center), to(box.rotation), new JPH::BoxShape(to(box.half), 0));
  return settings.Create().Get();
}

// A PhysicsSystem that never simulates: bodies are placed by hand.
class World {
 public:
  void update(const Bodies& bodies) {
    JPH::BodyInterface& access = system_.GetBodyInterfaceNoLock();
    for (std::size_t i = 0; i < bodies.size(); ++i) {
      const Pose& pose = bodies[i].pose;
      access.SetPositionAndRotation(ids_[i], to(pose.position), to(pose.rotation),
                                    JPH::EActivation::DontActivate);
    }
    system_.Update(0, 1, &allocator_, &jobs_);  // A step of no time only rebuilds the broad phase.
  }

 protected:
  template <class ShapeOfScale>
  World(const Bodies& bodies, JPH::EMotionType motion, ShapeOfScale shape_of_scale) {
    system_.Init(bodies.size(), 0, 1024, 1024, layers_, any_tree_, any_pair_);
    JPH::BodyInterface& access = system_.GetBodyInterfaceNoLock();
    for (const Body& body : bodies) {
      JPH::BodyCreationSettings settings(shape_of_scale(body.scale), to(body.pose.position),
                                         to(body.pose.rotation), motion, 0);
      settings.mCollideKinematicVsNonDynamic = true;
      ids_.push_back(access.CreateBody(settings)->GetID());
    }
    scratch_ = ids_;
    const auto batch = access.AddBodiesPrepare(scratch_.data(), scratch_.size());
    access.AddBodiesFinalize(scratch_.data(), scratch_.size(), batch, JPH::EActivation::Activate);
    system_.OptimizeBroadPhase();
  }

  struct OneLayer final : JPH::BroadPhaseLayerInterface {
    JPH::uint GetNumBroadPhaseLayers() const override { return 1; }
    JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer) const override {
      return JPH::BroadPhaseLayer(0);
    }
  } layers_;
  JPH::ObjectVsBroadPhaseLayerFilter any_tree_;
  JPH::ObjectLayerPairFilter any_pair_;
  JPH::TempAllocatorMalloc allocator_;
  JPH::JobSystemSingleThreaded jobs_{JPH::cMaxPhysicsJobs};
  JPH::PhysicsSystem system_;
  std::vector<JPH::BodyID> ids_, scratch_;  // Jolt reorders the arrays it is given.
};

struct RayWorld : World {
  RayWorld(const Bodies& bodies, const JPH::ShapeRefC& mesh)
      : World(bodies, JPH::EMotionType::Static, [&](float scale) {
          return new JPH::ScaledShape(mesh, JPH::Vec3::sReplicate(scale));
        }) {}
  float cast(const Ray& r) const {
    JPH::RayCastResult hit;
    const JPH::RRayCast segment(to(r.origin), to(r.direction) * r.length);
    return system_.GetNarrowPhaseQueryNoLock().CastRay(segment, hit) ? hit.mFraction * r.length
                                                                     : miss;
  }
};

struct PairWorld : World {
  PairWorld(const Bodies& bodies, Vec3 half)
      : World(bodies, JPH::EMotionType::Kinematic,
              [&](float scale) { return new JPH::BoxShape(to(half * scale), 0); }) {}
  std::size_t pairs(const Bodies& bodies) {
    update(bodies);
    struct Counter final : JPH::BodyPairCollector {
      std::size_t count = 0;
      void AddHit(const JPH::BodyPair&) override { ++count; }
    } counter;
    // The simulation's own pair search; PhysicsSystem hands out only its base class.
    static_cast<const JPH::BroadPhase&>(system_.GetBroadPhaseQuery())
        .FindCollidingPairs(scratch_.data(), scratch_.size(), 0, any_tree_, any_pair_, counter);
    return counter.count;
  }
};

void run(const Model& model) {
  build(
      "jolt", model, [&] { return make_mesh(model); },
      [](const JPH::ShapeRefC& shape) { return shape->GetStats().mSizeBytes; });
  const JPH::ShapeRefC mesh = make_mesh(model), boxes = make_compound(model);
  const JPH::ShapeRefC ball = new JPH::SphereShape(sphere_radius);
  const JPH::Mat44 to_world = JPH::Mat44::sRotation(to(model.rotation));
  const JPH::Mat44 to_local = to_world.Transposed3x3();
  const auto local = [&](Vec3 v) { return to_local.Multiply3x3(to(v)); };

  contains("jolt", model, [&](Vec3 point) {
    JPH::AnyHitCollisionCollector<JPH::CollidePointCollector> collector;
    mesh->CollidePoint(local(point), {}, collector);
    return collector.HadHit();
  });
  ray("jolt", model, [&](const Ray& r) {
    JPH::RayCastResult hit;
    const JPH::RayCast segment(local(r.origin), local(r.direction) * r.length);
    return mesh->CastRay(segment, {}, hit) ? hit.mFraction * r.length : miss;
  });
  JPH::RayCastSettings both_faces;
  both_faces.SetBackFaceMode(JPH::EBackFaceMode::CollideWithBackFaces);
  JPH::AllHitCollisionCollector<JPH::CastRayCollector> crossings;  // Kept, so as not to allocate.
  ray_through("jolt", model, [&](const Ray& r) {
    crossings.Reset();
    mesh->CastRay({local(r.origin), local(r.direction) * r.length}, both_faces, {}, crossings);
    crossings.Sort();
    return crossings.HadHit() ? crossings.mHits.back().mFraction * r.length : miss;
  });
  sphere("jolt", model, [&](Vec3 center) {
    return overlap(ball, JPH::Mat44::sTranslation(to(center)), mesh, to_world);
  });
  sweep("jolt", model, [&](const Ray& r) {
    JPH::ShapeCastSettings settings;
    settings.mBackFaceModeTriangles = JPH::EBackFaceMode::CollideWithBackFaces;
    settings.mActiveEdgeMode = JPH::EActiveEdgeMode::CollideWithAll;
    const JPH::Vec3 one = JPH::Vec3::sOne();
    const JPH::ShapeCast cast(ball, one, JPH::Mat44::sTranslation(local(r.origin)),
                              local(r.direction) * r.length);
    JPH::ClosestHitCollisionCollector<JPH::CastShapeCollector> collector;
    JPH::CollisionDispatch::sCastShapeVsShapeLocalSpace(cast, settings, mesh, one, {}, to_world, {},
                                                        {}, collector);
    return collector.HadHit() ? collector.mHit.mFraction * r.length : miss;
  });
  const JPH::Vec3 center = boxes->GetCenterOfMass();
  compound("jolt", model, [&](const PosePair& p) {
    return overlap(boxes, to(p.a).PreTranslated(center), boxes, to(p.b).PreTranslated(center));
  });
  run_simple_shapes(model, mesh);
}

}  // namespace

int main(int argc, char** argv) {
  const std::vector<Model> models = start(argc, argv);
  JPH::RegisterDefaultAllocator();
  JPH::Factory factory;
  JPH::Factory::sInstance = &factory;
  JPH::RegisterTypes();

  run_animation();
  run_simple_shapes();
  run_terrain();
  run_hulls(models);
  run_characters();
  for (const Model& model : models) run(model);
  frame<RayWorld>("jolt", models.back(), make_mesh(models.back()));
  broad<PairWorld>("jolt", models.back(), models.back().half);
}
