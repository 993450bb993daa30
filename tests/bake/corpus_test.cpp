#include "support/corpus.hpp"

#include <nestbox/read_mesh.hpp>

#include "bake/reference.hpp"

namespace {

using namespace baking_checks;

// The tower has four arches, which open only after several cuts.
TEST(BakeBoxes, FitsARealModelTightlyWithEightBoxes) {
  SKIP_WITHOUT_CORPUS();
  const Mesh mesh = *read_mesh(corpus() / "models" / "tower.obj");
  const std::vector<Box> boxes = *bake_boxes(mesh, {8});
  EXPECT_EQ(bare_points(mesh, boxes), 0);
  const BoxScore score = *score_boxes(mesh, boxes);
  EXPECT_FALSE(score.hole);
  EXPECT_LT(score.phantom_hits, 0.09);
}

}  // namespace
