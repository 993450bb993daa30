// Real characters, with their seams, holes and pieces that overlap, in the poses of their clips.
#include "support/corpus.hpp"

#include <nestbox/io.hpp>
#include <nestbox/math.hpp>

#include "animation/agreement.hpp"

namespace animation_test {
namespace {

using namespace nestbox;
using namespace support;

/// The inside of an open mesh fades out across its holes, and the estimate of where it ends depends
/// on the tree. So few points may differ.
void expect_nearly_the_same_inside(Random& random, const Instance& ours, const Instance& fresh) {
  const Box bound = fresh.bound();
  int insides = 0, others = 0;
  for (int i = 0; i < 10'000; ++i) {
    const Vec3 share = random.vector(-1, 1), half = bound.half_size;
    const Point point = math::to_world({bound.center, bound.rotation, half}, share);
    insides += int{contains(fresh, point)};
    others += int{contains(fresh, point) != contains(ours, point)};
  }
  EXPECT_GT(insides, 500);
  EXPECT_LT(others, insides / 100);
}

void expect_agreement_in_clips(const std::filesystem::path& path, bool is_closed = true) {
  SCOPED_TRACE(path.string());
  const Result<Scene> scene = read_scene(path);
  ASSERT_TRUE(scene);
  float reach = 0;
  for (const Vec3& vertex : scene->mesh.vertices) reach = std::max(reach, math::length(vertex));
  Mesh mesh = scene->mesh;
  const auto resize = [&] {
    for (Vec3& vertex : mesh.vertices) vertex = vertex * (2 / reach);
  };
  resize();
  const MeshOptions options{.hollow = !is_closed};
  AnimatedModel model = *AnimatedModel::from_mesh(mesh, options);
  AnimatedModel solid = *AnimatedModel::from_mesh(mesh);

  Random random(1);
  Finds finds;
  for (int pose = 0; pose < 2; ++pose) {
    const int clip = random.integer(0, static_cast<int>(scene->clips.size()) - 1);
    SCOPED_TRACE(scene->clips[clip].name);
    ASSERT_TRUE(scene->pose(clip, scene->clips[clip].duration * 0.37F, {}, mesh.vertices));
    resize();
    const Strided<Vec3> vertices{mesh.vertices.data(), mesh.vertices.size(), sizeof(Vec3)};
    ASSERT_TRUE(model.set_vertices(vertices) && solid.set_vertices(vertices));
    expect_agreement(random, model, *Model::from_mesh(mesh, options), 24, finds);
    if (is_closed) continue;
    const Model fresh = *Model::from_mesh(mesh);
    expect_nearly_the_same_inside(random, solid.at({}), fresh.at({}));
  }
  EXPECT_GE(finds.insides, is_closed ? 10 : 0);
  EXPECT_GT(finds.rays, 100);
  EXPECT_LE(finds.other_searches, finds.searches / 10);
}

TEST(Characters, TheRobotAgreesWithAFreshModel) {
  expect_agreement_in_clips(NESTBOX_SOURCE_DIR "/assets/robot/robot.glb");
}

TEST(Characters, ThoseOfTheCorpusAgreeWithFreshModels) {
  SKIP_WITHOUT_CORPUS();
  for (const char* name : {"horse.glb", "spider.glb", "tank.glb"})
    expect_agreement_in_clips(corpus() / "animated" / name);
  expect_agreement_in_clips(corpus() / "animated/knight.glb", /*is_closed=*/false);
}

}  // namespace
}  // namespace animation_test
