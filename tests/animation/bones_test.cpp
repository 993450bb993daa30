// Parts on bones.
#include <gtest/gtest.h>

#include <nestbox/math.hpp>
#include <numeric>

#include "animation/agreement.hpp"
#include "support/allocations.hpp"
#include "support/every_target.hpp"
#include "support/float_traps.hpp"
#include "support/parts.hpp"

namespace animation_test {
namespace {

using namespace nestbox;
using namespace support;

constexpr Matrix4 switched_off{};

Matrix4 matrix_of(const Vec3& x, const Vec3& y, const Vec3& z, const Vec3& to) {
  return {x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, to.x, to.y, to.z, 1};
}
Matrix4 shift_by(const Vec3& to) { return matrix_of({1, 0, 0}, {0, 1, 0}, {0, 0, 1}, to); }

Vec3 mapped(const Matrix4& m, const Point& p) {
  const auto row = [&](int i) {
    return static_cast<float>(m[i] * p.x + m[4 + i] * p.y + m[8 + i] * p.z + m[12 + i]);
  };
  return {row(0), row(1), row(2)};
}

/// A rotation, a scale along each axis and another rotation, which is any linear map at all.
struct Bone {
  Matrix4 matrix;
  float largest_scale;
};

Bone random_bone(Random& random, const Vec3& scale, float spread = 1.5F) {
  const Quat before = random.one_in(3) ? Quat{} : random.rotation(), after = random.rotation();
  const auto column = [&](const Vec3& axis) {
    const Vec3 v = math::rotate(before, axis);
    return math::rotate(after, {v.x * scale.x, v.y * scale.y, v.z * scale.z});
  };
  return {matrix_of(column({1, 0, 0}), column({0, 1, 0}), column({0, 0, 1}),
                    random.vector(-spread, spread)),
          std::max({std::abs(scale.x), std::abs(scale.y), std::abs(scale.z)})};
}

Part posed(const Hull& hull, const Bone& bone) {
  Hull result = hull;
  for (Vec3& vertex : result.mesh.vertices) vertex = mapped(bone.matrix, vertex);
  return result;
}
Part posed(const Box& box, const Bone& bone) {
  Hull hull{cuboid(-box.half_size, box.half_size)};
  for (Vec3& v : hull.mesh.vertices) v = math::to_world({box.center, box.rotation}, v) - Point{};
  return posed(hull, bone);
}
Part posed(const Sphere& sphere, const Bone& bone) {
  return Sphere{mapped(bone.matrix, sphere.center), sphere.radius * bone.largest_scale};
}
template <class Round>
Part posed(const Round& round, const Bone& bone) {
  return Round{mapped(bone.matrix, round.a), mapped(bone.matrix, round.b),
               round.radius * bone.largest_scale};
}

struct Figure {
  std::vector<Part> parts;
  std::vector<std::uint32_t> bone_of_part;

  Figure(Random& random, int part_count, int bone_count, float size = 0.3F) {
    for (int i = 0; i < part_count; ++i) {
      const Vec3 center = random.vector(-0.3F, 0.3F);
      parts.push_back(random_part(random, i % 5, center, size));
      bone_of_part.push_back(random.integer(0, bone_count - 1));
    }
  }

  [[nodiscard]] AnimatedModel model() const {
    return *AnimatedModel::from_parts(parts, bone_of_part);
  }
  [[nodiscard]] Model afresh(const std::vector<Bone>& bones) const {
    std::vector<Part> all(parts.size());
    for (std::size_t i = 0; i < all.size(); ++i)
      all[i] = std::visit([&](const auto& part) { return posed(part, bones[bone_of_part[i]]); },
                          parts[i]);
    return part_model(all);
  }
};

std::vector<Matrix4> matrices_of(const std::vector<Bone>& bones) {
  std::vector<Matrix4> matrices(bones.size());
  std::ranges::transform(bones, matrices.begin(), &Bone::matrix);
  return matrices;
}

/// Poses figures of 1, 7, 30 and 90 parts a few times each, with the scales that `next` gives.
template <class NextScale>
void expect_agreement_under(const NextScale& next) {
  on_every_target([&](const Target& target) {
    Random random(1);
    Finds finds;
    for (const int count : {1, 7, 30, 90}) {
      const Figure figure(random, count, 20);
      AnimatedModel model = figure.model();
      for (int pose = 0; pose < target.share_of(4); ++pose) {
        SCOPED_TRACE(testing::Message() << count << " parts, pose " << pose);
        std::vector<Bone> bones(20);
        for (Bone& bone : bones) bone = random_bone(random, next(random));
        ASSERT_TRUE(model.set_bones(matrices_of(bones)));
        expect_agreement(random, model, figure.afresh(bones), target.slowness > 2 ? 6 : 30, finds);
      }
    }
    EXPECT_GT(finds.rays, target.share_of(500));
    EXPECT_GT(finds.overlaps, target.share_of(200));
    EXPECT_GT(finds.sweeps, target.share_of(40));
    EXPECT_EQ(finds.other_searches, 0);
  });
}

TEST(Bones, RigidBonesAgreeWithAFreshModel) {
  expect_agreement_under([](Random&) { return Vec3{1, 1, 1}; });
}

TEST(Bones, ScaledShearedAndMirroredBonesAgreeWithAFreshModel) {
  expect_agreement_under([](Random& random) { return random.scale(); });
}

TEST(Bones, BonesThatFlattenAgreeWithAFreshModel) {
  expect_agreement_under([](Random& random) {
    Vec3 scale = random.scale();
    scale.y = random.one_in(2) ? 0 : random.magnitude(-12, -3);
    return scale;
  });
}

TEST(Bones, StartAsTheIdentity) {
  Random random(2);
  const Figure figure(random, 20, 5);
  Finds finds;
  expect_agreement(random, figure.model(), part_model(figure.parts), 30, finds);
  EXPECT_GT(finds.insides, 20);
}

TEST(Bones, PartsThatShrinkToAPlaneALineOrAPointAreStillHitThereAndNowhereElse) {
  const std::vector<Part> parts{Box{{}, {1, 1, 1}, {1, 2, 3, 4}}, Sphere{{100, 0, 0}, 1}};
  AnimatedModel model = *AnimatedModel::from_parts(parts, std::vector<std::uint32_t>{0, 1});
  const Instance instance = model.at({});
  Random random(3);
  for (const int rank : {2, 1, 0}) {
    SCOPED_TRACE(rank);
    const Bone bone{matrix_of({rank > 0 ? 1.0F : 0, 0, 0}, {0, rank > 1 ? 1.0F : 0, 0}, {}, {}), 1};
    ASSERT_TRUE(model.set_bones(std::array{bone.matrix, shift_by({})}));
    // The shadow of the box along z, or y and z, which is what a long needle through it finds.
    const auto is_in_shadow = [&](const Point& p) {
      return rank == 0 || overlaps(Box{p, {0, rank > 1 ? 0 : 9.0F, 9}}, std::get<Box>(parts[0]));
    };
    for (int trial = 0; trial < 300; ++trial) {
      const Point point = mapped(bone.matrix, random.vector(-2, 2));
      ASSERT_EQ(contains(instance, point), is_in_shadow(point));
      ASSERT_FALSE(contains(instance, point + Vec3{0, 0, 0.001F}));
      const auto hit = raycast({point + Vec3{0, 0, 2}, {0, 0, -1}}, instance);
      ASSERT_EQ(hit.has_value(), is_in_shadow(point));
      ASSERT_NEAR(hit.value_or(Hit{.t = 2}).t, 2, 1e-4);
    }
    // Along its plane, or its line, a ray meets it where a point that moves that way would.
    const auto edge_on = raycast({{-5, 0, 0}, {1, 0, 0}}, instance);
    ASSERT_TRUE(edge_on);
    EXPECT_EQ(edge_on->part, 0);
    EXPECT_TRUE(overlaps(Sphere{edge_on->point, 1e-4F}, instance));
    EXPECT_FALSE(overlaps(Capsule{{-5, 0, 0}, edge_on->point - Vec3{1e-3F, 0, 0}, 0}, instance));
  }
}

TEST(Bones, ARoundPartCoversItsShearedSelf) {
  Random random(4);
  AnimatedModel model =
      *AnimatedModel::from_parts(std::vector<Part>{Sphere{{}, 1}}, std::vector<std::uint32_t>{0});
  for (int trial = 0; trial < 500; ++trial) {
    Vec3 scale = random.scale();
    if (trial % 3 == 0) scale.y = scale.x * (1 + random.magnitude(-24, -4));  // A double root.
    const Bone bone = random_bone(random, scale);
    ASSERT_TRUE(model.set_bones({&bone.matrix, 1}));
    const Point far = mapped(bone.matrix, {}) + Vec3{4, 0, 0};
    ASSERT_NEAR(closest(far, model.at({}))->distance, 4 - bone.largest_scale, 3e-6);
  }
}

TEST(Bones, AllZerosSwitchesPartsOffAndTheOthersKeepTheirNumbers) {
  // A row of spheres that each have a bone, in enough leaves for three levels of nodes.
  constexpr std::uint32_t count = 600;
  std::vector<std::uint32_t> bone_of_part(count);
  std::iota(bone_of_part.begin(), bone_of_part.end(), 0);
  AnimatedModel model =
      *AnimatedModel::from_parts(std::vector<Part>(count, Sphere{{}, 0.25F}), bone_of_part);
  const Model room = solid(cuboid({-1, -1, -1}, {count, 1, 1}));
  const Instance instance = model.at({});
  Random random(5);
  for (const int one_in : {2, 100'000, 1, 10, 70, 300, 1}) {
    std::vector<Matrix4> bones(count, switched_off);
    std::size_t on = 0;
    for (std::uint32_t i = 0; i < count; ++i) {
      if (random.one_in(one_in))
        bones[i] = shift_by({static_cast<float>(i * 7 % count), 0, 0}), ++on;
    }
    ASSERT_TRUE(model.set_bones(bones));
    for (std::uint32_t i = 0; i < count; ++i) {
      const auto hit = raycast({{static_cast<double>(i * 7 % count), 5, 0}, {0, -1, 0}}, instance);
      ASSERT_EQ(hit.value_or(Hit{}).part, bones[i] != switched_off ? i : no_part);
    }
    EXPECT_EQ(overlapping_parts(Box{{}, {2 * count, 1, 1}}, instance, {}), on);
    EXPECT_EQ(overlaps(room.at({}), instance), on > 0);
  }
}

TEST(Bones, WithEveryPartOffNothingHitsTheModel) {
  Random random(6);
  for (const int count : {1, 30, 90}) {
    AnimatedModel model = Figure(random, count, 1).model();
    ASSERT_TRUE(model.set_bones({&switched_off, 1}));
    const Instance nothing = model.at({});
    const Model room = solid(cube());
    EXPECT_FALSE(is_valid(nothing));
    EXPECT_FALSE(contains(nothing, {}));
    EXPECT_FALSE(raycast({{-1, 0, 0}, {1, 0, 0}}, nothing));
    for (const Shape& shape : {Shape(Point{}), Shape(Sphere{{}, 1}), Shape(Box{{}, {1, 1, 1}}),
                               Shape(room.at({})), Shape(nothing)}) {
      EXPECT_FALSE(overlaps(shape, nothing));
      EXPECT_FALSE(closest(shape, nothing));
      EXPECT_FALSE(contact(shape, nothing));
      EXPECT_EQ(contacts(shape, nothing, {}, 1), 0);
      EXPECT_FALSE(push_out(nothing, shape));
      EXPECT_FALSE(sweep(shape, {{1, 0, 0}}, nothing));
      EXPECT_FALSE(sweep(nothing, {{1, 0, 0}, {0, 1, 0}}, shape));
    }
  }
}

TEST(Bones, APartFarFromItsBoneIsHitWhereItEndsUp) {
  const std::vector<Part> parts{Box{{1e5, 0, 0}, {0.01F, 0.01F, 0.01F}},
                                Sphere{{1e5, 1, 0}, 0.01F}};
  AnimatedModel model = *AnimatedModel::from_parts(parts, std::vector<std::uint32_t>{0, 0});
  Random random(7);
  for (int trial = 0; trial < 200; ++trial) {
    Matrix4 m = random_bone(random, {1, 1, 1}).matrix;
    for (int i = 0; i < 3; ++i) m[12 + i] = m[i] * -1e5F;
    ASSERT_TRUE(model.set_bones({&m, 1}));
    const Vec3 corner = mapped(m, {1e5 + 0.0099, 0.0099, -0.0099});
    ASSERT_TRUE(contains(model.at({}), corner));
  }
}

TEST(Bones, ABadPoseReturnsFalseAndLeavesTheLastOne) {
  const std::vector<Part> parts{Sphere{{}, 1}, Box{{}, {1, 1, 1}}};
  AnimatedModel model = *AnimatedModel::from_parts(parts, std::vector<std::uint32_t>{0, 2});
  const MaskedFloatTraps masked;
  Matrix4 unused{};
  unused.fill(NAN);
  ASSERT_TRUE(
      model.set_bones(std::array{shift_by({5, 0, 0}), unused, shift_by({0, 5, 0}), unused}));

  const std::array good{shift_by({}), shift_by({}), shift_by({})};
  EXPECT_FALSE(model.set_bones({}));
  EXPECT_FALSE(model.set_bones(std::span(good).first(2)));
  EXPECT_FALSE(model.set_vertices({good.data(), 3, sizeof(Vec3)}));
  for (int element = 0; element < 16; ++element) {
    for (const float value : {NAN, infinity, -infinity, 2e15F, 3e38F}) {
      std::array bones = good;
      bones[2][element] = value;
      EXPECT_FALSE(model.set_bones(bones)) << element << " " << value;
    }
  }
  const Matrix4 transposed{1, 0, 0, 3, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
  EXPECT_FALSE(model.set_bones(std::array{good[0], good[1], transposed}));

  EXPECT_TRUE(contains(model.at({}), {5, 0, 0}));
  EXPECT_TRUE(contains(model.at({}), {0, 5, 0}));
  EXPECT_FALSE(contains(model.at({}), {}));
}

TEST(Bones, BadPartsAreAnErrorThatNamesTheCause) {
  const auto error_of = [](const std::vector<Part>& parts,
                           const std::vector<std::uint32_t>& bones) {
    return AnimatedModel::from_parts(parts, bones).error().message;
  };
  EXPECT_EQ(error_of({}, {}), "there are no parts");
  EXPECT_EQ(error_of({Sphere{}, Sphere{}}, {0}), "there are 2 parts, but bones are given for 1");
  EXPECT_EQ(error_of({Box{}, Sphere{{}, -1}}, {0, 0}),
            "part 1 (a sphere) has a negative, NaN or infinite radius");
}

TEST(Bones, EachCopyHasAPoseOfItsOwnAndAnInstanceFollowsItsModel) {
  auto first = std::optional(*AnimatedModel::from_parts(std::vector<Part>{hull_of({{}, {1, 1, 1}})},
                                                        std::vector<std::uint32_t>{0}));
  ASSERT_TRUE(first->set_bones(std::array<Matrix4, 1>{shift_by({5, 0, 0})}));
  AnimatedModel second = *first;
  const Instance instance = second.at({});
  ASSERT_TRUE(first->set_bones(std::array<Matrix4, 1>{shift_by({0, 5, 0})}));
  EXPECT_TRUE(contains(instance, {5, 0, 0}));
  second = *first;
  first.reset();
  EXPECT_TRUE(contains(instance, {0, 5, 0}));
  EXPECT_FALSE(contains(instance, {5, 0, 0}));
}

TEST(Bones, PosingACopyNeverAllocates) {
  Random random(8);
  AnimatedModel original = Figure(random, 200, 50).model();
  ASSERT_TRUE(original.set_bones(std::vector(50, switched_off)));
  AnimatedModel model = original;
  std::vector<Matrix4> bones(50);
  const std::size_t before = allocation_count();
  for (int pose = 0; pose < 50; ++pose) {
    for (Matrix4& bone : bones) {
      const Vec3 scale = random.scale();
      bone = random_bone(random, scale, pose % 3 == 0 ? 0 : 20).matrix;
      if (pose % 4 == 0 && random.one_in(2)) bone = switched_off;
    }
    ASSERT_TRUE(model.set_bones(bones));
  }
  EXPECT_EQ(allocation_count(), before);
}

}  // namespace
}  // namespace animation_test
