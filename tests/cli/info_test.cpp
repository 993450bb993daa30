#include "cli/program.hpp"
#include "support/corpus.hpp"

namespace {

using support::has_text;
using Info = support::Program;

TEST_F(Info, CountsEveryObjectInTheFile) {
  EXPECT_TRUE(
      has_text(answer("info pair.obj --json"),
               R"({"faces": 24, "colls": 0, "area": 16, "min": [5, 5, 5], "max": [9, 9, 6], )"
               R"("closed": true, "has_inside": true, "parts": 2, "bound": {"center": [)"));
  EXPECT_TRUE(answer("info pair.obj").starts_with("Faces:        24\nArea:         16\n"));
}

TEST_F(Info, AnOpenBoxHasAnInsideAndASheetHasNone) {
  write("open.obj", support::obj_box({0, 0, 0}, {1, 1, 1}, 5));
  write("sheet.obj", support::obj_box({0, 0, 0}, {1, 1, 1}, 1));
  EXPECT_TRUE(has_text(answer("info open.obj --json"), R"("closed": false, "has_inside": true)"));
  EXPECT_TRUE(has_text(answer("info sheet.obj --json"),
                       R"("max": [0, 1, 1], "closed": false, "has_inside": false)"));
}

TEST_F(Info, SaysWhenFacesWereTurnedOver) {
  const std::string three_sides = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 2 3 4\n";
  write("right.obj", three_sides + "f 1 4 3\n");
  write("wrong.obj", three_sides + "f 1 3 4\n");
  write("decal.obj", three_sides + "f 1 4 3\nv 0 .1 .1\nv 0 .5 .1\nv 0 .1 .5\nf 5 6 7\nf 5 7 6\n");
  EXPECT_TRUE(has_text(answer("info right.obj --json"), R"("reoriented": false)"));
  EXPECT_TRUE(has_text(answer("info decal.obj --json"), R"("reoriented": false)"));
  EXPECT_TRUE(has_text(answer("info wrong.obj --json"), R"("reoriented": true)"));
  EXPECT_TRUE(has_text(answer("info wrong.obj"), "Reoriented:   yes"));
}

TEST_F(Info, WeldsBeforeItCounts) {
  write("touching.obj",
        support::obj_box({0, 0, 0}, {1, 1, 1}) + support::obj_box({1, 1, 0}, {2, 2, 1}));
  EXPECT_TRUE(has_text(answer("info touching.obj --json"),
                       R"("closed": true, "has_inside": true, "parts": 1)"));
}

TEST_F(Info, DescribesBakedBoxes) {
  exported("box.json", {{{1, 2, 3}, {1, 2, 3}, {0, 0, 1, 1}}});
  EXPECT_TRUE(has_text(answer("info box.json --json"),
                       R"("colls": 1, "area": 88, "min": [-1, 1, 0], "max": [3, 3, 6])"));
}

TEST_F(Info, AgreesWithTheCorpusOnClosedAndParts) {
  SKIP_WITHOUT_CORPUS();
  for (const auto& [model, closed, parts] : {std::tuple{"fighter.obj", "true", "1,"},
                                             {"lander.obj", "false", "37,"},
                                             {"chair.obj", "false", "9,"},
                                             {"tower.obj", "true", "1,"}}) {
    const std::string json =
        answer("info --json '" + (support::corpus() / "models" / model).string() + "'");
    EXPECT_TRUE(has_text(json, std::string(R"("closed": )") + closed)) << model;
    EXPECT_TRUE(has_text(json, std::string(R"("parts": )") + parts)) << model;
  }
}

}  // namespace
