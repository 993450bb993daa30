#include "rays/passages.hpp"

namespace core_test {
namespace {

Model one_sided(const Mesh& mesh) { return *Model::from_mesh(mesh, {.one_sided = true}); }

TEST(OneSided, RaysHitTheFrontsThatTheReferenceFinds) {
  std::size_t fronts = 0, backs = 0;
  in_every_setting(3, [&](const Setting& setting, Random& random) {
    const Mesh mesh = setting.fitted(random.one_in(2) ? soup(random, 80) : torus());
    const Model model = one_sided(mesh);
    const Transform pose = setting.pose(random);
    const Scene scene(mesh, pose);
    const double mirror = double{pose.scale.x} * pose.scale.y * pose.scale.z < 0 ? -1 : 1;
    std::vector<Ray> rays(40);
    for (Ray& ray : rays) ray = setting.ray(random, pose);
    std::vector<std::optional<Hit>> batch(rays.size());
    raycast(rays, model.at(pose), batch);
    for (std::size_t i = 0; i < rays.size(); ++i) {
      auto expected = scene.passages(rays[i]);
      backs += std::erase_if(expected, [&](const Passage& each) {
        const Vector a = scene.point_on(each.part, 0, 0);
        const Vector face =
            cross(scene.point_on(each.part, 1, 0) - a, scene.point_on(each.part, 0, 1) - a);
        return dot(unit(face), each.normal) * mirror < 0;
      });
      fronts += expected.size();
      const auto hits = all_hits(rays[i], model.at(pose));
      ASSERT_EQ(hits.size(), expected.size());
      for (std::size_t k = 0; k < hits.size(); ++k) EXPECT_EQ(hits[k].part, expected[k].part);
      EXPECT_EQ(all_passages(rays[i], model.at(pose)).size(), hits.size());
      EXPECT_EQ(raycast_any(rays[i], model.at(pose)), !hits.empty());
      ASSERT_EQ(batch[i].has_value(), !hits.empty());
      if (hits.empty()) continue;
      EXPECT_EQ(fields_of(*batch[i]), fields_of(hits[0]));
      EXPECT_EQ(fields_of(raycast(rays[i], model.at(pose)).value()), fields_of(hits[0]));
    }
  });
  EXPECT_TRUE(fronts > 200 && backs > 200);
}

TEST(OneSided, ATriangleWithNoAreaHasNoFront) {
  const Model model = one_sided(joined(sheet_at(0), {{{-1, 0, 0}, {1, 0, 0}}, {{0, 1, 1}}}));
  EXPECT_FALSE(raycast_any({{0, 0, -1}, {0, 0, 1}}, model.at({})));
  EXPECT_EQ(all_passages({{0, 0, 1}, {0, 0, -1}}, model.at({})).size(), 1U);
}

TEST(OneSided, IsKeptInBytes) {
  const Model model = *Model::from_bytes(one_sided(cube()).to_bytes());
  EXPECT_FALSE(model.has_inside());
  EXPECT_EQ(time_of({{0, 0, 3}, {0, 0, -1}}, model.at({})), 2);
  EXPECT_FALSE(raycast_any({{}, {0, 0, -1}}, model.at({})));
  const Model plain = *Model::from_bytes(hollow(cube()).to_bytes());
  EXPECT_TRUE(raycast_any({{}, {0, 0, -1}}, plain.at({})));
}

}  // namespace
}  // namespace core_test
