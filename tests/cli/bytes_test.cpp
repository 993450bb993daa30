// Model::to_bytes and from_bytes. The version 1 samples were made from docs/formats.md alone, and
// must open for ever.
#include <nestbox/nestbox.hpp>

#include "cli/files.hpp"

namespace nestbox {
namespace {

using support::fails_with;

Result<Model> model_in(const std::string& bytes) {
  return Model::from_bytes(std::as_bytes(std::span(bytes)));
}

std::string bytes_of(const Model& model) {
  const std::vector<std::byte> bytes = model.to_bytes();
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

std::string stored_boxes() { return support::contents_of(support::sample("version1-boxes.nbx")); }
std::string stored_mesh() { return support::contents_of(support::sample("version1-hollow.nbx")); }
std::string stored_heights() {
  return support::contents_of(support::sample("version1-heights.nbx"));
}

std::string little_endian(std::uint64_t value, int size) {
  std::string bytes;
  for (int i = 0; i < size; ++i) bytes += static_cast<char>(value >> (8 * i));
  return bytes;
}

/// Gives edited bytes their right size and checksum, so that the checks behind those are reached.
std::string resealed(std::string bytes) {
  bytes.replace(16, 8, little_endian(bytes.size(), 8));
  bytes.resize(bytes.size() - 4);
  std::uint32_t sum = ~0U;
  for (const char byte : bytes) {
    sum ^= static_cast<unsigned char>(byte);
    for (int bit = 0; bit < 8; ++bit) sum = (sum & 1) != 0 ? sum >> 1 ^ 0xEDB88320 : sum >> 1;
  }
  return bytes + little_endian(~sum, 4);
}

Result<Model> edited(std::string bytes, std::size_t place, std::size_t size,
                     const std::string& edit) {
  return model_in(resealed(bytes.replace(place, size, edit)));
}

TEST(Bytes, Version1BoxesOpenAndAreWrittenAlike) {
  const Model model = *model_in(stored_boxes());
  const std::vector<Box> boxes{support::lopsided_box, {{-4.1, 0, 0}, {0.25, 0.25, 0}}};
  support::expect_same_boxes(model.boxes(), boxes);
  EXPECT_EQ(bytes_of(model), stored_boxes());
}

TEST(Bytes, Version1TrianglesOpenHollowAndKeepTheirOrder) {
  const Model model = *model_in(stored_mesh());
  EXPECT_FALSE(model.has_inside());
  const auto hit = raycast({{0.25, 0.25, 0.25}, {-1, 0, 0}}, model.at({}));
  ASSERT_TRUE(hit);
  EXPECT_EQ(hit->t, 0.25);
  EXPECT_EQ(hit->part, 2U);
  EXPECT_EQ(bytes_of(model), stored_mesh());
}

TEST(Bytes, Version1HeightsOpenWithTheirHoleAndAreWrittenAlike) {
  const std::string stored = stored_heights();
  const Model model = *model_in(stored);
  EXPECT_EQ(model.triangle(3), (std::array<Vec3, 3>{{{1, 1, 0}, {2, 5, 1}, {2, 2, 0}}}));
  EXPECT_FALSE(model.triangle(6));
  EXPECT_EQ(bytes_of(model), stored);

  EXPECT_TRUE(fails_with(edited(stored, 12, 1, std::string(1, '\0')), "mixes"));
  EXPECT_TRUE(fails_with(edited(stored, 24, 0, stored_boxes().substr(24, 120)), "mixes"));
  EXPECT_TRUE(fails_with(edited(stored, 24, 20, ""), "count of columns"));
  EXPECT_TRUE(fails_with(edited(stored, 40, 1, "\2"), "do not fill rows"));
}

TEST(Bytes, ASolidMeshStaysSolidAndKeepsItsDegenerateTriangles) {
  Mesh mesh = model_in(stored_mesh())->mesh();
  mesh.triangles.insert(mesh.triangles.begin(), {1, 1, 1});
  const Model model = *model_in(bytes_of(*Model::from_mesh(mesh)));
  EXPECT_TRUE(contains(model.at({}), Point{0.25, 0.25, 0.25}));
  EXPECT_EQ(raycast({{-1, 0.25, 0.25}, {1, 0, 0}}, model.at({}))->part, 3U);
}

TEST(Bytes, EveryFlippedBitAndEveryCutIsRefused) {
  for (const std::string& whole : {stored_boxes(), stored_mesh(), stored_heights()}) {
    for (std::size_t bit = 0; bit < 8 * whole.size(); ++bit) {
      std::string bytes = whole;
      bytes[bit / 8] = static_cast<char>(bytes[bit / 8] ^ 1 << bit % 8);
      EXPECT_FALSE(model_in(bytes)) << "bit " << bit;
    }
    for (std::size_t size = 0; size < whole.size(); ++size) {
      EXPECT_FALSE(model_in(whole.substr(0, size))) << size << " bytes";
    }
    EXPECT_FALSE(model_in(whole + '\0'));
  }
}

TEST(Bytes, AnUnknownSectionIsSkipped) {
  const auto model = edited(stored_boxes(), 24, 0, "tree 7  " + little_endian(3, 8) + "abc");
  ASSERT_TRUE(model) << model.error().message;
  EXPECT_EQ(bytes_of(*model), stored_boxes());
}

TEST(Bytes, ANewerVersionOrFlagIsUnsupported) {
  EXPECT_TRUE(fails_with(edited(stored_boxes(), 8, 1, "\2"), "version 2"));
  EXPECT_EQ(edited(stored_boxes(), 12, 1, "\x80").error().code, ErrorCode::unsupported);
}

TEST(Bytes, ARightChecksumDoesNotExcuseWrongContents) {
  const std::string boxes = stored_boxes(), mesh = stored_mesh();
  EXPECT_TRUE(fails_with(edited(boxes, 32, 8, little_endian(UINT64_MAX, 8)), "claims more"));
  EXPECT_TRUE(fails_with(edited(boxes, 32, 8, little_endian(51, 8)), "inside a record"));
  EXPECT_TRUE(fails_with(edited(boxes, boxes.size() - 4, 0, "abc"), "cut short"));
  EXPECT_TRUE(fails_with(edited(boxes, 24, 0, boxes.substr(24, 120)), "repeated"));
  EXPECT_TRUE(fails_with(edited(boxes, 24, 0, mesh.substr(24, 128)), "has triangles"));
  EXPECT_TRUE(fails_with(edited(boxes, 24, 120, ""), "no triangles"));
  EXPECT_TRUE(fails_with(edited(boxes, 40, 8, std::string(8, '\xFF')), "box 0"));
  EXPECT_TRUE(fails_with(edited(mesh, 40, 4, std::string(4, '\xFF')), "vertex 0"));
  EXPECT_TRUE(fails_with(edited(mesh, 104, 1, "\4"), "triangle 0"));
}

}  // namespace
}  // namespace nestbox
