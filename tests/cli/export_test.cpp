// Each engine's conventions, on a box whose right numbers were worked out on paper.
#include <nestbox/io.hpp>
#include <nestbox/nestbox.hpp>

#include "cli/reach.hpp"

namespace nestbox {
namespace {

using support::has_text;
using support::lopsided_box;
using Export = support::InFolder;

/// Expects these numbers, with commas or spaces between them, after `marker`.
void expect_numbers(std::string text, const std::string& marker,
                    const std::vector<double>& numbers) {
  ASSERT_TRUE(has_text(text, marker));
  text.erase(0, text.find(marker) + marker.size());
  std::replace(text.begin(), text.end(), ',', ' ');
  std::istringstream stream(text);
  for (const double expected : numbers) {
    double found = 0;
    ASSERT_TRUE(stream >> found) << marker;
    EXPECT_NEAR(found, expected, 1e-6) << marker;
  }
}

/// Expects a solid with just the space of the lopsided box.
void expect_lopsided_solid(const Mesh& mesh) {
  const Model model = *Model::from_mesh(mesh);
  for (const Vec3& axis : {Vec3{2, 14, -5} * 0.5F, Vec3{-10, 5, 10}, Vec3{11, 2, 10} * 1.5F}) {
    for (const float side : {-1.0F / 15, 1.0F / 15}) {
      EXPECT_TRUE(contains(model.at({}), lopsided_box.center + axis * (side * 0.9999F)));
      EXPECT_FALSE(contains(model.at({}), lopsided_box.center + axis * (side * 1.0001F)));
    }
  }
  EXPECT_NEAR(support::signed_volume(mesh), 6, 1e-4);
}

TEST_F(Export, GodotTakesFullSizesAndTheMatrixByRows) {
  const std::string scene = exported("ship.tscn", {lopsided_box});
  EXPECT_TRUE(scene.starts_with("[gd_scene load_steps=2 format=3]\n"));
  EXPECT_TRUE(has_text(scene, "size = Vector3(1, 2, 3)\n"));
  EXPECT_TRUE(has_text(scene, R"([node name="ship" type="StaticBody3D"])"));
  EXPECT_TRUE(has_text(scene, R"(type="CollisionShape3D" parent=".")"));
  expect_numbers(scene, "Transform3D(",
                 {0.133333, -0.666667, 0.733333, 0.933333, 0.333333, 0.133333, -0.333333, 0.666667,
                  0.666667, 1, 2, 3});
}

TEST_F(Export, UrdfTakesFullSizesAndRollPitchYaw) {
  const std::string robot = exported("ship.urdf", {lopsided_box});
  EXPECT_TRUE(has_text(robot, R"(<box size="1 2 3"/>)"));
  expect_numbers(robot, R"(<origin xyz="1 2 3" rpy=")", {0.785398, 0.339837, 1.428899});
}

TEST_F(Export, MjcfTakesHalfSizesAndWFirst) {
  expect_numbers(exported("ship.xml", {lopsided_box}),
                 R"(<geom type="box" size="0.5 1 1.5" pos="1 2 3" quat=")",
                 {0.730297, 0.182574, 0.365148, 0.547723});
}

TEST_F(Export, ObjHoldsEachBoxAsASolid) {
  exported("one.obj", {lopsided_box});
  expect_lopsided_solid(*read_mesh(folder / "one.obj"));
  EXPECT_TRUE(has_text(exported("two.obj", {lopsided_box, lopsided_box}), "o two_box_01\n"));
  EXPECT_EQ(read_mesh(folder / "two.obj")->triangles.back()[0] / 8, 1U);
}

TEST_F(Export, GlbHasTheMeshAndOmiCollidersUnderOneBody) {
  const Mesh visible{{{0, 0, 0}, {infinity, 0, 0}, {1, 0, 0}, {0, 1, 0}}, {{0, 2, 3}}};
  const std::string file = exported("ship.glb", {lopsided_box}, {.visible_mesh = visible});
  EXPECT_TRUE(has_text(file, R"("shapes":[{"box":{"size":[1.0,2.0,3.0]},"type":"box"}])"));
  EXPECT_TRUE(has_text(file, R"({"collider":{"shape":0}})"));
  EXPECT_TRUE(has_text(
      file, R"("children":[0,1],"extensions":{"OMI_physics_body":{"motion":{"type":"static"}}})"));
  expect_numbers(file, R"("translation":[)", {1, 2, 3});
  expect_numbers(file, R"("rotation":[)", {0.182574, 0.365148, 0.547723, 0.730297});
  EXPECT_TRUE(read_mesh(folder / "ship.glb")->vertices ==
              std::vector<Vec3>({{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}));
}

TEST_F(Export, GlbForUnrealHasANamedMeshForEachBox) {
  const std::string file = exported("ship.glb", {lopsided_box}, {.name = "Hull", .unreal = true});
  EXPECT_TRUE(has_text(file, R"("name":"UBX_Hull_00")"));
  EXPECT_FALSE(has_text(file, "OMI"));
  expect_lopsided_solid(*read_mesh(folder / "ship.glb"));
}

TEST_F(Export, GlbRefusesAVisibleMeshWithABadIndex) {
  const Mesh visible{{{0, 0, 0}}, {{0, 0, 7}}};
  EXPECT_TRUE(
      support::fails_with(write_collider(folder / "a.glb", support::collider_of({lopsided_box}),
                                         {.visible_mesh = visible}),
                          "vertex 7"));
}

TEST_F(Export, AFlatBoxGetsAThickness) {
  expect_numbers(exported("flat.xml", {{{}, {10, 5, 0}}}), "size=\"", {10, 5, 0.001});
}

TEST_F(Export, ABoxGrowsByWhatAFloatLosesOfItsCenter) {
  expect_numbers(exported("far.tscn", {{{16'777'216.75, 0, 0}, {1, 1, 1}}}), "Vector3(",
                 {3.5, 2, 2});
}

TEST_F(Export, ANameStaysText) {
  const ExportOptions options{"a\"]\n<b> & é\xFF\\"};
  EXPECT_TRUE(has_text(exported("a.tscn", {lopsided_box}, options), "name=\"a_]_<b> & é__\" type"));
  EXPECT_TRUE(
      has_text(exported("a.urdf", {lopsided_box}, options), "\"a&quot;]_&lt;b&gt; &amp; é_\\\">"));
  EXPECT_TRUE(has_text(exported("a.obj", {lopsided_box}, options), "o a\"]_<b>_&_é___box_00\n"));
  EXPECT_TRUE(has_text(exported("a.glb", {lopsided_box}, options), R"("a\"]_<b> & é_\\_body")"));
}

}  // namespace
}  // namespace nestbox
