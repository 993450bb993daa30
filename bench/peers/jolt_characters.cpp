// Jolt 5: characters.
#include "jolt.hpp"
// Jolt.h has to come first.
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/HeightFieldShape.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include "harness/characters.hpp"

namespace bench {
namespace {

// Unlike the other workloads' meshes, it has its active edges, which a character needs.
JPH::ShapeRefC piece_of(const Model& model) { return mesh_settings(model).Create().Get(); }

struct Character {
  JPH::Ref<JPH::CharacterVirtual> own;
  JPH::TempAllocator* allocator;

  [[nodiscard]] Footing move(Vec3 velocity) const {
    JPH::CharacterVirtual::ExtendedUpdateSettings settings;
    settings.mStickToFloorStepDown = {0, -Player::snap_distance, 0};
    settings.mWalkStairsStepUp = {0, Player::step_height, 0};
    own->SetLinearVelocity(to(velocity));
    own->ExtendedUpdate(Player::frame_time, {0, -Player::gravity, 0}, settings, {}, {}, {}, {},
                        *allocator);
    const JPH::RVec3 center = own->GetPosition();
    const bool is_on_ground = own->GetGroundState() == JPH::CharacterBase::EGroundState::OnGround;
    // Just after a jump it may still touch the ground.
    return {{center.GetX(), center.GetY() - Player::height / 2, center.GetZ()},
            is_on_ground && velocity.y <= 0};
  }
};

class Town {
 public:
  Town(const Level& level, const std::vector<Model>& kit) {
    layers_.MapObjectToBroadPhaseLayer(0, JPH::BroadPhaseLayer(0));
    system_.Init(level.pieces.size() + 1, 0, 1024, 1024, layers_, any_tree_, any_pair_);
    const auto add = [&](const JPH::Shape* shape, const Pose& pose) {
      system_.GetBodyInterfaceNoLock().CreateAndAddBody(
          {shape, to(pose.position), to(pose.rotation), JPH::EMotionType::Static, 0},
          JPH::EActivation::DontActivate);
    };
    const JPH::HeightFieldShapeSettings terrain(level.heights.data(), JPH::Vec3::sZero(),
                                                {Level::spacing, 1, Level::spacing}, Level::side);
    std::vector<JPH::ShapeRefC> meshes(kit.size());
    std::ranges::transform(kit, meshes.begin(), piece_of);
    meshes.push_back(terrain.Create().Get());
    add(meshes.back(), {{}, {0, 0, 0, 1}});
    for (const Level::Piece& piece : level.pieces) add(meshes[piece.kind], piece.pose);
    system_.OptimizeBroadPhase();
  }

  Character character(Vec3 feet) {
    constexpr float half_axis = Player::height / 2 - Player::radius;
    JPH::CharacterVirtualSettings settings;
    // With its padding it is as large as Nestbox's.
    settings.mShape = new JPH::CapsuleShape(half_axis, Player::radius - settings.mCharacterPadding);
    settings.mMaxSlopeAngle = Player::max_slope;
    settings.mSupportingVolume = JPH::Plane(JPH::Vec3::sAxisY(), half_axis);
    settings.mBackFaceMode = JPH::EBackFaceMode::IgnoreBackFaces;  // Which is quicker.
    return {new JPH::CharacterVirtual(&settings, to(feet + Vec3{0, Player::height / 2, 0}),
                                      JPH::Quat::sIdentity(), &system_),
            &allocator_};
  }

 private:
  JPH::BroadPhaseLayerInterfaceTable layers_{1, 1};
  JPH::ObjectVsBroadPhaseLayerFilter any_tree_;
  JPH::ObjectLayerPairFilter any_pair_;
  JPH::PhysicsSystem system_;
  JPH::TempAllocatorImpl allocator_{1 << 22};
};

}  // namespace

void run_characters() { characters<Town>("jolt"); }

}  // namespace bench
