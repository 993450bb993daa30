// Points in a plane, and a k-d tree that finds those in a triangle.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

namespace nestbox::detail {

struct PlanePoint {
  double x, y;

  friend bool operator==(const PlanePoint&, const PlanePoint&) = default;
};

/// Positive if `c` is to the left of the line from `a` to `b`; exactly zero if it is `a` or `b`.
inline double turn(const PlanePoint& a, const PlanePoint& b, const PlanePoint& c) {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/// Counterclockwise.
using PlaneTriangle = std::array<PlanePoint, 3>;

class CornerTree {
 public:
  explicit CornerTree(std::span<const PlanePoint> points) : order_(points.size()) {
    std::iota(order_.begin(), order_.end(), 0u);
    build(points, 0, order_);
  }

  /// Whether `test(index)` holds for some point in or near the triangle.
  template <class Test>
  bool any_near(const PlaneTriangle& triangle, const Test& test) {
    Rectangle around{triangle[0], triangle[0]};
    for (const PlanePoint& corner : triangle) around.include(corner);
    return search(0, order_, triangle, around, test);
  }

  /// The nodes and points that all searches have looked at: a measure of the time spent.
  [[nodiscard]] std::uint64_t visits() const { return visits_; }

 private:
  static constexpr std::size_t leaf_size = 8;

  struct Rectangle {
    PlanePoint low, high;

    void include(const PlanePoint& p) {
      low = {std::min(low.x, p.x), std::min(low.y, p.y)};
      high = {std::max(high.x, p.x), std::max(high.y, p.y)};
    }
    [[nodiscard]] bool misses(const Rectangle& other) const {
      return low.x > other.high.x || low.y > other.high.y || high.x < other.low.x ||
             high.y < other.low.y;
    }
    [[nodiscard]] bool is_right_of(const PlanePoint& a, const PlanePoint& b) const {
      const PlanePoint leftmost{b.y > a.y ? low.x : high.x, b.x > a.x ? high.y : low.y};
      return turn(a, b, leftmost) < 0;
    }
  };

  // Node i has the children 2i + 1 and 2i + 2, each with half of its points.
  void build(std::span<const PlanePoint> points, std::size_t node, std::span<std::uint32_t> own) {
    Rectangle bound{points[own[0]], points[own[0]]};
    for (const std::uint32_t index : own) bound.include(points[index]);
    bounds_.resize(std::max(bounds_.size(), node + 1));
    bounds_[node] = bound;
    if (own.size() <= leaf_size) return;

    const bool wide = bound.high.x - bound.low.x > bound.high.y - bound.low.y;
    const auto axis = wide ? &PlanePoint::x : &PlanePoint::y;
    const std::size_t half = own.size() / 2;
    std::nth_element(own.data(), own.data() + half, own.data() + own.size(),
                     [&](auto a, auto b) { return points[a].*axis < points[b].*axis; });
    build(points, 2 * node + 1, own.first(half));
    build(points, 2 * node + 2, own.subspan(half));
  }

  template <class Test>
  bool search(std::size_t node, std::span<const std::uint32_t> own, const PlaneTriangle& triangle,
              const Rectangle& around, const Test& test) {
    visits_ += own.size() <= leaf_size ? own.size() : 1;
    const Rectangle& bound = bounds_[node];
    const auto& [a, b, c] = triangle;
    if (bound.misses(around) || bound.is_right_of(a, b) || bound.is_right_of(b, c) ||
        bound.is_right_of(c, a)) {
      return false;
    }
    if (own.size() <= leaf_size) return std::any_of(own.begin(), own.end(), test);
    const std::size_t half = own.size() / 2;
    return search(2 * node + 1, own.first(half), triangle, around, test) ||
           search(2 * node + 2, own.subspan(half), triangle, around, test);
  }

  std::vector<std::uint32_t> order_;
  std::vector<Rectangle> bounds_;
  std::uint64_t visits_ = 0;
};

}  // namespace nestbox::detail
