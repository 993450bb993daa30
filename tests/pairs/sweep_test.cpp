// Sweeps with no rotation.
#include "pairs/sweep_checks.hpp"

namespace pairs {
namespace {

using nestbox::Hit;
using nestbox::Vec3;

Vector path_of(const Trial& trial) {
  return Vector(trial.motion_a.translation) - trial.motion_b.translation;
}

TEST(Sweep, StopsAtTheFirstTouchThatBruteForceFinds) {
  for_each_trial(10, [](Trial& trial) {
    const auto hit = sweep_of(trial);
    ASSERT_NO_FATAL_FAILURE(check_start(trial, hit && hit->started_inside));
    if (hit && hit->started_inside) return;

    const double t = hit ? hit->t : 1;
    ASSERT_GE(gap(trial.solid_a.swept(path_of(trial) * t), trial.solid_b), -trial.skin) << t;
    for (const double share : {0.5, 1.0}) {
      ASSERT_LE(enclosed_depth(trial.solid_a.after(trial.motion_a, t * share),
                               trial.solid_b.after(trial.motion_b, t * share)),
                trial.skin);
    }
    if (!hit) return;
    ASSERT_LT(dot(hit->normal, path_of(trial)), 0);
    check_hit(trial, *hit, trial.touch);
  });
}

TEST(Sweep, LetsAMoverThatStoppedGoBack) {
  for_each_trial(20, [](Trial& trial) {
    const auto hit = sweep_of(trial);
    if (!hit || hit->t == 0 || gap(trial.solid_a, trial.solid_b) <= trial.touch) return;
    const Specimen a = trial.a.after(trial.motion_a, hit->t);
    const Specimen b = trial.b.after(trial.motion_b, hit->t);
    const auto back = sweep(a.shape(), {to_vec3(path_of(trial) * (-0.9 * hit->t))}, b.shape());
    ASSERT_FALSE(back) << back->t << " after " << hit->t;
  });
}

TEST(Sweep, LetsAConvexMoverThatStoppedSlideOnButNotIn) {
  for_each_trial(20, [](Trial& trial) {
    const auto hit = sweep_of(trial);
    if (!hit || hit->started_inside || !trial.a.is_convex || !trial.b.is_convex) return;
    const Specimen a = trial.a.after(trial.motion_a, hit->t);
    const Specimen b = trial.b.after(trial.motion_b, hit->t);
    const Vec3 along = to_vec3(cross(hit->normal, trial.random.direction()) *
                               std::min(trial.solid_a.reach(), trial.solid_b.reach()));
    ASSERT_FALSE(sweep(a.shape(), {along}, b.shape()));
    const auto again = sweep(a.shape(), {to_vec3(path_of(trial))}, b.shape());
    ASSERT_LE(again.value_or(Hit{1}).t, 1e-4);
  });
}

TEST(Sweep, StopsACubeThatRestsSquarelyOnItsTwin) {
  for (const Specimen& upper : box_forms()) {
    for (const Specimen& lower : box_forms()) {
      for (const float spin : {0.0F, 1e-9F}) {
        const auto going = [&](const Vec3& path) {
          return sweep(upper.at({0, 2, 0}).shape(), {path, {0, spin, 0}}, lower.shape());
        };
        const Hit down = going({0, -1, 0}).value_or(Hit{1});
        EXPECT_EQ(down.t, 0);
        EXPECT_FALSE(down.started_inside);
        EXPECT_LT(distance(down.normal, {0, 1, 0}), 1e-6);
        EXPECT_FALSE(going({0, 1, 0}));
        EXPECT_FALSE(going({1, 0, 0.5}));
      }
    }
  }
}

TEST(Sweep, LetsNothingThinSlipIntoASeam) {
  const Specimen boxes = a_box_model({{{-1, -1, 0}, {1, 1, 1}}, {{1, -1, 0}, {1, 1, 1}}});
  const Specimen triangles = a_solid(support::joined(support::cuboid({-2, -2, -1}, {0, 0, 1}),
                                                     support::cuboid({0, -2, -1}, {2, 0, 1})));
  const Specimen hulls = a_part_model(
      {support::hull_of({{-1, -1, 0}, {1, 1, 1}}), support::hull_of({{1, -1, 0}, {1, 1, 1}})});
  Specimen flat_hull = a_part_model({support::hull_of({{}, {0, 0.5, 0.5}})});
  flat_hull.half_size.y = 0.5;
  for (const Specimen& floor : {boxes, hulls, triangles}) {
    for (const Specimen& thin : {Specimen{}, a_box({0, 0.5, 0.5}), a_box({0, 8, 8}), flat_hull}) {
      for (const float spin : {0.0F, 1e-7F}) {
        for (const float height : {0.0F, 1.0F}) {
          const auto hit = sweep(thin.at({0, thin.half_size.y + height, 0}).shape(),
                                 {{0, -2, 0}, {spin, 0, 0}}, floor.shape());
          EXPECT_NEAR(hit.value_or(Hit{1}).t, height / 2, 2e-4);
          EXPECT_LT(distance(hit.value_or(Hit{}).normal, {0, 1, 0}), 1e-5);
        }
      }
    }
    EXPECT_TRUE(sweep(nestbox::Point{0, -1, 0}, {}, floor.shape()).value_or(Hit{}).started_inside);
  }
}

TEST(Sweep, LetsAPointPutExactlyInACornerSlideAlongItAndLeave) {
  const Specimen corner = a_box_model({{{0, -1, 0}, {4, 1, 4}}, {{-1, 0, 0}, {1, 4, 4}}});
  const auto going = [&](const Vec3& path) {
    return sweep(nestbox::Point{}, {path}, corner.shape());
  };
  EXPECT_FALSE(going({0, 0, 1}) || going({0, 1, 0}) || going({1, 0, 0}) || going({1, 1, 1}));
  EXPECT_EQ(going({0, -1, 1}).value().normal, Vec3(0, 1, 0));
  EXPECT_EQ(going({-1, 0, 1}).value().normal, Vec3(1, 0, 0));
}

TEST(Sweep, LetsAPointPutExactlyOnARoundShapeLeaveButNotEnter) {
  for (const Specimen& round : {a_sphere(1), a_capsule({0, 1, 0}, 1)}) {
    for (const float side : {-1.0F, 1.0F}) {
      const nestbox::Point point{side, 0, 0};
      EXPECT_FALSE(sweep(point, {{side, 0, 0}}, round.shape()));
      const Hit hit = sweep(point, {{-side, 0, 0}}, round.shape()).value();
      EXPECT_TRUE(hit.t == 0 && !hit.started_inside);
    }
  }
}

TEST(Sweep, TakesAPointPutExactlyOnASheetToBeInFrontOfIt) {
  Specimen sheet = a_surface(support::terrain(2, 0));
  for (const float mirror : {1.0F, -1.0F}) {
    sheet.pose.scale.x = mirror;
    for (const nestbox::Point& point : {nestbox::Point{}, nestbox::Point{0.3, 0.1, 0}}) {
      EXPECT_FALSE(sweep(point, {{0, 0, 1}}, sheet.shape()));
      EXPECT_FALSE(sweep(point, {{0.5, -0.5, 0}}, sheet.shape()));
      EXPECT_EQ(sweep(point, {{0, 0, -1}}, sheet.shape()).value_or(Hit{1}).t, 0);
    }
  }
}

TEST(Sweep, LetsNoFlatPartIntoASolidMeshAlongItsEdges) {
  // A triangle that stands in the diagonal plane of the cube, in a model that is thick as a whole.
  const Specimen blade =
      a_surface({{{0, 0, -0.5}, {0, 0, 0.5}, {1, 1, 0}, {9, 0, 9}, {0, 9, 9}, {9, 9, 0}},
                 {{0, 1, 2}, {3, 4, 5}}});
  const Specimen cube = a_solid(support::cube());
  EXPECT_NEAR(sweep(blade.at({2, 2, 0}).shape(), {{-2, -2, 0}}, cube.shape()).value_or(Hit{1}).t,
              0.5, 1e-6);
}

TEST(Sweep, StopsASmallBulletFromFarAway) {
  for (const Specimen& plate : box_forms({0.001F, 1, 1})) {
    for (const Specimen& bullet : {Specimen{}, a_sphere(0.001F)}) {
      for (const float range : {1e3F, 1e6F, 1e9F}) {
        const Specimen start = bullet.at({-range, 0.25, 0.5});
        const nestbox::Motion shot{{3 * range, 0, 0}};
        const Hit hit = sweep(start.shape(), shot, plate.shape()).value();
        EXPECT_NEAR(hit.t, (range - 0.001 - bullet.radius) / shot.translation.x, 2e-7);
        EXPECT_LE(start.after(shot, hit.t).pose.position.x, -0.001 - bullet.radius + 1e-7);
      }
    }
  }
}

}  // namespace
}  // namespace pairs
