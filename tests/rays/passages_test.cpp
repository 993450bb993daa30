#include "rays/passages.hpp"

#include <algorithm>

namespace core_test {
namespace {

struct Stretch {
  double in, out;
};

/// The union of what the ray shares with each part, and of the gaps that `is_inside` at the middle.
template <class IsInside>
std::vector<Stretch> union_of(std::vector<Passage> shared, const Ray& ray,
                              const IsInside& is_inside) {
  std::ranges::sort(shared, {}, &Passage::enter);
  std::vector<Stretch> stretches;
  for (const Passage& each : shared) {
    const double last = stretches.empty() ? 0 : stretches.back().out;
    const bool goes_on =
        each.enter <= last * (1 + 1e-14) ||
        is_inside((Vector(ray.direction) * ((last + each.enter) / 2) + ray.origin).point());
    if (stretches.empty() || !goes_on) stretches.push_back({goes_on ? 0 : each.enter, 0});
    stretches.back().out = std::max(last, each.exit);
  }
  std::erase_if(stretches, [&](const Stretch& s) { return static_cast<float>(s.in) > ray.max_t; });
  return stretches;
}

std::vector<Stretch> stretches_in(const Scene& mesh, bool is_solid, const Ray& ray) {
  return union_of(mesh.passages({ray.origin, ray.direction}), ray,
                  [&](const Point& point) { return is_solid && mesh.winding(point) > 0.5; });
}

std::vector<Stretch> stretches_in(const std::vector<Box>& boxes, const Transform& pose,
                                  const Ray& ray) {
  std::vector<Passage> shared;
  for (const Box& box : boxes) {
    for (const Passage& each : Scene({&box, 1}, pose).passages({ray.origin, ray.direction}))
      shared.push_back(each);
  }
  return union_of(shared, ray, [](const Point&) { return false; });
}

/// `size` is the shape's, in the world.
void expect_stretches_are(const std::vector<Stretch>& expected, const Ray& ray, const Shape& shape,
                          double size) {
  const auto found = all_passages(ray, shape);
  ASSERT_EQ(found.size(), expected.size());
  const Vector heading = unit(ray.direction);
  const auto expect_at = [&](const Hit& hit, double t) {
    const double slack = 2e-6 * size;
    EXPECT_NEAR(hit.t, t, 2e-7 * t + slack / length(ray.direction));
    EXPECT_TRUE(is_near(hit.point, Vector(ray.direction) * t + ray.origin, slack));
    EXPECT_NEAR(length(hit.normal), 1, 1e-6);
  };
  for (std::size_t i = 0; i < found.size(); ++i) {
    const auto& [in, out] = found[i];
    expect_at(in, expected[i].in);
    EXPECT_EQ(out.started_inside, static_cast<float>(expected[i].out) > ray.max_t);
    expect_at(out, out.started_inside ? ray.max_t : expected[i].out);
    EXPECT_LE(dot(in.normal, heading), 0);
    EXPECT_GE(dot(out.normal, heading), 0);
    EXPECT_LE(in.t, out.t);
  }
  if (!found.empty()) {
    const Hit first = raycast(ray, shape).value();
    EXPECT_EQ(found[0].in.t, first.t);
    EXPECT_EQ(found[0].in.started_inside, first.started_inside);
  }
}

TEST(Passages, OfMeshesAreTheReferences) {
  std::size_t later = 0;
  in_every_setting(6, [&](const Setting& setting, Random& random) {
    const bool is_solid = !random.one_in(3);
    const Mesh mesh = setting.fitted(is_solid ? closed_mesh(random) : soup(random, 60));
    const Model model = is_solid ? solid(mesh) : hollow(mesh);
    const Transform pose = setting.pose(random);
    const Scene scene(mesh, pose);
    for (int i = 0; i < 30; ++i) {
      const Ray ray = setting.ray(random, pose);
      const auto expected = stretches_in(scene, is_solid, ray);
      expect_stretches_are(expected, ray, model.at(pose), setting.world_size());
      later += expected.size() > 1;
      for (const auto& [in, out] : all_passages(ray, model.at(pose))) {
        for (const Hit& hit : {in, out}) {
          if (hit.started_inside) continue;
          EXPECT_TRUE(is_near(scene.point_on(hit.part, hit.u, hit.v), hit.point,
                              2e-6 * setting.world_size()));
        }
      }
    }
  });
  EXPECT_GT(later, 100U);
}

TEST(Passages, OfBoxesAreTheReferences) {
  in_every_setting(4, [](const Setting& setting, Random& random) {
    const auto boxes = setting.fitted(box_soup(random, 20));
    const Model model = box_model(boxes);
    const Transform pose = setting.pose(random);
    for (int i = 0; i < 12; ++i) {
      const Ray ray = setting.ray(random, pose);
      expect_stretches_are(stretches_in(boxes, pose, ray), ray, model.at(pose),
                           setting.world_size());
    }
  });
}

TEST(Passages, ThroughEdgesCornersAndSeamsCountOnce) {
  Random random(1);
  for (int round = 0; round < 40 && !HasFailure(); ++round) {
    std::vector<Box> boxes;
    Mesh mesh;
    for (int i = 0; i < 4; ++i) {
      boxes.push_back({random.lattice_vector(-2, 2), random.lattice_vector(1, 2)});
      mesh = joined(mesh, hull_of(boxes.back()).mesh);
    }
    const Transform pose = random.exact_pose();
    const Model as_mesh = solid(mesh), as_shell = hollow(mesh), as_boxes = box_model(boxes),
                as_hulls = hull_model(boxes);
    const Scene scene(mesh, pose);
    for (int i = 0; i < 60 && !HasFailure(); ++i) {
      SCOPED_TRACE(testing::Message() << round << ", " << i);
      const Vec3 direction = random.lattice_vector(-2, 2);
      if (direction == Vec3{}) continue;
      const Ray ray{random.lattice_vector(-4, 4) - direction * (random.one_in(3) ? 0 : 16),
                    direction};
      const auto expected = stretches_in(boxes, pose, ray);
      for (const Model* model : {&as_boxes, &as_hulls, &as_mesh})
        expect_stretches_are(expected, ray, model->at(pose), 16);
      expect_stretches_are(stretches_in(scene, false, ray), ray, as_shell.at(pose), 16);
    }
  }
}

TEST(Passages, AimedAtTheVerticesOfATurnedMeshCountOnce) {
  Random random(2);
  const Mesh mesh = sphere_mesh(16);
  const Model ball = solid(mesh), shell = hollow(mesh);
  for (const Vec3& vertex : mesh.vertices) {
    const Transform pose = random.pose();
    const Vec3 direction = reference::carried(pose, -vertex + random.vector(-0.2F, 0.2F)).rounded();
    const Ray ray{reference::placed(pose, vertex) - direction * 2, direction};
    const auto through = all_passages(ray, ball.at(pose));
    ASSERT_EQ(through.size(), 1U);
    EXPECT_GT(through[0].out.t, through[0].in.t + 1);
    EXPECT_EQ(all_passages(ray, shell.at(pose)).size(), 2U);
  }
}

TEST(Passages, OfSimpleShapesAreTheReferences) {
  Random random(3);
  int hits = 0;
  for (int i = 0; i < 400; ++i) {
    const Point around = random.one_in(2) ? random.far_position() : Point{};
    const Vec3 origin = random.vector(-2, 2);
    const Ray ray{around + origin, random.vector(-1, 1) - origin, random.one_in(4) ? 1 : infinity};
    const Box box = random.box(0.5F, around);
    expect_stretches_are(stretches_in({{{}, box.half_size, box.rotation}}, {box.center}, ray), ray,
                         box, 1);

    Capsule capsule = random.capsule(0.5F);
    if (i % 2 == 0) capsule.b = capsule.a;
    const Ray near{origin, ray.direction};
    std::vector<Stretch> expected;
    if (const auto in = reference::first_time_in(capsule, near, 64)) {
      const Ray back{(Vector(near.direction) * 64 + near.origin).point(), -near.direction};
      expected.push_back({*in, 64 - reference::first_time_in(capsule, back, 64).value()});
    }
    expect_stretches_are(expected, near,
                         i % 2 == 0 ? Shape(Sphere{capsule.a, capsule.radius}) : capsule, 1);
    hits += static_cast<int>(expected.size());
  }
  EXPECT_GT(hits, 50);
}

/// Each passage must hold what `contains` does, but for `slack` in t at its ends.
void expect_passages_hold_the_inside(const Ray& ray, const Shape& shape, float slack) {
  const auto passages = all_passages(ray, shape);
  for (int step = 0; step < 100; ++step) {
    const float t = 0.02F * static_cast<float>(step);
    const auto is_within = [&](float margin) {
      return std::ranges::any_of(passages, [&](const auto& each) {
        return t >= each.in.t - margin && t <= each.out.t + margin;
      });
    };
    EXPECT_TRUE(contains(shape, ray.origin + ray.direction * t) ? is_within(slack)
                                                                : !is_within(-slack))
        << t;
  }
}

TEST(Passages, OfMixedPartsHoldTheInsideAndEndWhereAReversedRayBegins) {
  Random random(4);
  for (int round = 0; round < 10; ++round) {
    const Model model = part_model(part_soup(random, 25));
    const Instance posed = model.at(random.pose(0.2F));
    for (int i = 0; i < 20; ++i) {
      const Vec3 origin = random.direction() * 8;
      const Ray ray{origin, random.vector(-1, 1) - origin};
      expect_passages_hold_the_inside(ray, posed, 1e-5F);
      const auto passages = all_passages(ray, posed);
      const auto ins = all_hits(ray, posed),
                 outs = all_hits({ray.origin + ray.direction * 2, -ray.direction}, posed);
      ASSERT_TRUE(passages.size() == ins.size() && passages.size() == outs.size());
      for (std::size_t k = 0; k < ins.size(); ++k) {
        EXPECT_EQ(fields_of(passages[k].in), fields_of(ins[k]));
        const Hit& out = outs[outs.size() - 1 - k];
        EXPECT_EQ(passages[k].out.part, out.part);
        EXPECT_TRUE(is_near(passages[k].out.point, out.point, 1e-5));
        EXPECT_TRUE(is_near(passages[k].out.normal, out.normal, 1e-5));
      }
    }
  }
}

TEST(Passages, EndAtTheHoleOfAnOpenMesh) {
  Mesh mesh = cube();
  mesh.triangles.resize(10);  // No face at +z.
  const Model cup = solid(mesh);
  const auto up = all_passages({{0.1, 0.2, -3}, {0, 0, 1}}, cup.at({}));
  const auto down = all_passages({{0.1, 0.2, 3}, {0, 0, -1}}, cup.at({}));
  ASSERT_TRUE(up.size() == 1 && down.size() == 1);
  EXPECT_EQ(up[0].in.t, 2);
  EXPECT_NEAR(up[0].out.t, 3.9, 0.1);
  EXPECT_EQ(up[0].out.part, no_part);
  EXPECT_EQ(down[0].in.t, 4);  // As for raycast, a hole is nothing to hit.
  EXPECT_EQ(down[0].out.t, 4);
  Random random(5);
  for (int i = 0; i < 100; ++i) {
    const Vec3 origin = random.direction() * 3;
    const Ray ray{origin, random.vector(-0.7F, 0.7F) - origin};
    if (raycast(ray, Box{{}, {1, 1, 1}})->normal.z != 1)
      expect_passages_hold_the_inside(ray, cup.at({}), 0.05F);
  }
}

TEST(Passages, AreAllCountedAndTheNearestKept) {
  Mesh mesh;
  for (int i = 499; i >= 0; --i) {
    const auto z = static_cast<float>(i);
    mesh = joined(std::move(mesh), cuboid({-1, -1, z}, {1, 1, z + 0.5F}));
  }
  const Model walls = solid(mesh);
  const Ray ray{{0, 0, -1}, {0, 0, 1}};  // Along the diagonals of the faces.
  std::vector<Stretch> expected(500);
  for (int i = 0; i < 500; ++i) expected[i] = {i + 1.0, i + 1.5};
  expect_stretches_are(expected, ray, walls.at({}), 1);
  std::array<nestbox::Passage, 2> few;
  EXPECT_EQ(raycast_through(ray, walls.at({}), few), 500U);
  EXPECT_EQ(few[1].out.t, 2.5F);
}

TEST(Passages, ThroughTerrainHaveNoLength) {
  const Model field = *Model::from_heights(std::vector<float>{0, 2, 0, 2, 0, 0, 2, 0, 2, 0}, 5);
  expect_stretches_are({{1.5, 1.5}, {2.5, 2.5}, {3.5, 3.5}, {4.5, 4.5}}, {{-1, 1, 0.5}, {1, 0, 0}},
                       field.at({}), 1);
}

TEST(Passages, OfInvalidAndStillRays) {
  const Model model = solid(cube());
  for (const Shape& shape : {Shape(model.at({})), Shape(Sphere{{}, 1})}) {
    EXPECT_TRUE(all_passages({{}, {not_a_number, 0, 0}}, shape).empty());
    EXPECT_TRUE(all_passages({{}, {1, 0, 0}, -1}, shape).empty());
    EXPECT_TRUE(all_passages({{3, 0, 0}, {}}, shape).empty());
    const auto still = all_passages({{}, {}}, shape);
    EXPECT_TRUE(still.size() == 1 && still[0].in.started_inside && still[0].out.started_inside);
  }
  EXPECT_TRUE(all_passages({{}, {1, 0, 0}}, model.at({.scale = {0, 1, 1}})).empty());
}

}  // namespace
}  // namespace core_test
