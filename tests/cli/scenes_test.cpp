// The commands on nodes, bones and clips. In cart.gltf the Lid is the Body's wedge, doubled and
// turned around. Its top is at y = 4, and the clip Lift raises it by 3 in a second.
#include <nestbox/io.hpp>

#include "cli/program.hpp"

namespace {

using support::edited;
using support::has_text;

class Scenes : public support::Program {
 protected:
  Scenes() {
    write("cart.gltf", cart);
    // It stays with the Cart, and reaches up to y = 5.55.
    write("low.json", R"({"format": "nestbox", "version": 2,
      "nodes": [{"name": "Cart", "index": 0, "matrix": [1,0,0,0, 0,1,0,0, 0,0,1,0, 10,0,0,1]}],
      "parts": [{"node": 0, "box":
        {"center": [0, 0, 0], "half_size": [9, 5.55, 9], "rotation": [0, 0, 0, 1]}}]})");
  }

  [[nodiscard]] std::vector<std::string> owners_in(const std::string& file) const {
    const nestbox::SceneCollider collider = nestbox::read_scene_collider(folder / file).value();
    std::vector<std::string> names;
    for (const std::uint32_t node : collider.node_of_part)
      names.push_back(collider.nodes[node].name);
    std::ranges::sort(names);
    return names;
  }

  const std::string cart = support::contents_of(support::sample("cart.gltf"));
  const std::vector<std::string> body_and_lid{"Body", "Lid"};
};

TEST_F(Scenes, InfoListsWhatTheFileDeclares) {
  EXPECT_TRUE(has_text(answer("info cart.gltf"),
                       "Unit:         1 m\nUp axis:      y\nNodes:        3\nMaterials:    1\n"
                       "Clip:         \"Wait\", 1 s\nClip:         \"Lift\", 1 s\n"));
  EXPECT_TRUE(has_text(answer("info cart.gltf --json"), R"({"name": "Lift", "duration": 1}])"));
  EXPECT_TRUE(has_text(answer("info cube.obj --json"), R"("meters_per_unit": null, "up": null)"));
}

TEST_F(Scenes, DamagedClipsStopOnlyWhatNeedsThem) {
  write("bad.gltf", edited(cart, R"("output": 4)", R"("output": 99)"));
  const support::Outcome info = run("info bad.gltf");
  EXPECT_EQ(info.status, 0);
  EXPECT_TRUE(has_text(info.errors, "its clips are left out"));
  answer("bake bad.gltf --parts 1");
  expect_refusal("bake bad.gltf --animated", 1, "animations[1]");
}

TEST_F(Scenes, PerNodeGivesEachNodeItsOwnParts) {
  EXPECT_TRUE(has_text(answer("bake cart.gltf --per-node --parts 1 -o a.json"), "Nodes:        2"));
  EXPECT_EQ(owners_in("a.json"), body_and_lid);
  EXPECT_EQ(answer("hit a.json --point 11.5,0.1,0"), "inside\n0\n");
  EXPECT_TRUE(has_text(answer("check cart.gltf a.json"), "Coverage:     100%"));
}

TEST_F(Scenes, TheRoundingOfAFarNodesMatrixIsNoHole) {
  write("far.gltf", edited(cart, "[10, 0, 0]",
                           R"([123456.7, 77.7, -123456.7], "scale": [0.013, 0.013, 0.013],
                              "rotation": [0.1825742, 0.3651484, 0.5477226, 0.7302967])"));
  EXPECT_TRUE(has_text(run("bake far.gltf --per-node --parts 2 --shapes hull").out, " 100%\n"));
}

TEST_F(Scenes, ANodeThatIsScaledFlatGetsPartsToo) {
  write("flat.gltf", edited(cart, "[2, 2, 2]", "[2, 2, 0]"));
  const support::Outcome baked =
      run("bake flat.gltf --per-node --parts 1 --attach -o a.json -o a.glb");
  EXPECT_EQ(baked.status, 0);
  EXPECT_TRUE(has_text(baked.errors, R"(node 2 ("Lid") is scaled flat)"));
  EXPECT_EQ(owners_in("a.json"), body_and_lid);
  EXPECT_TRUE(has_text(answer("check flat.gltf a.json --rest"), "Coverage:     100%"));
}

TEST_F(Scenes, AnimatedPartsCoverEveryPoseAndSurviveConversion) {
  const std::string baked = answer("bake cart.gltf --animated --parts 2 -o a.json --json");
  EXPECT_TRUE(has_text(baked, R"("poses": 63, "poses_with_holes": 0, "hole": null)"));
  answer("bake a.json -o b.json");
  EXPECT_EQ(read("b.json"), read("a.json"));
  EXPECT_TRUE(has_text(answer("check cart.gltf b.json"), "Poses:        63\n"));
}

TEST_F(Scenes, OnlyTheNamedClipsAreCovered) {
  const support::Outcome one =
      run("bake cart.gltf --animated --clip Wait --parts 1 -o a.json -o a.nbx");
  EXPECT_TRUE(has_text(one.out, "Poses:        32\n"));
  EXPECT_TRUE(has_text(one.errors, "a.nbx holds no bones"));
  EXPECT_EQ(run("check cart.gltf a.json").status, 1);
  write("odd.gltf", edited(cart, "Lift", "[a,b] $(c)"));
  EXPECT_TRUE(has_text(answer("bake --clip '[a,b] $(c)' --clip 0 odd.gltf --animated --parts 1"),
                       "Poses:        63\n"));
  expect_refusal("bake cart.gltf --animated --clip Run", 1,
                 R"(has no clip "Run"; it has "Wait", "Lift")");
}

TEST_F(Scenes, NodesAreNotDroppedInSilence) {
  EXPECT_TRUE(has_text(run("bake low.json -o a.nbx").errors, "a.nbx holds no bones or nodes"));
  EXPECT_TRUE(has_text(run("bake cart.gltf --per-node --parts 1 -o a.nbx").errors, "or nodes"));
  EXPECT_TRUE(has_text(run("bake low.json --parts 1").errors, "the new parts are on no nodes"));
}

TEST_F(Scenes, PartsThatWillNotFollowASkinGetAWarning) {
  // The wedge's indices stand in for its joints and weights.
  std::string skinned =
      edited(cart, R"("POSITION": 0)", R"("POSITION": 0, "JOINTS_0": 5, "WEIGHTS_0": 6)");
  skinned = edited(skinned, R"("name": "Body",)", R"("name": "Body", "skin": 0,)");
  skinned =
      edited(skinned, R"("scene": 0,)", R"("scene": 0, "skins": [{"joints": [0, 0, 0, 0]}],)");
  skinned = edited(skinned, "\"count\": 2}\n  ]", R"("count": 2},
    {"bufferView": 1, "componentType": 5121, "type": "VEC4", "count": 4},
    {"bufferView": 1, "componentType": 5121, "normalized": true, "type": "VEC4", "count": 4}])");
  write("skin.gltf", skinned);
  for (const std::string flags : {"--per-node", "--attach -o a.glb"})
    EXPECT_TRUE(has_text(run("bake skin.gltf --parts 1 " + flags).errors, "is skinned")) << flags;
  answer("bake skin.gltf --parts 1 --animated --clip Wait --attach -o a.glb");
}

TEST_F(Scenes, CheckSaysWhyAColliderMayNotBeTheModels) {
  write("other.gltf", edited(cart, "Cart", "Sled"));
  EXPECT_TRUE(has_text(run("check other.gltf low.json").errors,
                       R"(node 0 is "Cart" in the collider, but "Sled" in the model)"));
  answer("bake cart.gltf --parts 1 --scale 0.01 -o a.json");
  EXPECT_TRUE(has_text(run("check cart.gltf a.json").errors, "--scale or --up, give the same"));
  EXPECT_TRUE(run("check cart.gltf low.json").errors.ends_with("0.533 s\n"));
}

TEST_F(Scenes, CheckNamesTheClipAndTheTimeOfAHole) {
  const support::Outcome outcome = run("check cart.gltf low.json");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_TRUE(has_text(outcome.errors, R"(a hole in cart.gltf, in clip "Lift" at 0.533 s)"));
  EXPECT_TRUE(has_text(outcome.out, "Poses:        63\nWith holes:   15\nFirst hole: "));
  EXPECT_TRUE(has_text(run("check cart.gltf low.json --json").out,
                       R"("clip": "Lift", "clip_index": 1, "time": 0.533)"));
  answer("check cart.gltf low.json --rest");
  answer("check cart.gltf low.json --clip Wait");

  write("moved.json", edited(read("low.json"), "10,0,0,1", "10,-3,0,1"));
  EXPECT_TRUE(has_text(run("check cart.gltf moved.json --clip Wait").out, ", at rest\n"));
}

TEST_F(Scenes, HitNamesTheNodeAndTheMaterialAfterTheOtherColumns) {
  write("rays.csv", "9,0.5,0.5,1,0,0\n16,0.5,-0.5,-1,0,0\n0,9,0,1,0,0\n");
  EXPECT_EQ(answer("hit cart.gltf --rays rays.csv --names"),
            "hit,t,x,y,z,nx,ny,nz,part,node,material\n1,1,10,0.5,0.5,-1,0,0,2,Body,Oak\n"
            "1,2,14,0.5,-0.5,1,0,0,6,Lid,Oak\n0,,,,,,,,,,\n");
  EXPECT_TRUE(answer("hit low.json --ray 0,0,0,1,0,0 --names").ends_with(",0,Cart,\n"));
  exported("plain.nbx", {{{5, 0, 0}, {1, 1, 1}}});
  EXPECT_TRUE(answer("hit plain.nbx --ray 0,0,0,1,0,0 --names").ends_with(",0,,\n"));
}

TEST_F(Scenes, ANameIsOneCellAndNoFormula) {
  write("odd.gltf", edited(edited(cart, "Body", R"(a,\"b\"\nc)"), "Oak", "=SUM(A1)"));
  EXPECT_TRUE(has_text(answer("hit odd.gltf --ray 9,0.5,0.5,1,0,0 --names"),
                       ",2,\"a,\"\"b\"\"_c\",'=SUM(A1)\n"));
}

TEST_F(Scenes, AttachedCollidersMoveWithTheirNodesAndAreReplaced) {
  answer("bake cart.gltf --per-node --parts 1 --attach --unreal -o a.glb");
  answer("bake a.glb --per-node --parts 1 --attach --unreal -o b.glb");
  EXPECT_TRUE(read("a.glb") == read("b.glb"));
  const nestbox::Scene scene = nestbox::read_scene(folder / "b.glb").value();
  ASSERT_EQ(scene.nodes.size(), 5U);
  EXPECT_EQ(scene.nodes[4].name, "UBX_Lid_01");
  EXPECT_EQ(scene.nodes[4].parent, 2U);

  answer("bake cart.gltf --parts 1 --attach --unreal -o a.glb");
  EXPECT_EQ(nestbox::read_scene(folder / "a.glb")->nodes.at(3).parent, 0U);
}

TEST_F(Scenes, CollisionHelpersAreLeftOutForAProgram) {
  write("a.obj", "o Crate\n" + read("cube.obj") + "o Crate-colonly.001\n" + read("pair.obj"));
  const support::Outcome plain = run("bake a.obj --parts 1");
  EXPECT_TRUE(has_text(plain.errors, "found 1 collision helper, \"Crate-colonly.001\", and "));
  EXPECT_TRUE(has_text(plain.errors, "--for or --attach leaves them out"));
  EXPECT_TRUE(has_text(plain.out, "Faces:        36\n"));
  EXPECT_TRUE(has_text(run("bake a.obj --parts 1 --for godot -o a.json").out, "Faces:        12"));
  answer("check a.obj a.json --for godot");
  EXPECT_TRUE(has_text(run("check a.obj a.json").errors, "and counted them with the model"));
  answer("bake cube.obj --parts 1 --unreal -o ours.glb");
  EXPECT_TRUE(has_text(run("bake ours.glb --parts 1 --for unity").errors, "and left them out"));
  EXPECT_TRUE(has_text(run("bake ours.glb --parts 1 --attach -o b.glb").errors, "they stay in"));
  write("only.obj", "o UCX_Crate\n" + read("cube.obj"));
  answer("bake only.obj --parts 1 --for godot");
}

TEST_F(Scenes, FlagsAtOddsAreRefused) {
  expect_refusal("bake cart.gltf --animated --per-node", 2, "not both");
  expect_refusal("bake cart.gltf --animated --mirror x", 2, "neither --mirror nor --tolerance");
  expect_refusal("bake cart.gltf --clip Lift", 2, "--clip needs --animated");
  expect_refusal("bake cart.gltf --per-node --method faces", 2, "neither --animated nor");
  expect_refusal("bake cart.gltf --animated --exact -o a.nbx", 2, "an .nbx has none");
  expect_refusal("bake low.json --per-node", 1, "need the mesh");
  expect_refusal("bake cart.gltf --attach -o a.json", 2, "--attach needs -o FILE.glb");
  expect_refusal("bake cube.obj --attach -o a.glb", 2, "needs a glTF model");
  expect_refusal("bake cart.gltf --attach --scale 2 -o a.glb", 2, "neither --scale nor --up");
  expect_refusal("check cart.gltf low.json --rest --clip Lift", 2, "not both");
  expect_refusal("hit cart.gltf --point 0,0,0 --names", 2, "--names needs --ray");
}

}  // namespace
