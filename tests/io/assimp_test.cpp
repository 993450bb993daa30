// The formats that Assimp reads: what it changes is undone, and what it would hide is an error.
#include "reading.hpp"

// Assimp 5.2 leaks a few records when it gives up on a file.
// NOLINTNEXTLINE(readability-identifier-naming): LeakSanitizer looks for this name.
extern "C" const char* __lsan_default_suppressions() { return "leak:libassimp.so"; }

namespace reading {
namespace {

const std::string lopsided_floats = packed<float>({1, 2, 3, 4, 2, 5, 1, 7, 6});

const std::string chunk_name{'a', '\0'};

std::string chunk_3ds(std::uint16_t tag, const std::string& body) {
  return packed({tag}) + packed({static_cast<std::uint32_t>(6 + body.size())}) + body;
}

std::string file_3ds(std::uint16_t last_corner) {
  const std::string mesh = chunk_3ds(0x4110, packed<std::uint16_t>({3}) + lopsided_floats) +
                           chunk_3ds(0x4120, packed<std::uint16_t>({1, 0, 1, last_corner, 0}));
  const std::string object = chunk_3ds(0x4000, chunk_name + chunk_3ds(0x4100, mesh));
  const std::string node = chunk_3ds(0xB010, chunk_name + packed<std::int16_t>({0, 0, -1}));
  return chunk_3ds(0x4D4D, chunk_3ds(0x3D3D, chunk_3ds(0x0100, packed({2.0F})) + object) +
                               chunk_3ds(0xB000, chunk_3ds(0xB002, node)));
}

std::string chunk_b3d(const std::string& tag, const std::string& body) {
  return tag + packed({static_cast<std::uint32_t>(body.size())}) + body;
}

/// Each node moves by 1 in z.
std::string file_b3d(int levels) {
  std::string content =
      chunk_b3d("MESH", packed({-1}) + chunk_b3d("VRTS", packed({0, 0, 0}) + lopsided_floats) +
                            chunk_b3d("TRIS", packed({-1, 0, 1, 2})));
  const std::string node = chunk_name + packed<float>({0, 0, 1, 1, 1, 1, 1, 0, 0, 0});
  for (int i = 0; i < levels; ++i) content = chunk_b3d("NODE", content.insert(0, node));
  return chunk_b3d("BB3D", packed({1}) + content);
}

const std::string collada = R"(<?xml version="1.0"?>
<COLLADA version="1.4.1"><asset><unit meter="0.01"/><up_axis>Z_UP</up_axis></asset>
<library_lights><light id="sun"><technique_common><ambient><color>red</color></ambient>
</technique_common></light></library_lights>
<library_geometries><geometry id="g"><mesh><source id="s">
<float_array id="f" count="9"> 1 2 3 4 2 5 1 7 6 </float_array>
<technique_common><accessor source="#f" count="3" stride="3"><param name="X" type="float"/>
<param name="Y" type="float"/><param name="Z" type="float"/></accessor></technique_common></source>
<vertices id="v"><input semantic="POSITION" source="#s"/></vertices>
<triangles count="1"><input semantic="VERTEX" source="#v" offset="0"/><p>0 1 2</p></triangles>
</mesh></geometry></library_geometries>
<library_nodes><node id="n0"><instance_geometry url="#g"/></node></library_nodes>
<library_visual_scenes><visual_scene id="all"><node id="top"><instance_node url="#n0"/></node>
</visual_scene></library_visual_scenes><scene><instance_visual_scene url="#all"/></scene></COLLADA>)";

TEST(Assimp, AModelKeepsItsFilesAxesAndUnits) {
  EXPECT_EQ(corners_of(read_as("a.3ds", file_3ds(2))), lopsided);
  EXPECT_EQ(corners_of(read_as("a.dae", collada)), lopsided);
}

TEST(Assimp, ALeftHandedModelIsNotMirrored) {
  EXPECT_EQ(corners_of(read_as("a.b3d", file_b3d(2))), (Corners{{1, 2, 5}, {4, 2, 7}, {1, 7, 8}}));
}

TEST(Assimp, ASceneHasTheFilesNodesUnitsAndAxes) {
  const Scene dae = scene_of("a.dae", replaced(collada, R"(<node id="top">)",
                                               R"(<node id="top" name="Top deck">
    <translate>0 0 9</translate><instance_node url="#n0"/>)"));
  ASSERT_EQ(paths_of(dae), (Names{"Top deck", "Top deck/n0", "Top deck/n0"}));
  EXPECT_EQ(dae.node_of_triangle, (Indices{1, 2}));
  EXPECT_EQ(dae.nodes[1].mesh, dae.nodes[2].mesh);
  EXPECT_EQ(mapped(dae.nodes[2].matrix, {1, 2, 3}), Vec3(1, 2, 12));
  EXPECT_EQ(dae.meters_per_unit, 0.01);
  EXPECT_EQ(dae.up, Scene::Up::z);
  EXPECT_EQ(mapped(dae.to_y_up, {1, 2, 3}), Vec3(1, 3, -2));

  const Scene x_up = scene_of("a.dae", replaced(collada, "Z_UP", "X_UP"));
  EXPECT_EQ(mapped(x_up.to_y_up, {1, 2, 3}), Vec3(-2, 1, 3));
  const Scene silent = scene_of("a.dae", replaced(collada, "asset>", "extra>"));
  EXPECT_EQ(silent.meters_per_unit, 1);
  EXPECT_EQ(silent.up, Scene::Up::y);

  const Scene studio = scene_of("a.3ds", file_3ds(2));
  EXPECT_EQ(paths_of(studio), Names{"a"});
  EXPECT_EQ(studio.material_of_triangle, Indices{Scene::none});
  EXPECT_EQ(studio.up, Scene::Up::z);

  const Scene blitz = scene_of("a.b3d", file_b3d(2));
  ASSERT_EQ(paths_of(blitz), (Names{"a", "a/a"}));
  EXPECT_EQ(mapped(blitz.nodes[1].matrix, {1, 2, 3}), Vec3(1, 2, 5));
}

TEST(Assimp, EachInstanceBindsItsOwnMaterials) {
  std::string text = replaced(collada, "<triangles", R"(<triangles material="skin")");
  text = replaced(text, "<library_nodes>", R"(<library_materials><material id="m" name="Steel">
    <instance_effect url="#gone"/></material></library_materials><library_nodes>)");
  text = replaced(text, R"(<node id="top">)", R"(<node id="top"><instance_geometry url="#g">
    <bind_material><technique_common><instance_material symbol="skin" target="#m"/>
    </technique_common></bind_material></instance_geometry>)");
  const Scene scene = scene_of("a.dae", text);
  EXPECT_EQ(scene.materials, Names{"Steel"});
  EXPECT_EQ(scene.material_of_triangle, (Indices{0, Scene::none}));
}

TEST(Assimp, ASkinsBindShapePlacesItsMesh) {
  const std::string text = sample("collada/bind-shape.dae");
  const Corners placed{{10, 0, 0}, {12, 0, 0}, {10, 4, 6}};
  EXPECT_EQ(corners_of(read_as("a.dae", text)), placed);
  // It takes the place of its node's transform, but Blender means it to come before that.
  const std::string twice =
      replaced(text, "<instance_controller", "<translate>10 0 0</translate><instance_controller");
  EXPECT_EQ(corners_of(read_as("a.dae", twice)), placed);
  const std::string blenders =
      replaced(twice, "<asset>",
               "<asset><contributor><authoring_tool>Blender 3.4.1</authoring_tool></contributor>");
  EXPECT_EQ(corners_of(read_as("a.dae", blenders)), (Corners{{20, 0, 0}, {22, 0, 0}, {20, 4, 6}}));
  EXPECT_EQ(paths_of(scene_of("a.dae", text)), (Names{"b", "n"}));
  EXPECT_TRUE(is_refused(read_as("a.dae", replaced(text, "2 0 0 10", "2 0 0 x")), "'x'"));
}

TEST(Assimp, TextMayHaveAByteOrderMarkAndAnyLineEnds) {
  EXPECT_EQ(corners_of(read_as("a.DAE", "\xEF\xBB\xBF" + replaced(collada, "\n", "\r"))), lopsided);
}

TEST(Assimp, AFileCutAnywhereIsAnError) {
  const std::pair<const char*, std::string> files[]{
      {"a.3ds", file_3ds(2)}, {"a.b3d", file_b3d(1)}, {"a.dae", collada}};
  for (const auto& [name, whole] : files) {
    for (std::size_t size = 0; size + 1 < whole.size(); size += 5) {
      EXPECT_FALSE(read_as(name, whole.substr(0, size))) << name << size;
    }
  }
}

TEST(Assimp, DamageIsNeitherPatchedNorDropped) {
  EXPECT_TRUE(is_refused(read_as("a.3ds", file_3ds(3)), "a vertex that is not there"));
  EXPECT_TRUE(is_refused(read_as("a.dae", replaced(collada, "0 1 2", "0 x 2")), "line 10: 'x'"));
  EXPECT_TRUE(is_refused(read_as("a.dae", replaced(collada, "#g", "#gone")),
                         "line 12: an instance names '#gone'"));
}

TEST(Assimp, WhatItCannotReadIsRefusedByName) {
  EXPECT_TRUE(is_refused(read_as("a.dae", replaced(collada, "<p>", "<ph/><p>")), "'ph'",
                         ErrorCode::unsupported));
}

TEST(Assimp, ACountCannotClaimMoreThanTheFileHolds) {
  EXPECT_TRUE(is_refused(read_as("a.dae", replaced(collada, "\"9\"", "\"900000000\"")),
                         "line 6: a count claims"));
}

TEST(Assimp, CyclesDeepNestingAndRunawayInstancingAreRefused) {
  EXPECT_TRUE(is_refused(read_as("a.dae", replaced(collada, "geometry url=\"#g", "node url=\"#n0")),
                         "cycle"));
  EXPECT_TRUE(is_refused(read_as("a.b3d", file_b3d(1001)), "1000 levels", ErrorCode::too_large));

  const std::string doubler =
      R"(<node id="n+"><instance_node url="#n="/><instance_node url="#n="/></node>)";
  std::string nodes;
  for (int level = 0; level < 40; ++level) {
    nodes += replaced(replaced(doubler, "#n=", "#n" + std::to_string(level)), "+",
                      std::to_string(level + 1));
  }
  const std::string doubling =
      replaced(replaced(collada, "#n0", "#n40"), "</library_nodes>", nodes + "</library_nodes>");
  EXPECT_TRUE(is_refused(read_as("a.dae", doubling), "100000000 triangles", ErrorCode::too_large));
}

}  // namespace
}  // namespace reading
