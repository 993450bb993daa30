// The benchmark's walk through a town of real pieces, checked at every frame.
#include <nestbox/math.hpp>
#include <nestbox/read_mesh.hpp>

#include "level_world.hpp"
#include "support/corpus.hpp"

namespace character_tests {
namespace {

using namespace nestbox;
using bench::Level;
using bench::Player;

Model kit_piece(const std::string& name) {
  return *Model::from_mesh(*read_mesh(support::corpus() / "kit" / (name + ".obj")));
}

double terrain_height(const Level& level, const Point& p) {
  const double x = p.x / Level::spacing, z = p.z / Level::spacing;
  const auto column = static_cast<std::size_t>(x), row = static_cast<std::size_t>(z);
  const auto at = [&](std::size_t down, std::size_t across) {
    return level.heights.at((row + down) * Level::side + column + across);
  };
  const double u = x - std::floor(x), v = z - std::floor(z);
  return at(0, 0) * (1 - std::max(u, v)) + at(1, 1) * std::min(u, v) +
         (u > v ? at(0, 1) : at(1, 0)) * std::abs(u - v);
}

bool can_leave(const World& world, const Point& feet) {
  for (int i = 0; i < 16; ++i) {
    const Vec3 walk =
        math::rotate(math::rotation_about({0, 1, 0}, 0.3927F * i), {0.05F, -0.005F, 0});
    const Vec3 moved = world.slide(bench::player_at(feet), walk, bench::player_options).moved;
    if (math::length(moved) > 0.005F) return true;
  }
  return false;
}

void walk_the_town(int frames) {
  const Level level;
  std::vector<Model> kit;
  kit.reserve(Level::kit.size());
  for (const char* name : Level::kit) kit.push_back(kit_piece(name));
  const World world = bench::world_of(level, kit);
  ASSERT_GT(world.size(), 400U);

  int idle_frames = 0, blocked_frames = 0;
  double distance = 0;
  for (unsigned number = 0; number < Player::count; ++number) {
    Player player(number);
    Point feet = bench::to(player.start());
    Slide last;
    for (int frame = 0; frame < frames; ++frame) {
      const Vec3 wanted = bench::to(player.velocity(bench::from(feet), last.ground.has_value())) *
                          Player::frame_time;
      const Capsule before = bench::player_at(feet);
      const Slide slide = world.slide(before, wanted, bench::player_options);
      const auto where = [&, from = feet] {
        return testing::Message() << "player " << number << ", frame " << frame << ", from "
                                  << from.x << ' ' << from.y << ' ' << from.z << " by " << wanted.x
                                  << ' ' << wanted.y << ' ' << wanted.z;
      };
      feet = feet + slide.moved;
      Capsule core = bench::player_at(feet);
      core.radius -= 2e-4F;
      ASSERT_GT(core.a.y - terrain_height(level, feet), core.radius) << "fell: " << where();
      ASSERT_EQ(world.overlaps(core, {}), 0U) << "sank: " << where();
      ASSERT_FALSE(world.raycast_any({before.a + Vec3{0, 0.5F, 0}, slide.moved, 1}))
          << "tunneled: " << where();
      if (slide.ground) {
        ASSERT_GE(slide.ground->normal.y, std::cos(Player::max_slope) - 1e-5) << where();
      }

      const bool is_idle = wanted.x == 0 && wanted.z == 0;
      if (is_idle && last.ground && wanted.y < 0) {
        ++idle_frames;
        ASSERT_TRUE(slide.moved == Vec3{} && slide.ground) << "moved while idle: " << where();
      }
      if (!is_idle && math::length(slide.moved) < 1e-4F && math::length(last.moved) >= 1e-4F) {
        ++blocked_frames;
        ASSERT_TRUE(can_leave(world, feet)) << "froze: " << where();
      }
      distance += math::length(slide.moved);
      last = slide;
    }
  }
  // The checks had something to check. A player who is never hindered averages 3.6 m/s.
  EXPECT_GT(idle_frames, frames * Player::count / 20);
  EXPECT_GT(blocked_frames, 0);
  EXPECT_GT(distance / (frames * Player::count * Player::frame_time), 2.5);
}

TEST(Town, NobodyFallsSinksTunnelsFreezesOrDrifts) {
  SKIP_WITHOUT_CORPUS();
  walk_the_town(300);
}

// It takes twenty times as long: run it with --gtest_also_run_disabled_tests.
TEST(Town, DISABLED_NobodyDoesInTheWholeWalk) {
  SKIP_WITHOUT_CORPUS();
  walk_the_town(Player::frames);
}

TEST(Town, ItsBeveledStairsCanBeWalked) {
  SKIP_WITHOUT_CORPUS();
  World world;
  world.add(Box{{0, -1, 0}, {9, 1, 9}});
  world.add(kit_piece("stairs"));
  for (const float speed : {0.02F, 0.1F, 0.4F}) {
    Point feet{0, 0, 5};
    for (const float sign : {-1.0F, 1.0F}) {
      for (int i = 0; i < std::lround(4.8F / speed); ++i) {
        const Slide slide =
            world.slide(bench::player_at(feet), {0, -0.005F, sign * speed}, bench::player_options);
        feet = feet + slide.moved;
        ASSERT_TRUE(slide.ground) << speed << " at " << feet.z;
      }
      EXPECT_NEAR(feet.y, sign < 0 ? 4 : 0, 1e-3) << speed;
      EXPECT_NEAR(feet.z, sign < 0 ? 0.2 : 5, 0.05) << speed;
    }
  }
}

}  // namespace
}  // namespace character_tests
