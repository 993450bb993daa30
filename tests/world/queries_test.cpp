#include "fixtures.hpp"

namespace world_tests {
namespace {

TEST(WorldQueries, AnEmptyWorldHasNoAnswers) {
  World world;
  const Ray ray{{}, {1, 0, 0}};
  Hits hits{BodyHit{}};
  world.raycast({&ray, 1}, hits);
  EXPECT_FALSE(hits[0] || world.raycast(ray) || world.raycast_any(ray));
  EXPECT_FALSE(world.sweep(Point{}, {{1, 0, 0}}) || world.closest(Point{}));
  EXPECT_EQ(world.overlaps(Sphere{{}, 1e30F}, {}), 0U);
  EXPECT_TRUE(world.detect().touching.empty());
}

TEST(WorldQueries, ASweepMeetsASpinningBladeThatRaysAndDetectDoNot) {
  World world;
  const BodyId blade = world.add(Box{{}, {2, 0.01F, 0.1F}});
  const Sphere bullet{{1, 1, 0}, 0.1F};
  const BodyId self = world.add(bullet);
  world.set_motion(blade, {.rotation = {0, 0, 1.5707964F}});

  const BodyHit hit = world.sweep(bullet, {}, {.ignore = self}).value_or(BodyHit{});
  EXPECT_EQ(hit.body, blade);
  EXPECT_NEAR(hit.t, 0.450433, 1e-3);
  EXPECT_FALSE(world.raycast({{0, 1, -5}, {0, 0, 1}}));
  EXPECT_TRUE(world.detect().touching.empty());

  world.move(blade, {});
  EXPECT_FALSE(world.sweep(bullet, {}, {.ignore = self}));
}

TEST(WorldQueries, AFastBulletCannotPassAFastShip) {
  World world;
  const BodyId ship = world.add(cross(), {{-500, 0, 0}});
  world.set_motion(ship, {{1000, 0, 0}, {0, 30, 0}});
  const BodyHit hit = world.sweep(Point{0, -500, 0}, {{0, 1000, 0}}).value_or(BodyHit{});
  EXPECT_EQ(hit.body, ship);
  EXPECT_NEAR(hit.t, 0.5, 1e-3);
}

TEST(WorldQueries, TheLowestIdWinsATieAndFillsASmallBuffer) {
  World world;
  std::vector<BodyId> ids;
  ids.reserve(200);
  for (int i = 0; i < 200; ++i) ids.push_back(world.add(Sphere{{}, 1}));
  world.move(ids[0], {{50, 0, 0}});
  world.move(ids[0], {});

  const std::vector<Ray> rays(300, {{-1.25, 0, 0}, {1, 0, 0}, 0.5F});
  Hits hits(rays.size());
  world.raycast(rays, hits);
  for (const auto& hit : hits) EXPECT_EQ(body_of(hit), ids[0]);
  EXPECT_EQ(world.closest(Point{0, 3, 0}).value_or(BodyClosest{}).body, ids[0]);

  std::array<BodyId, 2> found;
  EXPECT_EQ(world.overlaps(Point{}, found), ids.size());
  EXPECT_EQ(found, (std::array{ids[0], ids[1]}));
  EXPECT_EQ(world.detect().touching.size(), 200U * 199 / 2);
}

TEST(WorldQueries, BeingInsideOneBodyWinsOverTouchingAnother) {
  const Box floor{{0, -1, 0}, {9, 1, 9}}, door{{0.2, 1, 0}, {0.1F, 1, 1}};
  const Shape player = Capsule{{0, 0.5, 0}, {0, 1.5, 0}, 0.5F};
  const Motion step{{0.1F, -0.01F, 0}};
  const Hit on_floor = sweep(player, step, floor).value_or(Hit{-1});
  ASSERT_TRUE(on_floor.t == 0 && !on_floor.started_inside);

  for (const bool floor_first : {false, true}) {
    World world;
    const std::array ids{world.add(floor_first ? floor : door),
                         world.add(floor_first ? door : floor)};
    const BodyHit hit = world.sweep(player, step).value_or(BodyHit{});
    EXPECT_TRUE(hit.started_inside);
    EXPECT_EQ(hit.body, ids[floor_first ? 1 : 0]);
  }
}

TEST(WorldQueries, ARayInsideOneBodyIsNotHiddenByASheetThatItStartsOn) {
  World world;
  const BodyId sheet =
      world.add(*Model::from_mesh(Mesh{{{-1, 0, -1}, {0, 0, 1}, {1, 0, -1}}, {{0, 1, 2}}}));
  const BodyId ball = world.add(Sphere{{}, 1});
  const Ray ray{{}, {0, -1, 0}, 0.5F};
  Hits batch(1);
  world.raycast({&ray, 1}, batch);
  EXPECT_EQ(body_of(batch[0]), ball);
  EXPECT_EQ(body_of(world.raycast(ray)), ball);
  std::array<BodyHit, 2> hits;
  ASSERT_EQ(world.raycast_all(ray, hits), 2U);
  EXPECT_EQ(std::tuple(hits[0].body, hits[1].body, hits[1].t), std::tuple(ball, sheet, 0.0F));
}

TEST(WorldQueries, PrecisionHoldsFarFromTheOrigin) {
  for (const double x : {1e7, 1e9, -1e13}) {
    World world;
    for (int i = 0; i < 100; ++i) world.add(Box{{}, {0.25F, 0.25F, 0.25F}}, {{x + i, 0, 0}});
    const Ray ray{{x + 50.5, 0, 0}, {1, 0, 0}, 0.25F};
    Hits hits(1);
    world.raycast({&ray, 1}, hits);
    EXPECT_EQ(hits[0].value_or(BodyHit{}).t, 0.25F);
    EXPECT_EQ(world.raycast(ray), hits[0]);
  }
}

TEST(WorldQueries, ABodyIsFoundHoweverFarAway) {
  World world;
  for (int i = 0; i < 100; ++i) world.add(Sphere{{}, 1}, {{3.0 * i, 0, 0}});
  const BodyId star = world.add(Sphere{{}, 1e19F}, {{0, 1e20, 5e19}});
  EXPECT_EQ(body_of(world.raycast({{0, 5, 0}, {0, 2, 1}})), star);
  EXPECT_EQ(world.closest(Point{0, 9e19, 0}).value_or(BodyClosest{}).body, star);
}

TEST(WorldQueries, AnInvalidQuerySpoilsNoOther) {
  const MaskedFloatTraps masked;
  World world;
  const BodyId ball = world.add(Sphere{{}, 1});
  const std::vector<Ray> rays{
      {{NAN, 0, 0}, {1, 0, 0}}, {{}, {infinity, 0, 0}},         {{}, {1, 0, 0}, -1},
      {{}, {1, 0, 0}, NAN},     {{0, -infinity, 0}, {0, 1, 0}}, {{-5, 0, 0}, {1, 0, 0}}};
  Hits hits(rays.size());
  world.raycast(rays, hits);
  for (std::size_t i = 0; i + 1 < rays.size(); ++i)
    EXPECT_FALSE(hits[i] || world.raycast(rays[i]) || world.raycast_any(rays[i])) << i;
  EXPECT_EQ(body_of(hits.back()), ball);

  EXPECT_FALSE(world.sweep(Point{}, {{NAN, 0, 0}}) || world.sweep(Sphere{{}, -1}, {}));
  EXPECT_FALSE(world.closest(Point{NAN, 0, 0}) || world.closest(Point{}, NAN));
  EXPECT_EQ(world.overlaps(dart().at({.scale = {}}), {}), 0U);
}

TEST(WorldQueries, ABatchIsAsLongAsItsShortestSpan) {
  World world;
  const BodyId ball = world.add(Sphere{{}, 1});
  const std::vector<Ray> rays(3, {{-5, 0, 0}, {1, 0, 0}});
  const std::vector<Filter> filters{{.ignore = ball}, {}};
  Hits hits(4);
  world.raycast(rays, hits, filters);
  EXPECT_EQ(hits, (Hits{{}, world.raycast(rays[1]), {}, {}}));
  world.move({&ball, 1}, {});
  EXPECT_EQ(world.transform(ball), Transform{});
}

}  // namespace
}  // namespace world_tests
