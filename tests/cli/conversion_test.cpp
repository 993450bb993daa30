// --for, --scale and --up. tests/blender/lines_up_test.py has Blender's own files and importers.
#include <nestbox/io.hpp>

#include "cli/program.hpp"
#include "cli/reach.hpp"

namespace {

using support::has_text;

class Conversions : public support::Program {
 protected:
  /// Each model reaches from the origin to (1, 2, 3).
  Conversions() {
    write("wedge.obj", "v 0 0 0\nv 1 0 0\nv 0 2 0\nv 0 0 3\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n");
    write("wedge.ply",
          "ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\nproperty float y\n"
          "property float z\nelement face 4\nproperty list uchar int vertex_indices\nend_header\n"
          "0 0 0\n1 0 0\n0 2 0\n0 0 3\n3 0 2 1\n3 0 1 3\n3 0 3 2\n3 1 2 3\n");
    write("cart.gltf", support::contents_of(support::sample("cart.gltf")));
  }

  /// Bakes one hull, and expects the wedge's three legs to end at these points.
  void expect_wedge(const std::string& words, const std::string& output, const nestbox::Vec3& x,
                    const nestbox::Vec3& y, const nestbox::Vec3& z) const {
    answer("bake " + words + " --shapes hull --parts 1 -o " + output);
    const nestbox::Part found = output.ends_with(".json")
                                    ? nestbox::read_collider(folder / output)->model.parts()[0]
                                    : nestbox::Hull{*nestbox::read_mesh(folder / output)};
    const nestbox::Hull wedge{{{{}, x, y, z}, {{0, 1, 2}, {1, 2, 3}}}};
    EXPECT_TRUE(support::stands_for(support::reach_of(found), wedge, 1e-3)) << words << output;
  }
};

TEST_F(Conversions, ByDefaultNothingMoves) {
  expect_wedge("wedge.ply", "a.json", {1, 0, 0}, {0, 2, 0}, {0, 0, 3});
  expect_wedge("wedge.obj", "a.obj", {1, 0, 0}, {0, 2, 0}, {0, 0, 3});
}

TEST_F(Conversions, ScaleAndUpGiveYUp) {
  expect_wedge("wedge.obj --scale 2 --up z", "a.json", {2, 0, 0}, {0, 0, -4}, {0, 6, 0});
  expect_wedge("wedge.ply --up y", "a.glb", {1, 0, 0}, {0, 2, 0}, {0, 0, 3});
  answer("bake wedge.obj --scale 2 --up z --parts 1 -o a.json");
  answer("check wedge.obj a.json --scale 2 --up z");
  EXPECT_EQ(run("check wedge.obj a.json").status, 1);
}

TEST_F(Conversions, JsonIsInTheProgramsWorldAndExportsInTheirOwnAxes) {
  expect_wedge("wedge.obj --for blender", "a.json", {1, 0, 0}, {0, 0, 2}, {0, -3, 0});
  expect_wedge("wedge.obj --for blender", "a.obj", {1, 0, 0}, {0, 2, 0}, {0, 0, 3});
  expect_wedge("wedge.ply --for blender", "a.json", {1, 0, 0}, {0, 2, 0}, {0, 0, 3});
  expect_wedge("wedge.ply --for blender", "a.glb", {1, 0, 0}, {0, 0, -2}, {0, 3, 0});
  expect_wedge("wedge.obj --for ros", "a.obj", {1, 0, 0}, {0, 2, 0}, {0, 0, 3});
  expect_wedge("wedge.obj --for godot --up z", "a.json", {1, 0, 0}, {0, 0, -2}, {0, 3, 0});
}

TEST_F(Conversions, RobotFormatsAreZUp) {
  exported_parts("ball.json", {nestbox::Sphere{{1, 2, 3}, 1}});
  answer("bake ball.json --up y --scale 2 -o a.urdf -o a.xml");
  EXPECT_TRUE(has_text(read("a.urdf"), R"(xyz="2 -6 4")"));
  EXPECT_TRUE(has_text(read("a.xml"), R"(size="2" pos="2 -6 4")"));
}

TEST_F(Conversions, BonesAreConvertedInEveryPose) {
  answer("bake cart.gltf --animated --parts 2 --shapes box --for mujoco --scale 3 -o a.json");
  EXPECT_EQ(answer("hit a.json --point 41.9,0.1,11"), "inside\n1\n");
  answer("check cart.gltf a.json --for mujoco --scale 3");
}

TEST_F(Conversions, AProgramGetsTheKindsThatItTakes) {
  EXPECT_TRUE(has_text(answer("bake wedge.obj --parts 1 --for unity"), "Shapes:       1 hull"));
  // Blender takes the mesh of a sphere as it is, so that must cover the sphere.
  const nestbox::Sphere ball{{1, 2, 3}, 1};
  exported_parts("ball.json", {ball});
  answer("bake ball.json --for unity -o a.glb");
  const nestbox::Hull around{*nestbox::read_mesh(folder / "a.glb")};
  EXPECT_TRUE(support::stands_for(support::reach_of(around), ball, 0.05));
  answer("bake ball.json --for unreal -o a.glb");
  EXPECT_TRUE(has_text(read("a.glb"), "USP_ball_00"));
}

TEST_F(Conversions, AnExportThatWillNotLineUpGetsAWarningWithTheFlags) {
  const support::Outcome outcome = run("bake cart.gltf --parts 1 -o a.urdf -o a.tscn -o a.json");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.errors,
            "nestbox: cart.gltf: warning: a.urdf will not line up with the model: it is y up, not "
            "z; give --for and the program, or --up y\n");
  answer("bake cart.gltf --parts 1 -o a.urdf --up y");
  EXPECT_TRUE(has_text(run("bake wedge.ply --parts 1 -o a.glb").errors, ", or --up z"));
  answer("bake wedge.ply --parts 1 -o a.urdf");
}

TEST_F(Conversions, ABadValueIsRefused) {
  expect_refusal("bake wedge.obj --for maya", 2, "--for takes blender, godot, unity, unreal, ros");
  expect_refusal("bake wedge.obj --up x", 2, "--up takes y or z");
  for (const std::string scale : {"0", "-1", "1,2,3", "nan", "1e-60"})
    expect_refusal("bake wedge.obj --scale " + scale, 2, "--scale takes one number above 0");
}

}  // namespace
