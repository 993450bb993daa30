// Shapes that can be put anywhere, and what the tests of contacts ask of them.
#pragma once

#include <gtest/gtest.h>

#include <cmath>
#include <cstdlib>
#include <functional>
#include <nestbox/nestbox.hpp>

#include "support/parts.hpp"

namespace contacts_test {

using namespace nestbox;
using support::Random;

inline double dot(const Point& a, const Point& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline double length(const Vec3& v) { return std::sqrt(dot(v, v)); }
inline Vec3 unit(const Vec3& v) { return v * static_cast<float>(1 / length(v)); }

/// The environment variable NESTBOX_TRIALS, for a longer run, or else `usual`.
inline int trials(int usual) {
  const char* const text = std::getenv("NESTBOX_TRIALS");
  return text != nullptr ? std::atoi(text) : usual;
}

struct Mover {
  const char* name;
  std::function<Shape(const Point&)> at;
  float size;  ///< The radius of a sphere around it.
};

inline Mover a_sphere(float radius) {
  return {"sphere", [=](const Point& p) { return Shape(Sphere{p, radius}); }, radius};
}
inline Mover a_capsule(const Vec3& half, float radius) {
  return {"capsule",
          [=](const Point& p) {
            return Shape(Capsule{p - half, p + half, radius});
          },
          static_cast<float>(length(half)) + radius};
}
inline Mover a_box(const Vec3& half, const Quat& rotation = {}) {
  return {"box",
          [=](const Point& p) {
            return Shape(Box{p, half, rotation});
          },
          static_cast<float>(length(half))};
}
inline Mover a_mesh(const Mesh& mesh, float size) {
  return {"mesh", [model = support::solid(mesh)](const Point& p) { return Shape(model.at({p})); },
          size};
}
inline Mover a_crate(const Vec3& half) {
  return a_mesh(support::cuboid(-half, half), static_cast<float>(length(half)));
}

inline Mover a_part(const Part& part, float size) {
  return {"part",
          [model = support::part_model({part})](const Point& p) { return Shape(model.at({p})); },
          size};
}
inline Mover a_hull(const Vec3& half) {
  return a_part(support::hull_of({{}, half}), static_cast<float>(length(half)));
}

/// A sphere, a capsule or a box of about that size.
inline Mover random_mover(Random& random, float size) {
  switch (random.integer(0, 2)) {
    case 0: return a_sphere(size);
    case 1:
      return a_capsule(unit(random.direction()) * (size * random.number(0.2F, 1)),
                       size * random.number(0.1F, 0.6F));
    default:
      return a_box(random.vector(0.2F, 1) * size, random.one_in(3) ? Quat{} : random.rotation());
  }
}

/// Whether a sweep can set out from there. The target is a shape or a world.
inline bool is_free(const Shape& shape, const Shape& target) { return !sweep(shape, {}, target); }
inline bool is_free(const Shape& shape, const World& world) { return !world.sweep(shape, {}); }

/// A square sheet around the origin, of `steps` by `steps` cells, at the height of a plane.
inline Mesh sheet(std::uint32_t steps, float half, float slope_x = 0, float slope_z = 0) {
  return support::patch(steps, [=](float u, float v) {
    const float x = half * (2 * v - 1), z = half * (2 * u - 1);
    return Vec3{x, slope_x * x + slope_z * z, z};
  });
}

/// Without the two triangles of one side, in the order of support::cuboid.
inline Mesh without_side(Mesh cuboid, int side) {
  cuboid.triangles.erase(cuboid.triangles.begin() + 2 * side,
                         cuboid.triangles.begin() + 2 * side + 2);
  return cuboid;
}

/// Counts the pushes that leave a shape stuck, and those that are longer than the step that led in.
struct PushRecord {
  int stuck = 0, steps = 0, long_pushes = 0, long_contacts = 0;
  double worst = 0;

  /// `count` overlapping shapes anywhere in a model, and as many that have just stepped into it.
  PushRecord(const Instance& model, int count, std::uint64_t seed) {
    const Box bound = model.bound();
    const auto reach = static_cast<float>(length(bound.half_size));
    Random random(seed);
    for (int done = 0; done < count;) {
      const Mover mover = random_mover(random, reach * random.magnitude(-6, -2));
      const Point inside = bound.center + random.vector(-reach, reach);
      const auto push = push_out(mover.at(inside), model);
      if (!push) continue;
      ++done;
      stuck += is_free(mover.at(inside + *push), model) ? 0 : 1;
      step_in(mover, inside, model, reach, random);
    }
  }

 private:
  void step_in(const Mover& mover, Point inside, const Instance& model, float reach,
               Random& random) {
    const float step = mover.size * 0.1F * (random.one_in(2) ? 1 : random.number(0.01F, 1));
    Point outside = inside;
    while (overlaps(mover.at(outside), model))
      outside = inside + random.vector(-reach, reach) * random.magnitude(-4, 2);
    while (length(inside - outside) > step * 0.25F) {
      const Point middle = outside + (inside - outside) * 0.5F;
      (overlaps(mover.at(middle), model) ? inside : outside) = middle;
    }
    const Point place =
        outside + unit(unit(inside - outside) + unit(random.direction()) * 0.9F) * step;
    const auto push = push_out(mover.at(place), model);
    if (!push) return;
    ++steps;
    stuck += is_free(mover.at(place + *push), model) ? 0 : 1;
    const double allowed = 1.1 * step + 1e-4 * mover.size + 2.4e-7 * reach;
    long_pushes += length(*push) > allowed ? 1 : 0;
    long_contacts += contact(mover.at(place), model).value().depth > allowed ? 1 : 0;
    worst = std::max(worst, length(*push) / step);
  }
};

inline void expect_short_pushes(const Instance& model, int count) {
  const PushRecord record(model, count, 1);
  EXPECT_GT(record.steps, count / 2);
  EXPECT_EQ(record.stuck, 0);
  EXPECT_EQ(record.long_pushes, 0)
      << "of " << record.steps << "; the worst is " << record.worst << " steps";
  EXPECT_EQ(record.long_contacts, 0);
}

/// The manual's loop: moves as far as it can, and slides along what it hits.
template <class Sweep>
testing::AssertionResult slide(const Mover& mover, Point& place, Vec3 step, const Sweep& sweep_at) {
  for (int bump = 0; bump < 5; ++bump) {
    const auto hit = sweep_at(mover.at(place), step);
    place = place + step * (hit ? hit->t : 1);
    if (!hit) break;
    if (hit->started_inside) return testing::AssertionFailure() << "it started inside";
    step = (step - hit->normal * static_cast<float>(dot(step, hit->normal))) * (1 - hit->t);
  }
  return testing::AssertionSuccess();
}

/// Walks to random goals within `range` of the y axis, under gravity. At every frame it must be
/// above the ground and able to jump. Returns the share of the wanted distance that it went.
template <class Sweep>
double walk(const Mover& mover, float range, int frames, const Sweep& sweep_at) {
  SCOPED_TRACE(mover.name);
  Random random(7);
  Point place{0.1, 3 + mover.size, 0.2};
  Vec3 goal;
  double wanted = 0, gone = 0;
  for (int frame = 0; frame < frames && !testing::Test::HasFailure(); ++frame) {
    if (frame % 50 == 0) goal = random.vector(-range, range);
    const Vec3 toward = Point(goal) - place, stride = Vec3{toward.x, 0, toward.z} * 0.03F;
    const Point before = place;
    EXPECT_TRUE(slide(mover, place, stride + Vec3{0, -random.number(0.02F, 0.2F), 0}, sweep_at))
        << frame;
    EXPECT_FALSE(sweep_at(mover.at(place), {0, 0.5, 0})) << "it cannot jump at frame " << frame;
    EXPECT_TRUE(sweep_at(mover.at(place), {0, -8, 0})) << "it fell through at frame " << frame;
    wanted += length(stride), gone += std::hypot(place.x - before.x, place.z - before.z);
  }
  return gone / wanted;
}

inline std::vector<Mover> walkers() {
  return {a_sphere(0.4F), a_capsule({0, 0.5F, 0}, 0.4F), a_box({0.4F, 0.9F, 0.4F}),
          a_crate({0.4F, 0.9F, 0.4F}), a_part(Cylinder{{0, -0.9, 0}, {0, 0.9, 0}, 0.4F}, 1)};
}

}  // namespace contacts_test
