// A batch of rays gives the bits that its rays give one by one.
#include "core/digest.hpp"
#include "support/float_traps.hpp"

namespace core_test {
namespace {

std::uint64_t hash_of_answer(const std::optional<Hit>& hit) {
  Digest digest;
  digest.add(hit);
  return digest.hash;
}

/// Returns how many hit.
std::size_t expect_as_single_rays(const std::vector<Ray>& rays, const Shape& shape) {
  std::vector<std::optional<Hit>> hits(rays.size(), Hit{.t = -1});
  const std::size_t count = raycast(rays, shape, hits);
  std::size_t expected = 0;
  for (std::size_t i = 0; i < rays.size(); ++i) {
    const std::optional<Hit> single = raycast(rays[i], shape);
    expected += single.has_value() ? 1 : 0;
    if (hash_of_answer(hits[i]) == hash_of_answer(single)) continue;
    ADD_FAILURE() << "ray " << i << " of " << rays.size();
    break;
  }
  EXPECT_EQ(count, expected);
  return count;
}

std::vector<Model> batch_targets(Random& random) {
  Mesh layers;
  for (int i = 0; i < 150; ++i) {
    layers = joined(std::move(layers), moved(terrain(4, 0), {0, 0, static_cast<float>(i) / 150}));
  }
  return {solid(cube()),
          hollow({{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, {{0, 1, 2}}}),
          solid(torus(40)),
          hollow(sphere_mesh(30)),
          solid(joined(sphere_mesh(), terrain())),
          hollow(soup(random, 3000, 0.8F)),
          hollow(layers),
          box_model(box_soup(random, 40))};
}

/// Rows of a picture. The rays start at one point, or else they are parallel.
std::vector<Ray> picture_rays(Random& random, const Point& target, int count) {
  const Vec3 back = random.direction() * random.number(0.5F, 5);
  const Vec3 across = random.direction() * random.magnitude(-9, -3), up = random.direction() * 0.2F;
  const bool is_parallel = random.one_in(3);
  const float max_t = random.one_in(2) ? infinity : random.number(0.5F, 1.5F);
  std::vector<Ray> rays;
  for (int i = 0; i < count; ++i) {
    const auto [row, column] = std::div(i, 61);
    const Vec3 aside = across * static_cast<float>(column - 30) + up * static_cast<float>(row - 2);
    rays.push_back(is_parallel ? Ray{target + (back + aside), back * -1, max_t}
                               : Ray{target + back, aside - back, max_t});
  }
  return rays;
}

TEST(RayBatch, ScatteredRaysAndPicturesAnswerAsSingleRays) {
  on_every_target([](const Target& target) {
    Random random(1);
    for (const Model& model : batch_targets(random)) {
      std::size_t hits = 0;
      for (int trial = 0; trial < 2 + target.share_of(30); ++trial) {
        const Transform pose = random.pose(2, trial % 3 == 2 ? random.far_position() : Point{});
        std::vector<Ray> rays(random.integer(100, 300));
        for (Ray& ray : rays) {
          const Vec3 back = random.direction() * random.magnitude(-2, random.one_in(9) ? 12 : 3);
          ray = {pose.position + (random.vector(-1, 1) + back), back * -random.magnitude(-2, 2),
                 random.one_in(2) ? infinity : random.number(0, 3)};
        }
        hits += expect_as_single_rays(rays, model.at(pose));
        hits += expect_as_single_rays(picture_rays(random, pose.position, 300), model.at(pose));
      }
      EXPECT_GT(hits, 10);
    }
  });
}

// These run through corners and along edges and faces, and end exactly on them.
TEST(RayBatch, RaysOnTheLatticeAnswerAsSingleRays) {
  on_every_target([](const Target& target) {
    Random random(2);
    const Model steps = hollow(joined(resized(terrain(8, 0), 4), cube())), block = solid(cube());
    for (int trial = 0; trial < 2 + target.share_of(40); ++trial) {
      std::vector<Ray> rays(200);
      const Vec3 eye = random.lattice_vector(-4, 4), heading = random.lattice_vector(-2, 2);
      for (Ray& ray : rays) {
        ray = {trial % 3 == 1 ? eye : random.lattice_vector(-4, 4),
               trial % 3 == 2 ? heading : random.lattice_vector(-2, 2),
               static_cast<float>(random.integer(0, 4))};
      }
      expect_as_single_rays(rays, (trial % 2 == 0 ? steps : block).at(random.exact_pose(1)));
    }
  });
}

TEST(RayBatch, AnOddRaySpoilsNoOther) {
  const support::MaskedFloatTraps masked;
  const Model model = solid(torus());
  const Ray good{{1, 0, 3}, {0, 0, -1}};
  for (const Ray& odd :
       {Ray{{not_a_number, 0, 3}, {0, 0, -1}}, Ray{{1, 0, 3}, {0, infinity, -1}},
        Ray{{1, 0, 3}, {0, not_a_number, -1}}, Ray{{1, 0, 3}, {0, 0, -1}, not_a_number},
        Ray{{1, 0, 3}, {0, 0, -1}, -5}, Ray{{1, 0, 0}, {}}, Ray{{1, 0, 3}, {0, 0, -1e-39F}},
        Ray{{1, 0, 3}, {0, 0, -1e30F}}, Ray{{1, 0, 1e20}, {0, 0, -1}},
        Ray{{1, 0, 0.35F}, {0, 0, -1}, -0.0F}}) {
    on_every_target([&](const Target&) {
      std::vector<Ray> rays(21, good);
      rays[0] = rays[11] = odd;
      EXPECT_GE(expect_as_single_rays(rays, model.at({})), 19);
    });
  }
}

TEST(RayBatch, TakesAnyShapeAndAnswersAsManyRaysAsFit) {
  const Model model = solid(cube());
  const std::vector<Ray> rays(70, Ray{{0, 0, 3}, {0, 0, -1}});
  EXPECT_EQ(expect_as_single_rays(rays, Sphere{{}, 1}), 70);
  EXPECT_EQ(expect_as_single_rays(rays, model.at({.scale = {1, 0, 1}})), 0);

  std::vector<std::optional<Hit>> hits(80);
  EXPECT_EQ(raycast({}, model.at({}), hits), 0);
  EXPECT_EQ(raycast(rays, model.at({}), std::span(hits).first(65)), 65);
  EXPECT_FALSE(hits[65]);
  hits[70] = Hit{.t = 7};
  EXPECT_EQ(raycast(rays, model.at({}), hits), 70);
  EXPECT_EQ(hits[70].value().t, 7);
}

}  // namespace
}  // namespace core_test
