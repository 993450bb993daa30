#include "rays/passages.hpp"

namespace core_test {
namespace {

Model one_sided(const Mesh& mesh) { return *Model::from_mesh(mesh, {.one_sided = true}); }

TEST(OneSided, RaysHitTheFrontsThatTheReferenceFinds) {
  std::size_t fronts = 0, backs = 0;
  in_every_setting(3, [&](const Setting& setting, Random& random) {
    const Mesh mesh = setting.fitted(random.one_in(2) ? soup(random, 80) : torus());
    const Model model = one_sided(mesh);
    const Transform pose = setting.pose(random);
    const Scene scene(mesh, pose);
    const double mirror = double{pose.scale.x} * pose.scale.y * pose.scale.z < 0 ? -1 : 1;
    std::vector<Ray> rays(40);
    for (Ray& ray : rays) ray = setting.ray(random, pose);
    std::vector<std::optional<Hit>> batch(rays.size());
    raycast(rays, model.at(pose), batch);
    for (std::size_t i = 0; i < rays.size(); ++i) {
      auto expected = scene.passages(rays[i]);
      backs += std::erase_if(expected, [&](const Passage& each) {
        const Vector a = scene.point_on(each.part, 0, 0);
        const Vector face =
            cross(scene.point_on(each.part, 1, 0) - a, scene.point_on(each.part, 0, 1) - a);
        return dot(unit(face), each.normal) * mirror < 0;
      });
      fronts += expected.size();
      const auto hits = all_hits(rays[i], model.at(pose));
      ASSERT_EQ(hits.size(), expected.size());
      for (std::size_t k = 0; k < hits.size(); ++k) EXPECT_EQ(hits[k].part, expected[k].part);
      EXPECT_EQ(all_passages(rays[i], model.at(pose)).size(), hits.size());
      EXPECT_EQ(raycast_any(rays[i], model.at(pose)), !hits.empty());
      ASSERT_EQ(batch[i].has_value(), !hits.empty());
      if (hits.empty()) continue;
      EXPECT_EQ(fields_of(*batch[i]), fields_of(hits[0]));
      EXPECT_EQ(fields_of(raycast(rays[i], model.at(pose)).value()), fields_of(hits[0]));
    }
  });
  EXPECT_TRUE(fronts > 200 && backs > 200);
}

TEST(OneSided, ATriangleWithNoAreaHasNoFront) {
  const Model model = one_sided(joined(sheet_at(0), {{{-1, 0, 0}, {1, 0, 0}}, {{0, 1, 1}}}));
  EXPECT_FALSE(raycast_any({{0, 0, -1}, {0, 0, 1}}, model.at({})));
  EXPECT_EQ(all_passages({{0, 0, 1}, {0, 0, -1}}, model.at({})).size(), 1U);
}

/// Any shape but a point, of radius under 1, with its center at `at`.
Shape mover_at(const Point& at, Random& random) {
  static const Model ball = solid(resized(sphere_mesh(4), 0.3F));
  const Vec3 half = random.direction() * 0.3F;
  switch (random.integer(0, 3)) {
    case 0: return Sphere{at, random.number(0.05F, 0.5F)};
    case 1: return Capsule{at - half, at + half, 0.2F};
    case 2: return Box{at, random.vector(0.05F, 0.4F), random.rotation()};
    default: return ball.at({at, random.rotation()});
  }
}

TEST(OneSided, FromOutsideAClosedMeshStopsWhatAHollowOneDoes) {
  Random random(1);
  int hits = 0;
  for (int round = 0; round < 300; ++round) {
    const Mesh mesh = round % 2 == 0 ? cube() : torus(6);
    const Model sided = one_sided(mesh), both = hollow(mesh);
    const Transform pose = random.pose(0.2F);
    const Vec3 start = random.direction() * 6;
    const Shape mover = round % 5 == 0 ? Shape(Point(start)) : mover_at(start, random);
    const Motion motion{(random.vector(-1, 1) - start) * 2};
    const Motion spin{.rotation = round % 3 == 0 ? random.vector(-3, 3) : Vec3{}};
    const auto hit = sweep(mover, motion, sided.at(pose), spin),
               expected = sweep(mover, motion, both.at(pose), spin),
               swapped = sweep(sided.at(pose), spin, mover, motion);
    ASSERT_TRUE(hit.has_value() == expected.has_value() && swapped.has_value() == hit.has_value())
        << round;
    if (!hit) continue;
    ++hits;
    EXPECT_NEAR(hit->t, expected->t, 1e-5) << round;
    EXPECT_NEAR(swapped->t, expected->t, 1e-5) << round;
  }
  EXPECT_GT(hits, 200);
}

TEST(OneSided, LetsWhatIsInAConvexMeshOut) {
  Random random(2);
  const Model sided = one_sided(resized(cube(), 3)), both = hollow(resized(cube(), 3));
  for (int round = 0; round < 200; ++round) {
    const Transform pose = random.pose(0.2F);
    const Shape mover = round % 5 == 0 ? Shape(Point{}) : mover_at({}, random);
    const Motion motion{random.direction() * 20};
    const Motion spin{.rotation = round % 3 == 0 ? random.vector(-0.1F, 0.1F) : Vec3{}};
    ASSERT_TRUE(sweep(mover, motion, both.at(pose), spin));
    EXPECT_FALSE(sweep(mover, motion, sided.at(pose), spin)) << round;
  }
}

TEST(OneSided, APaddleHitsOnlyWithItsFront) {
  const Model paddle = one_sided(moved(sheet_at(0), {2, 0, 0}));
  const Sphere ball{{0, 0, 2}, 0.1F};  // A quarter turn about -y brings the front to it.
  EXPECT_NEAR(sweep(paddle.at({}), {.rotation = {0, -6, 0}}, ball).value().t, 1.5208 / 6, 1e-4);
  EXPECT_FALSE(sweep(paddle.at({}), {.rotation = {0, 6, 0}}, ball));
  const Sphere behind{{0, 0, -2}, 0.1F};
  EXPECT_NEAR(sweep(paddle.at({}), {.rotation = {0, -6, 0}}, behind).value().t, 4.6624 / 6, 1e-4);
}

TEST(OneSided, PushesOnlyWhatHasItsCenterInFront) {
  Random random(3);
  const Model sheet = one_sided(resized(sheet_at(0), 4));
  for (int round = 0; round < 200; ++round) {
    SCOPED_TRACE(round);
    const Instance floor = sheet.at({.scale = {random.sign(), random.sign(), 1}});
    const float height = random.number(0.001F, 0.04F) * random.sign();
    const Shape mover = mover_at({random.number(-1, 1), random.number(-1, 1), height}, random);
    World world;
    world.add(sheet, floor.transform());
    world.add(sheet, {.position = {0.5, 0, 0}});
    ASSERT_TRUE(overlaps(mover, floor));
    const bool is_in_front = height > 0;
    const std::size_t before = allocation_count();
    const auto push = push_out(mover, floor), in_world = world.push_out(mover);
    EXPECT_EQ(allocation_count(), before);
    ASSERT_TRUE(push.has_value() == is_in_front && in_world.has_value() == is_in_front);
    EXPECT_EQ(contact(floor, mover).has_value(), is_in_front);
    EXPECT_EQ(contacts(mover, floor, {}, 0.1F) > 0, is_in_front);
    EXPECT_EQ(world.contacts(mover, {}, 0.1F) > 0, is_in_front);
    EXPECT_EQ(sweep(mover, {{0, 0, -1}}, floor).has_value(), is_in_front);
    if (!is_in_front) continue;
    const double depth = 9 - closest(mover, floor.at({.position = {0, 0, -9}}))->distance;
    EXPECT_TRUE(is_near(*push, {0, 0, depth}, 1e-3));
    EXPECT_TRUE(is_near(*in_world, {0, 0, depth}, 1e-3));
  }
}

TEST(OneSided, APushGoesOnPastFacesThatItBringsIntoPlay) {
  // A floor that faces up, and a higher one whose plane the first push takes the center through.
  const Mesh floors{
      {{-9, -9, 0}, {9, -9, 0}, {0, 9, 0}, {-9, -9, 0.75F}, {9, -9, 0.75F}, {0, 9, 0.75F}},
      {{0, 1, 2}, {3, 4, 5}}};
  const Model model = one_sided(floors);
  const Sphere ball{{0, 0, 0.5}, 1};
  EXPECT_TRUE(is_near(push_out(ball, model.at({})).value(), {0, 0, 1.25}, 1e-3));
  EXPECT_TRUE(is_near(push_out(model.at({}), ball).value(), {0, 0, -1.25}, 1e-3));
}

TEST(OneSided, IsKeptInBytes) {
  const Model model = *Model::from_bytes(one_sided(cube()).to_bytes());
  EXPECT_FALSE(model.has_inside());
  EXPECT_EQ(time_of({{0, 0, 3}, {0, 0, -1}}, model.at({})), 2);
  EXPECT_FALSE(raycast_any({{}, {0, 0, -1}}, model.at({})));
  const Model plain = *Model::from_bytes(hollow(cube()).to_bytes());
  EXPECT_TRUE(raycast_any({{}, {0, 0, -1}}, plain.at({})));
}

}  // namespace
}  // namespace core_test
