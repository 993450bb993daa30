// Queries do not slow down as poses go by. What a tree costs is counted here, not timed.
#include <gtest/gtest.h>

#include <nestbox/math.hpp>
#include <numeric>

#include "model/model_data.hpp"
#include "support/meshes.hpp"

namespace animation_test {
namespace {

using namespace nestbox;
using namespace support;

/// The summed areas of the boxes below a node, to which the visits of a random line are
/// proportional.
double area_below(std::span<const detail::Node> nodes, detail::NodeRef ref) {
  double area = 0;
  for (int lane = 0; !ref.is_leaf() && lane < ref.count(); ++lane) {
    const detail::Node& node = nodes[ref.index()];
    const auto side = [&](int axis) { return node.high()[axis][lane] - node.low()[axis][lane]; };
    area += side(0) * side(1) + side(1) * side(2) + side(2) * side(0);
    area += area_below(nodes, node.children[lane]);
  }
  return area;
}

double cost_of(const Instance& instance) {
  return detail::Access::data(instance).with_tree(
      [](const auto& tree) { return area_below(tree.nodes, tree.root); });
}

/// A tree is sorted again at 1.25 times its cost. It is sorted by medians, into a shape that is
/// fixed, and so fits less well than a build.
constexpr double most_cost_ratio = 2;

TEST(Tree, OfPartsThatWanderStaysNearlyAsGoodAsAFreshOne) {
  Random random(1);
  std::vector<std::uint32_t> bone_of_part(300);
  std::iota(bone_of_part.begin(), bone_of_part.end(), 0);
  std::vector<Box> boxes(bone_of_part.size(), {{}, {0.1F, 0.1F, 0.1F}});
  AnimatedModel model =
      *AnimatedModel::from_parts(std::vector<Part>(boxes.begin(), boxes.end()), bone_of_part);
  std::vector<Vec3> rates(boxes.size());
  for (Vec3& rate : rates) rate = random.vector(-0.02F, 0.02F);
  std::vector<Matrix4> bones(boxes.size());
  for (int pose = 0; pose < 2000; ++pose) {
    for (std::size_t i = 0; i < boxes.size(); ++i) {
      const Vec3 angle = rates[i] * static_cast<float>(pose);
      const Vec3 at = Vec3{std::sin(angle.x), std::sin(angle.y), std::sin(angle.z)} * 5;
      boxes[i].center = at;
      bones[i] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, at.x, at.y, at.z, 1};
    }
    ASSERT_TRUE(model.set_bones(bones));
    if (pose % 67 != 0) continue;
    const Model fresh = *Model::from_boxes(boxes);
    ASSERT_LT(cost_of(model.at({})), most_cost_ratio * cost_of(fresh.at({}))) << "pose " << pose;
  }
}

TEST(Tree, OfAMeshThatIsStirredStaysNearlyAsGoodAsAFreshOne) {
  // Grains circle the axis, the inner ones faster, so that all neighbors part in time.
  Random random(2);
  Mesh mesh;
  std::vector<Vec3> centers(400);
  const Mesh grain = resized(cube(), 0.05F);
  for (Vec3& center : centers) mesh = joined(mesh, moved(grain, center = random.vector(-4, 4)));
  const Mesh rest = mesh;
  AnimatedModel model = *AnimatedModel::from_mesh(rest, {.hollow = true});
  const double first_cost = cost_of(model.at({}));
  for (int pose = 0; pose < 300; ++pose) {
    for (std::size_t i = 0; i < centers.size(); ++i) {
      const float angle = 0.2F * static_cast<float>(pose) / (1 + math::length(centers[i]));
      const Vec3 center = math::rotate(math::rotation_about({0, 1, 0}, angle), centers[i]);
      for (std::size_t k = 0; k < 8; ++k) mesh.vertices[8 * i + k] = grain.vertices[k] + center;
    }
    ASSERT_TRUE(model.set_vertices({mesh.vertices.data(), mesh.vertices.size(), sizeof(Vec3)}));
    if (pose % 23 != 0) continue;
    const Model fresh = *Model::from_mesh(mesh, {.hollow = true});
    ASSERT_LT(cost_of(model.at({})), most_cost_ratio * cost_of(fresh.at({}))) << "pose " << pose;
  }
  ASSERT_TRUE(model.set_vertices({rest.vertices.data(), rest.vertices.size(), sizeof(Vec3)}));
  EXPECT_EQ(cost_of(model.at({})), first_cost);
}

}  // namespace
}  // namespace animation_test
