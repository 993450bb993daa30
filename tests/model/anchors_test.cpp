// Finding the components of a model that lie inside a solid mesh.
#include <gtest/gtest.h>

#include "model/model_data.hpp"
#include "support/meshes.hpp"

namespace anchors_test {
namespace {

using namespace nestbox;
using namespace nestbox::detail;
using namespace support;

TEST(Anchors, ASearchAmongManyLooksAtFewAndMissesNone) {
  Random random(1);
  const Model model = hollow(soup(random, 100'000, 1e-3F));
  const ModelData& data = Access::data(model);
  ASSERT_EQ(data.anchors.slots().size(), 100'000U);
  std::vector<Double3> points;
  for (const PartSlot slot : data.anchors.slots()) {
    points.push_back(centroid(data.triangles.triangle(slot)));
  }
  std::size_t total = 0;
  for (int round = 0; round < 10; ++round) {
    const Matrix axes = rotation_matrix(random.rotation());
    const AnchorWindow window{{to_vec3(axes[0]), to_vec3(axes[1]), to_vec3(axes[2])},
                              random.vector(-0.5F, 0.5F),
                              {0.05F, 0.05F, 0.05F}};
    int tests = 0;
    std::vector<PartSlot> found;
    data.anchors.find([&](const auto&... group) { return ++tests, window(group...); },
                      [&](PartSlot slot) { return found.push_back(slot), false; });
    EXPECT_LT(tests, 125) << "where a scan takes 12,500";
    total += found.size();
    for (std::size_t i = 0; i < points.size(); ++i) {
      const double beyond = largest(abs(transposed_times(axes, points[i]) + window.shift)) - 0.05;
      if (std::abs(beyond) < 1e-6) continue;
      ASSERT_EQ(std::ranges::binary_search(found, data.anchors.slots()[i]), beyond < 0);
    }
  }
  EXPECT_GT(total, 50U);
}

TEST(Anchors, AnyOneComponentIsFoundInsideASolid) {
  Random random(2);
  const Model around = solid(resized(cube(), 1e-3F));
  for (const std::uint32_t count : {1, 8, 9, 64, 65, 600}) {
    const Mesh dust = soup(random, count, 1e-4F);
    const Model model = hollow(dust);
    for (const Triangle& speck : dust.triangles) {
      const Point at = dust.vertices[speck[0]];
      ASSERT_TRUE(overlaps(model.at({}), around.at({at, random.rotation()}))) << count;
      ASSERT_FALSE(overlaps(model.at({}), around.at({at + Vec3{0, 0, 3e-3F}}))) << count;
    }
  }
}

}  // namespace
}  // namespace anchors_test
