// Jolt 5: animation.
#include "jolt.hpp"
// Jolt.h has to come first.
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/MutableCompoundShape.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include "harness/animation.hpp"

namespace bench {
namespace {

// A static body with a mutable compound for each player.
class Arena {
 public:
  Arena(const Tick& first, bool is_round) {
    layers_.MapObjectToBroadPhaseLayer(0, JPH::BroadPhaseLayer(0));
    system_.Init(first.players.size(), 0, 1024, 1024, layers_, any_tree_, any_pair_);
    JPH::MutableCompoundShapeSettings settings;
    for (const auto [half, radius] : limbs_) {
      JPH::ShapeRefC part = new JPH::BoxShape({radius, half, radius}, 0);
      if (is_round) part = new JPH::CapsuleShape(half, radius);
      settings.AddShape(JPH::Vec3::sZero(), JPH::Quat::sIdentity(), part);
    }
    for (const Stance& player : first.players) {
      JPH::Shape::ShapeResult result;
      shapes_.emplace_back(new JPH::MutableCompoundShape(settings, result));
      ids_.push_back(system_.GetBodyInterfaceNoLock().CreateAndAddBody(
          {shapes_.back(), to(player.root.position), to(player.root.rotation),
           JPH::EMotionType::Static, 0},
          JPH::EActivation::DontActivate));
    }
    system_.OptimizeBroadPhase();
  }

  void pose(const Tick& tick) {
    std::array<JPH::Vec3, Stance::bone_count> centers;
    std::array<JPH::Quat, Stance::bone_count> rotations;
    for (std::size_t i = 0; i < ids_.size(); ++i) {
      const Stance& player = tick.players[i];
      for (std::size_t bone = 0; bone < Stance::bone_count; ++bone) {
        rotations[bone] = to(player.bones[bone].rotation);
        centers[bone] = to(player.bones[bone].position) +
                        rotations[bone].RotateAxisY() * limbs_[bone].half_length;
      }
      shapes_[i]->ModifyShapes(0, Stance::bone_count, centers.data(), rotations.data());
      // This updates the body's bounds, so NotifyShapeChanged is not needed.
      system_.GetBodyInterfaceNoLock().SetPositionAndRotation(ids_[i], to(player.root.position),
                                                              to(player.root.rotation),
                                                              JPH::EActivation::DontActivate);
    }
    // A step of no time only rebuilds the broad phase, which does not pay for one shot.
    if (tick.shots.size() > 1) system_.Update(0, 1, &allocator_, &jobs_);
  }
  [[nodiscard]] float cast(const Ray& r) const {
    JPH::RayCastResult hit;
    const JPH::RRayCast segment(to(r.origin), to(r.direction) * r.length);
    return system_.GetNarrowPhaseQueryNoLock().CastRay(segment, hit) ? hit.mFraction * r.length
                                                                     : miss;
  }

 private:
  std::vector<Limb> limbs_ = limbs();
  JPH::BroadPhaseLayerInterfaceTable layers_{1, 1};
  JPH::ObjectVsBroadPhaseLayerFilter any_tree_;
  JPH::ObjectLayerPairFilter any_pair_;
  JPH::TempAllocatorMalloc allocator_;
  JPH::JobSystemSingleThreaded jobs_{JPH::cMaxPhysicsJobs};
  JPH::PhysicsSystem system_;
  std::vector<JPH::Ref<JPH::MutableCompoundShape>> shapes_;
  std::vector<JPH::BodyID> ids_;
};

// From far away, Jolt's float misses thin capsules. For its answers, the ray goes a step at a time.
struct PreciseArena : Arena {
  using Arena::Arena;

  [[nodiscard]] float cast(const Ray& r) const {
    constexpr int steps = 50;
    const float step = r.length / steps;
    for (int i = 0; i < steps; ++i) {
      const float start = step * static_cast<float>(i);
      const float distance = Arena::cast({r.origin + r.direction * start, r.direction, step});
      if (distance != miss) return start + distance;
    }
    return miss;
  }
};

}  // namespace

void run_animation() {
  crowd<Arena>("jolt");
  crowd<PreciseArena>("jolt-precise");
}

}  // namespace bench
