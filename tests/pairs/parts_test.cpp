// Models of convex parts against brute force, for the verbs that the other files leave out.
#include <gtest/gtest.h>

#include "pairs/specimens.hpp"

namespace pairs {
namespace {

using nestbox::Contact;
using nestbox::Hit;
using nestbox::Ray;
using nestbox::Shape;

/// The trials in which b is a model of parts.
void for_each_part_trial(int rounds, const std::function<void(Trial&)>& check) {
  for_each_trial(rounds, [&](Trial& trial) {
    if (trial.b.kind == Kind::part_model) check(trial);
  });
}

/// A point near the surface of one of b's parts, or inside it.
nestbox::Point point_at_b(Trial& trial) {
  const Hull& part = trial.solid_b.parts[trial.random.bits() % trial.solid_b.parts.size()];
  const auto corner = [&] { return part.points[trial.random.bits() % part.points.size()]; };
  const Vector from = corner(), to = corner();
  Vector point = from + (to - from) * (trial.random.integer(0, 4) / 4.0);
  if (trial.layout != Layout::exact) {
    const double stray = trial.solid_b.reach() * trial.random.magnitude(-16, -2);
    point = point + Vector(trial.random.direction()) * (part.radius + stray);
  }
  return to_point(point + trial.b.pose.position);
}

TEST(Parts, ContainWhatBruteForceSaysSinglyAndInBatches) {
  for_each_part_trial(12, [](Trial& trial) {
    std::vector<nestbox::Point> points(12);
    for (nestbox::Point& point : points) point = point_at_b(trial);
    std::vector<std::uint8_t> inside(points.size());
    contains(trial.b.shape(), points, inside);
    for (std::size_t i = 0; i < points.size(); ++i) {
      const double distance = gap(trial.seen(points[i]), trial.solid_b);
      ASSERT_EQ(contains(trial.b.shape(), points[i]), inside[i] != 0);
      if (distance < (trial.layout == Layout::exact ? 1e-12 : 0) || distance > 2 * trial.touch) {
        ASSERT_EQ(inside[i] != 0, distance <= trial.touch) << i << ": " << distance;
      }
    }
  });
}

/// The hit is on the part that it names, whose surface has that normal there.
void check_entry(const Trial& trial, const Ray& ray, const Hit& hit, double error) {
  const Solid point = trial.seen(hit.point), part = trial.solid_b.part(hit.part);
  ASSERT_LE(distance(hit.point, Vector(ray.origin) + Vector(ray.direction) * hit.t), error);
  ASSERT_NEAR(gap(point, part), 0, error);
  ASSERT_GE(gap(point, trial.solid_b), -error);
  ASSERT_NEAR(length(hit.normal), 1, 1e-6);
  ASSERT_LE(dot(hit.normal, ray.direction), 1e-6 * length(ray.direction));
  const Hull& hull = part.parts[0];
  if (hull.points.size() <= 2 && hull.radius == 0) return;  // It has no surface.
  for (const Vector& corner : hull.points)
    ASSERT_LE(dot(corner - point.pivot, hit.normal) + hull.radius, 2 * error);
}

void check_ray(const Trial& trial, const Ray& ray, const std::optional<Hit>& hit) {
  const Solid origin = trial.seen(ray.origin);
  const double error = 2 * trial.touch + 0x1p-22 * length(ray.direction);
  const auto path_to = [&](double t) { return origin.swept(Vector(ray.direction) * t); };
  ASSERT_EQ(raycast_any(ray, trial.b.shape()), hit.has_value());
  ASSERT_EQ(hit && hit->started_inside, contains(trial.b.shape(), ray.origin));
  std::vector<Hit> all(16);
  all.resize(raycast_all(ray, trial.b.shape(), all));
  ASSERT_EQ(all.empty(), !hit);
  if (!hit) {
    ASSERT_GT(gap(path_to(ray.max_t), trial.solid_b), 0);
    return;
  }
  ASSERT_TRUE(all[0].t == hit->t && all[0].part == hit->part && all[0].normal == hit->normal);
  if (!hit->started_inside) {
    ASSERT_GE(gap(path_to(hit->t), trial.solid_b), -error);
  }
  for (const Hit& each : all) {
    if (!each.started_inside) {
      ASSERT_NO_FATAL_FAILURE(check_entry(trial, ray, each, error));
    }
  }
  // Wherever the ray has gone from clearly outside to clearly inside, it has entered.
  constexpr int steps = 8;
  std::optional<double> outside;
  for (int step = 0; step <= steps; ++step) {
    const double t = double{ray.max_t} * step / steps;
    const double now = gap(dot_at(origin.pivot + Vector(ray.direction) * t), trial.solid_b);
    if (now < -error && outside) {
      const auto is_between = [&](const Hit& each) { return each.t > *outside && each.t < t; };
      ASSERT_TRUE(std::ranges::any_of(all, is_between)) << t;
    }
    if (std::abs(now) > error) outside = now > 0 ? std::optional(t) : std::nullopt;
  }
}

TEST(Parts, StopRaysWhereBruteForceDoesSinglyAndInBatches) {
  for_each_part_trial(10, [](Trial& trial) {
    std::vector<Ray> rays(9);
    for (Ray& ray : rays) {
      const nestbox::Vec3 direction =
          trial.layout == Layout::exact
              ? trial.random.lattice_vector(-2, 2)
              : trial.random.direction() * static_cast<float>(trial.solid_b.reach());
      ray = {point_at_b(trial) - direction, direction,
             static_cast<float>(trial.random.integer(1, 3))};
      if (trial.layout != Layout::exact) ray.max_t *= 0.9F;
    }
    std::vector<std::optional<Hit>> hits(rays.size());
    raycast(rays, trial.b.shape(), hits);
    for (std::size_t i = 0; i < rays.size(); ++i) {
      SCOPED_TRACE(i);
      ASSERT_NO_FATAL_FAILURE(check_ray(trial, rays[i], hits[i]));
    }
  });
}

TEST(Parts, AreWithinTheirBound) {
  for_each_part_trial(6, [](Trial& trial) {
    const nestbox::Box bound = trial.b.model->at(trial.b.pose).bound();
    const Solid box =
        a_box(bound.half_size).at(bound.center, bound.rotation).solid(trial.b.pose.position);
    for (const Hull& part : trial.solid_b.parts) {
      for (const Vector& corner : part.points)
        ASSERT_LE(gap(dot_at(corner), box) + part.radius, trial.touch);
    }
  });
}

TEST(Parts, ArePushedOutToWhereBruteForceFindsThemFree) {
  for_each_part_trial(24, [](Trial& trial) {
    const auto push = push_out(trial.a.shape(), trial.b.shape());
    ASSERT_EQ(push.has_value(), overlaps(trial.a.shape(), trial.b.shape()));
    if (!push) return;
    const double rest = clearance(trial.solid_a.after({*push}, 1), trial.solid_b);
    ASSERT_GE(rest, -trial.skin);
    ASSERT_LE(rest, 4 * trial.skin) << "it is pushed farther than it need be";
  });
}

TEST(Parts, HaveContactsThatLieOnThePartsThatTheyName) {
  for_each_part_trial(24, [](Trial& trial) {
    const auto margin = static_cast<float>(
        trial.random.one_in(2) ? 0 : 0.2 * std::min(trial.solid_a.reach(), trial.solid_b.reach()));
    std::vector<Contact> found(128);
    found.resize(contacts(trial.a.shape(), trial.b.shape(), found, margin));
    const double least = clearance(trial.solid_a, trial.solid_b);
    if (std::abs(least - margin) > trial.touch) {
      ASSERT_EQ(found.empty(), least > margin);
    }
    if (found.empty()) return;
    if (least > 0 || (trial.a.is_convex && trial.b.is_convex && trial.a.kind != Kind::mesh)) {
      ASSERT_NEAR(found[0].depth, -least, 4 * trial.skin + 0.01 * std::abs(least));
    }
    for (const Contact& each : found) {
      ASSERT_NEAR(length(each.normal), 1, 1e-6);
      const double reach = std::abs(each.depth) / 2 + 4 * trial.skin;
      ASSERT_LE(gap(trial.seen(each.point), trial.solid_a.part(each.part_a)), reach);
      ASSERT_LE(gap(trial.seen(each.point), trial.solid_b.part(each.part_b)), reach);
    }
  });
}

TEST(Parts, AnswerInAWorldAsTheyDoAlone) {
  for_each_part_trial(12, [](Trial& trial) {
    nestbox::World world;
    world.add(*trial.b.model, trial.b.pose);
    const Shape a = trial.a.shape(), b = trial.b.shape();
    ASSERT_EQ(world.overlaps(a, {}) == 1, overlaps(a, b));
    ASSERT_EQ(world.closest(a).value().distance, closest(a, b).value().distance);
    const nestbox::Motion motion{trial.motion_a.translation, trial.random.one_in(2)
                                                                 ? nestbox::Vec3{}
                                                                 : trial.random.vector(-1, 1)};
    const auto hit = world.sweep(a, motion);
    ASSERT_EQ(hit ? hit->t : 2, sweep(a, motion, b).value_or(Hit{2}).t);
    if (const auto push = world.push_out(a)) {
      ASSERT_GE(clearance(trial.solid_a.after({*push}, 1), trial.solid_b), -trial.skin);
    }
    for (int i = 0; i < 8; ++i) {
      const nestbox::Point point = point_at_b(trial);
      ASSERT_EQ(world.overlaps(point, {}) == 1, contains(b, point));
    }
  });
}

/// So many small parts that the tree has several levels. None is a cylinder, which is vague.
Specimen many_parts(int count) {
  support::Random random(count);
  std::vector<nestbox::Part> parts = support::part_soup(random, count, 0.15F);
  std::erase_if(parts,
                [](const auto& part) { return std::holds_alternative<nestbox::Cylinder>(part); });
  return a_part_model(parts);
}

TEST(Parts, InADeepTreeAgreeWithBruteForceUnderAnyScale) {
  const Specimen many = many_parts(120);
  const std::array movers{a_sphere(0.1F), a_capsule({0.3F, 0, 0}, 0.05F),
                          a_box({0.2F, 0.1F, 0.05F}),
                          a_solid(support::resized(support::torus(5), 0.3F)), many_parts(15)};
  for_each_seed(50, [&](int seed) {
    SCOPED_TRACE(seed);
    support::Random random(seed);
    const nestbox::Vec3 start = random.direction() * random.number(0, 4);
    const Specimen a = movers[seed % movers.size()].at(start, random.rotation());
    Specimen b = many;
    b.pose = random.pose(0);
    const Trial trial{Layout::general, a, b, {}, {}, random};
    const double expected = clearance(trial.solid_a, trial.solid_b);
    ASSERT_NEAR(closest(a.shape(), b.shape()).value().distance, std::max(expected, 0.0),
                trial.touch);
    if (expected <= trial.skin) return;

    for (const nestbox::Vec3& turn : {nestbox::Vec3{}, random.vector(-1, 1)}) {
      const nestbox::Motion motion{start * -2, turn};
      const auto hit = sweep(a.shape(), motion, b.shape());
      const auto gap_at = [&](double t) {
        return gap(trial.solid_a.after(motion, t), trial.solid_b);
      };
      constexpr int steps = 8;
      for (int step = 1; step <= steps; ++step)
        ASSERT_GE(gap_at((hit ? hit->t : 1.0) * step / steps), -trial.skin) << step;
      if (hit) {
        ASSERT_LE(gap_at(hit->t), 2 * trial.skin);
      }
    }
  });
}

// Larger hulls than the other trials have, in pairs that are deep, shallow, touching or just apart.
TEST(Parts, HullsOfManyVerticesAgreeWithBruteForce) {
  for_each_seed(60, [](int seed) {
    SCOPED_TRACE(seed);
    support::Random random(seed);
    const auto some_hull = [&] {
      const nestbox::Vec3 center = random.vector(-0.3F, 0.3F), radii = random.vector(0.1F, 1);
      Specimen hull =
          a_part_model({support::random_hull(random, random.integer(13, 40), center, radii)});
      hull.pose = random.pose(0.5F);
      return hull;
    };
    Specimen a = some_hull();
    const Specimen b = some_hull();
    for (int round = 0; round < 3; ++round) {
      const Trial trial{Layout::general, a, b, {}, {}, random};
      const double expected = gap(trial.solid_a, trial.solid_b);
      const auto found = contact(a.shape(), b.shape());
      const auto nearest = closest(a.shape(), b.shape()).value();
      ASSERT_EQ(overlaps(a.shape(), b.shape()), found.has_value());
      ASSERT_NEAR(found ? -found->depth : nearest.distance, expected, trial.touch);
      const float share = 1 + random.sign() * random.magnitude(-20, -4);
      a.pose.position =
          a.pose.position +
          (found ? found->normal * found->depth : nearest.on_b - nearest.on_a) * share;
    }
  });
}

}  // namespace
}  // namespace pairs
