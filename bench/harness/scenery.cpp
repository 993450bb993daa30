#include "harness/scenery.hpp"

#include <numbers>

namespace bench {

Model slanted_tubes() {
  constexpr std::uint32_t sides = 12;
  constexpr float tube_length = 1.6F, step = 2 * std::numbers::pi_v<float> / sides;
  constexpr float radius = tube_length / 400 / step;
  Model model{};
  model.name = "tubes", model.half = {1, 1, 1};
  Random random(Stream::tubes);
  for (int tube = 0; tube < 60; ++tube) {
    const Axes axes(random.rotation());
    const Vec3 half = axes.z * (tube_length / 2);
    const Vec3 center = random.in_box(model.half - max(half, half * -1));
    const auto first = static_cast<std::uint32_t>(model.vertices.size());
    for (std::uint32_t side = 0; side < sides; ++side) {
      const Vec3 out = axes.to_world({std::cos(side * step), std::sin(side * step), 0}) * radius;
      model.vertices.insert(model.vertices.end(), {center + out - half, center + out + half});
      const std::uint32_t own = first + 2 * side, next = first + 2 * ((side + 1) % sides);
      model.triangles.insert(model.triangles.end(),
                             {{own, next, next + 1}, {own, next + 1, own + 1}});
    }
  }
  model.near_pairs = pose_pairs(Stream::near_pairs, 2'000, 0.5F, 2);
  model.far_pairs = pose_pairs(Stream::far_pairs, 500, 1.5F, 3);
  return model;
}

Terrain::Terrain() : heights(side * side) {
  Random random(Stream::terrain);
  for (int octave = 0; octave < 7; ++octave) {
    const float wave = 0.012F * static_cast<float>(1 << octave), height = 0.04F / wave;
    const float across = random.in(0, 6), along = random.in(0, 6);
    std::vector<float> ridge(side);
    for (std::uint32_t column = 0; column < side; ++column)
      ridge[column] = height * std::sin(wave * column + across);
    for (std::uint32_t row = 0; row < side; ++row) {
      const float share = std::sin(wave * row + along);
      for (std::uint32_t column = 0; column < side; ++column)
        heights[row * side + column] += ridge[column] * share;
    }
  }

  const auto heading_down = [&](float highest, float length) -> Ray {
    const auto row = static_cast<std::uint32_t>(random.in(0, side - 1));
    const auto column = static_cast<std::uint32_t>(random.in(0, side - 1));
    const float y = heights[row * side + column] + random.in(0.4F, highest);
    const Vec3 any = random.direction();
    return {{column * spacing, y, row * spacing},
            unit(Vec3{any.x, -std::max(std::abs(any.y), 0.1F), any.z}),
            length};
  };
  for (int i = 0; i < 100'000; ++i) rays.push_back(heading_down(10, 100));
  for (int i = 0; i < 5'000; ++i) {
    const Ray path = heading_down(1, path_length);
    casts.push_back({{path.origin, random.rotation()}, path.direction, path.length});
  }
}

}  // namespace bench
