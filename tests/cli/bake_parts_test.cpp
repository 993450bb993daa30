// The commands on spheres, capsules, cylinders and hulls.
#include "cli/program.hpp"
#include "cli/reach.hpp"

namespace {

using support::has_text;

class BakeParts : public support::Program {
 protected:
  BakeParts() {
    write("gem.obj",
          "v 1 0 0\nv -1 0 0\nv 0 2 0\nv 0 -2 0\nv 0 0 3\nv 0 0 -3\nf 1 3 5\nf 3 2 5\nf 2 4 5\n"
          "f 4 1 5\nf 3 1 6\nf 2 3 6\nf 4 2 6\nf 1 4 6\n");
    write("mixed.json", support::contents_of(support::sample("version2.json")));
  }

  [[nodiscard]] std::vector<nestbox::Part> parts_in(const std::string& name) const {
    const auto collider = nestbox::read_collider(folder / name);
    if (!collider) return {};
    return {collider->model.parts().begin(), collider->model.parts().end()};
  }
};

TEST_F(BakeParts, UsesTheKindThatItIsGivenAndCheckFindsNoHole) {
  std::size_t kind = 0;
  for (const std::string name : {"box", "sphere", "capsule", "cylinder", "hull"}) {
    const std::string json = answer("bake gem.obj --parts 1 --json -o a.json --shapes " + name);
    EXPECT_TRUE(has_text(json, R"("parts": [{")" + name));
    EXPECT_TRUE(has_text(read("a.json"), name == "box" ? R"("version": 1)" : R"("version": 2)"));
    ASSERT_EQ(parts_in("a.json").size(), 1U);
    EXPECT_EQ(parts_in("a.json")[0].index(), kind++);
    EXPECT_TRUE(has_text(answer("check gem.obj a.json --json"), '"' + name + R"(": 1)"));
  }
}

TEST_F(BakeParts, LimitsTheVerticesOfAHull) {
  const std::string text = answer("bake gem.obj --parts 1 --shapes sphere,hull");
  EXPECT_TRUE(has_text(text, "Shapes:       1 hull\nCoverage:     100%\nPhantom hits: 0.0%"));
  answer("bake gem.obj --parts 1 --shapes hull --hull-vertices 5 -o a.nbx");
  EXPECT_LE(std::get<nestbox::Hull>(parts_in("a.nbx").at(0)).mesh.vertices.size(), 5U);
  answer("check gem.obj a.nbx");
}

TEST_F(BakeParts, HollowLeavesARoomEmpty) {
  answer("bake cube.obj --hollow --parts 6 -o walls.json");
  EXPECT_EQ(answer("hit walls.json --point 0,0,0"), "inside\n0\n");
  EXPECT_TRUE(has_text(answer("check cube.obj walls.json --hollow"), "Coverage:     100%"));
  exported("full.json", {{{}, {1, 1, 1}}});  // Its center is 1 from the walls.
  EXPECT_TRUE(has_text(answer("check cube.obj full.json --hollow"), "Slack:        1 "));
  EXPECT_TRUE(has_text(answer("check cube.obj full.json"), "Slack:        0 "));
}

TEST_F(BakeParts, MirrorGivesMirroredAnswers) {
  run("bake gem.obj --parts 4 --shapes sphere --mirror z -o a.json");
  const std::vector<nestbox::Part> parts = parts_in("a.json");
  ASSERT_GT(parts.size(), 1U);
  for (const nestbox::Part& part : parts) {
    nestbox::Sphere twin = std::get<nestbox::Sphere>(part);
    twin.center.z = -twin.center.z;
    EXPECT_TRUE(std::ranges::any_of(parts, [&twin](const nestbox::Part& other) {
      return static_cast<bool>(support::stands_for(support::reach_of(other), twin, 2e-6));
    }));
  }
}

TEST_F(BakeParts, WarnsOfAPoorFitAndSaysWhatToTry) {
  const support::Outcome outcome = run("bake gem.obj --parts 2 --shapes sphere --json");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_TRUE(has_text(outcome.errors, "nestbox: gem.obj: warning: a poor fit: "));
  EXPECT_TRUE(has_text(outcome.errors, "; try --shapes hull, or --parts 4\n"));
  EXPECT_TRUE(has_text(outcome.out, R"("warning": "a poor fit)"));
  EXPECT_TRUE(
      has_text(answer("bake gem.obj --parts 2 --shapes hull --json"), R"("warning": null)"));
}

TEST_F(BakeParts, WarnsWhenTheToleranceIsNotMet) {
  const support::Outcome outcome = run("bake pair.obj --parts 1 --tolerance 0.01 -o a.json");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_TRUE(has_text(outcome.errors, "the tolerance of 0.01 is not met: the slack is "));
  EXPECT_TRUE(has_text(outcome.errors, "--parts 2"));
  EXPECT_EQ(parts_in("a.json").size(), 1U);
  answer("bake pair.obj --parts 2 --tolerance 0.01");
}

TEST_F(BakeParts, ABadFlagIsRefused) {
  expect_refusal("bake gem.obj --shapes box,cone", 2, "--shapes takes a list out of box,sphere");
  expect_refusal("bake gem.obj --shapes ''", 2, "--shapes");
  expect_refusal("bake gem.obj --parts 2 --boxes 3", 2, "mean the same");
  expect_refusal("bake gem.obj --hull-vertices 8", 2, "needs hull among the --shapes");
  expect_refusal("bake gem.obj --shapes hull --hull-vertices 3", 2, "from 4 to 255");
  expect_refusal("bake gem.obj --shapes hull --hull-vertices 256", 2, "from 4 to 255");
  expect_refusal("bake gem.obj --mirror w", 2, "--mirror takes x, y or z");
  expect_refusal("bake gem.obj --mirror x --shapes hull --hull-vertices 7", 2, "8 or more");
  expect_refusal("bake gem.obj --method faces --shapes hull", 2, "not --shapes");
  expect_refusal("bake gem.obj --exact -o a.nbx --shapes hull", 2, "with --exact an .nbx has none");
}

TEST_F(BakeParts, ConvertsPartsWithoutChangingThemOrFitsOthersAroundThem) {
  EXPECT_TRUE(has_text(answer("bake mixed.json -o a.nbx -o a.png"),
                       "Shapes:       1 box, 1 sphere, 1 capsule, 1 cylinder, 1 hull\n"));
  support::expect_same_parts(parts_in("a.nbx"), support::lopsided_parts);

  answer("bake mixed.json --parts 1 --shapes hull -o one.json");
  const support::Reach around = support::reach_of(parts_in("one.json").at(0));
  for (const nestbox::Part& part : support::lopsided_parts)
    EXPECT_TRUE(support::stands_for(around, part, 100));
}

TEST_F(BakeParts, InfoAndHitTakeEveryKind) {
  const std::string facts = answer("info mixed.json");
  // The areas are 22, pi / 4, 8 pi, 14.625 pi and 9.
  EXPECT_TRUE(has_text(facts, "Area:         102.864\n"));
  EXPECT_TRUE(has_text(facts, "Min:          -8, -5.5, -0.5\n"));
  EXPECT_TRUE(has_text(facts, "Max:          9.74536, 3, 8.34359\n"));
  EXPECT_TRUE(
      answer("hit mixed.json --ray -4,0.5,-1,0,0,1").ends_with("\n1,0.75,-4,0.5,-0.25,0,0,-1,1\n"));
  write("points.csv", "1,2,3\n-4,.5,0\n1,-3.5,3\n8.5,-2,4\n-7.9,.1,.1\n-7.1,1.9,0\n");
  EXPECT_EQ(answer("hit mixed.json --points points.csv"), "inside\n1\n1\n1\n1\n1\n0\n");
  EXPECT_TRUE(
      has_text(answer("collide mixed.json cube.obj --position -4,0.5,-3"), "Distance:     1.75\n"));
}

}  // namespace
