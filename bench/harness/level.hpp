// A town of kit pieces on hills, and the input of the players who walk it. The benchmark times the
// walk, and tests/character checks it.
#pragma once

#include <numbers>
#include <vector>

#include "harness/random.hpp"

namespace bench {

struct Level {
  // The files in the corpus's kit/, each an .obj: floors, then walls, then props.
  static constexpr std::array kit{"floor_dirt_large",
                                  "floor_tile_large",
                                  "floor_tile_large_rocks",
                                  "floor_wood_large",
                                  "wall",
                                  "wall_broken",
                                  "wall_doorway",
                                  "wall_window_open",
                                  "barrel_large",
                                  "box_large",
                                  "column",
                                  "crates_stacked",
                                  "keg",
                                  "pillar",
                                  "stairs",
                                  "table_long",
                                  "wall_doorway_door"};
  static constexpr int first_wall = 4, first_prop = 8;

  // The terrain starts at the origin, and the town is in its middle.
  static constexpr std::uint32_t side = 128;
  static constexpr float spacing = 0.8F, middle = spacing * (side - 1) / 2;
  static constexpr int cells = 16;
  static constexpr float cell = 4, town_half = cell * cells / 2, roaming_half = middle - 6;

  struct Piece {
    int kind;
    Pose pose;
  };
  std::vector<float> heights;
  std::vector<Piece> pieces;

  explicit Level(unsigned seed = 0) {
    for (std::uint32_t row = 0; row < side; ++row)
      for (std::uint32_t column = 0; column < side; ++column)
        heights.push_back(hills(spacing * column, spacing * row));

    Random random(Stream::level, seed);
    const auto place = [&](int first, int end, Vec3 position, Quat rotation) {
      const int kind = std::min(static_cast<int>(random.in(first, end)), end - 1);
      pieces.push_back({kind, {position, rotation}});
    };
    const auto yaw = [](float turns) {
      const float half = turns * std::numbers::pi_v<float>;
      return Quat{0, std::sin(half), 0, std::cos(half)};
    };
    for (int i = 0; i < cells * cells; ++i) {
      const int row = i / cells, column = i % cells;
      const Vec3 center{middle - town_half + cell * (column + 0.5F), 0,
                        middle - town_half + cell * (row + 0.5F)};
      const Quat turn = yaw(std::floor(random.in(0, 4)) / 4);
      if (random.in(0, 1) < 0.75F) place(0, first_wall, center, turn);
      if (random.in(0, 1) < 0.4F)
        place(first_wall, first_prop, center + Axes(turn).z * (cell / 2), turn);
      if (random.in(0, 1) < 0.4F) {
        const Vec3 position = center + random.in_box({1.5F, 0, 1.5F});
        place(first_prop, kit.size(), position, yaw(random.in(0, 1)));
      }
    }
    // Junk at any angle, half buried.
    for (int i = 0; i < 60; ++i) {
      const Vec3 position = on_ground(random, 0);
      place(first_wall, kit.size(), position, random.rotation());
    }
  }

  // In the town the ground pokes through the floors. Around it, some slopes are too steep to walk.
  static float hills(float x, float z) {
    const float out = std::max(std::abs(x - middle), std::abs(z - middle)) - town_half;
    const float height = 0.15F + 2.5F * std::clamp(out / 8, 0.0F, 1.0F);
    return height * (std::sin(0.37F * x) * std::cos(0.29F * z) + 0.2F * std::sin(0.9F * x + z)) -
           0.08F;
  }

  static Vec3 on_ground(Random& random, float height) {
    const Vec3 p = Vec3{middle, 0, middle} + random.in_box({roaming_half, 0, roaming_half});
    return {p.x, hills(p.x, p.z) + height, p.z};
  }
};

// Walks, runs, idles and jumps at random, and turns back before the edge of the terrain.
class Player {
 public:
  static constexpr int count = 100, frames = 6000;
  static constexpr float frame_time = 1.0F / 60, gravity = 20, jump_speed = 7, fastest_fall = 30;
  // The kit's stairs are 0.5 high.
  static constexpr float radius = 0.4F, height = 1.8F, step_height = 0.55F, snap_distance = 0.55F;
  static constexpr float max_slope = 0.8F;

  explicit Player(unsigned number) : random_(Stream::players, number) {}

  // For the feet, above every roof.
  Vec3 start() { return Level::on_ground(random_, 9); }

  // The velocity for the next frame.
  Vec3 velocity(Vec3 feet, bool is_on_ground) {
    if (--frames_left_ < 0) {
      frames_left_ = static_cast<int>(random_.in(10, 120));
      const float heading = random_.in(0, 2 * std::numbers::pi_v<float>);
      const float speed = random_.in(0, 1) < 0.2F ? 0 : random_.in(1, 8);
      walk_ = Vec3{std::cos(heading), 0, std::sin(heading)} * speed;
    }
    const Vec3 out = feet - Vec3{Level::middle, feet.y, Level::middle};
    if (std::max(std::abs(out.x), std::abs(out.z)) > Level::roaming_half) walk_ = unit(out) * -5;
    const bool jumps = random_.in(0, 1) < 0.005F;
    if (is_on_ground) rise_ = jumps ? jump_speed : 0;
    rise_ = std::max(rise_ - gravity * frame_time, -fastest_fall);
    return walk_ + Vec3{0, rise_, 0};
  }

 private:
  Random random_;
  Vec3 walk_{};
  float rise_ = 0;
  int frames_left_ = 0;
};

}  // namespace bench
