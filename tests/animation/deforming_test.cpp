// Meshes whose vertices move.
#include <gtest/gtest.h>

#include <cstring>
#include <functional>
#include <nestbox/math.hpp>

#include "animation/agreement.hpp"
#include "support/allocations.hpp"
#include "support/every_target.hpp"
#include "support/float_traps.hpp"
#include "support/meshes.hpp"

namespace animation_test {
namespace {

using namespace nestbox;
using namespace support;

bool deform(AnimatedModel& model, const Mesh& mesh) {
  return model.set_vertices({mesh.vertices.data(), mesh.vertices.size(), sizeof(Vec3)});
}

/// A function of the position alone, so seams stay closed.
using Warp = std::function<Vec3(const Vec3&)>;

Mesh warped(Mesh mesh, const Warp& warp) {
  for (Vec3& vertex : mesh.vertices) vertex = warp(vertex);
  return mesh;
}

Vec3 twisted(const Vec3& v) { return math::rotate(math::rotation_about({1, 0, 0}, 1.3F * v.x), v); }
Vec3 mirrored(const Vec3& v) { return {0.5F - 1.5F * v.x, v.y + 0.3F * v.x * v.x, v.z}; }
Vec3 sheared(const Vec3& v) { return {v.x + 2 * v.y, v.y * 0.5F, v.z + v.x}; }
Vec3 flattened(const Vec3& v) { return {v.x + v.z * 0.3F, v.y + v.z * 0.2F, 0}; }
/// Turns a closed surface through itself.
Vec3 crumpled(const Vec3& v) {
  return v + Vec3{std::sin(5 * v.y), std::sin(4 * v.z + 1), std::sin(6 * v.x + 2)} * 0.5F;
}

/// Each triangle with vertices of its own.
Mesh unwelded(const Mesh& mesh) {
  Mesh result;
  for (const auto& [a, b, c] : mesh.triangles) {
    const auto first = static_cast<std::uint32_t>(result.vertices.size());
    result.vertices.insert(result.vertices.end(),
                           {mesh.vertices[a], mesh.vertices[b], mesh.vertices[c]});
    result.triangles.push_back({first, first + 1, first + 2});
  }
  return result;
}

/// With faces that are flipped, doubled and collapsed, and a vertex that nothing uses.
Mesh messy(Mesh mesh) {
  for (std::size_t i = 0, count = mesh.triangles.size(); i < count; i += 7) {
    const Triangle triangle = mesh.triangles[i];
    if (i % 2 == 0) std::swap(mesh.triangles[i][0], mesh.triangles[i][1]);
    if (i % 3 == 1) mesh.triangles.push_back({triangle[0], triangle[0], triangle[1]});
    if (i % 4 == 1) mesh.triangles.push_back(triangle);
  }
  mesh.vertices.emplace_back(50, 0, 0);
  return mesh;
}

Mesh with_holes(Mesh mesh) {
  std::erase_if(mesh.triangles, [](const Triangle& triangle) { return triangle[0] % 31 == 17; });
  return mesh;
}

/// Takes one model through all the poses, so that each also tests what the earlier ones left.
void expect_agreement_through(const Mesh& rest, const std::vector<Mesh>& poses, bool has_inside,
                              const MeshOptions& options = {}) {
  on_every_target([&](const Target& target) {
    Random random(1);
    Finds finds;
    AnimatedModel model = *AnimatedModel::from_mesh(rest, options);
    const int trials = target.share_of(24);
    expect_agreement(random, model, *Model::from_mesh(rest, options), trials, finds);
    for (std::size_t i = 0; i < poses.size(); ++i) {
      SCOPED_TRACE("pose " + std::to_string(i));
      ASSERT_TRUE(deform(model, poses[i]));
      expect_agreement(random, model, *Model::from_mesh(poses[i], options), trials, finds);
    }
    EXPECT_GT(finds.rays, trials);
    if (has_inside && trials > 1) {
      EXPECT_GT(finds.insides, trials);
    }
    EXPECT_LE(finds.other_searches, 1 + finds.searches / 10);
  });
}

void expect_agreement_under(const Mesh& rest, const std::vector<Warp>& warps,
                            bool has_inside = true, const MeshOptions& options = {}) {
  std::vector<Mesh> poses;
  poses.reserve(warps.size() + 1);
  for (const Warp& warp : warps) poses.push_back(warped(rest, warp));
  poses.push_back(rest);
  expect_agreement_through(rest, poses, has_inside, options);
}

TEST(Deforming, AClosedMeshAgreesWithAFreshModel) {
  expect_agreement_under(torus(14), {twisted, mirrored, crumpled, flattened, sheared});
}

TEST(Deforming, AMessyMeshAgreesWithAFreshModel) {
  expect_agreement_under(messy(inverted(sphere_mesh())), {twisted, mirrored, sheared});
  expect_agreement_under(unwelded(torus(8)), {twisted, mirrored});
}

TEST(Deforming, AMeshWithHolesAgreesWithAFreshModel) {
  expect_agreement_under(with_holes(sphere_mesh(16)), {twisted, mirrored, sheared});
}

TEST(Deforming, CavitiesAndOverlappingComponentsAgreeWithAFreshModel) {
  const Mesh shell = joined(sphere_mesh(), inverted(resized(sphere_mesh(8), 0.6F)));
  expect_agreement_under(joined(shell, moved(resized(cube(), 0.5F), {1.2F, 0, 0})),
                         {mirrored, sheared});
}

TEST(Deforming, AHollowMeshAgreesWithAFreshModel) {
  expect_agreement_under(torus(), {crumpled, mirrored}, false, {.hollow = true});
  expect_agreement_under(torus(), {twisted}, false, {.one_sided = true});
}

TEST(Deforming, ASheetHasAnInsideOnlyWhileItIsRolledUp) {
  const auto rolled = [](float way) {
    return [way](const Vec3& v) {
      return Vec3{way * std::cos(3.1F * v.x) / 4, std::sin(3.1F * v.x) / 4, v.y};
    };
  };
  const Warp waved = [](const Vec3& v) { return Vec3{v.x, v.y, 0.1F * std::sin(4 * v.x)}; };
  const Mesh sheet = terrain(12, 0);
  expect_agreement_under(sheet, {waved, sheared}, false);
  AnimatedModel model = *AnimatedModel::from_mesh(sheet);
  for (const float way : {1.0F, -1.0F}) {
    ASSERT_TRUE(deform(model, warped(sheet, rolled(way))));
    EXPECT_TRUE(contains(model.at({}), {}));
    EXPECT_FALSE(contains(model.at({}), {0.24, 0.24, 0}));
  }
}

TEST(Deforming, OneComponentThatIsMirroredIntoAnotherStaysSolid) {
  const Mesh ball = sphere_mesh(8), rest = joined(ball, moved(ball, {3, 0, 0}));
  const Mesh pose = joined(ball, warped(ball, [](const Vec3& v) {
                             return Vec3{0.5F - v.x, v.y, v.z};
                           }));
  expect_agreement_through(rest, {pose, rest}, true);
}

TEST(Deforming, VerticesThatStartInOnePlaceCanPart) {
  const auto cubes = [](const Vec3& offset) { return joined(cube(), moved(cube(), offset)); };
  const Mesh apart = cubes({3, 0.5F, 0.2F});
  expect_agreement_through(cubes({2, 0, 0}), {apart, cubes({2, 0, 0})}, true);
  expect_agreement_through(cubes({}), {apart}, true);

  const Mesh ring = torus();
  AnimatedModel from_nothing = *AnimatedModel::from_mesh(resized(ring, 0));
  ASSERT_TRUE(deform(from_nothing, ring));
  EXPECT_TRUE(contains(from_nothing.at({}), {1, 0, 0}));
  EXPECT_FALSE(contains(from_nothing.at({}), {}));
}

/// Sends each triangle of an unwelded mesh its own way.
Mesh exploded(Random& random, Mesh mesh, float reach) {
  for (const Triangle& triangle : mesh.triangles) {
    const Vec3 offset = random.vector(-reach, reach);
    for (const std::uint32_t corner : triangle)
      mesh.vertices[corner] = mesh.vertices[corner] + offset;
  }
  return mesh;
}

TEST(Deforming, AMeshThatExplodesAgreesWithAFreshModel) {
  Random random(2);
  const Mesh rest = unwelded(torus(12)), debris = exploded(random, rest, 3);
  expect_agreement_through(rest, {debris, exploded(random, rest, 2), rest}, true);

  // Each piece is found inside another mesh, though it crosses none of its faces.
  AnimatedModel model = *AnimatedModel::from_mesh(rest);
  ASSERT_TRUE(deform(model, exploded(random, rest, 500)));
  const Model room = solid(resized(cube(), 3));
  const Mesh far = exploded(random, rest, 500);
  ASSERT_TRUE(deform(model, far));
  for (const Triangle& triangle : far.triangles)
    ASSERT_TRUE(overlaps(model.at({}), room.at({far.vertices[triangle[0]]})));
}

TEST(Deforming, AMeshGivesTheLeastTranslationWheneverItIsConvex) {
  const Mesh dented = warped(cube(), [](const Vec3& v) {
    return v == Vec3{1, 1, 1} ? v * 0.2F : v;
  });
  AnimatedModel original = *AnimatedModel::from_mesh(dented);
  const Mesh slanted = warped(cube(), sheared);
  ASSERT_TRUE(deform(original, slanted));
  const AnimatedModel model = original;
  ASSERT_TRUE(deform(original, resized(cube(), 9)));

  const Model fresh = solid(slanted);
  Random random(3);
  for (int trial = 0; trial < 100; ++trial) {
    const Box box = random.box(0.4F);
    ASSERT_NEAR(contact(box, model.at({})).value_or(Contact{}).depth,
                contact(box, fresh.at({})).value_or(Contact{}).depth, 1e-5);
  }
  expect_agreement_through(cube(), {dented, slanted, warped(cube(), mirrored)}, true);
}

TEST(Deforming, InternalEdgesFollowThePose) {
  // A ridge that is flattened must not trip a sphere that is sunk into it beside the crest.
  const Mesh flat = terrain(2, 0);
  const Mesh ridge = warped(flat, [](const Vec3& v) { return Vec3{v.x, v.y, 1 - std::abs(v.x)}; });
  AnimatedModel model = *AnimatedModel::from_mesh(ridge, {.hollow = true});
  ASSERT_TRUE(deform(model, flat));
  std::array<Contact, 8> points;
  ASSERT_EQ(contacts(Sphere{{0.1, 0.5, 0.2}, 0.3F}, model.at({}), points), 1);
  EXPECT_EQ(points[0].normal, (Vec3{0, 0, 1}));

  model = *AnimatedModel::from_mesh(flat, {.hollow = true});
  ASSERT_TRUE(deform(model, ridge));
  ASSERT_EQ(contacts(Sphere{{0, 0.5, 1.2}, 0.3F}, model.at({}), points), 1);
  EXPECT_NEAR(points[0].depth, 0.1, 1e-6);
}

TEST(Deforming, ABadPoseReturnsFalseAndLeavesTheLastOne) {
  const MaskedFloatTraps masked;
  Mesh mesh = cube();
  mesh.vertices.emplace_back(NAN, 0, 0);  // Nothing uses it.
  AnimatedModel model = *AnimatedModel::from_mesh(mesh);
  ASSERT_TRUE(deform(model, moved(mesh, {5, 0, 0})));

  EXPECT_FALSE(deform(model, cube()));
  EXPECT_FALSE(deform(model, joined(mesh, cube())));
  EXPECT_FALSE(model.set_vertices({nullptr, 9, sizeof(Vec3)}));
  EXPECT_FALSE(model.set_bones(std::array<Matrix4, 1>{}));
  for (int vertex = 0; vertex < 8; ++vertex) {
    for (const Vec3& value : {Vec3{NAN, 0, 0}, Vec3{0, -infinity, 0}, Vec3{0, 0, 2e15F}}) {
      Mesh bad = mesh;
      bad.vertices[vertex] = value;
      EXPECT_FALSE(deform(model, bad));
    }
  }
  EXPECT_TRUE(contains(model.at({}), {5, 0, 0}));
  EXPECT_FALSE(contains(model.at({}), {}));
  EXPECT_EQ(AnimatedModel::from_mesh({}).error().message, "there are no triangles");
}

TEST(Deforming, VerticesMayLieInTheCallersOwnStructs) {
  const Mesh mesh = moved(cube(), {5, 0, 0});
  constexpr std::size_t stride = 17;
  std::vector<std::byte> bytes(1 + 7 * stride + sizeof(Vec3));
  for (std::size_t i = 0; i < 8; ++i)
    std::memcpy(&bytes[1 + i * stride], &mesh.vertices[i], sizeof(Vec3));
  AnimatedModel model = *AnimatedModel::from_mesh(cube());
  ASSERT_TRUE(model.set_vertices({&bytes[1], 8, stride}));
  EXPECT_EQ(raycast({{}, {1, 0, 0}}, model.at({})).value().t, 4);
}

TEST(Deforming, PosingACopyNeverAllocates) {
  Random random(4);
  for (const Mesh& rest : {unwelded(cube()), unwelded(with_holes(torus()))}) {
    AnimatedModel original = *AnimatedModel::from_mesh(rest);
    ASSERT_TRUE(deform(original, warped(rest, flattened)));
    AnimatedModel model = original;
    const std::array poses{rest,
                           warped(rest, mirrored),
                           exploded(random, rest, 9),
                           warped(rest, flattened),
                           resized(rest, 0),
                           warped(rest, sheared)};
    const std::size_t before = allocation_count();
    for (const Mesh& pose : poses) ASSERT_TRUE(deform(model, pose));
    EXPECT_EQ(allocation_count(), before);
  }
}

}  // namespace
}  // namespace animation_test
