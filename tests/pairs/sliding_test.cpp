// A character that sweeps, stops and slides, as a game would move it.
#include <gtest/gtest.h>

#include "pairs/specimens.hpp"

namespace pairs {
namespace {

using nestbox::Vec3;

/// A floor at z = 0 from -8 to 8, of 64 tiles, and a wall of 8 along x = 4.
Specimen yard_of_boxes() {
  std::vector<nestbox::Box> boxes;
  for (int row = -7; row < 8; row += 2) {
    for (int column = -7; column < 8; column += 2)
      boxes.push_back({Vec3(column, row, -1), {1, 1, 1}});
    boxes.push_back({Vec3(5, row, 1), {1, 1, 1}});
  }
  return a_box_model(boxes);
}

Specimen yard_of_triangles() {
  const auto floor = [](float u, float v) { return Vec3{16 * u - 8, 16 * v - 8, 0}; };
  const auto wall = [](float u, float v) { return Vec3{4, 8 - 16 * u, 4 * v}; };
  return a_surface(support::joined(support::patch(11, floor), support::patch(5, wall)));
}

struct Walker {
  const char* name;
  Specimen body;
  Vec3 reach;  // From its middle, along the yard's axes.
  int steps;
};

/// Moves as far as it can, slides along what it hits, and along the crease of two such things.
testing::AssertionResult slide(Specimen& body, Vec3 motion, const nestbox::Shape& yard) {
  std::optional<Vec3> last_normal;
  for (int hits = 0; hits < 5; ++hits) {
    const auto hit = sweep(body.shape(), {motion}, yard);
    body.pose.position = body.pose.position + motion * (hit ? hit->t : 1);
    if (!hit) return testing::AssertionSuccess();
    if (hit->started_inside) return testing::AssertionFailure() << "it started inside";

    motion = motion * (1 - hit->t);
    const Vector crease = cross(hit->normal, last_normal.value_or(hit->normal));
    motion = length(crease) > 0.5
                 ? to_vec3(crease * (dot(crease, motion) / dot(crease, crease)))
                 : motion - hit->normal * static_cast<float>(dot(hit->normal, motion));
    if (length(crease) > 0.5 || !last_normal) last_normal = hit->normal;
  }
  return testing::AssertionFailure() << "it stuck";
}

/// Gravity pulls the walker down at every step, and it often leans on the wall.
void walk(const Walker& walker, const Specimen& yard) {
  SCOPED_TRACE(walker.name);
  const nestbox::Transform& frame = yard.pose;
  const nestbox::Quat back{frame.rotation.x, frame.rotation.y, frame.rotation.z, -frame.rotation.w};
  Specimen body = walker.body.at(
      to_point(rotated({0, 0, walker.reach.z + 0.01}, frame.rotation) + frame.position),
      frame.rotation);
  support::Random random(5);
  Vector place, goal;
  const int steps = trial_count(walker.steps);
  for (int step = 0; step < steps; ++step) {
    if (step % 40 == 0) goal = {random.number(-6, 9), random.number(-6, 6), 0};
    Vector stride = (goal - place) * random.number(0.02F, 0.1F);
    stride = stride + Vector{0, random.sign() * 0.05, 0};
    stride.z = -random.number(0.02F, 0.2F);
    ASSERT_TRUE(slide(body, to_vec3(rotated(stride, frame.rotation)), yard.shape())) << step;

    const Vector expected{std::min(place.x + stride.x, 4.0 - walker.reach.x), place.y + stride.y,
                          walker.reach.z};
    place = rotated(Vector(body.pose.position) - frame.position, back);
    ASSERT_LT(distance(place, expected), 1e-4) << step;
  }
}

void walk_everyone(const Specimen& yard) {
  const Vec3 half{0.3F, 0.4F, 0.5F};
  for (const Walker& walker :
       {Walker{"capsule", a_capsule({0, 0, 0.5}, 0.4F), {0.4F, 0.4F, 0.9F}, 10000},
        Walker{"sphere", a_sphere(0.25), {0.25, 0.25, 0.25}, 2000}, Walker{"point", {}, {}, 4000},
        Walker{"box", a_box(half), half, 2000},
        Walker{"mesh", box_forms(half).back(), half, 400}}) {
    walk(walker, yard);
  }
}

const nestbox::Quat tilt{0.13F, -0.21F, 0.3F, 0.9F};

TEST(Sliding, OverLevelBoxes) { walk_everyone(yard_of_boxes()); }
TEST(Sliding, OverLevelTriangles) { walk_everyone(yard_of_triangles()); }
TEST(Sliding, OverTiltedBoxes) { walk_everyone(yard_of_boxes().at({3, 2, 1}, tilt)); }
TEST(Sliding, OverTiltedTrianglesFarAway) {
  walk_everyone(yard_of_triangles().at({1e9, -1e9, 1e8}, tilt));
}

TEST(Sliding, OverHillsNeverSinksAndCanAlwaysJump) {
  Specimen hills = a_surface(support::terrain(24, 0.05F));
  hills.pose.scale = {10, 10, 10};
  for (const Specimen& walker :
       {a_capsule({0, 0, 0.5}, 0.4F), a_box({0.3F, 0.3F, 0.5F}), Specimen{}}) {
    Specimen body = walker.at({0, 0, 2});
    support::Random random(6);
    Vector goal;
    const int steps = trial_count(2000);
    for (int step = 0; step < steps; ++step) {
      if (step % 40 == 0) goal = random.vector(-7, 7);
      Vector stride = (goal - body.pose.position) * 0.05;
      stride.z = -0.1;
      slide(body, to_vec3(stride), hills.shape());  // A hollow may hold it, so it need not arrive.
      ASSERT_FALSE(sweep(body.shape(), {}, hills.shape())) << step;
      ASSERT_TRUE(raycast_any({body.pose.position, {0, 0, -1}}, hills.shape())) << step;
      ASSERT_FALSE(sweep(body.shape(), {{0, 0, 1}}, hills.shape())) << step;
    }
  }
}

}  // namespace
}  // namespace pairs
