// A bound holds its model, and no more than it must if the model is a box.
#include "core/checks.hpp"

namespace core_test {
namespace {

double volume_of(const Vector& half_size) { return 8 * half_size.x * half_size.y * half_size.z; }

Mesh mesh_of(const Box& box) {
  Mesh mesh = cube();
  std::ranges::transform(reference::corners_of(box), mesh.vertices.begin(), &Vector::rounded);
  return mesh;
}

void expect_bounds_hold(const Model& model, const Transform& pose) {
  std::vector<Vector> corners;
  for (const Vec3& vertex : model.mesh().vertices) corners.emplace_back(vertex);
  for (const Box& box : model.boxes()) {
    for (const Vector& corner : reference::corners_of(box)) corners.push_back(corner);
  }
  // Measured from the pose's position, so that the corners lose no digits far from the origin.
  Box posed = model.at(pose).bound();
  posed.center = (Vector(posed.center) - pose.position).point();
  for (const Vector& corner : corners) {
    ASSERT_TRUE(contains(model.bound(), corner.point()));
    ASSERT_TRUE(contains(posed, carried(pose, corner).point()));
  }
}

TEST(Bound, HoldsEveryCornerAtAnyPose) {
  in_every_setting(6, [](const Setting& setting, Random& random) {
    for (const Model& model : {hollow(setting.fitted(soup(random, random.integer(1, 20)))),
                               hollow(setting.fitted(terrain(3, 0))),
                               box_model(setting.fitted(box_soup(random, random.integer(1, 5))))}) {
      expect_bounds_hold(model, setting.pose(random));
    }
  });
}

TEST(Bound, HoldsASpeckFarFromTheOrigin) {
  Random random(1);
  for (int round = 0; round < 50 && !HasFailure(); ++round) {
    const Model speck = solid(resized(mesh_of(random.box()), 1e-3F));
    expect_bounds_hold(speck, random.pose(1, random.far_position()));
  }
}

TEST(Bound, IsTightAroundATurnedBox) {
  Random random(2);
  for (int round = 0; round < 300; ++round) {
    const Vec3 half{random.magnitude(-6, 1), random.magnitude(-6, 1), random.magnitude(-6, 1)};
    const Box box{random.vector(-1, 1), half, random.rotation()};
    const Box core{box.center, half * 0.25F, box.rotation};
    for (const Model& model : {solid(mesh_of(box)), box_model({box}), box_model({core, box})}) {
      const double ratio = volume_of(model.bound().half_size) / volume_of(half);
      ASSERT_LT(ratio, 1.03) << round;

      Transform pose = random.rigid_pose();
      pose.scale = {-2, 2, 2};
      ASSERT_NEAR(volume_of(model.at(pose).bound().half_size) / volume_of(half), 8 * ratio, 0.01);
    }
  }
}

TEST(Bound, FollowsAScaleAlongItsOwnAxesExactly) {
  Random random(3);
  const Model model = solid(cuboid({1, 1, 1}, {2, 3, 4}));
  for (int round = 0; round < 100; ++round) {
    const Transform pose = random.pose();
    const Vector expected{0.5 * std::abs(pose.scale.x), std::abs(pose.scale.y),
                          1.5 * std::abs(pose.scale.z)};
    ASSERT_TRUE(is_near(model.at(pose).bound().half_size, expected, 2e-6));
  }
}

TEST(Bound, StaysFlatAroundAShearedPlate) {
  Random random(4);
  for (const Vec3& half : {Vec3{0, 1, 2}, {1, 0, 2}, {1, 2, 0}, {0, 2, 1}, {2, 0, 1}, {2, 1, 0}}) {
    for (int round = 0; round < 20; ++round) {
      const Model plate = box_model({{{}, half, random.rotation()}});
      const Vec3 size = plate.at(random.pose()).bound().half_size;
      ASSERT_LT(std::min({size.x, size.y, size.z}), 1e-5);
    }
  }
}

}  // namespace
}  // namespace core_test
