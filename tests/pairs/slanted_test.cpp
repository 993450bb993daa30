// Meshes of long, slanted triangles, whose trees have rods, against brute force.
#include "pairs/sweep_checks.hpp"
#include "support/every_target.hpp"

namespace pairs {
namespace {

/// Thin tubes at all angles. A few are flat, and a few are short.
nestbox::Mesh thin_tubes(support::Random& random, int count) {
  nestbox::Mesh mesh;
  for (int tube = 0; tube < count; ++tube) {
    const nestbox::Vec3 center = random.vector(-0.4F, 0.4F);
    const nestbox::Vec3 half = random.direction() * (random.one_in(8) ? 0.02F : 1);
    const float radius = random.magnitude(-10, -6);
    const nestbox::Vec3 across = random.direction() * radius;
    const nestbox::Vec3 up = random.direction() * (random.one_in(4) ? 0 : radius);
    nestbox::Mesh one;
    constexpr std::uint32_t sides = 5;
    for (std::uint32_t side = 0; side < sides; ++side) {
      const auto [x, y] = support::on_circle(static_cast<float>(side) / sides);
      const nestbox::Vec3 middle = center + across * x + up * y;
      one.vertices.insert(one.vertices.end(), {middle - half, middle + half});
      const std::uint32_t own = 2 * side, next = 2 * ((side + 1) % sides);
      one.triangles.insert(one.triangles.end(), {{own, next, next + 1}, {own, next + 1, own + 1}});
    }
    mesh = support::joined(std::move(mesh), one);
  }
  return mesh;
}

void check_slanted(const Trial& trial, int& crossings, int& hits) {
  std::size_t surely = 0, possibly = 0;
  double least = HUGE_VAL;
  for (const Hull& a : trial.solid_a.parts) {
    for (const Hull& b : trial.solid_b.parts) {
      const double between = gap(a, b, std::max(least, trial.touch));
      least = std::min(least, between);
      surely += between < -trial.touch ? 1 : 0, possibly += between <= trial.touch ? 1 : 0;
    }
  }
  const std::size_t count = overlapping_parts(trial.a.shape(), trial.b.shape(), {});
  ASSERT_TRUE(surely <= count && count <= possibly) << surely << " " << count << " " << possibly;
  ASSERT_NEAR(closest(trial.a.shape(), trial.b.shape()).value().distance, std::max(least, 0.0),
              trial.touch);
  crossings += count > 0 ? 1 : 0;
  if (least < 3 * trial.skin) return;

  const auto hit = sweep_of(trial);
  const Vector path = Vector(trial.motion_a.translation) * (hit ? hit->t : 1);
  ASSERT_GE(gap(trial.solid_a.swept(path), trial.solid_b), -trial.skin);
  if (hit) check_hit(trial, *hit, 3 * trial.skin), ++hits;
}

TEST(SlantedMeshes, OverlapsDistancesAndSweepsAgreeWithBruteForce) {
  int crossings = 0, hits = 0;
  support::on_every_target([&](const support::Target& target) {
    for_each_seed(target.share_of(24), [&](int seed) {
      support::Random random(seed);
      Specimen a = a_surface(thin_tubes(random, random.integer(1, 12)));
      Specimen b = a_surface(seed % 4 == 0 ? support::torus(6) : thin_tubes(random, 12));
      a.pose = random.pose(1), b.pose = random.pose(0.1F);
      const nestbox::Motion toward{(b.pose.position - a.pose.position) * 2};
      check_slanted({Layout::general, a, b, toward, {}, random}, crossings, hits);
    });
  });
  EXPECT_GT(crossings, 3);
  EXPECT_GT(hits, 3);
}

}  // namespace
}  // namespace pairs
