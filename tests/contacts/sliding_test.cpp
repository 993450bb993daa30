// Spheres, capsules, boxes and meshes that walk over sheets and tiles. NESTBOX_TRIALS sets the
// frames.
#include "contacts/movers.hpp"

namespace contacts_test {
namespace {

const Quat slope{0.05F, 0.3F, -0.07F, 1};

void walk_over(const Shape& ground) {
  for (const Mover& mover : walkers()) {
    const auto sweep_at = [&](const Shape& shape, const Vec3& step) {
      return sweep(shape, {step}, ground);
    };
    EXPECT_GT(walk(mover, 5, trials(600), sweep_at), 0.9) << mover.name;
  }
}

std::vector<Box> floor_tiles() {
  std::vector<Box> tiles;
  for (int x = -11; x < 12; x += 2) {
    for (int z = -11; z < 12; z += 2) tiles.push_back({Vec3(x, -0.25F, z), {1, 0.25F, 1}});
  }
  return tiles;
}

TEST(Walking, OverFlatAndSlopingSheets) {
  for (const Model& ground :
       {support::hollow(sheet(16, 10.4F)), support::hollow(sheet(16, 10.4F, 0.17F, 0.11F))})
    walk_over(ground.at({}));
}

TEST(Walking, OverFlatAndSlopingTiles) {
  Mesh mesh;
  for (const Box& tile : floor_tiles()) {
    const Vec3 center = tile.center - Point{};
    mesh = support::joined(std::move(mesh),
                           support::cuboid(center - tile.half_size, center + tile.half_size));
  }
  for (const Model& ground : {support::box_model(floor_tiles()), support::hull_model(floor_tiles()),
                              support::solid(mesh)}) {
    walk_over(ground.at({}));
    walk_over(ground.at({.rotation = slope}));
  }
}

TEST(Walking, OverTilesThatAreBodies) {
  for (const Quat& rotation : {Quat{}, slope}) {
    World world;
    for (const Box& tile : floor_tiles()) world.add(tile, {.rotation = rotation});
    for (const Mover& mover : walkers()) {
      const auto sweep_at = [&](const Shape& shape, const Vec3& step) {
        return world.sweep(shape, {step});
      };
      EXPECT_GT(walk(mover, 5, trials(600), sweep_at), 0.9) << mover.name;
    }
  }
}

TEST(Walking, IsNotStoppedByTheSideOfTheNextBody) {
  for (const double first : {-2, 2}) {
    for (const Vec3& ahead : {Vec3{1, 0, 0}, Vec3{0, 0, 1}}) {
      World world;
      for (const double side : {first, -first})
        world.add(Box{Point{0, -1, 0} + ahead * static_cast<float>(side), {2, 1, 2}});
      for (const Mover& cube : {a_box({0.5F, 0.5F, 0.5F}), a_crate({0.5F, 0.5F, 0.5F})}) {
        for (const float back : {0.0F, 0.5F}) {
          const Vec3 step = ahead - Vec3{0, 1, 0};
          const BodyHit hit =
              world.sweep(cube.at(Point{0, 0.5, 0} - ahead * 0.5F - step * back), {step}).value();
          EXPECT_EQ(hit.t, back);
          EXPECT_EQ(hit.normal, Vec3(0, 1, 0));
        }
      }
    }
  }
}

TEST(Walking, IsNotStoppedByASeamOfALift) {
  World world;
  for (const double x : {1, -1})
    world.set_motion(world.add(Box{{x, -0.5, 0}, {1, 0.5F, 1}}), {{0, 0.25F, 0}});
  EXPECT_EQ(world.sweep(Box{{-1, 1.125, 0}, {0.5F, 0.5F, 0.5F}}, {{1, -1, 0}}).value().normal,
            Vec3(0, 1, 0));
}

}  // namespace
}  // namespace contacts_test
