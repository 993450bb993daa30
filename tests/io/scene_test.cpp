// What read_scene adds to a mesh. ../three/poses.mjs checks poses against three.js.
#include "reading.hpp"

namespace reading {
namespace {

/// One clip, with keys at 1 s and 3 s, moves a property of the unit triangle's node. A morph target
/// moves the last vertex by (0, 0, 8).
std::string clip_gltf(const std::string& path, const std::string& interpolation,
                      const std::string& values) {
  const int width = path == "weights" ? 1 : path == "rotation" ? 4 : 3;
  save("clip.bin",
       packed<float>({0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 8, 1, 3}) + values);
  const std::string size = std::to_string(80 + values.size());
  return R"({"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "targets": [{"POSITION": 1}]}]}],
    "animations": [{"channels": [{"sampler": 0, "target": {"node": 0, "path": ")" +
         path + R"("}}], "samplers": [{"input": 2, "output": 3, "interpolation": ")" +
         interpolation + R"("}]}], "accessors": [
      {"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
      {"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "byteOffset": 36},
      {"bufferView": 0, "componentType": 5126, "count": 2, "type": "SCALAR", "byteOffset": 72},
      {"bufferView": 0, "componentType": 5126, "byteOffset": 80, "count": )" +
         std::to_string(values.size() / 4 / width) + R"(, "type": ")" +
         (width == 1 ? "SCALAR" : "VEC" + std::to_string(width)) +
         R"("}], "bufferViews": [{"buffer": 0, "byteLength": )" + size +
         R"(}], "buffers": [{"uri": "clip.bin", "byteLength": )" + size + "}]}";
}

/// Where the vertex (0, 1, 0) is.
Vec3 tip_at(const std::string& text, float time) {
  const Scene scene = scene_of("a.gltf", text);
  Corners vertices(3);
  EXPECT_TRUE(scene.pose && scene.pose(0, time, {}, vertices));
  return vertices[2];
}

Result<Scene> read_animated(const std::string& text) {
  return nestbox::read_scene(save("a.gltf", text));
}

TEST(Scene, KeysAreSteppedOrBlendedAndHoldBeyondTheEnds) {
  const std::string moves = packed<float>({4, 0, 0, 8, 0, 0});
  EXPECT_EQ(tip_at(clip_gltf("translation", "STEP", moves), 2.9F), Vec3(4, 1, 0));
  const std::string linear = clip_gltf("translation", "LINEAR", moves);
  EXPECT_EQ(tip_at(linear, 1.5F), Vec3(5, 1, 0));
  EXPECT_EQ(tip_at(linear, -7), Vec3(4, 1, 0));
  EXPECT_EQ(tip_at(linear, 70), Vec3(8, 1, 0));
  EXPECT_EQ(tip_at(clip_gltf("weights", "LINEAR", packed<float>({0, 1})), 1.5F), Vec3(0, 1, 2));
}

TEST(Scene, CubicKeysFollowACubicExactly) {
  // t^3 has the values 1 and 27, and the slopes 3 and 27.
  const std::string text = clip_gltf("weights", "CUBICSPLINE", packed<float>({9, 1, 3, 27, 27, 9}));
  EXPECT_EQ(tip_at(text, 1.5F).z, 8 * 1.5 * 1.5 * 1.5);
}

TEST(Scene, ARotationTakesTheShorterArcAtAnEvenPace) {
  // A quarter of the way to 120 degrees about z, whose quaternion has the far sign.
  const std::string keys = packed<float>({0, 0, 0, 1, 0, 0, -std::sqrt(0.75F), -0.5F});
  const Vec3 tip = tip_at(clip_gltf("rotation", "LINEAR", keys), 1.5F);
  EXPECT_NEAR(tip.x, -0.5, 1e-6);
  EXPECT_NEAR(tip.y, std::sqrt(0.75), 1e-6);
}

TEST(Scene, AnAnimationPointerMovesANodeAndNothingElse) {
  const auto pointing = [](const std::string& pointer) {
    return replaced(clip_gltf("scale", "STEP", packed<float>({2, 2, 2, 3, 3, 3})),
                    R"("node": 0, "path": "scale")",
                    R"("path": "pointer", "extensions": {"KHR_animation_pointer": {"pointer": ")" +
                        pointer + R"("}})");
  };
  EXPECT_EQ(tip_at(pointing("/nodes/0/scale"), 3), Vec3(0, 3, 0));
  EXPECT_EQ(tip_at(pointing("/materials/0/emissiveFactor"), 3), Vec3(0, 1, 0));
  EXPECT_TRUE(is_refused(read_animated(pointing("/nodes/1/scale")), "points at nothing"));
}

TEST(Scene, AGltfFileNamesItsNodesBonesMaterialsAndClips) {
  const Scene scene = scene_of("a.gltf", sample("gltf/clips.gltf"));
  ASSERT_EQ(paths_of(scene), (Names{"Body", "Hip", "Hip/Arm", "Hip/Arm/Sword"}));
  EXPECT_EQ(mapped(scene.nodes[3].matrix, {}), Vec3(4, 1, 0));
  EXPECT_EQ(scene.node_of_triangle, (Indices{0, 0, 0, 0, 3, 3, 3, 3}));
  EXPECT_EQ(scene.bone_of_vertex, (Indices{1, 1, 2, 2, 3, 3, 3, 3}));
  EXPECT_EQ(scene.material_of_triangle.front(), Scene::none);
  EXPECT_EQ(scene.materials.at(scene.material_of_triangle.back()), "Steel");
  EXPECT_EQ(scene.clips.at(2).name, "Cubic");
  EXPECT_EQ(scene.clips.at(2).duration, 2);
}

TEST(Scene, APoseThatCannotBeGivenIsRefused) {
  const Scene scene = scene_of("a.gltf", sample("gltf/clips.gltf"));
  std::vector<Matrix4> bones(4);
  Corners too_few(7);
  EXPECT_TRUE(scene.pose(2, 0, bones, {}));
  EXPECT_FALSE(scene.pose(3, 0, bones, {}));
  EXPECT_FALSE(scene.pose(2, NAN, bones, {}));
  EXPECT_FALSE(scene.pose(2, 0, std::span(bones).first(3), {}));
  EXPECT_FALSE(scene.pose(2, 0, bones, too_few));
}

TEST(Scene, DamagedKeysAreAnErrorOnlyWhereClipsAreWanted) {
  const auto expect_refusal = [](const std::string& text, const char* cause) {
    EXPECT_TRUE(is_refused(read_animated(text), cause));
    EXPECT_EQ(corners_of(read_as("a.gltf", text)), unit_triangle) << cause;
    EXPECT_TRUE(nestbox::read_scene(save("a.gltf", text), {.still = true})) << cause;
  };
  expect_refusal(clip_gltf("weights", "STEP", packed<float>({0, NAN})), "element 1 is not finite");
  expect_refusal(clip_gltf("rotation", "STEP", packed<float>({0, 0, 0, 1, 0, 0, 0, 0})),
                 "samplers[0].output: the rotation of key 1 is all zero");
  const std::array<const char*, 3> faults[]{
      {"STEP", "CUBICSPLINE", "animations[0].samplers[0].output"},
      {"STEP", "SMOOTH", "interpolation: 'SMOOTH' is not STEP"},
      {R"("byteOffset": 72)", R"("byteOffset": 68)", "input: time runs backward at key 1"},
      {R"("byteOffset": 80)", R"("byteOffset": 84)", "accessors[3]"},
      {R"("sampler": 0)", R"("sampler": 1)", "there is no animations[0].samplers[1]"},
      {R"("node": 0)", R"("node": 1)", "target.node: there is no nodes[1]"},
      {R"("weights")", R"("color")", "'color' is not a property"},
      {R"("POSITION": 1)", R"("POSITION": 2)", "targets[0].POSITION"},
  };
  for (const auto& [old, with, cause] : faults) {
    expect_refusal(replaced(clip_gltf("weights", "STEP", packed<float>({0, 1})), old, with), cause);
  }
}

TEST(Scene, ADamagedSkinIsAnErrorWithThePlaceAndCause) {
  const std::array<const char*, 3> faults[]{
      {R"("joints": [1, 2])", R"("joints": [1, 9])", "skins[0].joints[1]: there is no nodes[9]"},
      {R"("joints": [1, 2])", R"("joints": [1])", "a joint that its skin lacks"},
      {R"("joints": [1, 2])", R"("joints": [])", "skins[0]: has no joints"},
      {R"("joints": [1, 2])", R"("joints": [1, 2, 3])", "fewer matrices than there are joints"},
      {R"("skin": 0)", R"("skin": 1)", "nodes[0].skin: there is no skins[1]"},
      {"WEIGHTS_0", "COLOR_0", "WEIGHTS_0"},
      {R"("inverseBindMatrices": 6)", R"("inverseBindMatrices": 0)", "must be a MAT4"},
  };
  for (const auto& [old, with, cause] : faults) {
    EXPECT_TRUE(is_refused(read_animated(replaced(sample("gltf/clips.gltf"), old, with)), cause));
  }
}

TEST(Scene, EachGpuInstanceIsANode) {
  const Scene scene = scene_of("a.glb", sample("gltf/instances.glb"));
  ASSERT_EQ(scene.node_of_triangle, (Indices{1, 2}));
  EXPECT_EQ(scene.nodes[1].mesh, scene.nodes[2].mesh);
  EXPECT_EQ(mapped(scene.nodes[2].matrix, {1, 0, 0}), Vec3(2, 4, 2));
}

TEST(Scene, AnObjFileHasObjectsGroupsAndMaterials) {
  const Scene scene = scene_of("a.obj", sample("obj/groups.obj"));
  EXPECT_EQ(paths_of(scene), (Names{"Tank", "Tank/Turret", "Flag"}));
  EXPECT_EQ(scene.node_of_triangle, (Indices{0, 1, 2}));
  EXPECT_EQ(scene.materials, Names{"Material #25"});
  EXPECT_EQ(scene.material_of_triangle, (Indices{0, Scene::none, Scene::none}));
}

TEST(Scene, AFileWithoutNodesGetsOneOfItsOwnName) {
  const Scene scene = scene_of("rock.stl", sample("stl/binary.stl"));
  EXPECT_EQ(paths_of(scene), Names{"rock"});
  EXPECT_EQ(scene.node_of_triangle, Indices(scene.mesh.triangles.size(), 0));
  EXPECT_EQ(scene.meters_per_unit, 0);
  EXPECT_EQ(scene.up, Scene::Up::unknown);
  EXPECT_FALSE(scene.pose(0, 0, {}, {}));
}

}  // namespace
}  // namespace reading
