// A capsule's short sweep at a mesh has a search of its own. A long one along the same line takes
// the general search, and must make the same first touch.
#include <nestbox/math.hpp>

#include "support/every_target.hpp"
#include "support/meshes.hpp"

namespace short_cast_test {
namespace {

using namespace nestbox;

struct Outcomes {
  int hits = 0, misses = 0, insides = 0;
};

std::optional<Hit> compare(const Capsule& capsule, const Vec3& path, const Instance& mesh,
                           Outcomes& outcomes) {
  constexpr float longer = 256;
  constexpr double close = 1e-4;
  const auto hit = sweep(capsule, {path}, mesh), expected = sweep(capsule, {path * longer}, mesh);
  if (!hit) {
    ++outcomes.misses;
    EXPECT_TRUE(!expected || expected->t * longer > 1 - close);
    return hit;
  }
  ++(hit->started_inside ? outcomes.insides : outcomes.hits);
  EXPECT_TRUE(expected && expected->started_inside == hit->started_inside);
  if (!expected) return hit;
  EXPECT_LT(std::abs((expected->t * longer - hit->t) * math::dot(path, hit->normal)), close / 10);
  if (hit->part == expected->part) {
    EXPECT_LT(math::length(hit->normal - expected->normal), close * 10);
  }
  return hit;
}

TEST(ShortCast, MakesTheFirstTouchOfALongOne) {
  support::on_every_target([](const support::Target& target) {
    support::Random random(1);
    std::vector<float> heights(81);
    for (float& height : heights) height = random.number(-0.4F, 0.4F);
    const std::array models{support::solid(support::torus(24)), support::solid(support::cube()),
                            support::hollow(support::soup(random, 200)),
                            support::hollow(support::terrain(32)),
                            *Model::from_heights(heights, 9)};
    Outcomes outcomes;
    const int trials = target.share_of(6000);
    for (int trial = 0; trial < trials && !testing::Test::HasFailure(); ++trial) {
      SCOPED_TRACE(trial);
      const Point around = random.one_in(4) ? Point(random.vector(-1e5, 1e5)) : Point{};
      const Instance mesh = models[trial % models.size()].at(random.pose(0.5F, around));
      const Point center = around + random.vector(-1.5F, 1.5F);
      const Vec3 half = random.one_in(8) ? Vec3{} : random.direction() * random.number(0, 0.6F);
      Capsule capsule{center - half, center + half, random.magnitude(-5, -1)};
      const float size = math::length(half) + capsule.radius;
      const Vec3 heading =
          random.one_in(4) && half != Vec3{} ? math::normalize(half) : random.direction();
      Vec3 path = heading * (size * random.number(0.5F, 0.99F));
      // From where it lands, it slides, leaves or presses on.
      for (int leg = 0; leg < 4; ++leg) {
        const auto hit = compare(capsule, path, mesh, outcomes);
        if (hit && hit->started_inside) break;
        const Vec3 step = path * (hit ? hit->t : 1);
        capsule.a = capsule.a + step, capsule.b = capsule.b + step;
        if (!hit) continue;
        const Vec3 along = math::normalize(math::cross(hit->normal, random.direction()));
        path =
            (random.one_in(2) ? along : random.direction()) * (size * random.number(0.1F, 0.99F));
      }
    }
    EXPECT_GT(std::min({outcomes.hits, outcomes.misses, outcomes.insides}), trials / 10);
  });
}

}  // namespace
}  // namespace short_cast_test
