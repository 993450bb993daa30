// MuJoCo itself loads the MJCF and URDF exports, and must see the same parts.
#include <mujoco/mujoco.h>

#include <memory>

#include "cli/reach.hpp"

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

/// The geom as a part, by MuJoCo's conventions: sizes are halves, and rods lie along z.
Part part_of(const mjModel& model, int geom) {
  const mjtNum *size = model.geom_size + 3 * geom, *place = model.geom_pos + 3 * geom,
               *turn = model.geom_quat + 4 * geom;
  const auto placed = [&](const std::array<mjtNum, 3>& local) {
    std::array<mjtNum, 3> turned{};
    mju_rotVecQuat(turned.data(), local.data(), turn);
    return Point{place[0] + turned[0], place[1] + turned[1], place[2] + turned[2]};
  };
  const auto narrow = [](mjtNum number) { return static_cast<float>(number); };
  const Point a = placed({0, 0, -size[1]}), b = placed({0, 0, size[1]});
  switch (model.geom_type[geom]) {
    case mjGEOM_SPHERE: return Sphere{placed({}), narrow(size[0])};
    case mjGEOM_CAPSULE: return Capsule{a, b, narrow(size[0])};
    case mjGEOM_CYLINDER: return Cylinder{a, b, narrow(size[0])};
    case mjGEOM_BOX:
      return Box{placed({}),
                 {narrow(size[0]), narrow(size[1]), narrow(size[2])},
                 {narrow(turn[1]), narrow(turn[2]), narrow(turn[3]), narrow(turn[0])}};
    default: break;
  }
  Hull hull;
  const int mesh = model.geom_dataid[geom];
  for (std::uint32_t i = 0; i < static_cast<std::uint32_t>(model.mesh_vertnum[mesh]); ++i) {
    const float* const vertex = model.mesh_vert + 3 * (model.mesh_vertadr[mesh] + i);
    hull.mesh.vertices.push_back(placed({vertex[0], vertex[1], vertex[2]}) - Point{});
    hull.mesh.triangles.push_back({i, i, i});
  }
  return hull;
}

class Mujoco : public support::InFolder {
 protected:
  ~Mujoco() override { mj_freeLastXML(); }

  [[nodiscard]] std::unique_ptr<mjModel, void (*)(mjModel*)> load(const std::string& file) const {
    std::array<char, 1000> error{};
    mjModel* const model =
        mj_loadXML((folder / file).string().c_str(), nullptr, error.data(), error.size());
    EXPECT_NE(model, nullptr) << error.data();
    return {model, mj_deleteModel};
  }
};

TEST_F(Mujoco, SeesTheSameBoxesInMjcfAndUrdfUnderAnyName) {
  const std::vector<Box> boxes = awkward_boxes();
  for (const char* file : {"boxes.xml", "boxes.urdf"}) {
    for (const char* name : {"ship", "world", "<a \"b\" & c\n\xFF é>"}) {
      SCOPED_TRACE(std::string(file) + ", named " + name);
      exported(file, boxes, {name});
      const auto model = load(file);
      ASSERT_TRUE(model);
      ASSERT_EQ(model->ngeom, std::ssize(boxes));
      for (int geom = 0; geom < model->ngeom; ++geom) expect_geom(*model, geom, boxes[geom]);
    }
  }
}

TEST_F(Mujoco, SeesTheSamePartsOfEveryKind) {
  std::vector<Part> parts = support::lopsided_parts;
  for (const Point& end : {Point{2, 0, 0}, Point{0, -2, 0}, Point{0, 0, 2}, Point{0, 0, -2}})
    parts.insert(parts.end(), {Capsule{{}, end, 0.5}, Cylinder{{}, end, 0.5}});
  parts.emplace_back(support::flat_hull);

  for (const std::string file : {"parts.xml", "parts.urdf"}) {
    SCOPED_TRACE(file);
    exported_parts(file, parts, {"<a & b>"});
    const auto model = load(file);
    ASSERT_TRUE(model);
    int geom = 0;
    const auto expect_next = [&](const Part& part, double excess) {
      ASSERT_LT(geom, model->ngeom);
      const Part found = part_of(*model, geom++);
      EXPECT_EQ(found.index(), part.index());
      EXPECT_TRUE(support::stands_for(support::reach_of(found), part, excess));
    };
    for (const Part& part : parts) {
      const Capsule* const capsule = std::get_if<Capsule>(&part);
      if (capsule == nullptr || file.ends_with(".xml")) {
        expect_next(part, &part == &parts.back() ? 5e-4 : 1e-5);
        continue;
      }
      const auto [a, b, radius] = *capsule;
      expect_next(Cylinder{a, b, radius}, 1e-5);
      const auto [low, high] = a.z <= b.z ? std::pair(a, b) : std::pair(b, a);
      expect_next(Sphere{low, radius}, 1e-5);
      expect_next(Sphere{high, radius}, 1e-5);
    }
    EXPECT_EQ(geom, model->ngeom);
  }
}

TEST_F(Mujoco, SeesEachNodeAsABodyUnderAnyName) {
  for (const char* name : {"Lid", "world", "a", "<a \"b\" & $(c)\n\xFF é>"}) {
    SCOPED_TRACE(name);
    const SceneCollider collider = support::on_nodes({Sphere{{1, 2, 3}, 0.5}}, name);
    for (const std::string file : {"a.xml", "a.urdf"}) {
      ASSERT_TRUE(write_scene_collider(folder / file, collider));
      const auto model = load(file);
      ASSERT_TRUE(model);
      ASSERT_EQ(model->ngeom, 3);
      // MuJoCo merges the fixed links of a URDF.
      EXPECT_EQ(model->nbody, file == "a.xml" ? 4 : 1);
      const std::unique_ptr<mjData, void (*)(mjData*)> data(mj_makeData(model.get()),
                                                            mj_deleteData);
      mj_kinematics(model.get(), data.get());
      const std::array<Sphere, 3> expected{{{{4, 5, 6}, 2}, {{11, 8, 11}, 1}, {{-1, 2, 12}, 1}}};
      for (int geom = 0; geom < 3; ++geom) {
        const mjtNum* const at = data->geom_xpos + 3 * geom;
        const Sphere found{{at[0], at[1], at[2]}, static_cast<float>(model->geom_size[3 * geom])};
        EXPECT_TRUE(support::stands_for(support::reach_of(found), expected[geom])) << file;
      }
    }
  }
}

}  // namespace
}  // namespace nestbox
