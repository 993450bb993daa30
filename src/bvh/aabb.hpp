// An axis-aligned bounding box in model space.
#pragma once

#include <array>

#include "math/vector.hpp"

namespace nestbox::detail {

struct Aabb {
  // A fourth lane, unused, lets the compiler treat each corner as one register.
  std::array<float, 4> low{infinity, infinity, infinity, infinity};
  std::array<float, 4> high{-infinity, -infinity, -infinity, -infinity};

  Aabb() = default;
  Aabb(const Vec3& least, const Vec3& most)
      : low{least.x, least.y, least.z, 0}, high{most.x, most.y, most.z, 0} {}

  void add(const Aabb& other) {
    const Aabb copy = other;
    for (int i = 0; i < 4; ++i) low[i] = low[i] < copy.low[i] ? low[i] : copy.low[i];
    for (int i = 0; i < 4; ++i) high[i] = high[i] > copy.high[i] ? high[i] : copy.high[i];
  }
  [[nodiscard]] Double3 least() const { return {low[0], low[1], low[2]}; }
  [[nodiscard]] Double3 most() const { return {high[0], high[1], high[2]}; }
  [[nodiscard]] Double3 center() const { return (least() + most()) * 0.5; }
  [[nodiscard]] Double3 half_size() const { return (most() - least()) * 0.5; }
};

}  // namespace nestbox::detail
