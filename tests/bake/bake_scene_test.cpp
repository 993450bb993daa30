#include <gtest/gtest.h>

#include <limits>

#include "bake/scene_reference.hpp"

namespace {

using namespace baking_checks;

constexpr PartKinds every_kind{true, true, true, true, true};
constexpr std::array kind_choices{PartKinds{.box = true},      PartKinds{.hull = true},
                                  PartKinds{.capsule = true},  PartKinds{.sphere = true},
                                  PartKinds{.cylinder = true}, every_kind};

std::ptrdiff_t parts_on(const SceneCollider& collider, std::string_view name) {
  return std::ranges::count_if(
      collider.node_of_part, [&](std::uint32_t node) { return collider.nodes[node].name == name; });
}

template <class Value>
std::string error_of(const Result<Value>& result) {
  return result ? "no error" : result.error().message;
}

/// A body, a head that no clip turns, and an arm that waves in one clip and is still in the other.
Puppet waver() {
  Puppet puppet;
  const std::uint32_t body = puppet.add_bone("Body", Scene::none, {});
  puppet.add_skin(body, cuboid({-0.3F, 0, -0.2F}, {0.3F, 1, 0.2F}));
  puppet.add_skin(puppet.add_bone("Head", body, {{0, 1, 0}}),
                  cuboid({-0.3F, 0, -0.2F}, {0.3F, 0.3F, 0.2F}));
  puppet.add_skin(puppet.add_bone("Arm", body, {{0.3, 0.8, 0}}),
                  cuboid({0, -0.1F, -0.1F}, {0.8F, 0.1F, 0.1F}));
  puppet.add_clip("Idle", 0.2F, [](std::uint32_t, float, Transform&) {});
  puppet.add_clip("Wave", 0.7F, [](std::uint32_t bone, float time, Transform& pose) {
    if (bone == 2) pose.rotation = {0, 0, time, 1};
  });
  return puppet;
}

/// Any tree of bones, in any unit. Its clip turns and moves them, and may stretch them unevenly.
Scene random_creature(Random& random) {
  Puppet puppet;
  const float unit = random.magnitude(-8, 8);
  const Point place = random.vector(-20 * unit, 20 * unit);
  puppet.add_bone("Root", Scene::none, {place, random.rotation(), {unit, unit, unit}});
  std::vector<Transform> changes(1);
  for (int bone = 1, count = random.integer(2, 7); bone <= count; ++bone) {
    const auto parent = static_cast<std::uint32_t>(random.integer(0, bone - 1));
    const Transform rest = random.one_in(4) ? random.pose(1) : random.rigid_pose(1);
    const std::uint32_t index = puppet.add_bone("", parent, rest);
    const Mesh skin = random.one_in(3)   ? soup(random, 8)
                      : random.one_in(2) ? torus(6)
                                         : terrain(3, 0);
    puppet.add_skin(index, resized(skin, 0.5F), random.one_in(3) ? 0 : 1);
    changes.push_back({random.vector(-0.3F, 0.3F), random.rotation(),
                       random.one_in(3) ? random.vector(-0.5F, 1) : Vec3{}});
  }
  puppet.add_clip("Writhe", 0.4F, [changes](std::uint32_t bone, float time, Transform& pose) {
    const auto& [shift, twist, growth] = changes[bone];
    pose.position = pose.position + to_float(shift) * time;
    pose.rotation.x += twist.x * time;
    pose.rotation.y += twist.y * time;
    pose.scale = {pose.scale.x * (1 + growth.x * time), pose.scale.y * (1 + growth.y * time),
                  pose.scale.z * (1 + growth.z * time)};
  });
  return puppet.scene();
}

class BakeSceneWith : public testing::TestWithParam<std::size_t> {};
INSTANTIATE_TEST_SUITE_P(EachKind, BakeSceneWith,
                         testing::Range<std::size_t>(0, kind_choices.size()));

TEST_P(BakeSceneWith, CoversRandomCreaturesInEveryPose) {
  Random random(GetParam());
  for (const int max_parts : {1, 3}) {
    const Scene scene = random_creature(random);
    const auto collider = bake_animated(scene, {kind_choices[GetParam()], max_parts, 12});
    ASSERT_TRUE(collider) << error_of(collider);
    EXPECT_LE(std::ssize(collider->parts), max_parts);
    EXPECT_EQ(bare_points_in_all_poses(scene, *collider), 0);
    EXPECT_FALSE(score_animated(scene, *collider)->hole);
  }
}

TEST(BakeAnimated, GivesRigidLimbsOneTightBoxEach) {
  const Scene scene = waver().scene();
  const SceneCollider collider = *bake_animated(scene, {.max_parts = 8});
  ASSERT_EQ(collider.parts.size(), 3U);
  EXPECT_EQ(collider.faces, 36U);
  // One box would fit the body and the head as well, but then there would be no head shots.
  for (std::uint32_t bone = 0; bone < 3; ++bone) {
    EXPECT_EQ(collider.nodes[collider.node_of_part[bone]].index, bone);
    EXPECT_EQ(collider.nodes[bone].name, scene.nodes[bone].name);
    EXPECT_EQ(collider.nodes[bone].matrix, scene.nodes[bone].matrix);
  }
  EXPECT_NEAR(volume(std::get<Box>(collider.parts[1])), 0.6 * 0.3 * 0.4, 1e-4);
  EXPECT_NEAR(volume(std::get<Box>(collider.parts[2])), 0.8 * 0.2 * 0.2, 1e-4);
}

TEST(BakeAnimated, PutsSeveralPartsOnOneBoneAndNoneOnAnother) {
  Puppet puppet;
  const std::uint32_t arch = puppet.add_bone("Arch", Scene::none, {});
  puppet.add_skin(arch, cuboid({-1, 0, 0}, {-0.8F, 2, 0.2F}));
  puppet.add_skin(arch, cuboid({0.8F, 0, 0}, {1, 2, 0.2F}));
  puppet.add_skin(arch, cuboid({-1, 2, 0}, {1, 2.2F, 0.2F}));
  puppet.add_skin(puppet.add_bone("Stud", arch, {{0, 2.2, 0.1}}), resized(cube(), 0.01F));
  const Scene scene = puppet.scene();
  const SceneCollider collider = *bake_animated(scene, {.max_parts = 3});
  EXPECT_EQ(parts_on(collider, "Arch"), 3);
  EXPECT_EQ(bare_points_in_all_poses(scene, collider), 0);
  EXPECT_LT(score_animated(scene, collider)->phantom_hits, 0.05);
}

// No single cut takes any air out of a box around it.
TEST(BakeAnimated, OpensAFrame) {
  Puppet puppet;
  const std::uint32_t frame = puppet.add_bone("Frame", Scene::none, {});
  for (const float side : {-1.0F, 0.8F}) {
    puppet.add_skin(frame, cuboid({side, -1, 0}, {side + 0.2F, 1, 0.2F}));
    puppet.add_skin(frame, cuboid({-1, side, 0}, {1, side + 0.2F, 0.2F}));
  }
  const Scene scene = puppet.scene();
  EXPECT_LT(score_animated(scene, *bake_animated(scene, {.max_parts = 4}))->phantom_hits, 0.1);
}

TEST(BakeAnimated, CoversSkinThatMovesWithoutItsBone) {
  Scene scene = waver().scene();
  scene.pose = [pose = scene.pose](std::size_t clip, float time, auto bones, auto vertices) {
    const bool posed = pose(clip, time, bones, vertices);
    if (!vertices.empty() && std::abs(time - 0.1F) < 0.01F) vertices[15].z += 0.5F;
    return posed;
  };
  EXPECT_EQ(bare_points_in_all_poses(scene, *bake_animated(scene, {.max_parts = 4})), 0);
}

TEST(BakeAnimated, CoversWhatIsLeftOfABoneScaledToZero) {
  Puppet puppet = waver();
  puppet.add_skin(puppet.add_bone("Hand", 2, {{0.8, 0, 0}}), resized(cube(), 0.2F), 0.6);
  puppet.add_clip("Vanish", 0.2F, [](std::uint32_t bone, float time, Transform& pose) {
    if (bone == 3) pose.scale = pose.scale * std::max(0.0F, 1 - 10 * time);
  });
  const Scene scene = puppet.scene();
  const SceneCollider collider = *bake_animated(scene, {.max_parts = 5});
  EXPECT_EQ(bare_points_in_all_poses(scene, collider), 0);
  EXPECT_FALSE(score_animated(scene, collider)->hole);
}

TEST(BakeAnimated, CoversOnlyTheClipsThatAreNamed) {
  const Scene scene = waver().scene();
  const std::array<std::size_t, 1> idle{0};
  const SceneCollider collider = *bake_animated(scene, {.max_parts = 1}, idle);
  const AnimatedScore own = *score_animated(scene, collider, idle);
  EXPECT_TRUE(!own.hole && own.poses == 1 + 7 && own.poses_with_holes == 0);
  const AnimatedScore all = *score_animated(scene, collider);
  EXPECT_TRUE(all.hole && all.clip == 1U && all.poses == 1 + 7 + 22);
}

TEST(BakeAnimated, IsRepeatableAndCanBeCanceled) {
  Random random(2);
  const Scene scene = random_creature(random);
  std::vector<float> shares;
  const auto note = [&](float done) { return shares.push_back(done), true; };
  const SceneCollider first = *bake_animated(scene, {.max_parts = 1, .progress = note});
  EXPECT_TRUE(std::ranges::is_sorted(shares) && shares.front() >= 0 && shares.back() == 1);
  EXPECT_EQ(Model::from_parts(first.parts)->to_bytes(),
            Model::from_parts(bake_animated(scene, {.max_parts = 1})->parts)->to_bytes());
  for (const float stop : {0.0F, 0.07F, 0.12F, 0.9F, 1.0F}) {
    const auto until = [=](float done) { return done < stop; };
    EXPECT_EQ(bake_animated(scene, {.max_parts = 1, .progress = until}).error().code,
              ErrorCode::canceled);
  }
}

TEST(BakeAnimated, NamesWhatIsWrong) {
  const Scene good = waver().scene();
  const auto error_after = [&](void (*damage)(Scene&)) {
    Scene scene = good;
    damage(scene);
    return error_of(bake_animated(scene));
  };
  EXPECT_EQ(error_of(bake_animated({})), "the scene has no triangles");
  EXPECT_EQ(error_of(bake_animated(good, {.max_parts = 0})), "max_parts must be at least 1");
  EXPECT_EQ(error_of(bake_animated(good, {.mirror = Mirror::x})),
            "an animated bake takes no mirror");
  EXPECT_EQ(error_of(bake_animated(good, {}, std::array<std::size_t, 1>{2})),
            "there is no clip 2: the scene has 2");
  EXPECT_EQ(error_after([](Scene& s) { s.bone_of_vertex[0] = 3; }),
            "triangle 0 has a bone that does not exist");
  EXPECT_EQ(error_after([](Scene& s) { s.pose = {}; }),
            "the scene has clips, but no function that poses it");
  EXPECT_EQ(error_after([](Scene& s) { s.clips[1].duration = 1e9F; }),
            "with clip 1 (Wave) there are over a million poses");
  EXPECT_EQ(
      error_after([](Scene& s) { s.nodes[1].matrix[0] = std::numeric_limits<float>::infinity(); }),
      "the matrix of node 1 (Head) is not finite at rest");
  EXPECT_EQ(error_after([](Scene& s) { s.pose = [](auto...) { return false; }; }),
            "the scene cannot be posed at 0 ms of clip 0 (Idle)");
}

/// The waver's own boxes.
SceneCollider exact_boxes(const Scene& scene) {
  SceneCollider collider{
      .parts = {Box{{0, 0.5, 0}, {0.3F, 0.5F, 0.2F}}, Box{{0, 0.15, 0}, {0.3F, 0.15F, 0.2F}},
                Box{{0.4, 0, 0}, {0.4F, 0.1F, 0.1F}}},
      .node_of_part = {0, 1, 2}};
  for (std::uint32_t bone = 0; bone < 3; ++bone) {
    collider.nodes.push_back({scene.nodes[bone].name, bone, scene.nodes[bone].matrix});
  }
  return collider;
}

TEST(ScoreAnimated, FindsAPinholeThatIsOpenInOnePose) {
  Scene scene = waver().scene();
  const SceneCollider collider = exact_boxes(scene);
  const AnimatedScore exact = *score_animated(scene, collider);
  EXPECT_FALSE(exact.hole);
  EXPECT_LT(exact.phantom_hits, 1e-3);

  scene.pose = [pose = scene.pose](std::size_t clip, float time, auto bones, auto vertices) {
    const bool posed = pose(clip, time, bones, vertices);
    if (!vertices.empty() && std::abs(time - 0.5F) < 0.01F) vertices[23].z += 1e-4F;
    return posed;
  };
  const AnimatedScore score = *score_animated(scene, collider);
  ASSERT_TRUE(score.hole);
  EXPECT_TRUE(score.clip == 1U && score.time == 0.5F && score.poses_with_holes == 1);
  EXPECT_EQ(scene.node_of_triangle[score.hole->triangle], 2U);
  EXPECT_GT(score.hole->point.z, 0.1F);
}

TEST(ScoreAnimated, FindsAHoleAtRestAndCountsPhantomHits) {
  Puppet puppet;
  puppet.add_skin(puppet.add_bone("Cube", Scene::none, {{5, 0, 0}, {1, 2, 3, 4}, {3, 3, 3}}),
                  cube());
  const Scene scene = puppet.scene();
  SceneCollider collider{{{"Cube", 0, scene.nodes[0].matrix}}, {Box{{}, {2, 2, 2}}}, {0}};
  // Random lines meet convex shapes in proportion to their areas.
  EXPECT_NEAR(score_animated(scene, collider)->phantom_hits, 0.75, 0.01);
  collider.parts[0] = Sphere{{}, 1.7F};
  const AnimatedScore score = *score_animated(scene, collider);
  EXPECT_TRUE(score.hole && !score.clip && score.poses == 1 && score.poses_with_holes == 1);
}

TEST(ScoreAnimated, NamesWhatIsWrong) {
  const Scene scene = waver().scene();
  SceneCollider collider = exact_boxes(scene);
  collider.nodes[2].index = 7;
  EXPECT_EQ(error_of(score_animated(scene, collider)),
            "part 2 follows node 7, but the scene has 3 nodes");
  collider.node_of_part[1] = 3;
  EXPECT_EQ(error_of(score_animated(scene, collider)),
            "part 1 has a node that the collider does not list");
}

/// Copies of one mesh, and a last node with its own. Quarter turns and whole steps do not round it.
template <class Place>
Scene props(int copies, const Place& place) {
  Mesh ring = torus(6);
  const auto snapped = [](float x) { return std::round(64 * x) / 64; };
  for (Vec3& v : ring.vertices) v = {snapped(v.x), snapped(v.y), snapped(v.z)};
  Puppet puppet;
  const std::uint32_t group = puppet.add_bone("Group", Scene::none, place());
  for (int copy = 0; copy < copies; ++copy)
    puppet.add_skin(puppet.add_bone("Ring", group, place()), ring);
  puppet.add_skin(puppet.add_bone("Crate", group, {}), cube());
  Scene scene = puppet.scene();
  for (int copy = 1; copy <= copies; ++copy) scene.nodes[copy].mesh = 0;
  return scene;
}

TEST_P(BakeSceneWith, CoversEachNodeWithItsOwnParts) {
  Random random(GetParam());
  const Scene scene = props(5, [&] { return random.exact_pose(); });
  const SceneCollider collider = *bake_per_node(scene, {kind_choices[GetParam()], 2});
  ASSERT_EQ(collider.nodes.size(), 6U);
  const PosedParts posed(collider, bones_at_rest(scene));
  int bare = 0;
  for (std::size_t vertex = 0; vertex < scene.mesh.vertices.size(); ++vertex) {
    bare += posed.holds(scene.mesh.vertices[vertex], scene.bone_of_vertex[vertex]) ? 0 : 1;
  }
  EXPECT_EQ(bare, 0);
  EXPECT_EQ(bare_points_in_all_poses(scene, collider, 2000), 0);
}

// Each copy's vertices are rounded in their own way, which must not count as a hole.
TEST_P(BakeSceneWith, CoversShearedCopiesFarFromTheOrigin) {
  Random random(GetParam());
  const Scene scene = props(8, [&] { return random.pose(3, {1000, 0, 0}); });
  EXPECT_FALSE(score_animated(scene, *bake_per_node(scene, {kind_choices[GetParam()], 1}))->hole);
}

TEST(BakePerNode, BakesAMeshOnceHoweverOftenItIsUsed) {
  Random random(4);
  int reports = 0;
  const PartOptions options{.max_parts = 2, .progress = [&](float) { return ++reports > 0; }};
  const SceneCollider collider = *bake_per_node(props(300, [&] { return random.pose(); }), options);
  EXPECT_EQ(parts_on(collider, "Ring"), 600);
  EXPECT_EQ(parts_on(collider, "Crate"), 1);
  EXPECT_LT(reports, 300);
}

TEST(BakePerNode, NamesWhatIsWrong) {
  Scene scene = waver().scene();
  EXPECT_EQ(bake_per_node(scene, {.progress = [](float) { return false; }}).error().code,
            ErrorCode::canceled);
  scene.nodes[0].matrix = {};
  EXPECT_EQ(error_of(bake_per_node(scene)),
            "node 0 (Body): its scale is zero, but that of its triangles is not");
}

}  // namespace
