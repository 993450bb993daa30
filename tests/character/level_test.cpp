// The benchmark's walk through a town, checked at every frame.
#include <nestbox/math.hpp>
#include <nestbox/read_mesh.hpp>

#include "level_world.hpp"
#include "support/corpus.hpp"
#include "support/meshes.hpp"

namespace town_tests {
namespace {

using namespace nestbox;
using bench::Level;
using bench::Player;

Model kit_piece(const std::string& name) {
  return *Model::from_mesh(*read_mesh(support::corpus() / "kit" / (name + ".obj")));
}

std::vector<Model> real_kit() {
  std::vector<Model> kit;
  kit.reserve(Level::kit.size());
  for (const char* name : Level::kit) kit.push_back(kit_piece(name));
  return kit;
}

/// Pieces of about the same sizes. Like the real ones, many have no bottom.
std::vector<Model> plain_kit() {
  const auto bottomless = [](const Vec3& low, const Vec3& high) {
    Mesh mesh = support::cuboid(low, high);
    mesh.triangles.erase(mesh.triangles.begin() + 4, mesh.triangles.begin() + 6);
    return mesh;
  };
  Mesh stairs;
  for (const float step : {1.0F, 2.0F, 3.0F, 4.0F})
    stairs = support::joined(stairs, bottomless({-2, 0, step / 2}, {2, step / 2, step / 2 + 0.5F}));
  const std::array props{stairs, support::sphere_mesh(), support::torus(),
                         bottomless({-1, 0, -1}, {1, 2, 1})};
  std::vector<Model> kit;
  for (int i = 0; i < static_cast<int>(Level::kit.size()); ++i) {
    const auto share = static_cast<float>(i % 4) / 4;
    kit.push_back(support::solid(
        i < Level::first_wall   ? bottomless({-2, -0.1F, -2}, {2, 0.1F * share, 2})
        : i < Level::first_prop ? support::cuboid({-2, 0, -0.01F}, {2, 4 - 4.6F * share, share})
                                : props[i % 4]));
  }
  return kit;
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

/// A player's shape, made smaller by `shrink` all around.
using ShapeAt = Shape (*)(const Point& feet, float shrink);

Shape capsule_at(const Point& feet, float shrink) {
  Capsule capsule = bench::player_at(feet);
  capsule.radius -= shrink;
  return capsule;
}

Shape box_at(const Point& feet, float shrink) {
  const float half = Player::height / 2;
  return Box{feet + Vec3{0, half, 0},
             {Player::radius - shrink, half - shrink, Player::radius - shrink}};
}

bool turns_back(const Vec3& move, const Vec3& last) {
  constexpr float visible = 1e-3F;
  return math::length(move) > visible &&
         math::dot(move, last) < -math::length(move) * math::length(last) / 2;
}

class Walk {
 public:
  Walk(const std::vector<Model>& kit, unsigned seed, ShapeAt shape_at)
      : level_(seed), world_(bench::world_of(level_, kit)), seed_(seed), shape_at_(shape_at) {}

  void check(int frames) {
    ASSERT_GT(world_.size(), 400U);
    for (unsigned number = 0; number < Player::count; ++number) follow(number, frames);
    // The checks had something to check. A player who is never hindered averages 3.6 m/s.
    EXPECT_GT(idle_frames_, frames * Player::count / 20);
    EXPECT_GT(blocked_frames_, 0);
    EXPECT_GT(distance_ / (frames * Player::count * Player::frame_time), 2.5);
  }

 private:
  void follow(unsigned number, int frames) {
    constexpr float deepest = 2e-4F, still = 1e-4F;
    Player player(seed_ * Player::count + number);
    Point feet = bench::to(player.start());
    Slide last;
    Vec3 last_walk;
    int reversals = 0, frames_hanging = 0;
    for (int frame = 0; frame < frames; ++frame) {
      const Vec3 wanted = bench::to(player.velocity(bench::from(feet), last.ground.has_value())) *
                          Player::frame_time;
      const Point from = feet;
      const auto where = [&] {
        return testing::Message() << "seed " << seed_ << ", player " << number << ", frame "
                                  << frame << ", from " << from.x << ' ' << from.y << ' ' << from.z
                                  << " by " << wanted.x << ' ' << wanted.y << ' ' << wanted.z;
      };
      const Slide slide = world_.slide(shape_at_(feet, 0), wanted, bench::player_options);
      feet = feet + slide.moved;
      ASSERT_GT(feet.y, terrain_height(level_, feet) - deepest) << "fell: " << where();
      ASSERT_EQ(world_.overlaps(shape_at_(feet, deepest), {}), 0U) << "sank: " << where();
      ASSERT_FALSE(tunnels(from, slide.moved)) << "tunneled: " << where();
      ASSERT_TRUE(!slide.ground || slide.ground->normal.y >= std::cos(Player::max_slope) - 1e-5)
          << "stood on a wall: " << where();

      const Vec3 walk{wanted.x, 0, wanted.z};
      const float moved = math::length(slide.moved), last_moved = math::length(last.moved);
      if (walk == Vec3{} && last.ground && wanted.y < 0) {
        ++idle_frames_;
        ASSERT_TRUE(slide.moved == Vec3{} && slide.ground) << "moved while idle: " << where();
      }
      if (walk != Vec3{} && moved < still && last_moved >= still) {
        ++blocked_frames_;
        ASSERT_TRUE(can_leave(feet, slide.ground.has_value())) << "froze: " << where();
      }
      frames_hanging = !slide.ground && wanted.y < 0 && moved < still ? frames_hanging + 1 : 0;
      ASSERT_LT(frames_hanging, 10) << "hung in the air: " << where();
      reversals = turns_back(slide.moved, last.moved) && walk == last_walk ? reversals + 1 : 0;
      ASSERT_LT(reversals, 4) << "jittered: " << where();
      distance_ += moved, last = slide, last_walk = walk;
    }
  }

  [[nodiscard]] bool tunnels(const Point& feet, const Vec3& moved) const {
    return world_.raycast_any({feet + Vec3{0, Player::height / 2, 0}, moved, 1});
  }

  /// Whether plain sweeps find something too steep to walk on at once, in every level direction.
  [[nodiscard]] bool is_in_pit(const Point& feet) const {
    for (int i = 0; i < 16; ++i) {
      const Vec3 step = math::rotate(math::rotation_about({0, 1, 0}, 0.3927F * i), {0.005F, 0, 0});
      const auto hit = world_.sweep(shape_at_(feet, 0), {step});
      if (!hit || hit->normal.y >= std::cos(Player::max_slope)) return false;
    }
    return true;
  }

  /// By walking. Only a pit may take a jump.
  [[nodiscard]] bool can_leave(const Point& feet, bool is_on_ground) const {
    for (int i = 0; i < 32; ++i) {
      if (i == 16 && !(is_on_ground && is_in_pit(feet))) break;
      const Vec3 wanted = math::rotate(math::rotation_about({0, 1, 0}, 0.3927F * i),
                                       {0.05F, i < 16 ? -0.005F : 0.1F, 0});
      const Slide slide = world_.slide(shape_at_(feet, 0), wanted, bench::player_options);
      if (math::length(slide.moved) > 0.005F) return true;
    }
    return false;
  }

  Level level_;
  World world_;
  unsigned seed_;
  ShapeAt shape_at_;
  int idle_frames_ = 0, blocked_frames_ = 0;
  double distance_ = 0;
};

TEST(Town, CapsulesWalkPlainPieces) { Walk(plain_kit(), 1, capsule_at).check(300); }

TEST(Town, BoxesWalkPlainPieces) { Walk(plain_kit(), 2, box_at).check(200); }

TEST(Town, CapsulesWalkRealPieces) {
  SKIP_WITHOUT_CORPUS();
  Walk(real_kit(), 0, capsule_at).check(300);
}

// A seed takes some ten seconds. Run these with --gtest_also_run_disabled_tests.
using WholeWalk = testing::TestWithParam<unsigned>;
INSTANTIATE_TEST_SUITE_P(Seed, WholeWalk, testing::Range(0U, 16U));

TEST_P(WholeWalk, DISABLED_OfCapsules) {
  SKIP_WITHOUT_CORPUS();
  Walk(real_kit(), GetParam(), capsule_at).check(Player::frames);
}

TEST(Town, CapsulesSettleInItsWorstCorners) {
  SKIP_WITHOUT_CORPUS();
  struct Corner {
    const char* name;
    unsigned seed;
    Point feet;
    Vec3 wanted;
  };
  const std::vector<Model> kit = real_kit();
  for (auto [name, seed, feet, wanted] : std::initializer_list<Corner>{
           {"rounded crease", 1, {62.2553, 1.13243, 94.13909}, {0.1118F, 0, 0.0628F}},
           {"edge under a lintel", 1, {74.15, 0.7998, 26.90849}, {0.0984F, 0, 0.0236F}},
           {"barely too steep", 5, {77.7781, 1.24207, 12.06017}, {-0.0046F, 0, 0.0736F}},
           {"hole and wall", 5, {80.58039, 0.12852, 19.67978}, {0.1209F, -0.12F, -0.0092F}},
           {"hole", 5, {77.38776, 0.43372, 21.69124}, {-0.0118F, 0, -0.0134F}}}) {
    const World world = bench::world_of(Level(seed), kit);
    Slide last;
    int reversals = 0;
    for (int frame = 0; frame < 40; ++frame) {
      wanted.y =
          (last.ground ? 0 : wanted.y) - Player::gravity * Player::frame_time * Player::frame_time;
      const Slide slide = world.slide(bench::player_at(feet), wanted, bench::player_options);
      feet = feet + slide.moved;
      reversals = turns_back(slide.moved, last.moved) ? reversals + 1 : 0;
      EXPECT_LT(reversals, 2) << name << ", frame " << frame;
      EXPECT_FALSE(world.raycast_any({feet + Vec3{0, Player::height / 2, 0}, wanted, 1e-4F}))
          << name << ", frame " << frame;
      last = slide;
    }
  }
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
}  // namespace town_tests
