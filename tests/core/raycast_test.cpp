// Rays in general position. lattice_test.cpp has the ones that touch, tie and graze.
#include "core/checks.hpp"

namespace core_test {
namespace {

constexpr int rays_per_round = 40;

/// A world position is a double, so far from the origin it is coarse.
double point_tolerance(const Setting& setting) { return 2e-6 * setting.world_size(); }

void expect_hit_is(const Hit& hit, const Passage& passage, const Ray& ray, const Setting& setting) {
  EXPECT_FALSE(hit.started_inside);
  EXPECT_FLOAT_EQ(hit.t, static_cast<float>(passage.enter));
  EXPECT_EQ(hit.part, passage.part);
  EXPECT_EQ(hit.mover_part, no_part);
  EXPECT_TRUE(is_near(hit.normal, passage.normal));
  EXPECT_TRUE(is_near(hit.point, Vector(ray.direction) * passage.enter + ray.origin,
                      point_tolerance(setting)));
}

/// Checks the three forms of raycast, and returns the hits after any start inside.
std::vector<Hit> expect_hits_are(std::span<const Passage> passages, bool starts_inside,
                                 const Ray& ray, const Shape& shape, const Setting& setting) {
  std::vector<Hit> hits = all_hits(ray, shape);
  const std::optional<Hit> first = raycast(ray, shape);
  EXPECT_EQ(hits.size(), passages.size() + (starts_inside ? 1 : 0));
  EXPECT_EQ(first.has_value(), !hits.empty());
  EXPECT_EQ(raycast_any(ray, shape), !hits.empty());
  if (hits.empty() || testing::Test::HasFailure()) return {};

  EXPECT_EQ(fields_of(*first), fields_of(hits[0]));
  EXPECT_EQ(first->started_inside, starts_inside);
  if (starts_inside) hits.erase(hits.begin());
  for (std::size_t i = 0; i < hits.size(); ++i) expect_hit_is(hits[i], passages[i], ray, setting);
  return hits;
}

void expect_mesh_agrees(const Mesh& mesh, bool is_solid, const Setting& setting, Random& random) {
  const Model model = is_solid ? solid(mesh) : hollow(mesh);
  const Transform pose = setting.pose(random);
  const Scene scene(mesh, pose);
  for (int i = 0; i < rays_per_round; ++i) {
    const Ray ray = setting.ray(random, pose);
    const bool inside = is_solid && scene.winding(ray.origin) > 0.5;
    for (const Hit& hit :
         expect_hits_are(scene.passages(ray), inside, ray, model.at(pose), setting)) {
      EXPECT_TRUE(
          is_near(scene.point_on(hit.part, hit.u, hit.v), hit.point, point_tolerance(setting)));
    }
  }
}

void expect_entries_are(std::vector<Passage> passages, const Ray& ray, const Shape& shape,
                        const Setting& setting) {
  const bool inside = !passages.empty() && passages[0].enter == 0;
  expect_hits_are(std::span(passages).subspan(inside ? 1 : 0), inside, ray, shape, setting);
}

TEST(Raycast, FindsThePointAndNormalOfASmallTriangleFromAfar) {
  const Mesh speck{{{0, 0, 0}, {0.01F, 0, 0.01F}, {0, 0.01F, 0}}, {{0, 1, 2}}};
  const Model model = hollow(speck);
  for (const double distance : {1e3, 1e5, 1e7, 1e9}) {
    const auto hit = raycast({{0.002, 0.003, distance}, {0, 0, -1}}, model.at({}));
    ASSERT_TRUE(hit) << distance;
    EXPECT_NEAR(hit->point.z, 0.002, 1e-6) << distance;
    EXPECT_NEAR(hit->normal.x, -std::sqrt(0.5), 1e-6) << distance;
    EXPECT_NEAR(hit->normal.z, std::sqrt(0.5), 1e-6) << distance;
  }
}

TEST(Raycast, MeetsEveryTriangleOfASoupInOrder) {
  in_every_setting(8, [](const Setting& setting, Random& random) {
    expect_mesh_agrees(setting.fitted(soup(random, random.integer(1, 300))), false, setting,
                       random);
  });
}

TEST(Raycast, StartsInsideASolidMeshOrMeetsItsSurface) {
  in_every_setting(8, [](const Setting& setting, Random& random) {
    expect_mesh_agrees(setting.fitted(closed_mesh(random)), true, setting, random);
  });
}

TEST(Raycast, EntersTheUnionOfABoxModel) {
  in_every_setting(8, [](const Setting& setting, Random& random) {
    const std::vector<Box> boxes = setting.fitted(box_soup(random, random.integer(1, 80)));
    const Model model = box_model(boxes);
    const Transform pose = setting.pose(random);
    const Scene scene(boxes, pose);
    for (int i = 0; i < rays_per_round; ++i) {
      const Ray ray = setting.ray(random, pose);
      expect_entries_are(scene.passages(ray), ray, model.at(pose), setting);
    }
  });
}

TEST(Raycast, EntersABox) {
  in_every_setting(4, [](const Setting& setting, Random& random) {
    const Transform pose = setting.pose(random);
    const Box box{setting.point(random, pose),
                  random.vector(0, 2) * static_cast<float>(setting.world_size()), pose.rotation};
    const Scene scene(std::array{Box{{}, box.half_size}}, {box.center, box.rotation});
    for (int i = 0; i < rays_per_round; ++i) {
      const Ray ray = setting.ray(random, pose);
      std::vector<Passage> passages = scene.passages(ray);
      for (Passage& passage : passages) passage.part = no_part;
      expect_entries_are(passages, ray, box, setting);
    }
  });
}

TEST(Raycast, EntersASphereOrCapsule) {
  in_every_setting(8, [](const Setting& setting, Random& random) {
    const Transform pose = setting.pose(random);
    Capsule capsule{setting.point(random, pose), setting.point(random, pose),
                    static_cast<float>(random.number(0.1F, 1.5F) * setting.world_size())};
    const bool is_sphere = random.one_in(3);
    if (is_sphere) capsule.b = capsule.a;
    const Shape shape = is_sphere ? Shape(Sphere{capsule.a, capsule.radius}) : Shape(capsule);
    for (int i = 0; i < rays_per_round; ++i) {
      const Ray ray = setting.ray(random, pose);
      const auto t =
          reference::first_time_in(capsule, ray, (setting.distance + 20) / setting.speed);
      std::vector<Passage> passages;
      if (t) {
        const Capsule at_origin{{}, (Vector(capsule.b) - capsule.a).point()};
        const Vector point = Vector(ray.origin) - capsule.a + Vector(ray.direction) * *t;
        passages = {{*t, *t, unit(offset_from_axis(at_origin, point)), no_part}};
      }
      expect_entries_are(passages, ray, shape, setting);
    }
  });
}

TEST(Raycast, TouchesRoundShapesAndShapesWithNoSize) {
  const Ray ray{{-3, 1, 0}, {1, 0, 0}};
  EXPECT_EQ(time_of(ray, Sphere{{}, 1}), 3);
  EXPECT_EQ(time_of(ray, Capsule{{-1, 0, 0}, {1, 0, 0}, 1}), 2);
  EXPECT_EQ(time_of(ray, Capsule{{1, 1, 0}, {-1, 1, 0}, 0.5}), 1.5);
  EXPECT_FALSE(raycast(ray, Sphere{{}, 0.9999F}));

  const Point spot{0, 1, 0};
  const Model speck = solid({{{0, 1, 0}}, {{0, 0, 0}}});
  for (const Shape& shape :
       std::initializer_list<Shape>{spot, Sphere{spot, 0}, Box{spot}, Capsule{spot, {5, 1, 0}, 0},
                                    Capsule{{0, 1, -1}, {0, 1, 1}, 0}, speck.at({})}) {
    const Hit hit = raycast(ray, shape).value();
    EXPECT_EQ(hit.t, 3);
    EXPECT_EQ(hit.normal, Vec3(-1, 0, 0));
    EXPECT_FALSE(raycast({{-3, 1.00001, 0}, {1, 0, 0}}, shape));
  }
}

TEST(Raycast, FindsTheSameHitWhenMaxTIsItsOwnT) {
  in_every_setting(4, [](const Setting& setting, Random& random) {
    const Model model = random.one_in(2) ? hollow(setting.fitted(terrain()))
                                         : box_model(setting.fitted(box_soup(random, 30)));
    const Instance instance = model.at(setting.pose(random));
    for (int i = 0; i < rays_per_round; ++i) {
      Ray ray = setting.ray(random, instance.transform());
      const float t = time_of(ray, instance);
      if (t == 0 || t == infinity) continue;
      EXPECT_EQ(time_of({ray.origin, ray.direction, t}, instance), t);
      EXPECT_FALSE(raycast({ray.origin, ray.direction, std::nextafter(t, 0.0F)}, instance));
    }
  });
}

TEST(Raycast, AMaxTOfMinusZeroIsZero) {
  const Mesh ground = terrain(16, 0);
  const Model model = hollow(ground);
  for (const Vec3& vertex : ground.vertices) {
    ASSERT_EQ(raycast_all({vertex, {0, 0, 1}, -0.0F}, model.at({}), {}),
              raycast_all({vertex, {0, 0, 1}, 0}, model.at({}), {}));
  }
}

TEST(Raycast, NoneEscapesThroughAnEdgeOrACorner) {
  in_every_setting(6, [](const Setting& setting, Random& random) {
    const Mesh mesh = setting.fitted(sphere_mesh(random.integer(4, 20)));
    const Model model = hollow(mesh);
    const Transform pose = setting.pose(random);
    const Point center = reference::placed(pose, Vector(setting.offset * setting.size, 0, 0));
    for (int i = 0; i < 5 * rays_per_round; ++i) {
      const Triangle& triangle = mesh.triangles[random.bits() % mesh.triangles.size()];
      const Vector a = mesh.vertices[triangle[0]], b = mesh.vertices[triangle[1]];
      const Vector aim =
          reference::placed(pose, a + (b - a) * std::max(0.0F, random.number(-1, 1)));
      // The origin follows from the rounded direction, so that the aim is true to a double.
      const Vec3 direction = (aim - center).rounded();
      ASSERT_NEAR(time_of({(aim - direction).point(), direction}, model.at(pose)), 1, 1e-6);
    }
  });
}

TEST(RaycastAll, KeepsTheNearestThatFitAndCountsTheRest) {
  Random random(1);
  const Model model = hollow(soup(random, 400, 1));
  const Ray ray{{-3, 0.1, 0.2}, {1, 0, 0}};
  const std::vector<Hit> hits = all_hits(ray, model.at({}));
  ASSERT_GT(hits.size(), 10);
  for (std::size_t room = 1; room < hits.size() + 2; ++room) {
    std::vector<Hit> few(room);
    EXPECT_EQ(raycast_all(ray, model.at({}), few), hits.size());
    for (std::size_t i = 0; i < room; ++i) {
      EXPECT_EQ(fields_of(few[i]), fields_of(i < hits.size() ? hits[i] : Hit{}));
    }
  }
}

}  // namespace
}  // namespace core_test
