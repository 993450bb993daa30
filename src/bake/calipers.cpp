#include "bake/calipers.hpp"

#include <algorithm>
#include <vector>

namespace nestbox::detail::baking {
namespace {

// Corners closer than this share of the outline's size are one, since the direction of the edge
// between them would be rounding noise.
constexpr double least_edge = 1e-10;

struct Flat {
  double x, y;

  friend Flat operator-(const Flat& a, const Flat& b) { return {a.x - b.x, a.y - b.y}; }
  friend bool operator<(const Flat& a, const Flat& b) { return a.x != b.x ? a.x < b.x : a.y < b.y; }
  double along(const Flat& direction) const { return x * direction.x + y * direction.y; }
  Flat turned_left() const { return {-y, x}; }
};

/// The convex hull, counterclockwise, by Andrew's monotone chain.
std::vector<Flat> convex_outline(std::vector<Flat> points) {
  std::sort(points.begin(), points.end());
  std::vector<Flat> outline;
  outline.reserve(points.size() + 1);
  for (int half = 0; half < 2; ++half) {
    const std::size_t start = outline.size();
    for (const Flat& point : points) {
      while (outline.size() >= start + 2) {
        const Flat edge = outline.back() - outline[outline.size() - 2];
        if ((point - outline.back()).along(edge.turned_left()) > 0) break;
        outline.pop_back();
      }
      outline.push_back(point);
    }
    outline.pop_back();
    std::reverse(points.begin(), points.end());
  }
  return outline;
}

/// The direction of a side of the smallest rectangle around the outline, whose size is about
/// `scale`. One side always lies along an edge.
Flat best_side(const std::vector<Flat>& outline, double scale) {
  const std::size_t count = outline.size();
  const double noise = least_edge * scale;
  const auto next = [&](std::size_t index) { return index + 1 == count ? 0 : index + 1; };
  const auto reach = [&](std::size_t& caliper, const Flat& direction) {
    for (std::size_t step = 0; step < count; ++step) {
      if ((outline[next(caliper)] - outline[caliper]).along(direction) < -noise) break;
      caliper = next(caliper);
    }
  };

  Flat best{1, 0};
  double best_area = unbounded;
  std::size_t front = 0, top = 0, back = 0;
  for (std::size_t base = 0; base < count; ++base) {
    const Flat edge = outline[next(base)] - outline[base];
    const double size = std::sqrt(edge.along(edge));
    if (size <= noise) continue;
    const Flat side{edge.x / size, edge.y / size};
    const bool first = best_area == unbounded;
    if (first) front = base;
    reach(front, side);
    if (first) top = front;
    reach(top, side.turned_left());
    if (first) back = top;
    reach(back, {-side.x, -side.y});
    const double area = (outline[front] - outline[back]).along(side) *
                        (outline[top] - outline[base]).along(side.turned_left());
    if (area < best_area) {
      best_area = area;
      best = side;
    }
  }
  return best;
}

}  // namespace

Slabs upright_slabs(std::span<const Double3> points, const Double3& up) {
  const Matrix view = axes_from(up, {});
  std::vector<Flat> shadow;
  shadow.reserve(points.size());
  double scale = 0;
  for (const Double3& point : points) {
    const Double3 offset = point - points.front();
    shadow.push_back({dot(view[0], offset), dot(view[1], offset)});
    scale = std::max(scale, largest(abs(offset)));
  }
  const Flat side = best_side(convex_outline(std::move(shadow)), scale);
  return slabs_around(points, axes_from(up, view * Double3{side.x, side.y, 0}));
}

}  // namespace nestbox::detail::baking
