// MuJoCo itself loads the MJCF and URDF exports, and must see the same boxes.
#include <mujoco/mujoco.h>

#include <memory>

#include "cli/files.hpp"

namespace nestbox {
namespace {

/// Any rotation, every way to reorder the axes, and pitches at and near 90 degrees.
std::vector<Box> awkward_boxes() {
  std::vector<Box> boxes{support::lopsided_box, {{-3, 0.1, 0}, {1, 1, 0}}};
  const auto add = [&boxes](const Quat& turn) { boxes.push_back({{-1, 2.1, 0}, {1, 2, 3}, turn}); };
  for (const float w : {0.0F, 1.0F}) {
    for (int digits = 0; digits < 27; ++digits) {
      const auto digit = [digits](int place) { return static_cast<float>(digits / place % 3 - 1); };
      const Quat turn{digit(1), digit(3), digit(9), w};
      if (turn == Quat{0, 0, 0, 0}) continue;
      for (const float nudge : {0.0F, 1e-7F, 1e-4F}) add({turn.x + nudge, turn.y, turn.z, w});
    }
  }
  std::mt19937 random(1);
  std::normal_distribution<float> normal;
  for (int i = 0; i < 100; ++i)
    add({normal(random), normal(random), normal(random), normal(random)});
  return boxes;
}

void expect_geom(const mjModel& model, int geom, const Box& box) {
  std::array<mjtNum, 4> turn{box.rotation.w, box.rotation.x, box.rotation.y, box.rotation.z};
  mju_normalize4(turn.data());
  std::array<mjtNum, 9> expected{}, found{};
  mju_quat2Mat(expected.data(), turn.data());
  mju_quat2Mat(found.data(), model.geom_quat + 4 * geom);
  for (int i = 0; i < 9; ++i) EXPECT_NEAR(found[i], expected[i], 5e-7);

  const std::array<double, 3> center{box.center.x, box.center.y, box.center.z};
  const std::array<double, 3> half{box.half_size.x, box.half_size.y, box.half_size.z};
  EXPECT_EQ(model.geom_type[geom], mjGEOM_BOX);
  for (int axis = 0; axis < 3; ++axis) {
    EXPECT_DOUBLE_EQ(model.geom_pos[3 * geom + axis], center[axis]);
    EXPECT_GE(model.geom_size[3 * geom + axis], half[axis]);
    EXPECT_LE(model.geom_size[3 * geom + axis], half[axis] > 0 ? half[axis] + 1e-6 : 1e-3);
  }
}

using Mujoco = support::InFolder;

TEST_F(Mujoco, SeesTheSameBoxesInMjcfAndUrdfUnderAnyName) {
  const std::vector<Box> boxes = awkward_boxes();
  for (const char* file : {"boxes.xml", "boxes.urdf"}) {
    for (const char* name : {"ship", "world", "<a \"b\" & c\n\xFF é>"}) {
      SCOPED_TRACE(std::string(file) + ", named " + name);
      exported(file, boxes, {name});
      std::array<char, 1000> error{};
      const std::unique_ptr<mjModel, void (*)(mjModel*)> model(
          mj_loadXML((folder / file).string().c_str(), nullptr, error.data(), error.size()),
          mj_deleteModel);
      ASSERT_TRUE(model) << error.data();
      ASSERT_EQ(model->ngeom, std::ssize(boxes));
      for (int geom = 0; geom < model->ngeom; ++geom) expect_geom(*model, geom, boxes[geom]);
    }
  }
  mj_freeLastXML();
}

}  // namespace
}  // namespace nestbox
