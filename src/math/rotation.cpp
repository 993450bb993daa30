#include "math/rotation.hpp"

#include <cmath>
#include <numbers>

namespace nestbox {
namespace detail {
namespace {

constexpr double quarter_turn = std::numbers::pi / 2;

struct Quaternion {
  Double3 vector;
  double scalar;

  friend Quaternion operator*(const Quaternion& a, const Quaternion& b) {
    return {b.vector * a.scalar + a.vector * b.scalar + cross(a.vector, b.vector),
            a.scalar * b.scalar - dot(a.vector, b.vector)};
  }
};

Quaternion widened(const Quat& q) { return {{q.x, q.y, q.z}, q.w}; }

Quaternion quaternion_of(const Double3& turn) {
  const double angle = length(turn);
  if (angle == 0) return {{}, 1};
  const SineCosine half = sine_cosine(angle / 2);
  return {turn * (half.sine / angle), half.cosine};
}

}  // namespace

SineCosine sine_cosine(double radians) {
  // fmod is exact, so it gives the same bits everywhere.
  if (std::abs(radians) > 1e6) radians = std::fmod(radians, 4 * quarter_turn);
  if (std::isnan(radians)) return {radians, radians};
  const double quarters = std::floor(radians / quarter_turn + 0.5);
  const double x = radians - quarters * quarter_turn;

  // Taylor series; on [-pi/4, pi/4] the first term left out is below 1e-17.
  double sine = 1, cosine = 1;
  for (int n = 16; n > 0; n -= 2) {
    sine = 1 - sine * (x * x * (1.0 / (n * (n + 1))));
    cosine = 1 - cosine * (x * x * (1.0 / (n * (n - 1))));
  }
  sine *= x;
  switch (static_cast<int>(quarters) & 3) {
    case 0: return {sine, cosine};
    case 1: return {cosine, -sine};
    case 2: return {-sine, -cosine};
    default: return {-cosine, sine};
  }
}

double first_quadrant_angle(double y, double x) {
  // Each step adds the tangent of what is left, which cubes the error of 0.072 at most.
  double angle = quarter_turn * y / (x + y);
  for (int step = 0; step < 3; ++step) {
    const auto [sine, cosine] = sine_cosine(angle);
    angle += (y * cosine - x * sine) / (x * cosine + y * sine);
  }
  return angle;
}

Matrix rotation_by(const Double3& turn) {
  const auto [vector, scalar] = quaternion_of(turn);
  return rotation_matrix(vector.x, vector.y, vector.z, scalar);
}

}  // namespace detail

Motion motion_between(const Transform& from, const Transform& to) {
  using namespace detail;
  const Quaternion start = widened(from.rotation);
  const Quaternion change = widened(to.rotation) * Quaternion{-start.vector, start.scalar};
  const double sine = length(change.vector);
  const double angle = 2 * first_quadrant_angle(sine, std::abs(change.scalar));
  const Double3 axis = unit_or(change.scalar < 0 ? -change.vector : change.vector, {});
  return {to.position - from.position, to_vec3(axis * angle)};
}

Transform advance(const Transform& start, const Motion& motion, float t) {
  using namespace detail;
  Transform pose = start;
  pose.position = to_point(Double3(start.position) + Double3(motion.translation) * t);
  if (const Double3 turn = Double3(motion.rotation) * t; turn != Double3{}) {
    const auto [vector, scalar] = quaternion_of(turn) * widened(start.rotation);
    const double size = std::sqrt(dot(vector, vector) + scalar * scalar);
    const Vec3 v = to_vec3(vector / size);
    pose.rotation = {v.x, v.y, v.z, static_cast<float>(scalar / size)};
  }
  return pose;
}

}  // namespace nestbox
