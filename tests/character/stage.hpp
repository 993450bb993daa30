// A character among blocks. Tests are written in meters with y up, and a stage plays them with any
// shape, turned, scaled and far away.
#pragma once

#include <gtest/gtest.h>

#include <cmath>
#include <nestbox/math.hpp>
#include <nestbox/world.hpp>
#include <string>
#include <vector>

namespace character_tests {

using namespace nestbox;

constexpr float degree = 3.14159265F / 180;
/// A frame of walking, and of gravity, at 60 frames a second.
constexpr float pace = 0.08F, gravity = 0.005F;
/// Lengths that differ by less are the same to a player.
constexpr double hair = 0.003;

/// Each reaches 0.4 from its axis along x and z, and all but the sphere are 1.8 tall.
enum class Figure { capsule, box, sphere, cylinder, hull, parts, mesh };

struct Setting {
  const char* name;
  Figure figure;
  bool has_meshes;  // Whether a block is a solid mesh, or a Box.
  Transform pose;
};

std::vector<Setting> settings();
std::string name_of(const testing::TestParamInfo<Setting>&);
std::ostream& operator<<(std::ostream&, const Setting&);

class Stage : public testing::TestWithParam<Setting> {
 protected:
  World world;
  Filter filter;
  float step_height = 0.3F, snap_distance = 0.3F;
  std::optional<BodyHit> ground;  // After the last frame.

  static Vec3 in_world(const Vec3&);
  static Transform in_world(const Transform&);
  static Vec3 on_stage(const Vec3& direction);
  static float tallness();

  /// A block between two corners, in a frame of its own.
  BodyId block(const Vec3& low, const Vec3& high, const Transform& frame = {});
  BodyId floor();
  /// A slope through `foot` that rises toward +x, turned by `heading` about y.
  BodyId slope(float angle, const Point& foot = {}, float heading = 0);

  void put(const Point& place);
  /// Puts the character there, and lets it fall to the ground.
  void drop(const Point& place);
  [[nodiscard]] Point feet() const;
  [[nodiscard]] Shape shape() const;
  /// How deep the character is in anything.
  [[nodiscard]] float depth() const;

  /// One call of slide. Returns the move.
  Vec3 slide(const Vec3& wanted);
  /// One frame of a game, with gravity. `jump` is a speed, which it takes if it is on the ground.
  Vec3 play(const Vec3& walk, float jump = 0);
  void play_for(int frames, const Vec3& walk);
  /// A frame in which a body goes to another pose.
  Vec3 play_while(BodyId, const Transform& next, const Vec3& walk = {}, float jump = 0);

 private:
  Point feet_;       // In the world.
  float speed_ = 0;  // Upward.
};

}  // namespace character_tests
