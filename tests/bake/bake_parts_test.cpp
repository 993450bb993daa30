#include "bake/part_reference.hpp"
#include "support/every_target.hpp"

namespace {

using namespace baking_checks;

constexpr PartKinds all_kinds{true, true, true, true, true}, only_hulls{.hull = true};
/// In the order of Part.
constexpr std::array<PartKinds, 5> each_kind{
    {{.box = true}, {.sphere = true}, {.capsule = true}, {.cylinder = true}, only_hulls}};

/// Bakes, and checks what every bake promises.
std::vector<Part> checked_parts(const Mesh& mesh, const PartOptions& options) {
  std::vector<Part> parts = *bake_parts(mesh, options);
  EXPECT_LE(std::ssize(parts), options.max_parts);
  EXPECT_EQ(bare_points(mesh, parts, 1500), 0);
  EXPECT_TRUE(Model::from_parts(parts));
  for (const Part& part : parts) {
    if (const Hull* hull = std::get_if<Hull>(&part)) expect_sound(*hull, options.hull_vertices);
    if (std::holds_alternative<Box>(part)) continue;
    for (const Point& point : std::visit(KeyPoints{}, part))
      EXPECT_EQ(point, Point(to_float(point)));
  }
  return parts;
}

/// A closed surface of revolution about z, whose ends are round or flat.
Mesh lathed(float radius, float half_length, bool has_flat_ends) {
  return patch(33, [=](float u, float v) {
    const auto [x, y] = on_circle(u);
    const auto [depth, across] = on_circle(v / 2);
    const float out = has_flat_ends ? std::min(1.0F, 4 * std::abs(across)) : across;
    const float end = std::copysign(half_length, depth) + (has_flat_ends ? 0 : radius * depth);
    return Vec3{x * radius * out, y * radius * out, -end};
  });
}

Mesh turned(Mesh mesh, const Quat& rotation) {
  for (Vec3& vertex : mesh.vertices) vertex = to_float(turn(rotation, vertex));
  return mesh;
}

TEST(BakeParts, TakesOneOfTheCheapestKindThatFits) {
  const std::array meshes{cube(), sphere_mesh(24), lathed(0.3F, 1, false), lathed(1, 0.2F, true),
                          Mesh{{{0, 0, 0}, {1, 0, 0}, {0, 2, 0}, {0, 0, 3}},
                               {{0, 2, 1}, {0, 1, 3}, {0, 3, 2}, {1, 2, 3}}}};
  for (std::size_t kind = 0; kind < meshes.size(); ++kind) {
    const auto parts = checked_parts(turned(meshes[kind], {1, 2, 3, 4}), {all_kinds, 8, 255});
    ASSERT_EQ(parts.size(), 1U) << kind;
    EXPECT_EQ(parts[0].index(), kind);
  }
}

TEST(BakeParts, GivesEachPieceItsOwnKind) {
  const Mesh lollipop = joined(sphere_mesh(32), cuboid({1.5F, -0.4F, -0.3F}, {5, 0.4F, 0.3F}));
  const std::vector<Part> parts = checked_parts(lollipop, {all_kinds, 2});
  ASSERT_EQ(parts.size(), 2U);
  EXPECT_TRUE(std::holds_alternative<Sphere>(parts[0]));
  EXPECT_TRUE(std::holds_alternative<Box>(parts[1]));
}

TEST(BakeParts, CutsAnAngleIntoTwoExactHulls) {
  const Mesh angle = turned(mesh_of({{{}, {4, 1, 1}}, {{3, 4, 0}, {1, 3, 1}}}), {1, 2, 3, 4});
  const std::vector<Part> parts = checked_parts(angle, {only_hulls, 2});
  EXPECT_LT(score_parts(angle, parts)->phantom_hits, 0.002);
}

TEST(BakeParts, HoldsTheSurfaceAndTheSolidWithEachKind) {
  const Mesh ring = torus();
  const Model inside = solid(ring);
  for (std::size_t kind = 0; kind < each_kind.size(); ++kind) {
    SCOPED_TRACE(kind);
    const std::vector<Part> parts = checked_parts(ring, {each_kind[kind], 3, 12});
    for (const Part& part : parts) EXPECT_EQ(part.index(), kind);
    EXPECT_FALSE(score_parts(ring, parts)->hole);
    Random random(1);
    for (int sample = 0; sample < 20'000; ++sample) {
      const Point point = random.vector(-1.35F, 1.35F);
      ASSERT_TRUE(!contains(inside.at({}), point) || any_holds(parts, point)) << sample;
    }
  }
}

TEST(BakeParts, CoversDegenerateSoupsAtAnyScaleAndDistance) {
  Random random(3);
  const std::array<std::pair<float, Vec3>, 4> places{
      {{1, {}}, {1e-30F, {}}, {1e12F, {}}, {1, {1e6, -3e5, 7e4}}}};
  for (int round = 0; round < 20; ++round) {
    SCOPED_TRACE(round);
    Mesh mesh = soup(random, 1 + round / 2, 1);
    for (Vec3& v : mesh.vertices) {
      if (round % 3 != 2)
        v = {std::round(v.x), std::round(v.y), round % 3 == 0 ? 0 : std::round(v.z)};
    }
    const auto& [scale, offset] = places[round % 4];
    checked_parts(moved(resized(mesh, scale), offset),
                  {.shapes = round % 5 == 0 ? all_kinds : each_kind[round % 5],
                   .max_parts = 1 + round % 3 % 2,
                   .hull_vertices = 8 + round,
                   .mirror = round % 7 < 2 ? Mirror::y : Mirror::none});
  }
}

TEST(BakeParts, CoversAPointAndAWireWithEachKind) {
  for (const PartKinds& shapes : each_kind) {
    checked_parts({{{1, 2, 3}}, {{0, 0, 0}}}, {shapes, 1});
    checked_parts({{{0, 0, 0}, {1, 2, 2}, {2, 4, 4}}, {{0, 1, 2}}}, {shapes, 1});
  }
}

// Nearly every line through the air between the crates goes on to hit the floor.
TEST(BakeParts, LeavesNoAirBetweenCratesOnAWideFloor) {
  const std::array<std::array<float, 2>, 4> places{
      {{-0.7F, -0.6F}, {0.5F, -0.75F}, {0.1F, 0.05F}, {-0.15F, -0.3F}}};
  for (const auto& [half, shapes] :
       {std::pair{500.0F, each_kind[0]}, std::pair{100.0F, only_hulls}}) {
    std::vector<Box> boxes{{{0, -0.5, 0}, {half, 0.5F, half}}};
    for (const auto& [x, z] : places)
      boxes.push_back({{x * half, 0.5, z * half}, {0.5F, 0.5F, 0.5F}});
    const Mesh level = mesh_of(boxes);
    const std::vector<Part> parts = checked_parts(level, {shapes, 8});
    EXPECT_EQ(parts.size(), boxes.size());
    EXPECT_LT(score_parts(level, parts)->slack, 0.1);
  }
}

TEST(BakeParts, LeavesAHollowRoomEmpty) {
  Mesh room = cuboid({-4, 0, -3}, {4, 3, 3});
  for (const bool has_roof : {true, false}) {
    if (!has_roof) room.triangles.erase(room.triangles.begin() + 6, room.triangles.begin() + 8);
    const std::vector<Part> parts = checked_parts(room, {.max_parts = 8, .hollow = true});
    EXPECT_EQ(parts.size(), room.triangles.size() / 2);
    EXPECT_FALSE(any_holds(parts, {0, 1.5, 0}));
    EXPECT_LT(score_parts(room, parts, {.hollow = true})->slack, 0.01);
  }
}

TEST(BakeParts, LeavesAHollowRoomWithThickWallsEmpty) {
  const Mesh house = mesh_of({{{0, 0.1, 0}, {3, 0.1F, 3}},
                              {{0, 3.1, 0}, {3, 0.1F, 3}},
                              {{-2.9, 1.6, 0}, {0.1F, 1.4F, 3}},
                              {{2.9, 1.6, 0}, {0.1F, 1.4F, 3}},
                              {{0, 1.6, -2.9}, {2.8F, 1.4F, 0.1F}},
                              {{-1.65, 1.6, 2.9}, {1.15F, 1.4F, 0.1F}},
                              {{1.65, 1.6, 2.9}, {1.15F, 1.4F, 0.1F}},
                              {{0, 2.6, 2.9}, {0.5F, 0.4F, 0.1F}}});
  const std::vector<Part> parts = checked_parts(house, {.max_parts = 12, .hollow = true});
  EXPECT_FALSE(any_holds(parts, {0, 1.5, 0}));
  EXPECT_FALSE(any_holds(parts, {0, 1, 2.9}));
}

TEST(BakeParts, MakesNoPartAMerePoint) {
  Mesh stray = cube();
  stray.vertices.emplace_back(9, 9, 9);
  stray.triangles.push_back({8, 8, 8});
  const std::vector<Part> parts = checked_parts(stray, {.max_parts = 3});
  EXPECT_EQ(parts.size(), 2U);
  for (const Part& part : parts) EXPECT_GT(volume(std::get<Box>(part)), 0);
}

// A plain bake spends its boxes on the wide gaps of the fence, which most lines go through.
TEST(BakeParts, SpendsItsPartsOnMeetingATolerance) {
  const Mesh yard = mesh_of({{{0, 0, 0}, {10, 0.05F, 0.05F}},
                             {{0, 0.5, 0}, {10, 0.05F, 0.05F}},
                             {{0, 0, 5}, {0.02F, 0.02F, 0.02F}},
                             {{1.2, 0, 5}, {0.02F, 0.02F, 0.02F}}});
  EXPECT_GT(score_parts(yard, checked_parts(yard, {.max_parts = 3}))->slack, 0.3);
  EXPECT_LE(score_parts(yard, checked_parts(yard, {.max_parts = 3, .tolerance = 0.3F}))->slack,
            0.3);
}

TEST(BakeParts, IsExactlySymmetricWithAMirror) {
  const Vec3 offset{10.25F, 0.1F, 0};
  const Mesh ship = moved(mesh_of({{{}, {0.5F, 0.4F, 2}, {0.1F, 0, 0, 1}},
                                   {{1.5, 0, 0}, {1.2F, 0.1F, 0.5F}, {0, 0.2F, 0.1F, 1}},
                                   {{-1.5, 0, 0}, {1.2F, 0.1F, 0.5F}, {0, -0.2F, -0.1F, 1}}}),
                          offset);
  for (std::size_t kind = 0; kind < each_kind.size(); ++kind) {
    SCOPED_TRACE(kind);
    const auto parts =
        checked_parts(ship, {.shapes = each_kind[kind], .max_parts = 3, .mirror = Mirror::x});
    std::vector<Point> points;
    for (const Part& part : parts) {
      std::ranges::copy(std::visit(KeyPoints{}, part), std::back_inserter(points));
    }
    for (const Point& p : points) {
      const Point image{2.0 * offset.x - p.x, p.y, p.z};
      EXPECT_TRUE(
          std::ranges::any_of(points, [&](auto& q) { return norm(minus(q, image)) < 1e-13; }));
    }
    // The fuselage is its own image, and counts once.
    const bool is_exact_kind = kind == 0 || kind == 4;
    EXPECT_TRUE(!is_exact_kind || score_parts(ship, parts)->phantom_hits < 0.02);
  }
}

// The search sees only some of the triangles, and most likely not the speck.
TEST(BakeParts, CoversEveryTriangleOfADenseMesh) {
  const Mesh dense = joined(torus(460), cuboid({0, 0, 0.9F}, {1e-3F, 1e-3F, 0.901F}));
  const std::vector<Part> parts = checked_parts(dense, {.max_parts = 2});
  EXPECT_TRUE(any_holds(parts, {5e-4, 5e-4, 0.9005}));
}

TEST(BakeParts, GivesTheSameBitsWithWideAndNarrowRegisters) {
  std::vector<Point> first;
  on_every_target([&](const Target& target) {
    if (target.slowness > 2) return;  // A bake in scalar code takes too long.
    std::vector<Point> points;
    for (const Part& part : *bake_parts(torus(6), {all_kinds, 2, 10})) {
      std::ranges::copy(std::visit(KeyPoints{}, part), std::back_inserter(points));
    }
    if (first.empty()) first = points;
    EXPECT_EQ(points, first);
  });
}

TEST(BakeParts, StopsForGoodWhenCanceled) {
  for (const int last_call : {1, 2, 3, 5}) {
    int calls = 0;
    const auto goes_on = [&](float) { return ++calls < last_call; };
    const auto result =
        bake_parts(torus(6), {.shapes = all_kinds, .max_parts = 4, .progress = goes_on});
    EXPECT_EQ(result.error().code, ErrorCode::canceled);
    EXPECT_EQ(calls, last_call);
  }
}

TEST(BakeParts, NamesWhatIsWrong) {
  const auto error_of = [](const PartOptions& options) {
    return bake_parts(cube(), options).error().message;
  };
  EXPECT_EQ(error_of({.max_parts = 0}), "max_parts must be at least 1");
  for (const int count : {3, 256}) {
    EXPECT_EQ(error_of({.hull_vertices = count}), "hull_vertices must be from 4 to 255");
  }
  EXPECT_EQ(error_of({.shapes = only_hulls, .hull_vertices = 7, .mirror = Mirror::z}),
            "with a mirror, hull_vertices must be at least 8");
}

}  // namespace
