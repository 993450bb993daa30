#include "rays/passages.hpp"

namespace core_test {
namespace {

Vec3 reflected(const Vec3& direction, const Vec3& normal) {
  return (Vector(direction) - Vector(normal) * (2 * dot(direction, normal))).rounded();
}

TEST(RayFrom, LeavesAConvexShapeOrHitsItAtOnce) {
  int hits = 0;
  in_every_setting(4, [&](const Setting& setting, Random& random) {
    const Transform pose = setting.pose(random);
    const auto boxes = setting.fitted({{{}, {1, 0.7F, 0.5F}, random.rotation()}});
    const Model mesh = solid(setting.fitted(cube())), parts = box_model(boxes);
    const Point center = reference::placed(pose, boxes[0].center);
    const auto size = static_cast<float>(setting.world_size());
    for (const Shape& shape :
         {Shape(mesh.at(pose)), Shape(parts.at(pose)), Shape(Sphere{center, size}),
          Shape(Box{center, {size, size, size}, random.rotation()})}) {
      for (int i = 0; i < 20; ++i) {
        const Ray ray = setting.ray(random, pose);
        for (const auto& [in, out] : all_passages(ray, shape)) {
          for (const Hit& hit : {in, out}) {
            if (hit.started_inside) continue;
            ++hits;
            Vec3 away = random.direction();
            if (dot(away, hit.normal) < 0) away = -away;
            const std::size_t before = allocation_count();
            const Ray next = ray_from(ray, hit, shape, away * size, 7);
            EXPECT_EQ(allocation_count(), before);
            EXPECT_TRUE(next.direction == away * size && next.max_t == 7);
            EXPECT_FALSE(raycast_any(next, shape));
            EXPECT_TRUE(is_near(next.origin, hit.point, (1e-4 + 2e-7 * setting.distance) * size));
          }
        }
      }
    }
  });
  EXPECT_GT(hits, 1000);

  const Box floor{{0, -1, 0}, {9, 1, 9}};
  const Ray shot{{0, 1, 0}, {1, -1, 0}};
  const Hit again =
      raycast(ray_from(shot, *raycast(shot, floor), floor, {0, -1, 0}), floor).value();
  EXPECT_TRUE(!again.started_inside && again.t < 1e-5F);
}

TEST(RayFrom, StaysNearAGrazingHit) {
  const Model sheet = hollow(sheet_at(0));
  for (const float slope : {1e-2F, 1e-3F, 1e-4F, 1e-5F}) {
    const Ray ray{{-0.9, 0.1, slope}, {1, 0, -slope}};
    const Hit hit = raycast(ray, sheet.at({})).value();
    const Ray next = ray_from(ray, hit, sheet.at({}), reflected(ray.direction, hit.normal));
    EXPECT_TRUE(is_near(next.origin, hit.point, 1e-5));
    EXPECT_FALSE(raycast_any(next, sheet.at({})));
  }
}

TEST(RayFrom, NeverLeavesASharpRoomByItsCreases) {
  // A flat tetrahedron, whose sharpest creases are of 2 degrees.
  const Mesh room{{{-1, -1, 0}, {1, -1, 0}, {0, 1, 0}, {0, 0, 0.03F}},
                  {{0, 2, 1}, {0, 1, 3}, {1, 2, 3}, {2, 0, 3}}};
  const Model model = hollow(room);
  Random random(1);
  for (int round = 0; round < 600; ++round) {
    const Transform pose = random.pose(2, round % 2 == 0 ? Point{} : random.far_position());
    const Instance posed = model.at(pose);
    const Scene scene(room, pose);
    const int corner = random.integer(0, 3);
    const float share = random.one_in(4) ? 0 : random.number(0, 1);
    const Vector aim = Vector(room.vertices[corner]) * (1 - share) +
                       Vector(room.vertices[(corner + 1) % 4]) * share;
    const Point origin = reference::placed(pose, {0, -0.2, 0.01});
    Ray ray{origin, reference::placed(pose, aim) - origin};
    for (int bounce = 0; bounce < 5; ++bounce) {
      const auto hit = raycast(ray, posed);
      ASSERT_TRUE(hit) << round << ", " << bounce;
      ray = ray_from(ray, *hit, posed, reflected(ray.direction, hit->normal));
      ASSERT_GT(scene.winding(ray.origin), 0.5) << round << ", " << bounce;
    }
  }
}

TEST(RayFrom, StaysBeforeAWallThatIsThinnerThanTheRoundingOfT) {
  const Model wall = hollow(joined(sheet_at(-1e-4F), sheet_at(0)));  // The far side wins a tie.
  const Ray ray{{0.1, 0.2, 1e5}, {0, 0, -1}};
  const Hit hit = raycast(ray, wall.at({})).value();
  ASSERT_LT(hit.point.z, 0);
  EXPECT_GT(ray_from(ray, hit, wall.at({}), {0, 0, 1}).origin.z, 0);
}

TEST(RayFrom, StartsInTheGapBesideALaterPassage) {
  Random random(2);
  int later = 0;
  for (int round = 0; round < 200; ++round) {
    const float gap = random.magnitude(-17, -3);
    const Mesh mesh =
        joined(cuboid({-1, -1, -0.1F}, {1, 1, 0}), cuboid({-1, -1, gap}, {1, 1, gap + 0.1F}));
    const Model model = round % 2 == 0 ? solid(mesh) : hollow(mesh);
    const Ray ray{{0, 0, -0.2}, random.vector(-0.9F, 0.9F) + Vec3{0, 0, 1}};
    for (const auto& [in, out] : all_passages(ray, model.at({}))) {
      for (const Hit& hit : {in, out}) {
        const double z = ray_from(ray, hit, model.at({}), hit.normal).origin.z;
        const bool faces_gap = (std::abs(hit.point.z) < 1e-9 && hit.normal.z == 1) ||
                               (std::abs(hit.point.z - gap) < 1e-9 && hit.normal.z == -1);
        later += faces_gap;
        EXPECT_TRUE(!faces_gap || (z > 0 && z < gap)) << round;
      }
    }
  }
  EXPECT_GT(later, 300);
}

TEST(RayFrom, DoesNotBackThroughAWallThatAGrazingRayHasPassed) {
  // The ray crosses x = 0 while it is nearer to the floor than counts as touching.
  const Mesh wall{{{0, -1, -1}, {0, 1, -1}, {0, 0, 1}}, {{0, 1, 2}}};
  const Model model = hollow(joined(sheet_at(0), wall));
  const Ray ray{{-0.5, 0.1, 0.5003e-3}, {1, 0, -1e-3F}};
  const auto passages = all_passages(ray, model.at({}));
  ASSERT_EQ(passages.size(), 2U);
  const Point before = ray_from(ray, passages[1].in, model.at({}), {0, 0, 1}).origin;
  EXPECT_TRUE(before.x > 0 && before.z > 0 && !contains(model.at({}), before));
  const Point after = ray_from(ray, passages[0].out, model.at({}), {0, 0, 1}).origin;
  EXPECT_TRUE(after.x > 0 && after.z > 0);
}

TEST(RayFrom, InAWorldKeepsOutOfTheOtherBodyOfACrease) {
  Random random(3);
  for (int round = 0; round < 200; ++round) {
    World world;
    const Point at = round % 2 == 0 ? Point{} : random.far_position();
    const float half_angle = random.number(0.02F, 0.8F);
    world.add(Box{at, {5, 0, 5}});
    world.add(Box{at, {5, 0, 5}, {0, 0, std::sin(half_angle), std::cos(half_angle)}});
    const Point origin = at + Vec3{std::cos(half_angle), std::sin(half_angle), 0};
    Ray ray{origin, at + Vec3{0, 0, random.number(-1, 1)} - origin};
    const BodyHit hit = world.raycast(ray).value();
    const std::size_t before = allocation_count();
    const Ray back = world.ray_from(ray, hit, -ray.direction, 1);
    EXPECT_EQ(allocation_count(), before);
    EXPECT_FALSE(world.raycast_any(back)) << round;
    EXPECT_TRUE(is_near(back.origin, hit.point, 1e-3)) << round;
  }
}

TEST(RayFrom, StaysAtAHitThatWasReachedThroughAHole) {
  Mesh mesh = cube();
  mesh.triangles.resize(10);  // No face at +z.
  const Model cup = solid(mesh);
  const Ray ray{{0.1, 0.2, 3}, {0, 0, -1}};
  const Hit bottom = raycast(ray, cup.at({})).value();
  EXPECT_TRUE(is_near(ray_from(ray, bottom, cup.at({}), {1, 0, 0}).origin, bottom.point, 1e-5));
}

TEST(RayFrom, StartsInsideWhereThereIsNoGap) {
  World world;
  const BodyId first = world.add(Box{{1, 0, 0}, {1, 1, 1}});
  world.add(Box{{3, 0, 0}, {1, 1, 1}});
  const Ray ray{{-1, 0, 0}, {1, 0, 0}};
  const Hit out = all_passages(ray, *world.shape(first)).at(0).out;
  EXPECT_TRUE(world.raycast(world.ray_from(ray, {out, first}, {1, 0, 0}))->started_inside);

  const Sphere ball{{-1, 0, 0}, 1};
  EXPECT_TRUE(ray_from(ray, *raycast(ray, ball), ball, {0, 1, 0}).origin == ray.origin);
}

}  // namespace
}  // namespace core_test
