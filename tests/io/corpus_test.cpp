// Files from real exporters, against readings that other programs agree on.
#include "support/corpus.hpp"

#include "reading.hpp"

namespace reading {
namespace {

bool is_in_this_build(const std::filesystem::path& file) {
  const std::filesystem::path ending = file.extension();
  return NESTBOX_ASSIMP != 0 || (ending != ".dae" && ending != ".3ds" && ending != ".b3d");
}

void expect_bounds(const Corners& corners, const Vec3& low, const Vec3& high) {
  ASSERT_FALSE(corners.empty());
  const Vec3 size = high - low;
  const double tolerance = 1e-5 * std::hypot(size.x, size.y, size.z);
  for (const auto axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
    const auto [least, most] = std::minmax_element(
        corners.begin(), corners.end(), [&](auto& a, auto& b) { return a.*axis < b.*axis; });
    EXPECT_NEAR((*least).*axis, low.*axis, tolerance);
    EXPECT_NEAR((*most).*axis, high.*axis, tolerance);
  }
}

TEST(Corpus, EveryFormatSampleHasItsCountAreaAndBounds) {
  SKIP_WITHOUT_CORPUS();
  std::ifstream table(support::corpus() / "formats/expected.tsv");
  std::string file, rest;
  std::getline(table, rest);
  std::size_t triangles = 0, rows = 0;
  double area = 0;
  Vec3 low, high;
  while (table >> file >> triangles >> area >> low.x >> low.y >> low.z >> high.x >> high.y >>
         high.z) {
    std::getline(table, rest);
    if (!is_in_this_build(file)) continue;
    SCOPED_TRACE(file);
    const Corners corners = corners_of(nestbox::read_mesh(support::corpus() / "formats" / file));
    EXPECT_EQ(corners.size(), 3 * triangles);
    EXPECT_NEAR(area_of(corners), area, 1e-5 * area);
    expect_bounds(corners, low, high);
    ++rows;
  }
  EXPECT_TRUE(table.eof()) << "the row of " << file << " is not understood";
  EXPECT_GT(rows, 0U);
}

TEST(Corpus, EveryModelLoads) {
  SKIP_WITHOUT_CORPUS();
  for (const auto& entry : std::filesystem::directory_iterator(support::corpus() / "models")) {
    const std::filesystem::path ending = entry.path().extension();
    if (ending.empty() || ending == ".md" || ending == ".txt") continue;
    const auto mesh = nestbox::read_mesh(entry.path());
    EXPECT_EQ(mesh.has_value(), is_in_this_build(entry.path())) << mesh.error().message;
  }
}

TEST(Corpus, BlendersDefaultExportsDeclareTheirUnitsAndAxes) {
  SKIP_WITHOUT_CORPUS();
  for (const char* file : {"blender_default.fbx", "blender_default.dae", "mm_zup.dae"}) {
    if (!is_in_this_build(file)) continue;
    const auto scene = nestbox::read_scene(support::corpus() / "faults/files" / file);
    ASSERT_TRUE(scene) << scene.error().message;
    Corners corners = corners_of(scene->mesh);
    for (Vec3& corner : corners) {
      corner = mapped(scene->to_y_up, corner) * static_cast<float>(scene->meters_per_unit);
    }
    SCOPED_TRACE(file);
    expect_bounds(corners, {0, 0, -2}, {1, 3, 0});  // 1 by 2 by 3 m, with z up.
  }
}

TEST(Corpus, TheDracoHelicopterMatchesItsUncompressedCopy) {
  SKIP_WITHOUT_CORPUS();
  const auto draco = corners_of(nestbox::read_mesh(support::corpus() / "models/helicopter.gltf"));
  const auto plain = corners_of(nestbox::read_mesh(support::corpus() / "models/helicopter.ply"));
  EXPECT_EQ(draco.size(), plain.size());
  EXPECT_NEAR(area_of(draco), area_of(plain), 1e-4);
  EXPECT_NEAR(volume_of(draco), volume_of(plain), 1e-5);
}

}  // namespace
}  // namespace reading
