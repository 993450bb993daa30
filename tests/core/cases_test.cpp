// Small inputs that other libraries have got wrong, each with its right answer.
#include "core/checks.hpp"

namespace core_test {
namespace {

/// Calls `check(shape)` for a box at a pose: as triangles, as a one-box model and as a Box.
/// `box` must not be turned.
template <class Check>
void in_every_form(const Box& box, const Transform& pose, const Check& check) {
  const Vec3 center = box.center - Point{};
  const Model triangles = solid(cuboid(center - box.half_size, center + box.half_size));
  const Model one_box = box_model({box});
  const auto sized = [](float half, float scale) { return half * std::abs(scale); };
  const Box plain{reference::placed(pose, box.center),
                  {sized(box.half_size.x, pose.scale.x), sized(box.half_size.y, pose.scale.y),
                   sized(box.half_size.z, pose.scale.z)},
                  pose.rotation};
  const std::pair<const char*, Shape> forms[] = {
      {"mesh", triangles.at(pose)}, {"one-box model", one_box.at(pose)}, {"Box", plain}};
  on_every_target([&](const Target&) {
    for (const auto& [name, shape] : forms) {
      SCOPED_TRACE(name);
      check(shape);
    }
  });
}

constexpr Box unit_cube{{}, {1, 1, 1}};

TEST(Cases, ABoundDoesNotReachForTheOrigin) {
  for (const float side : {1.0F, -1.0F}) {
    const Model model = solid(resized(cuboid({5, 5, 5}, {6, 6, 6}), side));
    EXPECT_FALSE(contains(model.bound(), {0, 0, 0}));
    EXPECT_TRUE(is_near(model.bound().center, Vector(5.5, 5.5, 5.5) * side));
    EXPECT_TRUE(is_near(model.bound().half_size, {0.5, 0.5, 0.5}));
  }
}

TEST(Cases, EveryVertexAndEveryPieceCountsTowardTheBound) {
  const Mesh pieces = joined(cube(), moved(cube(), {0, 9, 0}));
  for (std::size_t index = 0; index < pieces.vertices.size(); ++index) {
    Mesh mesh = pieces;
    mesh.vertices[index] = {40, -30, 20};
    const Box bound = solid(mesh).bound();
    for (const Vec3& vertex : mesh.vertices) EXPECT_TRUE(contains(bound, vertex)) << index;
  }
}

TEST(Cases, ARayThroughASharedEdgeHits) {
  const Model model = solid({{{3, 0, 0}, {3, 7, 0}, {0, 0, 0}, {0, 7, 0}}, {{0, 1, 2}, {3, 2, 1}}});
  on_every_target([&](const Target&) {
    EXPECT_FLOAT_EQ(time_of({{1, 2, 5}, {-0.94F, -1.86F, -5}}, model.at({})), 1);
    for (int percent = 1; percent < 100; ++percent) {
      const float share = static_cast<float>(percent) / 100;
      EXPECT_FLOAT_EQ(time_of({{1, 2, 5}, {3 * share - 1, 7 * share - 2, -5}}, model.at({})), 1);
    }
  });
}

TEST(Cases, ARayWithZeroComponentsGrazesAFace) {
  in_every_form(unit_cube, {}, [](const Shape& shape) {
    for (const float zero : {0.0F, -0.0F, 1e-42F}) {
      EXPECT_EQ(time_of({{-3, 1, 0}, {1, zero, zero}}, shape), 2);
      EXPECT_EQ(time_of({{-1, 3, 1}, {zero, -1, zero}}, shape), 2);
      EXPECT_EQ(time_of({{0, -1, -3}, {zero, zero, 1}}, shape), 2);
      EXPECT_FALSE(raycast({{-3, 1.5, 0}, {1, zero, zero}}, shape));
    }
  });
}

TEST(Cases, ARayInThePlaneOfAFlatBoxHitsItsEdge) {
  in_every_form({{2.5, 2.5, 0}, {0.5, 0.5, 0}}, {}, [](const Shape& shape) {
    EXPECT_EQ(time_of({{0, 2.5, 0}, {1, 0, 0}}, shape), 2);
    EXPECT_FALSE(raycast({{0, 2.5, 0.001}, {1, 0, 0}}, shape));
  });
}

TEST(Cases, ARayThatStartsInsideSaysSo) {
  in_every_form(unit_cube, {}, [](const Shape& shape) {
    const Point origin{0.5, 0, 0};
    EXPECT_EQ(fields_of(raycast({origin, {2, 0, 0}}, shape).value()),
              fields_of({.point = origin, .normal = {-1, 0, 0}, .started_inside = true}));
    EXPECT_EQ(fields_of(raycast({origin, {}}, shape).value()),
              fields_of({.point = origin, .normal = {0, 1, 0}, .started_inside = true}));
    EXPECT_FALSE(raycast({{1.5, 0, 0}, {}}, shape));
  });
}

TEST(Cases, ARayInAHollowMeshMeetsItsWall) {
  const Model room = hollow(cube());
  const Hit hit = raycast({{0.5, 0, 0}, {1, 0, 0}}, room.at({})).value();
  EXPECT_EQ(hit.t, 0.5);
  EXPECT_EQ(hit.normal, Vec3(-1, 0, 0));
  EXPECT_FALSE(hit.started_inside);
  EXPECT_FALSE(raycast({{0.5, 0, 0}, {1, 0, 0}, 0.25}, room.at({})));
  EXPECT_FALSE(contains(room.at({}), {0.5, 0, 0}));
}

TEST(Cases, OverlappingShellsAddUp) {
  const Model model = solid(joined(cube(), moved(cube(), {1, 0, 0})));
  for (const double x : {-0.5, 0.5, 1.5}) EXPECT_TRUE(contains(model.at({}), {x, 0.1, 0.2}));
  EXPECT_FALSE(contains(model.at({}), {2.5, 0.1, 0.2}));
}

TEST(Cases, ACubeWithoutAnyOneFaceStillHasItsInside) {
  for (int face = 0; face < 6; ++face) {
    Mesh open = cube();
    open.triangles.erase(open.triangles.begin() + 2 * face, open.triangles.begin() + 2 * face + 2);
    const float side = face % 2 == 0 ? -1 : 1;
    const Vec3 out{face / 2 == 0 ? side : 0, face / 2 == 1 ? side : 0, face / 2 == 2 ? side : 0};
    for (const Model& model : {solid(open), solid(inverted(open))}) {
      EXPECT_TRUE(contains(model.at({}), {0, 0, 0}));
      EXPECT_FALSE(contains(model.at({}), out * 3));
      EXPECT_EQ(time_of({out * 3, -out}, model.at({})), 4) << "a hole is no surface";
    }
  }
}

TEST(Cases, ACubeWoundClockwiseContainsItsCenter) {
  const Model model = solid(inverted(cube()));
  EXPECT_TRUE(contains(model.at({}), {0, 0, 0}));
}

TEST(Cases, TerrainContainsNothingAboveOrBelowIt) {
  for (const float height : {0.0F, 0.02F, 0.1F}) {
    const Mesh ground = terrain(16, height);
    for (const Model& model : {solid(ground), solid(inverted(ground))}) {
      EXPECT_FALSE(model.has_inside()) << height;
      for (const Vec3& vertex : ground.vertices) {
        EXPECT_TRUE(contains(model.at({}), vertex));
        EXPECT_FALSE(contains(model.at({}), vertex + Vec3{0, 0, 0.001F}));
        EXPECT_FALSE(contains(model.at({}), vertex - Vec3{0, 0, 0.001F}));
      }
    }
  }
}

TEST(Cases, ATurnedBoxInAStretchedModelIsSheared) {
  const Box turned{{}, {1, 1, 1}, {0, 0, 0.38268343F, 0.92387953F}};
  Mesh triangles = cube();
  for (Vec3& v : triangles.vertices) v = reference::rotated(turned.rotation, v).rounded();
  for (const Model& model : {box_model({turned}), solid(triangles)}) {
    const Instance sheared = model.at({.scale = {2, 1, 1}});
    const Hit hit = raycast({{5, 0.5, 0}, {-1, 0, 0}}, sheared).value();
    EXPECT_NEAR(hit.t, 3.171573, 1e-6);
    EXPECT_TRUE(is_near(hit.normal, reference::unit({1, 2, 0})));
    EXPECT_TRUE(contains(sheared, {2.7, 0, 0}));
    EXPECT_FALSE(contains(sheared, {0, 1.5, 0}));
  }
}

TEST(Cases, AMirroredModelIsOnTheOtherSideAndStillFacesOut) {
  in_every_form({{2, 0, 0}, {1, 1, 1}}, {.scale = {-1, 1, 1}}, [](const Shape& shape) {
    const Hit hit = raycast({{}, {-1, 0, 0}}, shape).value();
    EXPECT_EQ(hit.t, 1);
    EXPECT_EQ(hit.normal, Vec3(1, 0, 0));
    EXPECT_TRUE(contains(shape, {-2, 0, 0}));
    EXPECT_FALSE(contains(shape, {2, 0, 0}));
  });
}

TEST(Cases, APoseScalesThenRotatesThenMoves) {
  const Box box{{3, 0, 0}, {1, 1, 1}};
  const Transform pose{{10, 0, 0}, {0, 0, 0.70710678F, 0.70710678F}, {2, 2, 2}};
  in_every_form(box, pose, [](const Shape& shape) {
    EXPECT_EQ(time_of({{0, 6, 0}, {1, 0, 0}}, shape), 8);
    EXPECT_EQ(time_of({{10, 0, 0}, {0, 1, 0}}, shape), 4);
    if (const auto* instance = shape.get_if<Instance>()) {
      EXPECT_TRUE(is_near(instance->bound().center, {10, 6, 0}, 1e-14));
    }
  });
}

TEST(Cases, AQuaternionMayHaveAnyLength) {
  for (const float size : {1.0F, -1.0F, 1e-40F, 3e38F}) {
    in_every_form({{}, {2, 0.5, 0.5}}, {.rotation = {0, 0, size, size}}, [](const Shape& shape) {
      EXPECT_EQ(time_of({{0, 5, 0}, {0, -1, 0}}, shape), 3);
    });
  }
}

TEST(Cases, ASmallCubeFarAwayKeepsItsPrecision) {
  for (const double x : {1e9, -1e9, 1e14}) {
    in_every_form({{}, {0.25, 0.25, 0.25}}, {.position = {x, 0, 0}}, [&](const Shape& shape) {
      const Hit hit = raycast({{x - 8, 0, 0}, {1, 0, 0}}, shape).value();
      EXPECT_EQ(hit.t, 7.75);
      EXPECT_EQ(hit.point, Point(x - 0.25, 0, 0));
      EXPECT_TRUE(contains(shape, {x + 0.25, 0, 0}));
      EXPECT_FALSE(contains(shape, {x + 0.28125, 0, 0}));
    });
  }
}

TEST(Cases, ABoxFarOutInItsModelKeepsItsPrecision) {
  const Model model = box_model({{{1e9 + 20, 0, 0}, {0.25, 0.25, 0.25}}});
  EXPECT_EQ(time_of({{1e9 + 12, 0, 0}, {1, 0, 0}}, model.at({})), 7.75);
  EXPECT_TRUE(contains(model.at({}), {1e9 + 20.25, 0, 0}));
  EXPECT_FALSE(contains(model.at({}), {1e9 + 20.26, 0, 0}));
}

}  // namespace
}  // namespace core_test
