// Straight and turning sweeps on deep trees, against the reference.
#include "pairs/deep_checks.hpp"

namespace pairs {
namespace {

using nestbox::Hit;
using nestbox::Motion;
using nestbox::Shape;

struct Motions {
  Motion a, b;

  [[nodiscard]] Vector path() const { return Vector(a.translation) - b.translation; }
  [[nodiscard]] bool turn() const { return length(a.rotation) + length(b.rotation) > 0; }
};

/// Leads a point of `a` to a point of `b`, or short of it, or past it. One in four is along an
/// axis.
Motions aimed_motions(Scene& scene) {
  support::Random& random = scene.random;
  // Most shapes that start in touch back off, since a sweep from there tells little.
  if (!random.one_in(4) && overlaps(scene.a.shape(), scene.b.shape())) {
    scene.a = scene.a.moved(Vector(random.direction()) *
                            (scene.a.placed().size() + scene.b.placed().size()));
  }
  const Vector from = scene.a.random_spot(random), to = scene.b.random_spot(random);
  const Vector aside = Vector(random.direction()) * 0.2;
  Vector path = (to - from + aside) * random.number(0.3F, 2);
  if (random.one_in(4)) path = {path.x, 0, 0};
  const nestbox::Vec3 common = random.one_in(3) ? random.vector(-1, 1) : nestbox::Vec3{};
  return {{to_vec3(path + common)}, {common}};
}

/// No parts overlap by more than the skin up to `end`. A straight path is checked whole.
void check_way_is_clear(const Scene& scene, const Motions& motions, double end) {
  const Placed a = scene.a.placed(), b = scene.b.placed();
  if (!motions.turn()) {
    ASSERT_GE(least_gap(a, motions.path() * end, b, 0), -scene.skin) << "before " << end;
    return;
  }
  // Even steps find a hit that was passed over, and ever shorter ones a hit that is a little late.
  constexpr int steps = 16, ticks = 1024;
  for (int left = 0; left < ticks; left += std::clamp(3 * left, 1, ticks / steps)) {
    const double t = end * (ticks - left) / ticks;
    ASSERT_GE(least_gap(a.after(motions.a, t), {}, b.after(motions.b, t), 0), -scene.skin)
        << "at " << t << " of " << end;
  }
}

/// The named parts touch at the point, so the hit is not early.
void check_parts_touch(const Scene& scene, const Motions& motions, const Hit& hit) {
  ASSERT_TRUE(hit.t >= 0 && hit.t <= 1) << hit.t;
  ASSERT_NEAR(length(hit.normal), 1, 1e-6);
  ASSERT_EQ(hit.mover_part != nestbox::no_part, scene.a.form->specimen.model.has_value());
  ASSERT_EQ(hit.part != nestbox::no_part, scene.b.form->specimen.model.has_value());

  const Placed a = scene.a.placed(), b = scene.b.placed();
  const double speed = length(motions.a.translation) + length(motions.b.translation) +
                       length(motions.a.rotation) * a.reach() +
                       length(motions.b.rotation) * b.reach();
  const double early = (motions.turn() ? 3 * scene.skin : scene.touch) + 0x1p-21 * hit.t * speed;
  const Hull mover = a.after(motions.a, hit.t).part(hit.mover_part);
  const Hull target = b.after(motions.b, hit.t).part(hit.part);
  ASSERT_LE(gap(mover, target), early);
  ASSERT_LE(gap(scene.seen(hit.point), mover), early + scene.skin);
  ASSERT_LE(gap(scene.seen(hit.point), target), early + scene.skin);
  if (!motions.turn()) {
    ASSERT_LT(dot(hit.normal, motions.path()), 0);
  }
}

void check_sweep(const Scene& scene, const Motions& motions, Cases& cases) {
  const std::optional<Hit> hit =
      ask(scene, [&](const Shape& a, const Shape& b) { return sweep(a, motions.a, b, motions.b); });
  const bool started_inside = hit && hit->started_inside;
  cases.count(started_inside ? "inside" : hit ? "hit" : "miss");

  const double gap = scene.part_gap(4 * scene.skin);
  if (gap < -scene.skin) {
    ASSERT_TRUE(started_inside) << gap;
  } else if (gap > 3 * scene.skin) {
    ASSERT_EQ(started_inside, scene.is_enclosed().value_or(started_inside));
  }
  if (started_inside) return;
  check_way_is_clear(scene, motions, hit ? hit->t : 1);
  if (hit) check_parts_touch(scene, motions, *hit);
}

TEST(DeepSweep, StopsAtTheFirstTouchThatTheReferenceFinds) {
  Cases cases;
  for_each_scene(800, [&](Scene& scene) { check_sweep(scene, aimed_motions(scene), cases); });
  cases.expect_many_of({"inside", "hit", "miss"});
}

TEST(DeepTurningSweep, NoSampledTimeBeforeTheHitOverlaps) {
  Cases cases;
  for_each_scene(300, [&](Scene& scene) {
    Motions motions = aimed_motions(scene);
    const auto spin = [&] {
      const float angle = scene.random.magnitude(-4, 3);
      return scene.random.direction() * angle;
    };
    const int which = scene.random.integer(1, 3);
    if (which != 2) motions.a.rotation = spin();
    if (which != 1) motions.b.rotation = spin();
    if (scene.random.one_in(4)) motions.a.translation = motions.b.translation;
    check_sweep(scene, motions, cases);
  });
  cases.expect_many_of({"inside", "hit", "miss"});
}

}  // namespace
}  // namespace pairs
