// What the tests of points and rays have in common.
#pragma once

#include <gtest/gtest.h>

#include <nestbox/nestbox.hpp>
#include <string>
#include <vector>

#include "core/reference.hpp"
#include "support/every_target.hpp"
#include "support/parts.hpp"

namespace core_test {

using namespace nestbox;
using namespace support;
using reference::Passage;
using reference::Scene;
using reference::Vector;

inline constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

inline testing::AssertionResult is_near(const Vector& actual, const Vector& expected,
                                        double tolerance = 1e-6) {
  if (length(actual - expected) <= tolerance) return testing::AssertionSuccess();
  return testing::AssertionFailure()
         << "(" << actual.x << ", " << actual.y << ", " << actual.z << ") should be (" << expected.x
         << ", " << expected.y << ", " << expected.z << ")";
}

inline void expect_error(const Result<Model>& result, ErrorCode code, const std::string& message) {
  ASSERT_FALSE(result) << message;
  EXPECT_EQ(result.error().code, code);
  EXPECT_EQ(result.error().message, message);
}

/// The t of the first hit, or infinity.
inline float time_of(const Ray& ray, const Shape& shape) {
  return raycast(ray, shape).value_or(Hit{.t = infinity}).t;
}

inline std::vector<Hit> all_hits(const Ray& ray, const Shape& shape) {
  std::vector<Hit> hits(raycast_all(ray, shape, {}));
  EXPECT_EQ(raycast_all(ray, shape, hits), hits.size());
  return hits;
}

/// Every field of a hit, to compare exactly.
inline std::vector<double> fields_of(const Hit& hit) {
  return {hit.t,        hit.point.x,    hit.point.y,          hit.point.z,
          hit.normal.x, hit.normal.y,   hit.normal.z,         hit.u,
          hit.v,        1.0 * hit.part, 1.0 * hit.mover_part, hit.started_inside ? 1.0 : 0.0};
}

/// Where in the world, and at what size, a property is tried.
struct Setting {
  const char* name;
  float size = 1;      ///< Of the model, in its own space.
  float scale = 1;     ///< Of its pose.
  float offset = 0;    ///< Of the model from its own origin, in sizes.
  float distance = 3;  ///< Of a ray's origin, in sizes.
  float speed = 1;     ///< The length of a ray's direction, in sizes.
  bool is_far = false;

  [[nodiscard]] double world_size() const { return double{size} * scale; }

  [[nodiscard]] Mesh fitted(const Mesh& mesh) const {
    return resized(moved(mesh, {offset, 0, 0}), size);
  }
  [[nodiscard]] std::vector<Box> fitted(std::vector<Box> boxes) const {
    for (Box& box : boxes) {
      box.center = (Vector(box.center + Vec3{offset, 0, 0}) * size).point();
      box.half_size = box.half_size * size;
    }
    return boxes;
  }

  [[nodiscard]] Transform pose(Random& random) const {
    Transform result = random.pose(2 * size * scale, is_far ? random.far_position() : Point{});
    result.scale = result.scale * scale;
    return result;
  }
  /// A point in or near a fitted model.
  [[nodiscard]] Point point(Random& random, const Transform& pose) const {
    return reference::placed(pose,
                             (Vector(random.vector(-1.4F, 1.4F)) + Vector(offset, 0, 0)) * size);
  }
  /// A ray toward such a point, now and then along an axis, or cut short.
  [[nodiscard]] Ray ray(Random& random, const Transform& pose) const {
    const Vector heading = random.one_in(8) ? reference::rotated(random.quarter_turns(), {1, 0, 0})
                                            : random.direction();
    const Vec3 direction = (heading * (speed * world_size())).rounded();
    const float arrival = random.number(0, distance) / speed;
    const Point origin = (point(random, pose) - Vector(direction) * arrival).point();
    return {origin, direction, random.one_in(4) ? arrival : infinity};
  }
};

/// Calls `body(setting, random)` a few times in each setting, on every target.
template <class Body>
void in_every_setting(int rounds, const Body& body) {
  static constexpr Setting settings[] = {
      {.name = "plain"},
      {.name = "far from the origin", .is_far = true},
      {.name = "off center", .offset = 1000},
      {.name = "from afar", .distance = 1e5},
      {.name = "tiny model", .size = 1e-20F},
      {.name = "huge model", .size = 1e14F},
      {.name = "tiny scale", .scale = 1e-20F},
      {.name = "huge scale", .scale = 1e20F},
      {.name = "tiny direction", .speed = 1e-30F},
      {.name = "huge direction", .speed = 1e30F},
  };
  on_every_target([&](const Target& target) {
    std::uint64_t seed = 0;
    for (const Setting& setting : settings) {
      Random random(++seed);
      for (int round = 0; round < target.share_of(rounds); ++round) {
        SCOPED_TRACE(setting.name + (", round " + std::to_string(round)));
        if (!testing::Test::HasFailure()) body(setting, random);
      }
    }
  });
}

/// Closed meshes whose shells overlap, enclose a cavity or are inside out.
inline Mesh closed_mesh(Random& random) {
  switch (random.integer(0, 4)) {
    case 0: return cube();
    case 1: return inverted(torus(8));
    case 2: return joined(cube(), inverted(resized(sphere_mesh(6), 0.8F)));
    case 3: return joined(sphere_mesh(7), moved(torus(6), random.vector(-0.3F, 0.3F)));
    default: return sphere_mesh(10);
  }
}

}  // namespace core_test
