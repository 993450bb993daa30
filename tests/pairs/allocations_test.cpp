#include <gtest/gtest.h>

#include <array>
#include <cstdlib>

#include "pairs/specimens.hpp"

namespace {
std::size_t allocations = 0;
}

// Every other form of new that the library could use, but for the aligned one, calls this one.
[[gnu::noinline]] void* operator new(std::size_t size) {
  ++allocations;
  return std::malloc(size);
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept {
  std::free(memory);
}

namespace pairs {
namespace {

/// Returns how many of them found something.
std::size_t run_every_query(const Trial& trial) {
  const nestbox::Shape a = trial.a.shape(), b = trial.b.shape();
  const nestbox::Ray ray{trial.a.pose.position, trial.motion_a.translation};
  const std::array<nestbox::Point, 20> points{ray.origin, trial.b.pose.position};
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
         closest(a, b).has_value() + contact(a, b).has_value() +
         sweep(a, trial.motion_a, b).has_value() +
         sweep(a, trial.motion_a, b, {{}, {1, 2, 3}}).has_value();
}

TEST(Allocations, AreCountedWhenAModelIsBuilt) {
  const nestbox::Mesh mesh = support::cube();
  const std::size_t before = allocations;
  ASSERT_TRUE(nestbox::Model::from_mesh(mesh));
  EXPECT_GT(allocations, before);
}

TEST(Allocations, NoQueryMakesAny) {
  for_each_trial(10, [](Trial& trial) {
    const std::size_t before = allocations;
    const std::size_t found = run_every_query(trial);
    ASSERT_EQ(allocations, before);
    ASSERT_GT(found, 0U);
  });
}

}  // namespace
}  // namespace pairs
