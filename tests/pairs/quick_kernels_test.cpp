// Each quick kernel against the general one, on the trials of the other tests and on close calls.
#include "pairs/sweep_checks.hpp"
#include "query/general.hpp"
#include "support/every_target.hpp"

namespace pairs {
namespace {

using nestbox::Shape;
using nestbox::Vec3;
using namespace nestbox::detail;

/// Moves `a` until the gap is zero, or a few tolerances or skins either side of that.
Trial close_call(const Trial& trial, support::Random& random) {
  const auto nearest = general_closest(trial.a.shape(), trial.b.shape(), nestbox::infinity).value();
  if (nearest.distance == 0) return trial;
  const Vector between = Vector(nearest.on_b) - nearest.on_a;
  const double gap = random.one_in(3) ? 0 : trial.touch * random.magnitude(-6, 9) * random.sign();
  Specimen a = trial.a;
  a.pose.position = to_point(between * (1 - gap / nearest.distance) + a.pose.position);
  nestbox::Motion motion = trial.motion_a;
  if (random.one_in(2)) {
    const Vector slide = cross(between, random.direction()) * (1 / nearest.distance);
    motion = {to_vec3(slide + trial.motion_b.translation)};
  }
  return {trial.layout, a, trial.b, motion, trial.motion_b, random};
}

/// Gives `a` the rotation of `b`, or one that is a hair off it.
Trial parallel(const Trial& trial, support::Random& random) {
  const float hair = random.one_in(2) ? 0 : random.magnitude(-26, -8);
  const nestbox::Quat rotation = advance(trial.b.pose, {{}, random.direction() * hair}, 1).rotation;
  return {trial.layout,   trial.a.at(trial.a.pose.position, rotation),
          trial.b,        trial.motion_a,
          trial.motion_b, random};
}

/// For the pairs that have a quick kernel: simple shapes, and those against a mesh if `meshes`.
void for_each_quick_trial(int rounds, bool meshes, const std::function<void(Trial&)>& check) {
  for_each_trial(rounds, [&](Trial& trial) {
    const auto [low, high] = std::minmax(trial.a.kind, trial.b.kind);
    if (low > Kind::box || (high > Kind::box && !(meshes && high == Kind::mesh))) return;
    const Trial aligned = parallel(trial, trial.random);
    int number = 0;
    for (Trial each :
         {trial, aligned, close_call(trial, trial.random), close_call(aligned, trial.random)}) {
      SCOPED_TRACE(number++);
      check(each);
    }
  });
}

TEST(QuickKernels, OverlapAsTheGeneralOneDoes) {
  for_each_quick_trial(60, true, [](Trial& trial) {
    if (trial.a.kind == Kind::point || trial.b.kind == Kind::point) return;
    const Shape a = trial.a.shape(), b = trial.b.shape();
    const bool expected = general_overlaps(a, b);
    support::on_every_target([&](const support::Target&) { ASSERT_EQ(overlaps(a, b), expected); });
  });
}

TEST(QuickKernels, TestPointsAndRaysAtABoxAsTheGeneralOnesDo) {
  for_each_quick_trial(200, false, [](Trial& trial) {
    const Shape target = trial.b.shape();
    const auto* box = target.get_if<nestbox::Box>();
    if (box == nullptr || trial.a.kind != Kind::point) return;
    const nestbox::Point origin = trial.a.pose.position;
    ASSERT_EQ(contains(target, origin), general_contains(*box, origin));

    const Vector corner =
        trial.solid_b.parts[0].points[trial.random.integer(0, 7)] + trial.b.pose.position;
    for (const Vec3& direction : {trial.motion_a.translation, to_vec3(corner - origin), Vec3{}}) {
      const nestbox::Ray ray{origin, direction, trial.random.one_in(2) ? nestbox::infinity : 0.9F};
      const auto hit = raycast(ray, target), expected = general_raycast(ray, *box);
      ASSERT_EQ(hit.has_value(), expected.has_value());
      ASSERT_EQ(raycast_any(ray, target), expected.has_value());
      if (!hit) continue;
      ASSERT_EQ(hit->started_inside, expected->started_inside);
      ASSERT_NEAR(hit->t, expected->t, 0x1p-22 * expected->t);
      ASSERT_LT(distance(hit->normal, expected->normal), 1e-7);
    }
  });
}

TEST(QuickKernels, FindTheDistanceOfTheGeneralOne) {
  for_each_quick_trial(60, false, [](Trial& trial) {
    const Shape a = trial.a.shape(), b = trial.b.shape();
    const auto found = closest(a, b).value(),
               expected = general_closest(a, b, nestbox::infinity).value();
    ASSERT_EQ(found.distance == 0, expected.distance == 0);
    const double rounding = 0x1p-50 * (1 + length(trial.b.pose.position)) +
                            0x1p-22 * found.distance + trial.touch / 1024;
    ASSERT_NEAR(found.distance, expected.distance, rounding);
    // Parallel edges have many nearest points, and any of them is right.
    ASSERT_NEAR(distance(found.on_a, found.on_b), expected.distance, trial.touch + rounding);
    ASSERT_LE(gap(trial.seen(found.on_a), trial.solid_a), trial.touch);
    ASSERT_LE(gap(trial.seen(found.on_b), trial.solid_b), trial.touch);
  });
}

TEST(QuickKernels, FindTheDepthOfTheGeneralOne) {
  for_each_quick_trial(60, false, [](Trial& trial) {
    const Shape a = trial.a.shape(), b = trial.b.shape();
    const auto found = contact(a, b), expected = general_contact(a, b);
    ASSERT_EQ(found.has_value(), expected.has_value());
    if (!found) return;
    ASSERT_NEAR(found->depth, expected->depth, trial.touch / 2);
    // Where several directions tie, any of them is right.
    const Solid pushed = trial.solid_a.after({found->normal * found->depth}, 1);
    const Solid on_b = trial.seen(found->point + found->normal * (found->depth / 2));
    ASSERT_NEAR(gap(pushed, trial.solid_b), 0, 2 * trial.touch);
    ASSERT_LE(std::max(gap(on_b, pushed), gap(on_b, trial.solid_b)), 4 * trial.touch);
  });
}

TEST(QuickKernels, SweepAsTheGeneralOneDoes) {
  for_each_quick_trial(60, false, [](Trial& trial) {
    const auto hit = sweep_of(trial);
    const auto expected =
        general_sweep(trial.a.shape(), trial.motion_a, trial.b.shape(), trial.motion_b);
    ASSERT_EQ(hit.has_value(), expected.has_value());
    if (!hit) return;
    ASSERT_EQ(hit->started_inside, expected->started_inside);
    const Vector path = Vector(trial.motion_a.translation) - trial.motion_b.translation;
    const double closing = -dot(path, expected->normal);
    ASSERT_NEAR(hit->t * closing, expected->t * closing, trial.touch + 0x1p-21 * closing * hit->t);
    if (hit->started_inside) {
      ASSERT_TRUE(hit->point == expected->point && hit->normal == expected->normal);
      return;
    }
    // A point meets an edge with a radius of two skins, where the normal turns quickly. Two points
    // have only a rounding for a radius, so any normal against the path is right.
    ASSERT_LT(dot(hit->normal, path), 0);
    if (trial.solid_a.reach() + trial.solid_b.reach() > 0) {
      ASSERT_LT(distance(hit->normal, expected->normal), 1e-2);
    }
    check_hit(trial, *hit, 2 * trial.touch);
  });
}

}  // namespace
}  // namespace pairs
