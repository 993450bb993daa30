// Whatever is invalid hits nothing, and whatever is merely extreme does no harm.
#include "core/checks.hpp"
#include "support/float_traps.hpp"

namespace core_test {
namespace {

constexpr std::array non_finite{not_a_number, infinity, -infinity};

std::array<Vec3, 3> in_each_place(float odd, float rest) {
  return {{{odd, rest, rest}, {rest, odd, rest}, {rest, rest, odd}}};
}

std::vector<Transform> invalid_poses() {
  std::vector<Transform> poses{{.rotation = {0, 0, 0, 0}}};
  for (const Vec3& v : in_each_place(0, 1)) poses.push_back({.scale = v});
  for (const float bad : non_finite) {
    poses.push_back({.rotation = {0, 0, 0, bad}});
    for (const Vec3& v : in_each_place(bad, 1)) {
      poses.insert(poses.end(), {{.position = v}, {.rotation = {v.x, v.y, v.z}}, {.scale = v}});
    }
  }
  return poses;
}

std::vector<Shape> invalid_primitives() {
  std::vector<Shape> shapes{Box{{}, {1, 1, 1}, {0, 0, 0, 0}}};
  for (const float bad : {not_a_number, infinity, -1.0F}) {
    shapes.insert(shapes.end(), {Sphere{{}, bad}, Capsule{{}, {1, 0, 0}, bad}});
    for (const Vec3& v : in_each_place(bad, 1)) shapes.emplace_back(Box{{}, v});
  }
  for (const float bad : non_finite) {
    for (const Vec3& v : in_each_place(bad, 0)) {
      shapes.insert(shapes.end(), {Point(v), Sphere{v, 1}, Capsule{v, {}, 1}, Capsule{{}, v, 1},
                                   Box{v, {1, 1, 1}}, Box{{}, {1, 1, 1}, {v.x, v.y, v.z}}});
    }
  }
  return shapes;
}

void expect_no_hit(const Ray& ray, const Shape& shape) {
  EXPECT_FALSE(raycast(ray, shape));
  EXPECT_FALSE(raycast_any(ray, shape));
  EXPECT_EQ(raycast_all(ray, shape, {}), 0);
}

void expect_hits_nothing(const Shape& shape) {
  EXPECT_FALSE(is_valid(shape));
  EXPECT_FALSE(contains(shape, {0, 0, 0}));
  expect_no_hit({{-5, 0, 0}, {1, 0, 0}}, shape);
  expect_no_hit({}, shape);
  std::vector<std::uint8_t> inside(40, 1);
  EXPECT_EQ(contains(shape, std::vector<Vec3>(40), inside), 0);
  EXPECT_EQ(inside, std::vector<std::uint8_t>(40, 0));
}

class Validity : public testing::Test {
 protected:
  static Mesh open_cube() {
    Mesh mesh = cube();
    mesh.triangles.pop_back();
    return mesh;
  }

  [[nodiscard]] std::vector<Shape> shapes_at_origin() const {
    std::vector<Shape> shapes{Point{}, Sphere{{}, 1}, Capsule{{}, {1, 1, 0}, 1},
                              Box{{}, {1, 1, 1}}};
    for (const Model& model : models_) shapes.emplace_back(model.at({}));
    return shapes;
  }

  support::MaskedFloatTraps masked_;  // NaN and rays near the end of the range of float may trap.
  std::vector<Model> models_{solid(sphere_mesh()), solid(open_cube()), hollow(sphere_mesh()),
                             box_model(std::vector<Box>(20, {{}, {1, 1, 1}}))};
};

TEST_F(Validity, AnInvalidPrimitiveHitsNothing) {
  for (const Shape& shape : invalid_primitives()) expect_hits_nothing(shape);
}

TEST_F(Validity, AModelAtAnInvalidPoseHitsNothingNorDoesItsBound) {
  for (const Transform& pose : invalid_poses()) {
    EXPECT_FALSE(is_valid(pose));
    for (const Model& model : models_) {
      expect_hits_nothing(model.at(pose));
      expect_hits_nothing(model.at(pose).bound());
    }
  }
}

TEST_F(Validity, AnInvalidRayOrPointHitsNothing) {
  std::vector<Ray> rays{{{}, {1, 0, 0}, -1}, {{}, {1, 0, 0}, not_a_number}};
  for (const float bad : non_finite) {
    for (const Vec3& v : in_each_place(bad, 0)) {
      rays.insert(rays.end(), {{v, {1, 0, 0}}, {{}, v}, {v, -v}});
      for (const Shape& shape : shapes_at_origin()) EXPECT_FALSE(contains(shape, v));
      EXPECT_FALSE(is_valid(Motion{v, {}}));
      EXPECT_FALSE(is_valid(Motion{{}, v}));
    }
  }
  for (const Ray& ray : rays) {
    EXPECT_FALSE(is_valid(ray));
    for (const Shape& shape : shapes_at_origin()) expect_no_hit(ray, shape);
  }
}

TEST_F(Validity, AHitIsFiniteAndHasAUnitNormalAtAnyMagnitude) {
  on_every_target([&](const Target& target) {
    Random random(1);
    const auto extreme = [&] {
      return Vec3{random.magnitude(-149, 127), -random.magnitude(-149, 127),
                  random.magnitude(-149, 127)};
    };
    for (int round = 0; round < target.share_of(1000); ++round) {
      std::vector<Shape> shapes{Sphere{{}, extreme().x}, Capsule{extreme(), {}, extreme().x},
                                Box{{}, {extreme().x, 0, extreme().x}, random.rotation()}};
      const Transform pose{{}, random.quarter_turns(), extreme()};
      for (const Model& model : models_) shapes.emplace_back(model.at(pose));
      const Vec3 direction = extreme();
      const double distance = std::ldexp(-1.0, random.integer(-300, random.one_in(4) ? 800 : 100));
      const Ray ray{(Vector(direction) * distance).point(), direction};
      for (const Shape& shape : shapes) {
        for (const Hit& hit : all_hits(ray, shape)) {
          ASSERT_TRUE(hit.t >= 0 && hit.t < infinity && is_valid(hit.point)) << round;
          ASSERT_NEAR(reference::length(hit.normal), 1, 1e-6) << round;
        }
      }
    }
  });
}

}  // namespace
}  // namespace core_test
