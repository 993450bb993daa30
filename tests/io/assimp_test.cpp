// The formats that Assimp reads: what it changes is undone, and what it would hide is an error.
#include "reading.hpp"

// Assimp 5.2 leaks a few records when it gives up on an FBX file.
// NOLINTNEXTLINE(readability-identifier-naming): LeakSanitizer looks for this name.
extern "C" const char* __lsan_default_suppressions() { return "leak:libassimp.so"; }

namespace reading {
namespace {

/// No turn, mirror or scale leaves it in place.
const Corners lopsided{{1, 2, 3}, {4, 2, 5}, {1, 7, 6}};
const std::string lopsided_floats = packed<float>({1, 2, 3, 4, 2, 5, 1, 7, 6});

const std::string chunk_name{'a', '\0'};

std::string chunk_3ds(std::uint16_t tag, const std::string& body) {
  return packed({tag}) + packed({static_cast<std::uint32_t>(6 + body.size())}) + body;
}

std::string file_3ds(std::uint16_t last_corner) {
  const std::string mesh = chunk_3ds(0x4110, packed<std::uint16_t>({3}) + lopsided_floats) +
                           chunk_3ds(0x4120, packed<std::uint16_t>({1, 0, 1, last_corner, 0}));
  const std::string object = chunk_3ds(0x4000, chunk_name + chunk_3ds(0x4100, mesh));
  return chunk_3ds(0x4D4D, chunk_3ds(0x3D3D, chunk_3ds(0x0100, packed({2.0F})) + object));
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

const std::string fbx = R"(; FBX 7.4.0 project file
FBXHeaderExtension: {
  FBXVersion: 7400
}
Objects: {
  Geometry: 1, "Geometry::", "Mesh" {
    Vertices: *9 {
      a: 1,2,3,4,2,5,1,7,6
    }
    PolygonVertexIndex: *3 {
      a: 0,1,-3
    }
  }
  Model: 2, "Model::hull", "Mesh" {
    Version: 232
  }
  Model: 3, "Model::ship", "Null" {
    Version: 232
  }
}
Connections: {
  C: "OO",1,2
  C: "OO",2,3
  C: "OO",3,0
  C: "OP",3,2, "LookAtProperty"
}
)";

TEST(Assimp, AModelKeepsItsFilesAxesAndUnits) {
  EXPECT_EQ(corners_of(read_as("a.3ds", file_3ds(2))), lopsided);
  EXPECT_EQ(corners_of(read_as("a.dae", collada)), lopsided);
  EXPECT_EQ(corners_of(read_as("a.fbx", fbx)), lopsided);
}

TEST(Assimp, ALeftHandedModelIsNotMirrored) {
  EXPECT_EQ(corners_of(read_as("a.b3d", file_b3d(2))), (Corners{{1, 2, 5}, {4, 2, 7}, {1, 7, 8}}));
}

TEST(Assimp, TextMayHaveAByteOrderMarkAndAnyLineEnds) {
  EXPECT_EQ(corners_of(read_as("a.DAE", "\xEF\xBB\xBF" + replaced(collada, "\n", "\r"))), lopsided);
  EXPECT_EQ(corners_of(read_as("a.FBX", "\xEF\xBB\xBF" + replaced(fbx, "\n", "\r"))), lopsided);
}

TEST(Assimp, AFileCutAnywhereIsAnError) {
  const std::pair<const char*, std::string> files[]{
      {"a.3ds", file_3ds(2)}, {"a.b3d", file_b3d(1)}, {"a.dae", collada}, {"a.fbx", fbx}};
  for (const auto& [name, whole] : files) {
    for (std::size_t size = 0; size + 1 < whole.size(); size += 5) {
      EXPECT_FALSE(read_as(name, whole.substr(0, size))) << name << size;
    }
  }
}

TEST(Assimp, DamageIsNeitherPatchedNorDropped) {
  EXPECT_TRUE(is_refused(read_as("a.3ds", file_3ds(3)), "a vertex that is not there"));
  EXPECT_TRUE(is_refused(read_as("a.fbx", replaced(fbx, "0,1,-3", "0,1,-9")), "damaged"));
  EXPECT_TRUE(is_refused(read_as("a.dae", replaced(collada, "0 1 2", "0 x 2")), "line 10: 'x'"));
  EXPECT_TRUE(is_refused(read_as("a.dae", replaced(collada, "#g", "#gone")),
                         "line 12: an instance names '#gone'"));
}

TEST(Assimp, WhatItCannotReadIsRefusedByName) {
  EXPECT_TRUE(is_refused(read_as("a.fbx", replaced(fbx, "7400", "6100")), "old format version"));
  EXPECT_TRUE(is_refused(read_as("a.dae", replaced(collada, "<p>", "<ph/><p>")), "'ph'",
                         ErrorCode::unsupported));
}

TEST(Assimp, ACountCannotClaimMoreThanTheFileHolds) {
  EXPECT_TRUE(is_refused(read_as("a.fbx", replaced(fbx, "*9", "*900000000")), "line 7: cut short"));
  EXPECT_TRUE(is_refused(read_as("a.dae", replaced(collada, "\"9\"", "\"900000000\"")),
                         "line 6: a count claims"));

  const std::string array = "d" + packed({900'000'000, 1, 4}) + "zlib";
  const std::string record = packed({58, 1, 17}) + "\1V" + array;
  const std::string header = std::string("Kaydara FBX Binary  \0\x1A\0", 23) + packed({7400});
  EXPECT_TRUE(is_refused(read_as("a.fbx", header + record + std::string(13, '\0')),
                         "claims more than the file holds"));
}

TEST(Assimp, CyclesDeepNestingAndRunawayInstancingAreRefused) {
  EXPECT_TRUE(is_refused(read_as("a.fbx", replaced(fbx, "\"OP\"", "\"OO\"")), "cycle"));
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
