// What a picture shows, judged by the colors of its pixels.
#include "picture/picture.hpp"

#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_PNG
#include <stb_image.h>

#include <nestbox/queries.hpp>

#include "cli/reach.hpp"
#include "picture/wireframe.hpp"

namespace {

using nestbox::Box;
using nestbox::Color;
using nestbox::picture::Image;
using Picture = support::InFolder;

constexpr int width = 320, height = 240, caption_top = 180;

bool is_red(const Color& c) { return c.red > 0.25F && c.red > 3 * c.green; }
bool is_green(const Color& c) { return c.green > 0.8F && c.green > 2 * c.red; }
bool is_gray(const Color& c) { return c.red > 0.2F && std::abs(c.green / c.red - 1) < 0.15F; }

int count_pixels(const Image& image, bool (*matches)(const Color&), int top = 0,
                 int bottom = caption_top) {
  int count = 0;
  for (int y = top; y < bottom; ++y) {
    for (int x = 0; x < image.width(); ++x) count += matches(image.at(x, y)) ? 1 : 0;
  }
  return count;
}

nestbox::Mesh octahedron(float size = 1, float x = 0) {
  return {{{x + size, 0, 0},
           {x - size, 0, 0},
           {x, size, 0},
           {x, -size, 0},
           {x, 0, size},
           {x, 0, -size}},
          {{0, 2, 4}, {2, 1, 4}, {1, 3, 4}, {3, 0, 4}, {2, 0, 5}, {1, 2, 5}, {3, 1, 5}, {0, 3, 5}}};
}

Image drawn(const nestbox::Mesh& mesh, const Box& box, std::size_t faces = 8) {
  const nestbox::Part part = box;
  return *nestbox::picture::draw({mesh, {&part, 1}, faces}, width, height);
}

TEST_F(Picture, ACoveredMeshIsGrayInGreenLinesWhateverItsUnitsAndOrigin) {
  const int usual = count_pixels(drawn(octahedron(), {.half_size = {1, 1, 1}}), is_gray);
  EXPECT_GT(usual, 2000);
  for (const auto& [size, x] : {std::pair{1e-6F, 0.0F}, {1e6F, 0.0F}, {1.0F, 4096.0F}}) {
    const Image image = drawn(octahedron(size, x), {{x, 0, 0}, {size, size, size}});
    EXPECT_NEAR(count_pixels(image, is_gray), usual, usual / 10.0) << size;
    EXPECT_GT(count_pixels(image, is_green), 300) << size;
    EXPECT_EQ(count_pixels(image, is_red), 0) << size;
  }
}

TEST_F(Picture, UncoveredSurfaceIsRed) {
  // The side that one box leaves bare is the side that the other covers.
  const Image right = drawn(octahedron(), {{0.5, 0, 0}, {0.5F, 1, 1}});
  const Image left = drawn(octahedron(), {{-0.5, 0, 0}, {0.5F, 1, 1}});
  const int red = count_pixels(right, is_red) + count_pixels(left, is_red);
  const int gray = count_pixels(right, is_gray) + count_pixels(left, is_gray);
  EXPECT_GT(red, 2000);
  EXPECT_NEAR(red, gray, gray / 4.0);
}

TEST_F(Picture, HiddenLinesAreDimmed) {
  const Image image = drawn(octahedron(), {.half_size = {0.3F, 0.3F, 0.3F}});
  const Image without = drawn(octahedron(), {});
  int dimmed = 0;
  for (int y = 0; y < caption_top; ++y) {
    for (int x = 0; x < width; ++x) dimmed += image.at(x, y).green > without.at(x, y).green + 0.05F;
  }
  EXPECT_GT(dimmed, 200);
  EXPECT_EQ(count_pixels(image, is_green), 0);
}

TEST_F(Picture, BoxesWithoutAMeshAreSolidAndHaveNoFacesInTheCaption) {
  const Box cube{.half_size = {1, 1, 1}};
  const Image image = drawn({}, cube, 0);
  EXPECT_GT(count_pixels(image, is_gray), 5000);
  EXPECT_GT(count_pixels(image, is_green, caption_top, height), 200);
  EXPECT_EQ(count_pixels(image, is_gray, caption_top, height), 0);
  EXPECT_GT(count_pixels(drawn({}, cube, 8), is_gray, caption_top, height), 200);
}

TEST_F(Picture, AMeshWithNoSizeIsDrawnAndNoPartsAreAnError) {
  EXPECT_EQ(count_pixels(drawn(octahedron(0), {}), is_red), 0);
  EXPECT_TRUE(support::fails_with(nestbox::picture::draw({octahedron(), {}}), "part"));
}

TEST_F(Picture, EveryKindOfPartIsDrawnAndCoversWhatItHolds) {
  const std::vector<nestbox::Part> tight{
      nestbox::Sphere{{}, 1}, nestbox::Capsule{{0, -0.1, 0}, {0, 0.1, 0}, 1},
      nestbox::Cylinder{{0, -1, 0}, {0, 1, 0}, 1}, nestbox::Hull{octahedron()}};
  for (const nestbox::Part& part : tight) {
    const auto image = [&part](const nestbox::Mesh& mesh) {
      return *nestbox::picture::draw({mesh, {&part, 1}}, width, height);
    };
    const Image covered = image(octahedron());
    EXPECT_GT(count_pixels(covered, is_green), 200) << part.index();
    EXPECT_EQ(count_pixels(covered, is_red), 0) << part.index();
    EXPECT_GT(count_pixels(image(octahedron(2)), is_red), 1000) << part.index();
  }
}

TEST_F(Picture, LinesFollowTheirPartAndLeaveOutDiagonals) {
  using nestbox::picture::Wireframe;
  for (const nestbox::Part& part : support::lopsided_parts) {
    const nestbox::Model model = *nestbox::Model::from_parts({&part, 1});
    nestbox::Hull lines;
    const Wireframe wireframe({&part, 1});
    for (const auto& [from, to] : wireframe.lines) {
      const auto gap = nestbox::closest(to_point((from + to) / 2), model.at({}));
      EXPECT_LT(gap.value_or(nestbox::Closest{.distance = 1}).distance, 0.002);
      const auto first = static_cast<std::uint32_t>(lines.mesh.vertices.size());
      lines.mesh.vertices.insert(lines.mesh.vertices.end(), {to_vec3(from), to_vec3(to)});
      lines.mesh.triangles.push_back({first, first, first + 1});
    }
    // Between three great circles, a sphere bulges by under a fifth of its radius.
    const auto padded = [&lines](const nestbox::Point& way) {
      return support::reach(lines, way) + 0.1;
    };
    EXPECT_TRUE(support::stands_for(padded, part, 0.103));
  }
  const nestbox::Part cube = nestbox::Hull{nestbox::detail::tessellated(support::lopsided_box)};
  EXPECT_EQ(Wireframe({&cube, 1}).lines.size(), 12U);
}

TEST_F(Picture, ItsFileDecodesToItsPixels) {
  Image image(3, 2);
  image.at(2, 0) = {1, 0.2F, 0};
  ASSERT_TRUE(image.write_png(folder / "a.png"));
  int columns = 0, rows = 0, channels = 0;
  stbi_uc* const bytes =
      stbi_load((folder / "a.png").string().c_str(), &columns, &rows, &channels, 3);
  ASSERT_NE(bytes, nullptr);
  EXPECT_EQ(std::pair(columns, rows), std::pair(3, 2));
  EXPECT_EQ(std::vector<int>(bytes + 5, bytes + 10), (std::vector{0, 255, 51, 0, 0}));
  stbi_image_free(bytes);
  EXPECT_TRUE(
      support::fails_with(image.write_png(folder / "no/a.png"), "a.png: cannot be written"));
}

}  // namespace
