// nestbox bake, and nestbox check on what it writes.
#include "cli/program.hpp"

namespace {

using support::has_text;

class Bake : public support::Program {
 protected:
  [[nodiscard]] std::size_t boxes_in(const std::string& name) const {
    const auto collider = nestbox::read_collider(folder / name);
    return collider ? collider->model.boxes().size() : 0;
  }
};

TEST_F(Bake, PrintsItsFiguresAndWritesEveryOutput) {
  const std::string text = answer(
      "bake -o a.json pair.obj --boxes 2 -o a.nbx -o a.obj -o a.glb -o a.tscn -o a.urdf -o a.XML");
  for (const char* line : {"Faces:        24\n", "Colls:        2\n", "Coverage:     100%\n",
                           "Phantom hits: 0.0%\n", "Slack:", "Time:", "Wrote:        a.XML\n"}) {
    EXPECT_TRUE(has_text(text, line));
  }
  EXPECT_TRUE(has_text(read("a.json"), R"("faces": 24)"));
  EXPECT_EQ(boxes_in("a.nbx"), 2U);
  EXPECT_TRUE(has_text(read("a.XML"), R"(<mujoco model="pair">)"));
  EXPECT_TRUE(has_text(answer("info a.glb"), "Faces:        24\n"));
}

TEST_F(Bake, DrawsAPictureBesideExactTriangles) {
  answer("bake cube.obj --boxes 1 --exact -o a.nbx -o a.PNG");
  EXPECT_TRUE(read("a.PNG").starts_with("\x89PNG"));
  EXPECT_EQ(answer("info a.nbx"), answer("info cube.obj"));
}

TEST_F(Bake, HeedsTheLimitAndTheTolerance) {
  EXPECT_TRUE(has_text(answer("bake pair.obj --boxes 1 --json"), R"("colls": 1, "coverage": 1,)"));
  EXPECT_TRUE(has_text(answer("bake pair.obj --tolerance 100 --boxes 2 --json"), R"("colls": 1,)"));
}

TEST_F(Bake, TheClassicRecipeAdmitsItsHoles) {
  EXPECT_TRUE(has_text(answer("bake cube.obj --method faces"), "Largest hole: at "));
  EXPECT_TRUE(has_text(answer("bake cube.obj --method faces --cube-size 1 --max-overlaps 0 --json"),
                       R"("colls": 1, "coverage": 0.)"));
}

TEST_F(Bake, ExactStoresTheTrianglesInNbxAlone) {
  answer("bake pair.obj --exact -o solid.nbx --boxes 2 -o boxes.json");
  answer("bake pair.obj --exact --hollow -o hollow.nbx");
  EXPECT_EQ(answer("info solid.nbx"), answer("info pair.obj"));
  EXPECT_EQ(answer("hit hollow.nbx --point 5.5,5.5,5.5"), "inside\n0\n");
  EXPECT_EQ(boxes_in("boxes.json"), 2U);
}

TEST_F(Bake, ConvertsEditedBoxesWithoutChangingThem) {
  const std::vector<nestbox::Box> boxes{support::lopsided_box, support::lopsided_box};
  exported("edited.json", boxes);
  answer("bake edited.json -o same.nbx");
  support::expect_same_boxes(nestbox::read_collider(folder / "same.nbx")->model.boxes(), boxes);
  answer("bake edited.json --boxes 1 -o fewer.nbx");
  EXPECT_EQ(boxes_in("fewer.nbx"), 1U);
}

TEST_F(Bake, OneBadModelDoesNotStopTheRest) {
  write("bad.obj", "f 1 2 3\n");
  const support::Outcome outcome =
      run("bake pair.obj bad.obj cube.obj --boxes 2 --json -o '{name}.json'");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_TRUE(outcome.out.starts_with(R"({"model": "pair.obj")"));
  EXPECT_TRUE(has_text(outcome.out, "}\n{\"model\": \"cube.obj\""));
  EXPECT_TRUE(has_text(outcome.errors, "bad.obj: line 1"));
  EXPECT_TRUE(has_text(outcome.errors, "1 of 3 models failed"));
  EXPECT_EQ(boxes_in("pair.json"), 2U);
  EXPECT_EQ(boxes_in("cube.json"), 1U);
}

TEST_F(Bake, AModelsNameStaysText) {
  write("\"é\" {name}\t\xFF.obj", read("cube.obj"));
  EXPECT_TRUE(has_text(answer("bake *name*.obj --boxes 1 --json -o '{name}.json'"),
                       R"("\"é\" {name}\t)"
                       "\xEF\xBF\xBD.obj\""));
  EXPECT_EQ(boxes_in("\"é\" {name}\t\xFF.json"), 1U);
}

TEST_F(Bake, NeverOverwritesAnInput) {
  const std::string cube = read("cube.obj");
  std::filesystem::create_symlink("cube.obj", folder / "link.obj");
  expect_refusal("bake cube.obj -o ./cube.obj", 2, "would overwrite the input cube.obj");
  expect_refusal("bake cube.obj -o link.obj", 2, "would overwrite the input cube.obj");
  expect_refusal("bake pair.obj cube.obj -o '{name}.obj'", 2, "would overwrite");
  EXPECT_EQ(read("cube.obj"), cube);
}

TEST_F(Bake, ABadCallIsRefusedBeforeAnythingIsWritten) {
  expect_refusal("bake cube.obj -o a.json -o a.txt", 2, "a.txt: a collider's name must end in");
  expect_refusal("bake cube.obj pair.obj -o a.json", 2, "needs {name}");
  expect_refusal("bake a.obj a.stl -o '{name}.json'", 2, "would both be written to a.json");
  expect_refusal("bake cube.obj -o a.json --boxes 0", 2, "--boxes takes a whole number");
  expect_refusal("bake cube.obj -o a.json --tolerance -1", 2, "--tolerance takes a number");
  expect_refusal("bake cube.obj -o a.json --exact", 2, "--exact needs");
  expect_refusal("bake cube.obj -o a.json --unreal", 2, "--unreal needs");
  expect_refusal("bake cube.obj -o a.json --cube-size 1", 2, "need --method faces");
  EXPECT_FALSE(std::filesystem::exists(folder / "a.json"));
}

TEST_F(Bake, AnOutputWithNoPlaceIsRefusedBeforeAnyWork) {
  std::filesystem::create_directory(folder / "cube");
  std::filesystem::create_directory(folder / "taken.png");
  expect_refusal("bake cube.obj -o a.json -o 'colliders/{name}.nbx'", 1, "no folder colliders");
  expect_refusal("bake cube.obj -o a.json -o pair.obj/a.png", 1, "no folder pair.obj");
  expect_refusal("bake cube.obj -o a.json -o taken.png", 1, "it is a folder");
  expect_refusal("bake cube.obj pair.obj -o '{name}/a.json'", 1, "no folder pair");
  EXPECT_FALSE(std::filesystem::exists(folder / "a.json"));
  EXPECT_FALSE(std::filesystem::exists(folder / "cube/a.json"));
}

TEST_F(Bake, CheckPassesBakedBoxesAndFailsTheSmallestHole) {
  answer("bake pair.obj -o pair.json --boxes 2");
  EXPECT_TRUE(has_text(answer("check pair.obj pair.json --json"), R"("hole": null)"));

  exported("slit.json", {{{-1.00001, 0, 0}, {1, 1, 1}}, {{1.00001, 0, 0}, {1, 1, 1}}});
  const support::Outcome outcome = run("check cube.obj slit.json");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_TRUE(has_text(outcome.out, "Coverage:     99.99%\n"));
  EXPECT_TRUE(has_text(outcome.errors, "slit.json: leaves a hole in cube.obj"));
  expect_refusal("check pair.json pair.obj", 1, "name the mesh first");
}

}  // namespace
