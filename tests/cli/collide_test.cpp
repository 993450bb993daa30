#include "cli/program.hpp"

namespace {

using support::has_text;
using Collide = support::Program;

TEST_F(Collide, ModelsApartGiveTheGapAndItsEnds) {
  exported("boxes.json", {{{9, 0, 0}, {1, 1, 1}}, {{}, {1, 1, 1}}});
  const std::string text = answer("collide cube.obj boxes.json --position 3,4,4");
  EXPECT_TRUE(
      text.starts_with("Overlaps:     no\n"
                       "Distance:     3\n"
                       "On A:         1, 1, 1\n"
                       "On B:         2, 3, 3\n"))
      << text;
  EXPECT_TRUE(has_text(text, "Part of B:    1\n"));
}

TEST_F(Collide, TheNormalPushesAOutOfB) {
  exported("box.json", {{{}, {1, 1, 1}}});
  const std::string json =
      answer("collide box.json box.json --scale 4,1,1 --position -4.75,0,0 --json");
  EXPECT_TRUE(has_text(json, R"({"overlaps": true, "distance": 0, "depth": 0.25, )"));
  EXPECT_TRUE(has_text(json, R"("normal": [1, 0, 0], "part_a": 0, "part_b": 0})"));
}

TEST_F(Collide, AModelInsideAnotherOverlapsItUnlessThatIsHollow) {
  const std::string call = "collide cube.obj cube.obj --scale 4 --json";
  EXPECT_TRUE(has_text(answer(call), R"("overlaps": true)"));
  EXPECT_TRUE(has_text(answer(call + " --hollow"), R"("overlaps": false, "distance": 3,)"));
}

}  // namespace
