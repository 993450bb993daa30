// The surface is covered with tiny balls. One copy of the model slides toward the other until two
// of those balls touch, so the surfaces are certain to be apart, by about the width of a ball.
#include <algorithm>
#include <span>

#include "harness/model.hpp"
#include "harness/random.hpp"

namespace bench {
namespace {

constexpr float longest_diced_edge = 0.015F;
constexpr float rounding_margin = 0.001F;

struct Ball {
  Vec3 center;
  float radius;
};

void cover(Vec3 a, Vec3 b, Vec3 c, std::vector<Ball>& balls) {
  if (length(c - a) > length(b - a)) std::swap(b, c);
  if (length(c - b) > length(b - a)) std::swap(a, c);
  if (length(b - a) > longest_diced_edge) {
    cover(a, (a + b) * 0.5F, c, balls);
    cover((a + b) * 0.5F, b, c, balls);
    return;
  }
  const Vec3 center = (a + b + c) * (1.0F / 3);
  const float radius = std::max({length(a - center), length(b - center), length(c - center)});
  balls.push_back({center, radius + rounding_margin});
}

// A ball around two smaller trees, or around none.
struct BallTree : Ball {
  std::vector<BallTree> halves;

  explicit BallTree(std::span<Ball> balls) : Ball(balls[0]) {
    if (balls.size() == 1) return;
    Vec3 low = center, high = center;
    for (const Ball& ball : balls) low = min(low, ball.center), high = max(high, ball.center);
    center = (low + high) * 0.5F;
    for (const Ball& ball : balls)
      radius = std::max(radius, length(ball.center - center) + ball.radius);

    const Vec3 size = high - low;
    const auto axis = size.x > std::max(size.y, size.z) ? &Vec3::x
                      : size.y > size.z                 ? &Vec3::y
                                                        : &Vec3::z;
    const std::size_t middle = balls.size() / 2;
    std::ranges::nth_element(balls, balls.begin() + middle, {},
                             [&](const Ball& ball) { return ball.center.*axis; });
    halves.reserve(2);
    halves.emplace_back(balls.first(middle));
    halves.emplace_back(balls.subspan(middle));
  }
};

// Finds how far along `direction` the second copy is when the balls last touch.
struct Slide {
  Axes axes_a, axes_b;
  Vec3 direction;
  float last_touch = 0;

  float parting(const Ball& a, const Ball& b) const {
    const Vec3 offset = axes_a.to_world(a.center) - axes_b.to_world(b.center);
    const Vec3 aside = cross(offset, direction);
    const float reach = a.radius + b.radius, square = reach * reach - dot(aside, aside);
    return square < 0 ? 0 : dot(offset, direction) + std::sqrt(square);
  }

  void search(const BallTree& a, const BallTree& b) {
    const float limit = parting(a, b);
    if (limit <= last_touch) return;
    if (a.halves.empty() && b.halves.empty()) {
      last_touch = limit;
    } else if (b.halves.empty() || (!a.halves.empty() && a.radius > b.radius)) {
      const bool first = parting(a.halves[1], b) > parting(a.halves[0], b);
      search(a.halves[first], b);
      search(a.halves[!first], b);
    } else {
      const bool first = parting(a, b.halves[1]) > parting(a, b.halves[0]);
      search(a, b.halves[first]);
      search(a, b.halves[!first]);
    }
  }
};

}  // namespace

std::vector<PosePair> near_misses(const Model& model) {
  std::vector<Ball> balls;
  for (const Triangle& t : model.triangles)
    cover(model.vertices[t[0]], model.vertices[t[1]], model.vertices[t[2]], balls);
  const BallTree tree(balls);

  Random random(Stream::near_misses);
  std::vector<PosePair> pairs(500);
  for (PosePair& pair : pairs) {
    const Quat a = random.rotation(), b = random.rotation();
    Slide slide{Axes(a), Axes(b), random.direction()};
    slide.search(tree, tree);
    pair = {{{0, 0, 0}, a}, {slide.direction * slide.last_touch, b}};
  }
  return pairs;
}

}  // namespace bench
