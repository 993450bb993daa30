// Cutting faces into triangles. Triangles that share a face's outline cover it exactly if, and only
// if, their areas add up to its own, which the shoelace formula gives.
#include <map>
#include <numbers>
#include <set>
#include <sstream>

#include "reading.hpp"

namespace reading {
namespace {

struct Spot {
  int x, y;

  friend bool operator<(Spot a, Spot b) { return std::pair(a.x, a.y) < std::pair(b.x, b.y); }
  friend Spot operator+(Spot a, Spot b) { return {a.x + b.x, a.y + b.y}; }
};
using Polygon = std::vector<Spot>;

double shoelace_area(const Polygon& polygon) {
  double twice = 0;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const Spot a = polygon[i], b = polygon[(i + 1) % polygon.size()];
    twice += 1.0 * a.x * b.y - 1.0 * a.y * b.x;
  }
  return std::abs(twice) / 2;
}

Result<Mesh> read_face(const Corners& outline) {
  std::ostringstream obj;
  obj.precision(9);
  for (const Vec3& v : outline) obj << "v " << v.x << ' ' << v.y << ' ' << v.z << '\n';
  obj << 'f';
  for (std::size_t i = 1; i <= outline.size(); ++i) obj << ' ' << i;
  return read_as("face.obj", obj.str());
}

/// The polygon, drawn on the plane with these axes.
Corners drawn(const Polygon& polygon, Vec3 across = {1, 0, 0}, Vec3 up = {0, 1, 0}) {
  Corners outline;
  for (const auto [x, y] : polygon) {
    outline.push_back(across * static_cast<float>(x) + up * static_cast<float>(y));
  }
  return outline;
}

/// Every edge of the outline is used once, in its own direction, and the others cancel in pairs.
void expect_same_outline(const Mesh& mesh) {
  std::map<std::pair<std::uint32_t, std::uint32_t>, int> uses;
  const auto use = [&](std::uint32_t a, std::uint32_t b) {
    uses[std::minmax(a, b)] += a < b ? 1 : -1;
  };
  for (const nestbox::Triangle& triangle : mesh.triangles) {
    for (int i = 0; i < 3; ++i) use(triangle[i], triangle[(i + 1) % 3]);
  }
  const auto count = static_cast<std::uint32_t>(mesh.vertices.size());
  for (std::uint32_t i = 0; i < count; ++i) use((i + 1) % count, i);
  EXPECT_TRUE(std::all_of(uses.begin(), uses.end(), [](auto& edge) { return edge.second == 0; }));
}

void expect_covered(const Polygon& polygon, Vec3 across = {1, 0, 0}, Vec3 up = {0, 1, 0}) {
  const auto mesh = read_face(drawn(polygon, across, up));
  ASSERT_TRUE(mesh) << mesh.error().message;
  const double area = shoelace_area(polygon) * 2 * area_of({{0, 0, 0}, across, up});
  EXPECT_EQ(mesh->triangles.size(), polygon.size() - 2);
  EXPECT_NEAR(area_of(corners_of(mesh)), area, 1e-5 * area);
  if (polygon.size() < 1000) expect_same_outline(*mesh);
}

void expect_covered_from_every_corner(Polygon polygon) {
  for (std::size_t start = 0; start < polygon.size(); ++start) {
    std::rotate(polygon.begin(), polygon.begin() + 1, polygon.end());
    expect_covered(polygon);
    expect_covered({polygon.rbegin(), polygon.rend()});
  }
}

/// Squares glued on one by one. The outline has straight corners, slits, pinches and holes.
Polygon grown_from_squares(std::mt19937& random, std::size_t squares) {
  Polygon polygon{{0, 0}, {1, 0}, {1, 1}, {0, 1}};
  std::set<Spot> taken{{0, 0}};
  while (taken.size() < squares) {
    const std::size_t edge = random() % polygon.size();
    const Spot a = polygon[edge], b = polygon[(edge + 1) % polygon.size()];
    const Spot out{b.y - a.y, a.x - b.x};
    if (!taken.insert(std::min({a, b, a + out, b + out})).second) continue;
    polygon.insert(polygon.begin() + edge + 1, {a + out, b + out});
  }
  return polygon;
}

Spot polar(double radius, double turns) {
  const double angle = 2 * std::numbers::pi * turns;
  return {static_cast<int>(radius * std::cos(angle)), static_cast<int>(radius * std::sin(angle))};
}

TEST(Faces, AConcaveFaceHasItsOwnAreaAndNotItsFans) {
  const Polygon corner{{4, 0}, {4, 1}, {1, 1}, {1, 4}, {0, 4}, {0, 0}};
  EXPECT_EQ(area_of(corners_of(read_face(drawn(corner)))), 7);
  expect_covered_from_every_corner(corner);
}

TEST(Faces, AConcaveQuadIsCutAlongItsInnerDiagonal) {
  expect_covered_from_every_corner({{0, 0}, {2, 1}, {4, 0}, {2, 3}});
}

TEST(Faces, AConvexFaceIsAFanFromItsFirstCorner) {
  const auto mesh = read_face(drawn({{0, 0}, {2, 0}, {3, 2}, {1, 3}, {-1, 2}}));
  EXPECT_EQ(mesh->triangles, (std::vector<nestbox::Triangle>{{0, 1, 2}, {0, 2, 3}, {0, 3, 4}}));
}

TEST(Faces, HolesBehindBridgesStayOpen) {
  expect_covered_from_every_corner({{0, 0},
                                    {2, 2},
                                    {2, 4},
                                    {4, 4},
                                    {4, 2},
                                    {2, 2},
                                    {0, 0},
                                    {9, 0},
                                    {9, 9},
                                    {7, 7},
                                    {7, 5},
                                    {5, 7},
                                    {7, 7},
                                    {9, 9},
                                    {0, 9}});
}

TEST(Faces, RepeatedCornersChangeNothing) {
  expect_covered_from_every_corner(
      {{4, 0}, {4, 1}, {1, 1}, {1, 1}, {1, 4}, {0, 4}, {0, 0}, {4, 0}});
}

TEST(Faces, CornersOnAStraightEdgeMakeNoEmptyTriangles) {
  const Corners corners =
      corners_of(read_face(drawn({{0, 0}, {1, 0}, {2, 0}, {3, 0}, {3, 9}, {0, 9}, {0, 1}})));
  ASSERT_EQ(corners.size(), 15U);
  for (std::size_t i = 0; i < corners.size(); i += 3) EXPECT_GT(area_vector(&corners[i])[2], 0);
}

TEST(Faces, OutlinesThatTouchThemselvesAreCoveredOnAnyPlane) {
  std::mt19937 random(1);
  std::uniform_real_distribution<float> any(-1, 1);
  for (int round = 0; round < 200; ++round) {
    SCOPED_TRACE(round);
    const Polygon polygon = grown_from_squares(random, 2 + round % 40);
    expect_covered(polygon);
    expect_covered(polygon, {any(random), any(random), 2}, {2, any(random), any(random)});
  }
}

TEST(Faces, ABentFaceIsCutAsItLooksAlongItsNormal) {
  Corners outline = drawn({{4, 0}, {4, 1}, {1, 1}, {1, 4}, {0, 4}, {0, 0}});
  for (Vec3& corner : outline) corner.z = 0.1F * (corner.x * corner.x - corner.y * corner.y);
  Corners shadow = corners_of(read_face(outline));
  for (Vec3& corner : shadow) corner.z = 0;
  EXPECT_EQ(area_of(shadow), 7);
}

TEST(Faces, AFaceThatCrossesItselfKeepsItsOutline) {
  std::mt19937 random(2);
  for (std::size_t count = 4; count < 60; ++count) {
    Polygon scribble(count);
    for (Spot& spot : scribble)
      spot = {static_cast<int>(random() % 6), static_cast<int>(random() % 6)};
    expect_same_outline(*read_face(drawn(scribble)));
  }
}

TEST(Faces, LongCombsSpiralsAndStarsAreCovered) {
  constexpr int count = 4000;
  std::mt19937 random(3);
  Polygon comb{{count, -1}, {0, -1}}, spiral(2 * count), star;
  for (int i = 0; i < count; ++i) {
    comb.push_back({i, i % 2 == 0 ? 0 : 1000});
    spiral[i] = polar(1e4 + 100.0 * i, i / 100.0);
    spiral[2 * count - 1 - i] = polar(5e3 + 100.0 * i, i / 100.0);
    star.push_back(polar(1e5 + static_cast<double>(random() % 900'000), 1.0 * i / count));
  }
  for (const Polygon& polygon : {comb, spiral, star}) expect_covered(polygon);
}

}  // namespace
}  // namespace reading
