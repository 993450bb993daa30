#include "reading.hpp"

namespace reading {
namespace {

const std::string three_vertices = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";

Result<Mesh> read_obj(const std::string& text) { return read_as("ship.obj", text); }

TEST(Obj, EveryFormOfCornerNamesItsVertex) {
  for (const char* face : {"f 1 2 3", "f 1/4 2/5 3/6", "f 1//7 2//7 3//7", "f 1/4/7 2/5/7 3/6/7",
                           "f -3/-1 -2/-1 -1/-1", "f +1 2/ 3//", "f 1 \\\n 2 \\\n3"}) {
    EXPECT_EQ(corners_of(read_obj(three_vertices + face)), unit_triangle) << face;
  }
}

TEST(Obj, NegativeIndicesCountBackFromTheirOwnLine) {
  EXPECT_EQ(corners_of(read_obj("v 9 9 9\n" + three_vertices + "f -3 -2 -1\nv 8 8 8\n")),
            unit_triangle);
}

TEST(Obj, AFaceMayComeBeforeItsVertices) {
  EXPECT_EQ(area_of(corners_of(read_obj("f 1 2 3 4\nv 0 0 0\nv 2 1 0\nv 4 0 0\nv 2 3 0\n"))), 4);
}

TEST(Obj, WeightsColorsAndOtherStatementsAreIgnored) {
  const auto mesh = read_obj(
      "mtllib gone.mtl\nv 0 0 0 2\nv 1. +0 .0 1 1 1\nvt 1 1\nvn 0 0 1\nvc 1 2 3\nv 0 10e-1 1e-99\n"
      "usemtl\ns off\nl 1 \\\n2\np 3\nf 1 2 3\n");
  EXPECT_EQ(corners_of(mesh), unit_triangle);
}

TEST(Obj, ABackslashAfterANameOrCommentSwallowsNothing) {
  EXPECT_EQ(corners_of(read_obj("# C:\\ships\\\nv 0 0 0\ng hull\\\nv 1 0 0\nv 0 1 0\nf 1 2 3")),
            unit_triangle);
}

TEST(Obj, DecimalCommasAreRead) {
  EXPECT_EQ(corners_of(read_obj("v 1,250 0 0\nv 0,5 -2,5e1 0\nv 0 1 0\nf 1 2 3")),
            (Corners{{1.25F, 0, 0}, {0.5F, -25, 0}, {0, 1, 0}}));
}

TEST(Obj, CommasThatCouldMeanSomethingElseAreRefused) {
  EXPECT_TRUE(is_refused(read_obj(three_vertices + "v 1,250 0 0\nf 1 2 4"), "thousands separator"));
  EXPECT_TRUE(is_refused(read_obj("v 0.5 1,5 0"), "line 1: '1,5' has a comma"));
  EXPECT_TRUE(is_refused(read_obj("v 0,5 1.500 0"), "line 1: '1.500' has a point"));
  EXPECT_TRUE(is_refused(read_obj("v 1, 2, 3"), "line 1: '1,' is not a number"));
}

TEST(Obj, DamageIsAnErrorWithTheFileLineAndCause) {
  const std::pair<const char*, const char*> faults[]{
      {"f 1 2", "a face needs at least 3 corners, not 2"},
      {"f 0 1 2", "a face names vertex 0"},
      {"f 1 2 4\nf 1 2 3", "a face names vertex 4, but the file has 3"},
      {"f 1 2 4294967297", "a face names vertex 4294967297"},
      {"f -4 1 2", "a face names vertex -4, but only 3"},
      {"f 1 2 3.5", "'3.5' is not a vertex index"},
      {"f 1/1 2/2 3/3f 1 2 3", "'3/3f' is not a vertex index"},
      {"f 1 2 3 \\", "'\\' is not a vertex index"},
      {"v 1 2", "a vertex needs three coordinates"},
      {"v 1 nan 2", "'nan' is not a finite"},
      {"v 1 1e39 2", "'1e39' is not a finite"},
      {"v 1 2 -1.#IND", "'-1.#IND' is not a number"},
      {"v 1 2 3 v 4 5 6", "'v' is not a number"},
      {"v1 2 3", "'v1' is not an OBJ statement"},
      {"2 3 1", "'2' is not an OBJ statement"},
      {"v 1 2 \x1B[0m", "'\\x1B[0m' is not a number"},
  };
  for (const auto& [line, cause] : faults) {
    EXPECT_TRUE(is_refused(read_obj(three_vertices + "f 1 2 3\n" + line),
                           std::string("ship.obj: line 5: ") + cause))
        << line;
  }
}

TEST(Obj, FreeFormSurfacesAreRefusedByName) {
  EXPECT_TRUE(
      is_refused(read_obj(sample("obj/bad-free-form.obj")), "'surf'", ErrorCode::unsupported));
}

TEST(Obj, APointCloudIsNoMesh) { EXPECT_TRUE(is_refused(read_obj(three_vertices), "no faces")); }

}  // namespace
}  // namespace reading
