#include "support/corpus.hpp"

#include <nestbox/read_mesh.hpp>
#include <nestbox/read_scene.hpp>

#include "bake/scene_reference.hpp"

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

TEST(BakeAnimated, CoversARealCharacterInEveryClip) {
  SKIP_WITHOUT_CORPUS();
  const Scene fox = *read_scene(corpus() / "formats" / "gltf_skinned.gltf");
  const SceneCollider collider = *bake_animated(fox, {.max_parts = 6});
  EXPECT_EQ(bare_points_in_all_poses(fox, collider), 0);
  EXPECT_FALSE(score_animated(fox, collider)->hole);
}

}  // namespace
