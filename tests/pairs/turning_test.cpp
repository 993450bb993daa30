// Sweeps in which a shape rotates.
#include <numbers>

#include "pairs/sweep_checks.hpp"

namespace pairs {
namespace {

using nestbox::Hit;
using nestbox::Motion;
using nestbox::Vec3;

/// Samples every time at which the gap could have closed, but no more than `samples` of them.
void check_turning(const Trial& trial, int samples) {
  const auto hit = sweep_of(trial);
  ASSERT_NO_FATAL_FAILURE(check_start(trial, hit && hit->started_inside));
  if (hit && hit->started_inside) return;

  const double end = hit ? hit->t : 1, speed = top_speed(trial) + 1e-30;
  for (double t = end; t > 0;) {
    const double gap =
        clearance(trial.solid_a.after(trial.motion_a, t), trial.solid_b.after(trial.motion_b, t));
    ASSERT_GE(gap, -trial.skin) << "at " << t << " of " << end;
    t -= std::max(gap / speed, end / samples);
  }
  if (hit) check_hit(trial, *hit, 3 * trial.skin);
}

TEST(TurningSweep, NoSampledTimeBeforeTheHitOverlaps) {
  for_each_trial(5, [](Trial& trial) {
    const auto spin = [&] {
      if (trial.layout == Layout::exact) return trial.random.lattice_vector(-1, 1) * 2;
      const float angle = trial.random.magnitude(-4, 4);
      return trial.random.direction() * angle;
    };
    const int which = trial.random.integer(1, 3);
    if (which != 2) trial.motion_a.rotation = spin();
    if (which != 1) trial.motion_b.rotation = spin();
    if (trial.random.one_in(4)) trial.motion_a.translation = trial.motion_b.translation;
    check_turning(trial, 30);
  });
}

TEST(TurningSweep, ATinyTurnStopsWhereAStraightSweepDoes) {
  for_each_trial(10, [](Trial& trial) {
    const auto straight = sweep_of(trial);
    if (trial.layout == Layout::exact || !straight) return;
    trial.motion_a.rotation = trial.motion_b.rotation = {1e-12F, 0, 0};
    const auto turning = sweep_of(trial);
    ASSERT_TRUE(turning) << straight->t;
    const double closing = std::abs(
        dot(Vector(trial.motion_a.translation) - trial.motion_b.translation, straight->normal));
    ASSERT_LE((turning->t - straight->t) * closing, trial.skin + 1e-6 * closing);
  });
}

// A bullet falls along z through the disc that a blade covers. It is hit if a side of the blade
// comes round while it is within the blade's height.
TEST(TurningSweep, AThinBladeStopsABulletAtAnySpeed) {
  constexpr double pi = std::numbers::pi;
  support::Random random(4);
  std::vector<Specimen> blades = box_forms({2, 1e-4F, 0.1F});
  blades.push_back(a_box({2, 0, 0.1F}));
  for (const Specimen& blade : blades) {
    for (const Specimen& bullet : {Specimen{}, a_sphere(1e-4F)}) {
      for (int round = 0; round < 50; ++round) {
        const float turn = random.magnitude(0, 14), angle = random.number(0.1F, 3);
        const double arm = random.number(0.5F, 1.9F);
        const Specimen start = bullet.at({arm * std::cos(angle), arm * std::sin(angle), 1});
        const auto hit = sweep(start.shape(), {{0, 0, -2}}, blade.shape(), {{}, {0, 0, turn}});

        const double enters = 0.45, leaves = 0.55, width = 5e-4 / turn + 1e-4;
        const auto next_pass = [&](double t) {
          return (angle + pi * std::ceil((t * turn - angle) / pi)) / turn;
        };
        const double earliest = next_pass(enters - width), latest = next_pass(enters + width);
        ASSERT_GE(hit ? hit->t : leaves, std::min(earliest, leaves) - width) << turn;
        if (latest < leaves - width) {
          ASSERT_LE(hit.value_or(Hit{1}).t, latest + 1e-7) << turn;
        }
      }
    }
  }
}

TEST(TurningSweep, FindsATouchAfterHundredsOfRevolutions) {
  for (const Specimen& blade : box_forms({2, 0.01F, 0.1F})) {
    const Specimen ball = a_sphere(0.1F).at({3, 0, 0});
    const Trial trial{Layout::general,   ball, blade, {{-1, 0, 0}}, {{}, {0, 0, 3000}},
                      support::Random(0)};
    EXPECT_NEAR(sweep_of(trial).value().t, 0.9005, 0.0006);
    check_hit(trial, sweep_of(trial).value(), trial.skin);
  }
}

TEST(TurningSweep, AShapeSpinsFreelyOnTheFloorThatItRestsOn) {
  const Specimen tiles = a_box_model({{{-2, 0, -1}, {2, 4, 1}}, {{2, 0, -1}, {2, 4, 1}}});
  Specimen sheet = a_surface(support::terrain(4, 0));
  sheet.pose.scale = {4, 4, 4};
  const Specimen hulls = a_part_model(
      {support::hull_of({{-2, 0, -1}, {2, 4, 1}}), support::hull_of({{2, 0, -1}, {2, 4, 1}})});
  for (const Specimen& floor : {tiles, hulls, sheet}) {
    for (const Specimen& cube : box_forms({0.5, 0.5, 0.5})) {
      for (const double sunk : {0.0, 1e-9, 1e-5}) {
        const Specimen resting = cube.at({-1, 0.1, 0.5 - sunk});
        EXPECT_FALSE(sweep(resting.shape(), {{2, 0, 0}, {0, 0, 100}}, floor.shape()));
        EXPECT_FALSE(sweep(resting.shape(), {{2, 0, 1}, {0, 0, 1}}, floor.shape()));
        EXPECT_FALSE(sweep(resting.shape(), {{0, 0, 1}, {1, 0, 0}}, floor.shape()));
        const auto tipping = sweep(resting.shape(), {{}, {1, 0, 0}}, floor.shape());
        EXPECT_LE(tipping.value_or(Hit{1}).t, 1e-3);
      }
    }
  }
}

TEST(TurningSweep, AFloorThatIsOnlyGrazedDoesNotHideTheWall) {
  const nestbox::Box floor{{0, -1, 0}, {8, 1, 8}}, wall{{4, 0, 0}, {1, 8, 8}};
  for (const Specimen& room : {a_box_model({floor, wall}), a_box_model({wall, floor})}) {
    const Specimen mover = a_capsule({0, 0.5, 0}, 0.5).at({0, 1, 0});
    const Hit hit = sweep(mover.shape(), {{5, -1e-6F, 0}, {1e-6F, 0, 0}}, room.shape()).value();
    EXPECT_NEAR(hit.t, 0.5, 1e-5);
    EXPECT_LT(distance(hit.normal, {-1, 0, 0}), 1e-5);
  }
}

TEST(TurningSweep, APointExactlyOnASpinningSolidCannotFallIn) {
  for (const Specimen& cube :
       {a_solid(support::cube()), a_solid(support::inverted(support::cube())), a_box({1, 1, 1})}) {
    const Motion spin{{}, {0, 3, 0}};
    const nestbox::Point point{0.3, 1, 0.2};
    EXPECT_EQ(sweep(point, {{0, -1, 0}}, cube.shape(), spin).value_or(Hit{1}).t, 0);
    EXPECT_FALSE(sweep(point, {{0, 1, 0}}, cube.shape(), spin));
    EXPECT_FALSE(sweep(point, {{0.1F, 0, 0}}, cube.shape(), spin));
  }
}

TEST(TurningSweep, AModelWithNoSizeIsMetWhereAPointIs) {
  const nestbox::Box blade{{}, {2, 0.01F, 0.1F}};
  const Motion spin{{}, {0, 0, 2}};
  const Specimen speck = a_box_model({nestbox::Box{}}).at({1, 1, 0});
  EXPECT_NEAR(sweep(blade, spin, speck.shape()).value().t,
              sweep(blade, spin, speck.pose.position).value().t, 1e-6);
}

/// About the z axis. With no hole, its ends are fans.
nestbox::Model tube(std::uint32_t sides, float inner, float outer, float half_height) {
  nestbox::Mesh mesh;
  for (std::uint32_t side = 0; side < sides; ++side) {
    const auto [x, y] = support::on_circle(static_cast<float>(side) / static_cast<float>(sides));
    for (std::uint32_t corner = 0; corner < 4; ++corner) {
      const float radius = corner == 0 || corner == 3 ? inner : outer;
      mesh.vertices.emplace_back(x * radius, y * radius, corner < 2 ? half_height : -half_height);
      const std::uint32_t here = 4 * side, next = 4 * ((side + 1) % sides), on = (corner + 1) % 4;
      mesh.triangles.push_back({here + corner, here + on, next + on});
      mesh.triangles.push_back({here + corner, next + on, next + corner});
    }
  }
  return support::solid(mesh);
}

TEST(TurningSweep, RingsThatAlmostTouchTurnFreely) {
  const nestbox::Model ring = support::solid(support::torus(96, 0.3F));
  for (const float turn : {0.1F, 6.0F}) {
    EXPECT_FALSE(
        sweep(ring.at({{0, 0, 0.605}}), {{}, {0, 0, turn}}, ring.at({}), {{}, {0, 0, -turn}}));
  }
}

TEST(TurningSweep, AShaftTurnsFreelyInItsBearingUntilItDrifts) {
  const nestbox::Model shaft = tube(128, 0, 0.98F, 2), bearing = tube(128, 1, 1.5F, 1);
  for (const float turn : {1.0F, 6.0F}) {
    EXPECT_FALSE(sweep(shaft.at({}), {{}, {0, 0, turn}}, bearing.at({})));
    // The flats of each are 0.0003 nearer to the axis than its corners.
    const auto hit = sweep(shaft.at({}), {{0.04F, 0, 0}, {0, 0, turn}}, bearing.at({}));
    EXPECT_NEAR(hit.value().t, 0.5, 0.0003 / 0.04 + 1e-3);
  }
}

TEST(TurningSweep, ABarrelSpinsOnAFineFloorUpToAWall) {
  const nestbox::Model barrel = tube(64, 0, 0.5F, 0.5F);
  const nestbox::Mesh ground = support::resized(support::terrain(40, 0), 2);
  const nestbox::Model floor = support::hollow(ground);
  // No one plane parts the barrel from this.
  const nestbox::Model room =
      support::hollow(support::joined(ground, support::cuboid({0.63F, -2, 0}, {1, 2, 2})));
  const nestbox::Instance upright = barrel.at({{0.03, 0.02, 0.5}});
  for (const float turn : {0.1F, 6.0F}) {
    EXPECT_FALSE(sweep(upright, {{0.05F, 0, 0}, {0, 0, turn}}, floor.at({})));
    EXPECT_FALSE(sweep(upright, {{0.05F, 0, 0}, {0, 0, turn}}, room.at({})));
    const auto hit = sweep(upright, {{0.2F, 0, 0}, {0, 0, turn}}, room.at({}));
    EXPECT_NEAR(hit.value().t, 0.502, 0.0021);
  }
  EXPECT_FALSE(sweep(upright, {{0.05F, 0, 0}, {0, 0, 1e6F}}, floor.at({})));
}

// The ball closes in on the circle that the corners follow, and reaches it at t = 0.5.
TEST(TurningSweep, GrazingForEverEndsOnTheSafeSide) {
  for (const Specimen& wheel : box_forms({3, 4, 1})) {
    for (const float turn : {1e7F, 3e38F}) {
      const auto hit = sweep(nestbox::Sphere{{6.001, 0, 0}, 1}, {{-0.002F, 0, 0}}, wheel.shape(),
                             {{}, {0, 0, turn}});
      EXPECT_LE(hit.value().t, 0.5);
    }
  }
}

TEST(TurningSweep, ASpinTooFastToStepThroughEndsOnTheSafeSide) {
  const nestbox::Model wheel = support::solid(support::cube());
  for (const float turn : {1e16F, 1e17F, 1e18F}) {
    const auto hit =
        sweep(nestbox::Sphere{{10, 0, 0}, 1}, {{-10, 0, 0}}, wheel.at({}), {{}, {0, 0, turn}});
    EXPECT_LE(hit.value().t, (9 - std::numbers::sqrt2) / 10);
  }
}

}  // namespace
}  // namespace pairs
