#include <gtest/gtest.h>

#include "pairs/specimens.hpp"

namespace pairs {
namespace {

using nestbox::Contact;

nestbox::Motion push_by(const Contact& contact) { return {contact.normal * contact.depth}; }

TEST(Contact, IsTheLeastTranslationBetweenConvexShapes) {
  for_each_trial(16, [](Trial& trial) {
    const auto found = contact(trial.a.shape(), trial.b.shape());
    if (!found || !trial.a.is_convex || !trial.b.is_convex) return;
    const Hull b = trial.solid_b.whole();
    ASSERT_NEAR(found->depth, -gap(trial.solid_a.whole(), b), 2 * trial.skin);
    ASSERT_NEAR(gap(trial.solid_a.after(push_by(*found), 1).whole(), b), 0, 2 * trial.skin);
  });
}

TEST(Contact, FreesTheShapesOrElseTheTwoPartsThatItNames) {
  for_each_trial(8, [](Trial& trial) {
    const auto found = contact(trial.a.shape(), trial.b.shape());
    if (!found) return;
    ASSERT_NEAR(length(found->normal), 1, 1e-6);
    ASSERT_GE(found->depth, 0);

    const Solid pushed = trial.solid_a.after(push_by(*found), 1);
    const Solid part_a = pushed.part(found->part_a), part_b = trial.solid_b.part(found->part_b);
    const Solid on_b = trial.seen(found->point + found->normal * (found->depth / 2));
    ASSERT_NEAR(gap(part_a, part_b), 0, 2 * trial.skin);
    ASSERT_LE(gap(on_b, part_a), 4 * trial.skin);
    ASSERT_LE(gap(on_b, part_b), 4 * trial.skin);
    if (clearance(trial.solid_a, trial.solid_b) < -4 * trial.skin) {
      ASSERT_GT(found->depth, 0);
    }
  });
}

TEST(Contact, PointsAcrossTheFacesOfCubesThatAreStackedSquarely) {
  const std::array<nestbox::Vec3, 6> sides{
      {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}};
  for (const Specimen& a : box_forms()) {
    for (const Specimen& b : box_forms()) {
      for (const nestbox::Vec3& side : sides) {
        const Contact found = contact(a.at(side * 2).shape(), b.shape()).value();
        EXPECT_EQ(found.depth, 0);
        EXPECT_EQ(found.normal, side);
      }
    }
  }
}

TEST(Contact, IsTheLeastTranslationBetweenCubesOfAnyForm) {
  support::Random random(1);
  const std::vector<Specimen> cubes = box_forms();
  for (int round = 0; round < 100; ++round) {
    const nestbox::Transform first = random.rigid_pose(0.6F), second = random.rigid_pose(0.6F);
    const auto posed = [](const Specimen& cube, const nestbox::Transform& pose) {
      return cube.at(pose.position, pose.rotation);
    };
    const double expected = -gap(posed(cubes[0], first).solid(), posed(cubes[0], second).solid());
    for (const Specimen& a : cubes) {
      for (const Specimen& b : cubes) {
        const auto found = contact(posed(a, first).shape(), posed(b, second).shape());
        ASSERT_NEAR(found.value_or(Contact{}).depth, std::max(expected, 0.0), 1e-5) << round;
      }
    }
  }
}

/// A floor whose top is y = 0 and two walls, at x = 2 and z = 2, all of unit cubes.
std::vector<Specimen> tiled_corners() {
  std::vector<nestbox::Box> boxes;
  nestbox::Mesh mesh;
  const nestbox::Vec3 half{0.5, 0.5, 0.5};
  for (int cell = 0; cell < 6 * 6 * 4; ++cell) {
    const int x = cell % 6 - 3, z = cell / 6 % 6 - 3, y = cell / 36 - 1;
    if (y >= 0 && x < 2 && z < 2) continue;
    const nestbox::Vec3 center = nestbox::Vec3(x, y, z) + half;
    boxes.push_back({center, half});
    mesh = support::joined(mesh, support::cuboid(center - half, center + half));
  }
  std::vector<nestbox::Part> hulls(boxes.size());
  std::ranges::transform(boxes, hulls.begin(), support::hull_of);
  return {a_box_model(boxes), a_part_model(hulls), a_solid(mesh)};
}

/// Each reaches 0.5 from its middle along every axis.
std::vector<Specimen> characters() {
  std::vector<Specimen> all = box_forms({0.5, 0.5, 0.5});
  all.push_back(a_sphere(0.5));
  all.push_back(a_part_model({nestbox::Sphere{{}, 0.5}}));
  all.push_back(a_part_model({nestbox::Cylinder{{0, -0.5, 0}, {0, 0.5, 0}, 0.5}}));
  return all;
}

TEST(Contact, PushesStraightUpOutOfATiledFloor) {
  for (const Specimen& corner : tiled_corners()) {
    for (const Specimen& character : characters()) {
      support::Random random(2);  // Every form is tried at the same places.
      for (int round = 0; round < 40; ++round) {
        const float depth = random.magnitude(-12, 0) * 0.9F;
        const auto near_seam = [&] {
          return random.integer(-2, 0) * 0.5 + random.number(0, 0.02F);
        };
        const nestbox::Point position{near_seam(), 0.5 - depth, near_seam()};
        const Contact found = contact(character.at(position).shape(), corner.shape()).value();
        ASSERT_NEAR(found.depth, depth, 1e-6);
        ASSERT_LT(distance(found.normal, {0, 1, 0}), 1e-6);
      }
    }
  }
}

TEST(Contact, ThreePushesFreeAShapeFromACorner) {
  support::Random random(3);
  for (const Specimen& corner : tiled_corners()) {
    for (Specimen character : characters()) {
      for (int round = 0; round < 20; ++round) {
        const nestbox::Vec3 sunk = random.vector(0.001F, 0.3F);
        character.pose.position = {1.5 + sunk.x, 0.5 - sunk.y, 1.5 + sunk.z};
        for (int push = 0; push < 3; ++push) {
          const auto found = contact(character.shape(), corner.shape());
          if (found) character = character.after(push_by(*found));
        }
        ASSERT_LT(distance(character.pose.position, {1.5, 0.5, 1.5}), 1e-3);
      }
    }
  }
}

TEST(Contact, TakesTheNearestWayOutFromWhollyInside) {
  std::vector<Specimen> hosts = box_forms({4, 2, 4});
  hosts.push_back(a_box_model({{{-2, 0, 0}, {2, 2, 4}}, {{2, 0, 0}, {2, 2, 4}}}));
  hosts.push_back(a_part_model(
      {support::hull_of({{-2, 0, 0}, {2, 2, 4}}), support::hull_of({{2, 0, 0}, {2, 2, 4}})}));
  for (const Specimen& host : hosts) {
    for (const Specimen& guest : characters()) {
      const Contact found = contact(guest.at({0.1, -0.5, 1}).shape(), host.shape()).value();
      EXPECT_NEAR(found.depth, 2, 1e-5);
      EXPECT_LT(distance(found.normal, {0, -1, 0}), 1e-5);
    }
    for (const double x : {0.0, 0.1}) {
      const Contact found = contact(nestbox::Point{x, -0.5, 1}, host.shape()).value();
      EXPECT_NEAR(found.depth, 1.5, 1e-5);
      EXPECT_LT(distance(found.normal, {0, -1, 0}), 1e-5);
    }
  }
}

TEST(Contact, FreesALineThatRunsThroughAMeshFromEdgeToEdge) {
  const nestbox::Capsule line{{-2, -2, 0.5}, {8, 8, 0.5}, 0};
  EXPECT_NEAR(contact(line, a_solid(support::cube()).shape()).value().depth, 0.5, 1e-5);
}

TEST(Contact, PartsTwoCubesInTheSamePlace) {
  for (const Specimen& a : box_forms()) {
    for (const Specimen& b : box_forms()) {
      EXPECT_NEAR(contact(a.shape(), b.shape()).value().depth, 2, 1e-6);
      const Contact found = contact(a.at({0, 0, 1.5}).shape(), b.shape()).value();
      EXPECT_NEAR(found.depth, 0.5, 1e-6);
      EXPECT_LT(distance(found.normal, {0, 0, 1}), 1e-6);
    }
  }
}

}  // namespace
}  // namespace pairs
