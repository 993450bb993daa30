// Internal edges and convexity, as worked out when a mesh is built.
#include <gtest/gtest.h>

#include "math/rotation.hpp"
#include "model/model_data.hpp"
#include "support/meshes.hpp"

namespace face_flags_test {
namespace {

using namespace nestbox;
using namespace nestbox::detail;
using namespace support;

Mesh rotated(Mesh mesh, const Quat& rotation) {
  for (Vec3& vertex : mesh.vertices) vertex = to_vec3(rotation_matrix(rotation) * vertex);
  return mesh;
}

bool is_convex(const Model& model) { return Access::data(model).is_convex; }

/// Tries every other triangle, and goes by the angle from this one to it about the edge.
bool is_internal_by_angle(const Mesh& mesh, const Triangle& triangle, int edge, FaceSide side) {
  const std::uint32_t from = triangle[edge], to = triangle[(edge + 1) % 3];
  if (from == to) return false;
  const Double3 start = mesh.vertices[from], along = unit_or(mesh.vertices[to] - start, {});
  const auto across = [&](std::uint32_t apex) { return cross(along, mesh.vertices[apex] - start); };
  const Double3 own = across(triangle[(edge + 2) % 3]);
  return std::ranges::any_of(mesh.triangles, [&](const Triangle& other) {
    if (std::ranges::count(other, from) != 1 || std::ranges::count(other, to) != 1) return false;
    const Double3 wing = across(other[0] + other[1] + other[2] - from - to);
    if (length(own) < 1e-5 || length(wing) < 1e-5) return false;
    const double angle = std::atan2(dot(cross(own, wing), along), dot(own, wing));
    return std::abs(angle) > std::numbers::pi - 1e-4 ||
           (side == FaceSide::front ? angle : -angle) > 1e-4;
  });
}

TEST(FaceFlags, OfAHeightFieldAreThoseOfItsMesh) {
  Random random(7);
  std::vector<float> heights(std::size_t{23} * 17);
  for (float& height : heights)
    height = random.one_in(12) ? NAN : random.lattice_vector(0, 2).x * 0.3F;
  const Model field = *Model::from_heights(heights, 17), mesh = hollow(field.mesh());
  std::uint32_t next = 0;
  for (std::uint32_t part = 0; part < 2 * 22 * 16; ++part) {
    if (!field.triangle(part)) continue;
    const FaceFlags ours = Access::data(field).face_flags(part),
                    theirs = Access::data(mesh).face_flags(next++);
    for (const FaceSide side : {FaceSide::front, FaceSide::back}) {
      ASSERT_EQ(ours.internal_edges(side), theirs.internal_edges(side)) << "part " << part;
    }
  }
  EXPECT_GT(next, 400);
}

// Triangles on a small lattice share edges in every way: flat, folded, doubled, and many at once.
TEST(FaceFlags, AgreeWithTheDihedralAngles) {
  Random random(1);
  for (int round = 0; round < 60; ++round) {
    Mesh given = soup(random, random.integer(1, 150));
    for (Vec3& vertex : given.vertices) vertex = random.lattice_vector(-1, 1);
    if (round % 2 == 1) given = rotated(given, random.rotation());
    const Model model = round % 3 == 0 ? solid(given) : hollow(given);
    const Mesh mesh = model.mesh();
    for (std::uint32_t part = 0; part < mesh.triangles.size(); ++part) {
      for (int edge = 0; edge < 3; ++edge) {
        for (const FaceSide side : {FaceSide::front, FaceSide::back}) {
          ASSERT_EQ(Access::data(model).face_flags(part).is_internal(edge, side),
                    is_internal_by_angle(mesh, mesh.triangles[part], edge, side))
              << round << " " << part << " " << edge;
        }
      }
    }
  }
}

TEST(FaceFlags, ASlopingSheetIsFlatButForItsBorder) {
  Random random(2);
  for (int round = 0; round < 20; ++round) {
    const Vec3 offset = random.vector(-1, 1) * static_cast<float>(round * round);
    const Model model = hollow(moved(rotated(terrain(20, 0), random.rotation()), offset));
    int flat = 0;
    for (std::uint32_t part = 0; part < 800; ++part) {
      for (int edge = 0; edge < 3; ++edge)
        flat += Access::data(model).face_flags(part).is_flat(edge);
    }
    EXPECT_EQ(flat, 3 * 800 - 4 * 20) << round;
  }
}

TEST(IsConvex, ConvexSolidsAre) {
  Random random(3);
  for (int round = 0; round < 10; ++round) {
    for (const Mesh& mesh : {cube(), inverted(cube()), sphere_mesh(4), sphere_mesh(48)}) {
      EXPECT_TRUE(is_convex(solid(rotated(mesh, random.rotation())))) << mesh.triangles.size();
    }
  }
  EXPECT_TRUE(is_convex(box_model({Box{}})));
}

TEST(IsConvex, NothingElseIs) {
  Mesh open = cube(), dented = sphere_mesh(), spiked = cube();
  open.triangles.pop_back();
  dented.vertices[70] = dented.vertices[70] * 0.8F;
  spiked.vertices.emplace_back(2, 2, 2);
  spiked.triangles.push_back({7, 7, 8});
  // Every edge is convex, but it goes around twice.
  Mesh star{{{0, 0, 1}, {0, 0, -1}}, {}};
  for (std::uint32_t i = 0; i < 5; ++i) {
    const auto [x, y] = on_circle(0.4F * static_cast<float>(i));
    star.vertices.emplace_back(x, y, 0);
    star.triangles.push_back({0, 2 + i, 2 + (i + 1) % 5});
    star.triangles.push_back({1, 2 + (i + 1) % 5, 2 + i});
  }
  for (const Mesh& mesh :
       {open, dented, spiked, star, torus(), terrain(), joined(cube(), sphere_mesh())}) {
    EXPECT_FALSE(is_convex(solid(mesh))) << mesh.triangles.size();
  }
  EXPECT_FALSE(is_convex(hollow(cube())));
  EXPECT_FALSE(is_convex(box_model({Box{}, Box{{3, 0, 0}}})));
}

TEST(IsConvex, EdgesThatAreEachFlatCanAddUpToADent) {
  for (const float depth : {0.0F, 2e-5F}) {
    Mesh half_sphere = sphere_mesh(64);
    for (Vec3& v : half_sphere.vertices) {
      if (v.z > 0) v.z = -depth * v.z * v.z;
    }
    EXPECT_EQ(is_convex(solid(half_sphere)), depth == 0);
  }
}

}  // namespace
}  // namespace face_flags_test
