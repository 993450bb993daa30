#include "reading.hpp"

namespace reading {
namespace {

const std::string ply_vertices =
    "element vertex 3\nproperty float x\nproperty float y\nproperty float z\n";
const std::string ply_faces = "element face 1\nproperty list uchar int vertex_indices\n";

std::string ply_header(const std::string& format, const std::string& elements) {
  return "ply\nformat " + format + " 1.0\n" + elements + "end_header\n";
}

const std::string ascii_ply =
    ply_header("ascii", ply_vertices + ply_faces) + "0 0 0\n1 0 0\n0 1 0\n3 0 1 2\n";
const std::string binary_ply_header = ply_header("binary_little_endian", ply_vertices + ply_faces);
const std::string binary_ply_body =
    packed<float>({0, 0, 0, 1, 0, 0, 0, 1, 0}) + '\3' + packed({0, 1, 2});

Result<Mesh> read_ply(const std::string& bytes) { return read_as("scan.ply", bytes); }

TEST(Ply, BothByteOrdersAndMixedTypesAreRead) {
  EXPECT_EQ(corners_of(read_ply(sample("ply/little-endian.ply"))), unit_triangle);
  EXPECT_EQ(corners_of(read_ply(sample("ply/big-endian.ply"))), unit_triangle);
}

TEST(Ply, ABinaryBodyFollowsAnyLineEndAndMayStartWithOne) {
  const std::string header =
      replaced(binary_ply_header, "property float x", "property uchar flags\nproperty float x");
  std::string body = binary_ply_body;
  for (const int at : {24, 12, 0}) body.insert(at, 1, '\n');
  for (const char* line_end : {"\n", "\r\n", "\r"}) {
    EXPECT_EQ(corners_of(read_ply(replaced(header, "\n", line_end) + body)), unit_triangle);
  }
}

TEST(Ply, ElementsAndPropertiesComeInAnyOrder) {
  const std::string elements =
      "element edge 1\nproperty list uchar float weights\n" + ply_faces +
      "element vertex 3\nproperty float z\nproperty float nx\nproperty float y\nproperty float x\n";
  EXPECT_EQ(corners_of(read_ply(ply_header("ascii", elements) +
                                "2 .5 .5\n3 0 1 2\n0 nan 0 0\n0 9 0 1\n0 9 1 0\n")),
            unit_triangle);
}

TEST(Ply, PropertiesMayHaveSixtyFourBits) {
  const std::string elements =
      "element vertex 3\nproperty uint64 id\nproperty int64 x\nproperty int64 y\n"
      "property int64 z\nelement face 1\nproperty list int64 uint64 vertex_indices\n";
  const std::string body =
      packed<std::int64_t>({-1, 1, 2, 3, -1, 4, 2, 5, -1, 1, 7, 6, 3, 0, 1, 2});
  EXPECT_EQ(corners_of(read_ply(ply_header("binary_little_endian", elements) + body)), lopsided);
}

TEST(Ply, StripsRestartAndKeepOneWinding) {
  const std::string elements =
      replaced(ply_vertices, "3", "4") + replaced(ply_faces, "face", "tristrips");
  const auto mesh =
      read_ply(ply_header("ascii", elements) + "0 0 0\n1 0 0\n0 1 0\n1 1 0\n8 0 1 2 3 -1 0 1 3\n");
  EXPECT_EQ(mesh->triangles, (std::vector<nestbox::Triangle>{{0, 1, 2}, {1, 3, 2}, {0, 1, 3}}));
}

TEST(Ply, AFileCutAnywhereIsAnError) {
  for (const std::string& whole :
       {ascii_ply.substr(0, ascii_ply.size() - 1), binary_ply_header + binary_ply_body}) {
    EXPECT_EQ(corners_of(read_ply(whole)), unit_triangle);
    for (std::size_t size = 0; size < whole.size(); ++size) {
      EXPECT_FALSE(read_ply(whole.substr(0, size))) << size;
    }
  }
}

TEST(Ply, CountsMustMatchTheBody) {
  const std::string huge = replaced(binary_ply_header, "vertex 3", "vertex 4611686018427387904");
  EXPECT_TRUE(is_refused(read_ply(huge + binary_ply_body), "more than the file holds"));
  EXPECT_TRUE(is_refused(read_ply(binary_ply_header + binary_ply_body + "\3"),
                         "more than its header claims"));
  EXPECT_TRUE(is_refused(read_ply(ascii_ply + "3 0 1 2\n"), "line 14: the file holds more"));
}

TEST(Ply, DamageIsAnErrorWithTheLineAndCause) {
  const std::array<const char*, 3> faults[]{
      {"3 0 1 2", "3 0 1 3", "line 13: 'face' 1 of 1: there is no vertex 3"},
      {"3 0 1 2", "3 0 1 -1", "there is no vertex -1"},
      {"3 0 1 2", "3 0 1 1.5", "not a whole number"},
      {"3 0 1 2", "2 0 1", "at least 3 corners"},
      {"3 0 1 2", "3 0 1 2 0", "more values than the header"},
      {"1 0 0", "1 0", "line 11: 'vertex' 2 of 3: fewer values"},
      {"1 0 0", "1 nan 0", "'nan' is not a finite"},
      {"float z", "float w", "x, y and z"},
      {"float z", "real z", "line 6: 'real' is not a PLY type"},
      {"vertex_indices", "corners", "'vertex_indices'"},
      {"ascii", "utf8", "line 2: 'utf8' is not a PLY format"},
  };
  for (const auto& [old, with, cause] : faults) {
    EXPECT_TRUE(is_refused(read_ply(replaced(ascii_ply, old, with)), cause)) << with;
  }
}

}  // namespace
}  // namespace reading
