// The inside of meshes whose faces are flipped, repeated or open.
#include <gtest/gtest.h>

#include "model/model_data.hpp"
#include "support/every_target.hpp"
#include "support/meshes.hpp"

namespace orientation_test {
namespace {

using namespace nestbox;
using namespace nestbox::detail;
using namespace support;

/// Sides are numbered -x, +x, -y, +y, -z, +z.
Mesh without_side(Mesh box, std::ptrdiff_t side) {
  box.triangles.erase(box.triangles.begin() + 2 * side, box.triangles.begin() + 2 * side + 2);
  return box;
}

Mesh open_box() { return without_side(cube(), 5); }
Mesh with_cavity(const Mesh& box) { return joined(box, inverted(resized(cube(), 0.5F))); }
Mesh twice(const Mesh& mesh) { return joined(mesh, mesh); }

/// The plain sum of solid angles, with the faces as they are.
double exact_winding(const Mesh& mesh, const Double3& point) {
  double sum = 0;
  for (const auto& [i, j, k] : mesh.triangles) {
    const Double3 a = unit_or(mesh.vertices[i] - point, {}),
                  b = unit_or(mesh.vertices[j] - point, {}),
                  c = unit_or(mesh.vertices[k] - point, {});
    sum += std::atan2(dot(a, cross(b, c)), 1 + dot(a, b) + dot(b, c) + dot(c, a));
  }
  return sum / (2 * std::numbers::pi);
}

/// `given` must have the inside that `sound` winds around, and otherwise stay as it was given.
void expect_inside_of(const Mesh& sound, const Mesh& given) {
  const Model model = solid(given);
  EXPECT_EQ(model.mesh().triangles, hollow(given).mesh().triangles);
  const ModelData& data = Access::data(model);
  Random random(1);
  int inside = 0, wrong = 0;
  for (int i = 0; i < 400; ++i) {
    const Double3 point = data.middle + times(data.half_size, random.vector(-1, 1));
    const double winding = exact_winding(sound, point);
    if (winding > 0.35 && winding < 0.72) continue;
    inside += int{winding > 0.55};
    wrong += int{contains(model.at({}), to_point(point)) != (winding > 0.55)};
  }
  EXPECT_EQ(wrong, 0);
  EXPECT_GT(inside, 10);
}

TEST(Orientation, AirInFrontOfTheFacesIsOutside) {
  const Mesh tile = without_side(cuboid({-2, -0.1F, -2}, {2, 0, 2}), 2);
  const Mesh pebble{
      {{-0.5F, 0, -0.5F}, {0.5F, 0, -0.5F}, {0.5F, 0, 0.5F}, {-0.5F, 0, 0.5F}, {0, 0.2F, 0}},
      {{0, 4, 1}, {1, 4, 2}, {2, 4, 3}, {3, 4, 0}}};
  const Mesh rock = moved(resized(cube(), 0.2F), {1.5F, 0.3F, 1.5F});
  for (const Mesh& mesh : {joined(tile, pebble), joined(joined(tile, pebble), rock)}) {
    const Point air{0.3, 0.15, 0};
    ASSERT_LT(exact_winding(mesh, air), -0.55);
    const Model model = solid(mesh);
    EXPECT_FALSE(contains(model.at({}), air));
    EXPECT_FALSE(raycast({air, {0, 1, 0}}, model.at({})));
  }
}

TEST(Orientation, ASolidThatStandsOnASheetKeepsItsInside) {
  const Mesh hut = cuboid({0.01F, 0.01F, 0}, {0.1F, 0.1F, 0.1F});
  for (const Mesh& mesh : {joined(terrain(8, 0), hut), joined(terrain(8, 0), inverted(hut))}) {
    const Model model = solid(mesh);
    EXPECT_TRUE(contains(model.at({}), {0.05, 0.05, 0.01}));
    EXPECT_FALSE(contains(model.at({}), {0.15, 0.05, 0.01}));
  }
}

TEST(Orientation, FlippedFacesFollowTheRest) {
  Mesh holed = sphere_mesh(8);
  holed.triangles.erase(holed.triangles.begin() + 60);
  on_every_target([&](const Target&) {
    Random random(2);
    for (const Mesh& sound : {cube(), open_box(), torus(8), holed}) {
      for (const int one_in : {1, 2, 5}) {
        Mesh given = sound;
        for (Triangle& each : given.triangles) {
          if (random.one_in(one_in)) std::swap(each[0], each[1]);
        }
        expect_inside_of(sound, given);
        const Model model = solid(given);
        for (std::uint32_t part = 0; part < given.triangles.size(); ++part) {
          const auto [a, b, c] = model.mesh().triangles[part];
          if (a == b || b == c || c == a) continue;
          ASSERT_EQ(Access::data(model).face_flags(part).is_flipped(),
                    given.triangles[part] != sound.triangles[part]);
        }
      }
    }
  });
}

TEST(Orientation, AFlippedFaceIsFoundWhereMoreThanTwoMeet) {
  Mesh sound = cube();
  for (const Vec3& offset : {Vec3{2, 2, 0}, {2, -2, 0}, {2, 0, 2}, {2, 0, -2}}) {
    sound = joined(sound, moved(cube(), offset));
  }
  Mesh given = sound;
  for (const int part : {2, 3}) std::swap(given.triangles[part][0], given.triangles[part][1]);
  expect_inside_of(sound, given);
}

TEST(Orientation, RepeatedFacesCountOnce) {
  for (const float height : {0.0F, 0.1F, 0.2F}) {
    const Mesh ground = terrain(16, height);
    EXPECT_FALSE(solid(twice(ground)).has_inside());
    EXPECT_FALSE(solid(joined(twice(ground), ground)).has_inside());
  }
  expect_inside_of(open_box(), twice(open_box()));
  expect_inside_of(with_cavity(cube()), with_cavity(twice(cube())));
  expect_inside_of(cube(), joined(inverted(cube()), twice(cube())));
  const Model inward = solid(twice(inverted(cube())));
  for (std::uint32_t part = 0; part < 24; ++part) {
    EXPECT_TRUE(Access::data(inward).face_flags(part).is_flipped());
  }
}

TEST(Orientation, SolidsThatShareAFaceStayClosed) {
  const Mesh beside = moved(cube(), {2, 0, 0}), longer = cuboid({-1, -1, -1}, {1, 1, 3});
  for (const auto& [sound, given] :
       {std::pair{longer, joined(cube(), longer)},
        {joined(cube(), beside), joined(cube(), beside)},
        {joined(cube(), beside), joined(cube(), inverted(beside))},
        {joined(cube(), beside), joined(cube(), without_side(beside, 0))}}) {
    expect_inside_of(sound, given);
    EXPECT_TRUE(Access::data(solid(given)).interior->winding.closed);
  }
}

TEST(Orientation, WhatIsInsideOutIsTurnedWithItsCavities) {
  const Mesh island = joined(with_cavity(cube()), resized(cube(), 0.3F));
  const Mesh overlapping = joined(cube(), moved(sphere_mesh(8), {0.7F, 0.2F, 0.1F}));
  const Mesh sunk = joined(open_box(), moved(resized(open_box(), 0.9F), {0.5F, 0.3F, -0.4F}));
  for (const Mesh& sound : {cube(), open_box(), with_cavity(cube()), with_cavity(open_box()),
                            island, overlapping, sunk}) {
    SCOPED_TRACE(sound.triangles.size());
    expect_inside_of(sound, sound);
    expect_inside_of(sound, inverted(sound));
    // As a mirrored copy, beside something smaller or larger that is open or closed.
    for (const float size : {0.7F, 1.5F}) {
      for (const Mesh& kind : {cube(), open_box()}) {
        const Mesh other = moved(resized(kind, size), {-3, 0, 0});
        expect_inside_of(joined(other, sound), joined(other, inverted(sound)));
      }
    }
  }
}

TEST(Orientation, AMirroredCopyThatSticksOutIsNoCavity) {
  for (const float shift : {0.55F, 1.0F}) {
    const Mesh part = moved(resized(sphere_mesh(8), 0.5F), {shift, 0, 0});
    expect_inside_of(joined(cube(), part), joined(cube(), inverted(part)));
  }
}

TEST(Orientation, OpenSolidsThatShareARimKeepTheirOwnWinding) {
  const Mesh sound = joined(open_box(), without_side(cuboid({0, -1, -3}, {1, 1, 1}), 5));
  expect_inside_of(sound, sound);
}

TEST(Orientation, LooseFacesThatAllLookInwardAreTurned) {
  Mesh sound;
  const Mesh whole = sphere_mesh(8);
  for (const auto& [a, b, c] : whole.triangles) {
    const Vec3 inset = (whole.vertices[a] + whole.vertices[b] + whole.vertices[c]) * -1e-3F;
    sound = joined(
        sound,
        moved({{whole.vertices[a], whole.vertices[b], whole.vertices[c]}, {{0, 1, 2}}}, inset));
  }
  expect_inside_of(sound, inverted(sound));
}

}  // namespace
}  // namespace orientation_test
