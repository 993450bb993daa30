// The verbs against one another, across SIMD targets, and on invalid shapes.
#include <bit>

#include "pairs/sweep_checks.hpp"
#include "support/every_target.hpp"
#include "support/float_traps.hpp"

namespace pairs {
namespace {

using nestbox::Hit;
using nestbox::Motion;
using nestbox::Shape;

TEST(Verbs, AgreeOnWhetherShapesOverlap) {
  for_each_trial(20, [](Trial& trial) {
    const Shape a = trial.a.shape(), b = trial.b.shape();
    const bool expected = overlaps(a, b);
    ASSERT_EQ(closest(a, b).value().distance == 0, expected);
    ASSERT_EQ(contact(a, b).has_value(), expected);
    if (trial.a.kind == Kind::point) {
      ASSERT_EQ(contains(b, trial.a.pose.position), expected);
    }
  });
}

TEST(Verbs, ARayIsTheSweepOfAPoint) {
  for_each_trial(20, [](Trial& trial) {
    const nestbox::Point origin = trial.a.pose.position;
    const nestbox::Vec3 path = trial.motion_a.translation;
    const bool starts_touching = std::abs(gap(trial.seen(origin), trial.solid_b)) <= trial.touch;
    if (trial.layout == Layout::exact || starts_touching) return;
    const auto ray = raycast({origin, path, 1}, trial.b.shape());
    const auto swept = sweep(origin, {path}, trial.b.shape());
    if (ray) {
      ASSERT_TRUE(swept);
      ASSERT_EQ(swept->started_inside, ray->started_inside);
      ASSERT_LE(swept->t, ray->t + 1e-6);
    }
    if (!swept || swept->started_inside) return;
    // The ray gets as far as the sweep's own margin, unless it passes that near an edge.
    if (!ray || std::abs(dot(path, ray->normal)) * (ray->t - swept->t) > 2 * trial.touch) {
      const Solid line = trial.seen(origin).swept(Vector(path) * (ray ? ray->t : 1));
      ASSERT_NEAR(gap(line, trial.solid_b.part(swept->part)), 0,
                  trial.touch + 0x1p-23 * length(path));
    }
  });
}

void spin_half_of_them(Trial& trial) {
  if (trial.random.one_in(2)) return;
  trial.motion_a.rotation = trial.random.vector(-2, 2);
  trial.motion_b.rotation = trial.random.vector(-1, 1);
}

TEST(Verbs, SwappingTheArgumentsMirrorsTheAnswer) {
  for_each_trial(10, [](Trial& trial) {
    if (trial.a.pose.position == trial.b.pose.position) return;  // They may be the same shape.
    const Shape a = trial.a.shape(), b = trial.b.shape();
    ASSERT_EQ(overlaps(a, b), overlaps(b, a));

    const auto one = closest(a, b).value(), other = closest(b, a).value();
    ASSERT_TRUE(std::tie(one.distance, one.on_a, one.on_b, one.part_a, one.part_b) ==
                std::tie(other.distance, other.on_b, other.on_a, other.part_b, other.part_a));
    if (const auto push = contact(a, b)) {
      const auto back = contact(b, a).value();
      ASSERT_TRUE(std::tuple(push->depth, push->point, push->normal, push->part_a, push->part_b) ==
                  std::tuple(back.depth, back.point, -back.normal, back.part_b, back.part_a));
    }

    spin_half_of_them(trial);
    const Hit hit = sweep_of(trial).value_or(Hit{2});
    const Hit back = sweep(b, trial.motion_b, a, trial.motion_a).value_or(Hit{2});
    ASSERT_TRUE(std::tie(hit.t, hit.started_inside, hit.part, hit.mover_part) ==
                std::tie(back.t, back.started_inside, back.mover_part, back.part));
    ASSERT_TRUE(hit.started_inside || (hit.point == back.point && hit.normal == -back.normal));
  });
}

std::vector<std::uint64_t> bits_of_every_answer(const Trial& trial) {
  std::vector<std::uint64_t> bits;
  const auto add = [&](double number, Vector first, Vector second, double part, double other_part) {
    for (const double value :
         {number, first.x, first.y, first.z, second.x, second.y, second.z, part, other_part}) {
      bits.push_back(std::bit_cast<std::uint64_t>(value));
    }
  };
  const Shape a = trial.a.shape(), b = trial.b.shape();
  bits = {overlaps(a, b), overlapping_parts(a, b, {})};
  const auto nearest = closest(a, b).value();
  add(nearest.distance, nearest.on_a, nearest.on_b, nearest.part_a, nearest.part_b);
  if (const auto c = contact(a, b)) add(c->depth, c->point, c->normal, c->part_a, c->part_b);
  if (const auto h = sweep_of(trial)) add(h->t, h->point, h->normal, h->part, h->mover_part);
  return bits;
}

TEST(Verbs, GiveTheSameBitsOnEverySimdTarget) {
  for_each_trial(5, [](Trial& trial) {
    spin_half_of_them(trial);
    const auto expected = bits_of_every_answer(trial);
    support::on_every_target(
        [&](const support::Target&) { ASSERT_EQ(bits_of_every_answer(trial), expected); });
  });
}

TEST(Verbs, AnInvalidShapeHitsNothing) {
  const support::MaskedFloatTraps masked;
  constexpr float nan = std::numeric_limits<float>::quiet_NaN(), endless = nestbox::infinity;
  const nestbox::Model cube = support::solid(support::cube());
  const std::vector<Shape> invalid{nestbox::Point{nan, 0, 0},
                                   nestbox::Sphere{{}, -1},
                                   nestbox::Sphere{{}, endless},
                                   nestbox::Capsule{{}, {0, endless, 0}, 1},
                                   nestbox::Capsule{{}, {}, nan},
                                   nestbox::Box{{}, {1, -1, 1}},
                                   nestbox::Box{{}, {1, 1, 1}, {0, 0, 0, 0}},
                                   cube.at({.position = {0, 0, nan}}),
                                   cube.at({.rotation = {0, 0, 0, 0}}),
                                   cube.at({.scale = {1, 0, 1}})};
  const std::vector<Shape> valid{nestbox::Point{}, nestbox::Sphere{{}, 1},
                                 nestbox::Box{{}, {1, 1, 1}}, cube.at({})};
  const auto any_answer = [](const Shape& a, const Shape& b) {
    return overlaps(a, b) || overlapping_parts(a, b, {}) > 0 || closest(a, b) || contact(a, b) ||
           sweep(a, {{1, 0, 0}}, b) || sweep(a, {{}, {1, 0, 0}}, b);
  };
  for (const Shape& good : valid) {
    for (const Shape& bad : invalid) EXPECT_FALSE(any_answer(good, bad) || any_answer(bad, good));
    for (const Motion& bad : {Motion{{nan, 0, 0}}, Motion{{}, {0, endless, 0}}}) {
      EXPECT_FALSE(sweep(good, bad, cube.at({})) || sweep(good, {}, cube.at({}), bad));
    }
    EXPECT_FALSE(closest(good, good, nan) || closest(good, good, -1));
  }
}

TEST(Verbs, GiveFiniteAnswersAtTheEndsOfFloatsRange) {
  for_each_trial(2, [](Trial& trial) {
    const auto extreme = [&] { return std::ldexp(1.0F, 40 * trial.random.integer(-3, 3)); };
    for (Specimen* specimen : {&trial.a, &trial.b}) {
      const float factor = extreme();
      specimen->radius *= factor;
      specimen->half_size = specimen->half_size * factor;
      specimen->pose.scale = specimen->pose.scale * factor;
    }
    trial.motion_a.translation = trial.random.direction() * 4;
    trial.motion_a.translation = trial.motion_a.translation * extreme();
    if (trial.random.one_in(4)) trial.motion_a.rotation = trial.random.direction();
    const auto bits = bits_of_every_answer(trial);
    for (const std::uint64_t value : bits) ASSERT_TRUE(std::isfinite(std::bit_cast<double>(value)));
  });
}

}  // namespace
}  // namespace pairs
