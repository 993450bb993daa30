#include "cli/program.hpp"

namespace {

using Hit = support::Program;

const std::string ray_header = "hit,t,x,y,z,nx,ny,nz,part\n";

TEST_F(Hit, APointIsInOrOutAndMayBeNegative) {
  EXPECT_EQ(answer("hit cube.obj --point -0.5,-.5,0"), "inside\n1\n");
  EXPECT_EQ(answer("hit --point -.5,-3,0 cube.obj"), "inside\n0\n");
}

TEST_F(Hit, ARayGivesItsFirstHitOrEmptyCells) {
  EXPECT_EQ(answer("hit cube.obj --ray -3,-0.5,0.25,2,0,0"),
            ray_header + "1,1,-1,-0.5,0.25,-1,0,0,0\n");
  EXPECT_EQ(answer("hit cube.obj --ray -3,1.5,0,1,0,0"), ray_header + "0,,,,,,,,\n");
}

TEST_F(Hit, ARayFromInsideHitsAtOnceUnlessTheModelIsHollow) {
  const std::string call = "hit cube.obj --ray 0.5,0.5,0,1,0,0";
  EXPECT_EQ(answer(call), ray_header + "1,0,0.5,0.5,0,-1,0,0,\n");
  EXPECT_TRUE(answer(call + " --hollow").starts_with(ray_header + "1,0.5,1,0.5,0,-1,0,0,"));
}

TEST_F(Hit, ThePoseScalesThenTurnsThenMoves) {
  exported("box.json", {{{3, 0, 0}, {1, 1, 1}}});
  const std::string call = "hit box.json --rotation 0,0,1,1 --position 1e9,0,0 --ray 1e9,0,0,";
  EXPECT_EQ(answer(call + "0,1,0 --scale 2"), ray_header + "1,4,1000000000,4,0,0,-1,0,0\n");
  EXPECT_EQ(answer(call + "0,-1,0 --scale -3,1,1"), ray_header + "1,6,1000000000,-6,0,0,1,0,0\n");
}

TEST_F(Hit, ATableGetsARowForEachOfItsRows) {
  const std::string model = "hit '" + support::sample("version1.json").string() + "' ";
  write("points.csv", support::contents_of(support::sample("points.csv")));
  write("rays.txt", "-4 0 5 0 0 -1 4.5\n\n-4 0 5 0 0 -1\n");
  EXPECT_EQ(answer(model + "--points - <points.csv"), "inside\n1\n0\n0\n1\n");
  EXPECT_EQ(answer(model + "--rays rays.txt"), ray_header + "0,,,,,,,,\n1,5,-4,0,0,0,0,1,1\n");
}

TEST_F(Hit, ABadTableGetsNoAnswersAtAll) {
  write("points.csv", "0,0,0\n0,zero,0\n");
  expect_refusal("hit cube.obj --points points.csv", 1, "points.csv: line 2: y is 'zero'");
  expect_refusal("hit cube.obj --rays - <points.csv", 1, "standard input: line 1: the row has 3");
  expect_refusal("hit cube.obj --rays missing.csv", 1, "missing.csv: cannot be read");
}

TEST_F(Hit, ABadFlagIsNamed) {
  expect_refusal("hit cube.obj", 2, "exactly one of");
  expect_refusal("hit cube.obj --point 0,0,0 --rays -", 2, "exactly one of");
  expect_refusal("hit cube.obj --point 1,2", 2, "--point takes three numbers");
  expect_refusal("hit cube.obj --ray 0,0,0,nan,0,0", 2, "--ray takes six numbers");
  expect_refusal("hit cube.obj --point 0,0,0 --scale 1,0,1", 2, "--scale takes");
  expect_refusal("hit cube.obj --point 0,0,0 --rotation 0,0,0,0", 2, "--rotation takes");
}

}  // namespace
