#include <meshoptimizer.h>

#include "reading.hpp"

namespace reading {
namespace {

/// A file whose mesh 0 is the unit triangle, and whose scene is node 0.
std::string triangle_gltf(const std::string& nodes = R"({"mesh": 0})") {
  save("my triangle.bin", packed<float>({0, 0, 0, 1, 0, 0, 0, 1, 0}));
  return R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [)" + nodes + R"(],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 7}]}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
    "bufferViews": [{"buffer": 0, "byteLength": 36}], "images": [{"uri": "gone.png"}],
    "buffers": [{"uri": "my%20triangle.bin", "byteLength": 36}]})";
}

/// Each of `levels` nodes has the next as its child `copies` times, and the last has the mesh.
std::string chain_of_nodes(int levels, int copies) {
  std::string nodes;
  for (int level = 1; level < levels; ++level) {
    nodes += R"({"children": [)";
    for (int i = 0; i < copies; ++i) nodes.append(i > 0 ? "," : "").append(std::to_string(level));
    nodes += "]},";
  }
  return triangle_gltf(nodes + R"({"mesh": 0})");
}

std::string requiring(const std::string& extension) {
  return replaced(triangle_gltf(), R"("scenes")",
                  R"("extensionsRequired": [")" + extension + R"("], "scenes")");
}

Result<Mesh> read_gltf(const std::string& bytes) { return read_as("ship.gltf", bytes); }

TEST(Gltf, NestedNodesApplyTheChildsTransformFirst) {
  const auto mesh = read_gltf(triangle_gltf(
      R"({"children": [1], "translation": [10, 0, 0], "rotation": [0, 0, 0.70710678, 0.70710678]},
         {"mesh": 0, "translation": [1, 0, 0], "scale": [2, 2, 2]})"));
  EXPECT_EQ(corners_of(mesh), (Corners{{10, 1, 0}, {10, 3, 0}, {8, 1, 0}}));
}

TEST(Gltf, AMirroredSolidStillFacesOutward) {
  // The same number of bytes, so that the GLB's sizes hold.
  const std::string mirrored =
      replaced(sample("gltf/meshopt.glb"),
               R"("extensionsRequired":["EXT_meshopt_compression"],"nodes":[{"mesh":0}])",
               R"("nodes":[{"mesh":0},{"mesh":0,"scale":[-2,1,1]}]                     )");
  EXPECT_NEAR(volume_of(corners_of(read_as("ship.glb", mirrored))), (1 + 2) / 6.0, 1e-6);
}

TEST(Gltf, OnlyTheDefaultSceneIsRead) {
  const std::string two = triangle_gltf(R"({"mesh": 0, "scale": [2, 2, 2]}, {"mesh": 0})");
  EXPECT_EQ(corners_of(read_gltf(replaced(two, "[0]}]", R"([0]}, {"nodes": [1]}], "scene": 1)"))),
            unit_triangle);
  EXPECT_EQ(area_of(corners_of(read_gltf(two))), 2);
  EXPECT_EQ(area_of(corners_of(read_gltf(replaced(two, "scenes", "extras")))), 2.5);
}

TEST(Gltf, ListsStripsAndFansShareQuantizedVertices) {
  const Corners corners = corners_of(read_gltf(sample("gltf/nodes.gltf")));
  ASSERT_EQ(corners.size(), 30U);
  const Vec3 a{10, 5, 0}, b{10, 6, 0}, c{9, 5, 0}, d{9, 6, 0};
  EXPECT_EQ(Corners(corners.begin() + 15, corners.end()),
            (Corners{b, d, c, a, b, c, b, d, c, b, c, a, c, d, a}));
}

TEST(Gltf, CompressedMeshesAreDecoded) {
  for (const char* name : {"draco-edgebreaker.glb", "draco-sequential.glb", "meshopt.glb"}) {
    const Corners corners = corners_of(read_as(name, sample(std::string("gltf/") + name)));
    EXPECT_NEAR(area_of(corners), (3 + std::sqrt(3)) / 2, 1e-6) << name;
    EXPECT_NEAR(volume_of(corners), 1 / 6.0, 1e-6) << name;
  }
}

TEST(Gltf, GpuInstancesAreEachAdded) {
  EXPECT_EQ(corners_of(read_as("ship.glb", sample("gltf/instances.glb"))),
            (Corners{{1, 1, 1}, {2, 1, 1}, {1, 2, 1}, {2, 2, 2}, {2, 4, 2}, {0, 2, 2}}));
}

TEST(Gltf, InstancesThatAreClaimedButNotStoredAreRefused) {
  const std::string text = triangle_gltf(
      R"({"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"SCALE": 1}}}})");
  const std::string claim = R"("VEC3"}, {"componentType": 5126, "count": 9000000, "type": "VEC3")";
  EXPECT_TRUE(is_refused(read_gltf(replaced(text, R"("VEC3")", claim)), "has no buffer view"));
}

TEST(Gltf, MorphWeightsAndThenJointsPoseAMesh) {
  // The third vertex morphs from y = 1 to 2, and has 127 parts in 255 of a joint that doubles it.
  const std::string text = replaced(sample("gltf/skin-and-morph.gltf"), R"("skin": 0)",
                                    R"("skin": 0, "translation": [50, 0, 0])");
  EXPECT_EQ(corners_of(read_gltf(text)),
            (Corners{{0, 0, 1}, {2, 0, 1}, {0, static_cast<float>(2 + 2 * 127 / 255.0), 1}}));
}

TEST(Gltf, AByteOrderMarkAndNamesInACodePageDoNotMatter) {
  EXPECT_EQ(
      corners_of(read_gltf("\xEF\xBB\xBF" + triangle_gltf("{\"mesh\": 0, \"name\": \"Fus\xE9\"}"))),
      unit_triangle);
}

TEST(Gltf, ARequiredExtensionIsRefusedByNameOnlyIfItCouldChangeTheGeometry) {
  for (const char* name : {"KHR_texture_basisu", "KHR_materials_unlit", "KHR_implicit_shapes",
                           "KHR_physics_rigid_bodies", "KHR_node_visibility"}) {
    EXPECT_EQ(corners_of(read_gltf(requiring(name))), unit_triangle) << name;
  }
  EXPECT_TRUE(
      is_refused(read_gltf(requiring("CESIUM_RTC")), "'CESIUM_RTC'", ErrorCode::unsupported));
  EXPECT_TRUE(is_refused(read_gltf(replaced(triangle_gltf(), "2.0", "1.0")), "'1.0'",
                         ErrorCode::unsupported));
}

TEST(Gltf, ALaterMinorVersionIsReadUnlessItSaysThatItCannotBe) {
  const auto as_version = [](const std::string& least) {
    return read_gltf(replaced(triangle_gltf(), R"("2.0")", R"("2.1", "minVersion": )" + least));
  };
  EXPECT_EQ(corners_of(as_version(R"("2.0")")), unit_triangle);
  EXPECT_TRUE(is_refused(as_version(R"("2.1")"), "minVersion", ErrorCode::unsupported));
}

TEST(Gltf, AVrmIsAGlb) {
  const std::string bytes = sample("gltf/instances.glb");
  EXPECT_EQ(corners_of(read_as("a.vrm", bytes)), corners_of(read_as("a.glb", bytes)));
}

TEST(Gltf, KhronosMeshoptIsReadOrNamesTheVersionThatItNeeds) {
  const std::string first = replaced(sample("gltf/meshopt.glb"), "EXT_meshopt", "KHR_meshopt");
  EXPECT_NEAR(volume_of(corners_of(read_as("a.glb", first))), 1 / 6.0, 1e-6);

  const auto second = nestbox::read_mesh(NESTBOX_SOURCE_DIR "/tests/io/meshopt-version-1.glb");
  if (MESHOPTIMIZER_VERSION >= 230) {
    EXPECT_NEAR(volume_of(corners_of(second)), 1, 1e-3);
  } else {
    EXPECT_TRUE(is_refused(second, "meshoptimizer 0.23", ErrorCode::unsupported));
  }
}

TEST(Gltf, CyclesDeepNestingAndRunawayInstancingAreRefused) {
  EXPECT_TRUE(is_refused(read_gltf(sample("gltf/bad-cycle.gltf")), "cycle"));
  EXPECT_EQ(corners_of(read_gltf(chain_of_nodes(1000, 1))), unit_triangle);
  EXPECT_TRUE(is_refused(read_gltf(chain_of_nodes(1001, 1)), "1000 levels", ErrorCode::too_large));
  EXPECT_TRUE(
      is_refused(read_gltf(chain_of_nodes(70, 2)), "100000000 triangles", ErrorCode::too_large));
}

TEST(Gltf, BuffersComeOnlyFromOrdinaryLocalFiles) {
  const auto with_uri = [](const std::string& uri) {
    return read_gltf(replaced(triangle_gltf(), "my%20triangle.bin", uri));
  };
  for (const char* uri :
       {"https://example.invalid/a.bin", "file:a.bin", "/a.bin", "%5C%5Chost%5Ca.bin"}) {
    EXPECT_TRUE(is_refused(with_uri(uri), "not the relative path", ErrorCode::unsupported)) << uri;
  }
  EXPECT_TRUE(is_refused(with_uri("."), "it is a folder", ErrorCode::file_access));
  EXPECT_TRUE(
      is_refused(with_uri("gone.bin"), "buffers[0].uri: 'gone.bin'", ErrorCode::file_access));
}

TEST(Gltf, DamageIsAnErrorWithThePlaceAndCause) {
  const std::array<const char*, 3> faults[]{
      {R"("count": 3)", R"("count": 90000000)", "accessors[0]: claims 90000000 elements"},
      {R"("count": 3)", R"("count": 2)", "2 corners do not make whole triangles"},
      {R"("count": 3)", R"("count": -3)", "accessors[0].count: must be a whole number"},
      {R"("bufferView": 0,)", "", "has no buffer view"},
      {R"("buffer": 0)", R"("buffer": 0, "byteOffset": 4)", "bufferViews[0]: reaches past the end"},
      {"36}]}", "4000000000}]}", "buffers[0]: cut short"},
      {R"("mesh": 0)", R"("mesh": 1)", "nodes[0].mesh: there is no meshes[1]"},
      {R"("mesh": 0)", R"("mesh": 0, "scale": 2)", "nodes[0].scale: must be an array"},
      {R"("mesh": 0)", R"("mesh": 0, "scale": [1e39, 1, 1])", "nodes[0]: a coordinate is not"},
      {"VEC3", "VEC2", "must be a VEC3 accessor"},
      {"5126,", "5126", "line 3: the JSON is not valid"},
  };
  for (const auto& [old, with, cause] : faults) {
    EXPECT_TRUE(is_refused(read_gltf(replaced(triangle_gltf(), old, with)), cause)) << with;
  }
}

TEST(Gltf, AGlbCutAnywhereIsAnError) {
  const std::string whole = sample("gltf/instances.glb");
  for (std::size_t size = 0; size < whole.size(); size += 7) {
    EXPECT_FALSE(read_as("ship.glb", whole.substr(0, size))) << size;
  }
}

TEST(Gltf, CompressedDataCannotClaimMoreThanItHolds) {
  const std::string meshopt =
      replaced(sample("gltf/meshopt.glb"), R"(4,"mode":"ATTRIBUTES","filter":"EXPONENTIAL")",
               R"(40000000000,"mode":"ATTRIBUTES"             )");
  EXPECT_TRUE(is_refused(read_as("ship.glb", meshopt), "more than its data can hold"));

  std::string draco = sample("gltf/draco-sequential.glb");
  constexpr std::size_t face_count_offset = 11;
  draco.replace(draco.find("DRACO") + face_count_offset, 5, "\xFF\xFF\xFF\x7F\x04");
  EXPECT_TRUE(is_refused(read_as("ship.glb", draco), "claims a larger mesh"));
}

}  // namespace
}  // namespace reading
