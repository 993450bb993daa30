// Each form of a batch of points gives the answers of one point at a time.
#include <algorithm>
#include <cstring>

#include "core/checks.hpp"
#include "support/float_traps.hpp"

namespace core_test {
namespace {

using Flags = std::vector<std::uint8_t>;
constexpr std::uint8_t untouched = 7;

/// Lays the points out `stride` bytes apart from byte `offset` on, with nothing after the last.
template <class T>
void expect_strided_agrees(const Shape& shape, std::span<const Vec3> points, const Flags& expected,
                           std::size_t offset, std::size_t stride) {
  std::vector<std::byte> bytes(offset + points.size() * stride);
  for (std::size_t i = 0; i < points.size(); ++i) {
    const T point = points[i];
    std::memcpy(&bytes[offset + i * stride], &point, sizeof point);
  }
  Flags inside(points.size(), untouched);
  EXPECT_EQ(contains(shape, Strided<T>{bytes.data() + offset, points.size(), stride}, inside),
            std::ranges::count(expected, 1));
  EXPECT_EQ(inside, expected) << "offset " << offset << ", stride " << stride;
}

void expect_batches_agree(const Shape& shape, std::span<const Vec3> points, std::size_t offset) {
  Flags expected;
  for (const Vec3& point : points) expected.push_back(contains(shape, point));
  for (const std::size_t padding : {0, 5}) {
    expect_strided_agrees<Vec3>(shape, points, expected, offset, sizeof(Vec3) + padding);
    expect_strided_agrees<Point>(shape, points, expected, offset, sizeof(Point) + padding);
  }
  Flags from_floats(points.size(), untouched), from_doubles = from_floats;
  contains(shape, points, from_floats);
  contains(shape, std::vector<Point>(points.begin(), points.end()), from_doubles);
  EXPECT_EQ(from_floats, expected);
  EXPECT_EQ(from_doubles, expected);
}

/// Many are within a few roundings of a face, and a few are not finite.
std::vector<Vec3> points_around(const Box& box, Random& random, int count) {
  std::vector<Vec3> points(count);
  for (Vec3& point : points) {
    Vector local = random.vector(-1.2F, 1.2F);
    if (random.one_in(3)) local.y = 1 + double{random.number(-1e-6F, 1e-6F)};
    point = Vector(reference::placed({box.center, box.rotation, box.half_size}, local)).rounded();
    if (random.one_in(30)) point.x = std::array{not_a_number, infinity, -3e38F}[random.bits() % 3];
  }
  return points;
}

/// Left to itself, the library picks AVX-512 for a box, if the processor has it.
template <class Body>
void on_every_kernel(const Body& body) {
  on_every_target(body);
  body(Target{"the widest", 0});
}

TEST(Batch, TakesAPointerAndACountForASpan) {
  const std::vector<Vec3> points{{0, 0, 0}, {2, 0, 0}};
  std::vector<std::uint8_t> inside(2);
  EXPECT_EQ(contains(Sphere{{}, 1}, {points.data(), points.size()}, inside), 1);
}

TEST(Batch, AgreesAtEveryLengthAndAlignment) {
  const support::MaskedFloatTraps masked;
  on_every_kernel([](const Target& target) {
    Random random(1);
    for (int count = 0; count <= 50 && !HasFailure(); ++count) {
      const Box box = random.box();
      const std::vector<Vec3> points = points_around(box, random, count);
      for (int offset = 0; offset < 32; offset += target.slowness) {
        expect_batches_agree(box, points, offset);
      }
    }
  });
}

TEST(Batch, AgreesOnLongRuns) {
  const support::MaskedFloatTraps masked;
  on_every_kernel([](const Target&) {
    Random random(2);
    for (const int count : {512, 513, 16392, 33000}) {
      const Box box = random.box();
      expect_batches_agree(box, points_around(box, random, count), 4);
    }
  });
}

TEST(Batch, AgreesForBoxesOfAnySizeAndPlace) {
  const support::MaskedFloatTraps masked;
  on_every_kernel([](const Target& target) {
    Random random(3);
    for (int round = 0; round < target.share_of(600) && !HasFailure(); ++round) {
      const float size = random.magnitude(-140, 126);
      Box box{(Vector(random.direction()) * size * random.magnitude(-10, 30)).point(),
              random.vector(0, size), random.one_in(2) ? random.rotation() : Quat{}};
      if (random.one_in(3)) box.center = {};
      if (random.one_in(4)) box.half_size.y = 0;
      SCOPED_TRACE(size);
      expect_batches_agree(box, points_around(box, random, 40), 0);
    }
  });
}

TEST(Batch, AgreesForEveryKindOfShape) {
  const support::MaskedFloatTraps masked;
  Random random(4);
  const std::vector<Vec3> points = points_around({{}, {1, 1, 1}}, random, 200);
  const Model mesh = solid(torus()), surface = hollow(cube());
  const Model boxes = box_model(box_soup(random, 20));
  on_every_target([&](const Target&) {
    for (const Shape& shape : std::initializer_list<Shape>{
             Point(points[3]), random.sphere(0), random.capsule(0), mesh.at(random.pose(0)),
             surface.at({}), boxes.at(random.pose(0))}) {
      expect_batches_agree(shape, points, 1);
    }
  });
}

TEST(Batch, FillsOnlyAsMuchAsBothSpansHold) {
  const std::vector<Vec3> points(40);
  for (const Shape& shape : {Shape(Box{{}, {1, 1, 1}}), Shape(Sphere{{}, 1})}) {
    Flags inside(50, untouched);
    EXPECT_EQ(contains(shape, points, std::span(inside).first(33)), 33);
    EXPECT_EQ(std::ranges::count(inside, untouched), 17);
    EXPECT_EQ(contains(shape, points, inside), 40);
    EXPECT_EQ(std::ranges::count(inside, untouched), 10);
    EXPECT_EQ(contains(shape, points, {}), 0);
  }
}

}  // namespace
}  // namespace core_test
