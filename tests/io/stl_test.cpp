#include "reading.hpp"

namespace reading {
namespace {

const std::string facet =
    "facet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\nendloop\nendfacet\n";
const std::string ascii_stl = "solid a\n" + facet + "endsolid a\n";
const std::string binary_facet = packed<float>({0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0}) + "..";

std::string binary_stl(std::uint32_t count, const std::string& facets) {
  return "solid, but binary" + std::string(63, ' ') + packed({count}) + facets;
}

Result<Mesh> read_stl(const std::string& bytes) { return read_as("part.stl", bytes); }

TEST(Stl, ABinaryFileMayBeginWithSolidAndEndInPadding) {
  for (const std::string& padding : {std::string(), std::string("\r\n"), std::string(200, '\0')}) {
    EXPECT_EQ(corners_of(read_stl(binary_stl(1, binary_facet + padding))), unit_triangle);
  }
}

TEST(Stl, ABinaryFileCutAnywhereIsAnError) {
  const std::string whole = binary_stl(2, binary_facet + binary_facet);
  for (std::size_t size = 0; size < whole.size(); ++size) {
    EXPECT_FALSE(read_stl(whole.substr(0, size))) << size;
  }
  EXPECT_TRUE(
      is_refused(read_stl(whole.substr(0, 160)), "claims 2 triangles, but the file holds 1"));
}

TEST(Stl, AWrongCountIsAnError) {
  EXPECT_TRUE(is_refused(read_stl(binary_stl(~0U, binary_facet)), "claims 4294967295 triangles"));
  EXPECT_TRUE(is_refused(read_stl(binary_stl(1, binary_facet + binary_facet)), "the file holds 2"));
}

TEST(Stl, AVertexMustBeFiniteButANormalNeedNot) {
  const std::string nan = packed({std::nanf("")});
  EXPECT_EQ(corners_of(read_stl(binary_stl(1, nan + binary_facet.substr(4)))), unit_triangle);
  EXPECT_EQ(corners_of(read_stl(replaced(ascii_stl, "0 0 1", "-1.#IND nan inf"))), unit_triangle);
  EXPECT_TRUE(is_refused(read_stl(binary_stl(1, binary_facet.substr(0, 44) + nan + "..")),
                         "triangle 1: a coordinate is not"));
  EXPECT_TRUE(is_refused(read_stl(replaced(ascii_stl, "1 0 0", "1 nan 0")), "line 5: 'nan'"));
}

TEST(Stl, AsciiDialectsReadTheSame) {
  for (const std::string& text :
       {replaced(ascii_stl, "\n", " "), replaced(ascii_stl, "end", "end "),
        replaced(ascii_stl, " a\n", "\n"), replaced(ascii_stl, " a\n", " my facet 2\n"),
        replaced(ascii_stl, " normal 0 0 1", ""), "solid empty\nendsolid\n" + ascii_stl}) {
    EXPECT_EQ(corners_of(read_stl(text)), unit_triangle) << text;
  }
}

TEST(Stl, AnAsciiFileCutAnywhereIsAnError) {
  const std::string whole = "solid a\n" + facet + facet + "endsolid";
  for (std::size_t size = 0; size < whole.size(); ++size) {
    EXPECT_FALSE(read_stl(whole.substr(0, size))) << size;
  }
  EXPECT_TRUE(is_refused(read_stl("solid a\n" + facet), "line 8: the file is cut short"));
}

TEST(Stl, AFacetWithoutThreeVerticesIsAnError) {
  EXPECT_TRUE(
      is_refused(read_stl(replaced(ascii_stl, "vertex 1 0 0\n", "")), "line 6: a face needs"));
}

}  // namespace
}  // namespace reading
