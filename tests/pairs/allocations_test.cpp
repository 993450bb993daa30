#include "support/allocations.hpp"

#include <gtest/gtest.h>

#include <array>

#include "pairs/deep_scenes.hpp"

namespace pairs {
namespace {

/// Returns how many of them found something.
std::size_t run_every_query(const nestbox::Shape& a, const nestbox::Point& at_a,
                            const nestbox::Motion& motion, const nestbox::Shape& b,
                            const nestbox::Point& at_b) {
  const nestbox::Ray ray{at_a, motion.translation};
  const std::array<nestbox::Point, 20> points{at_a, at_b};
  const std::array<nestbox::Vec3, 20> vectors{};
  std::array<std::uint8_t, 20> inside{};
  std::array<nestbox::Hit, 2> hits;
  std::array<nestbox::PartPair, 2> parts;
  return contains(b, points, inside) + contains(b, vectors, inside) +
         contains(b,
                  nestbox::Strided<nestbox::Point>{points.data(), points.size(), sizeof points[0]},
                  inside) +
         contains(
             b, nestbox::Strided<nestbox::Vec3>{vectors.data(), vectors.size(), sizeof vectors[0]},
             inside) +
         contains(b, ray.origin) + raycast(ray, b).has_value() + raycast_any(ray, b) +
         raycast_all(ray, b, hits) + overlaps(a, b) + overlapping_parts(a, b, parts) +
         closest(a, b).has_value() + contact(a, b).has_value() + contacts(a, b, {}, 0.1F) +
         push_out(a, b).has_value() + sweep(a, motion, b).has_value() +
         sweep(a, motion, b, {{}, {1, 2, 3}}).has_value();
}

TEST(Allocations, AreCountedWhenAModelIsBuilt) {
  const nestbox::Mesh mesh = support::cube();
  const std::size_t before = support::allocation_count();
  ASSERT_TRUE(nestbox::Model::from_mesh(mesh));
  EXPECT_GT(support::allocation_count(), before);
}

TEST(Allocations, NoQueryMakesAny) {
  for_each_trial(10, [](Trial& trial) {
    const std::size_t before = support::allocation_count();
    const std::size_t found =
        run_every_query(trial.a.shape(), trial.a.pose.position, trial.motion_a, trial.b.shape(),
                        trial.b.pose.position);
    ASSERT_EQ(support::allocation_count(), before);
    ASSERT_GT(found, 0U);
  });
}

TEST(Allocations, NoQueryOnADeepTreeMakesAny) {
  for_each_scene(150, [](Scene& scene) {
    const nestbox::Point at_a = scene.a.pose.position, at_b = scene.b.pose.position;
    const std::size_t before = support::allocation_count();
    const std::size_t found =
        run_every_query(scene.a.shape(), at_a, {at_b - at_a}, scene.b.shape(), at_b);
    ASSERT_EQ(support::allocation_count(), before);
    ASSERT_GT(found, 0U);
  });
}

}  // namespace
}  // namespace pairs
