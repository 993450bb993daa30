#include "math/rotation.hpp"

#include <cmath>
#include <numbers>

#include "math/quaternion.hpp"
#include "math/tolerances.hpp"

namespace nestbox::detail {
namespace {

constexpr double quarter_turn = std::numbers::pi / 2;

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

Matrix rotation_by(const Double3& rotation) {
  const auto [vector, scalar] = quaternion_of(rotation);
  return rotation_matrix(vector.x, vector.y, vector.z, scalar);
}

Matrix frame_along(const Double3& edge, const Double3& normal) {
  const Double3 first = unit_or(edge, {1, 0, 0});
  const Double3 across = cross(unit_or(normal, {}), first);
  const Double3 second =
      length(across) > frame_sine ? across / length(across) : perpendicular(first);
  return {{first, second, cross(first, second)}};
}

}  // namespace nestbox::detail
