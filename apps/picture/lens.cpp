#include "picture/lens.hpp"

namespace nestbox::picture {
namespace {

/// In radii. From here perspective gives depth without distorting the boxes.
constexpr double eye_distance = 4.5;

struct Extent {
  Double3 middle, size;
};

template <class Map>
Extent extent_of(std::span<const Double3> points, Map map) {
  Double3 low = map(points[0]), high = low;
  for (const Double3& point : points) {
    low = min(low, map(point));
    high = max(high, map(point));
  }
  return {(low + high) / 2, high - low};
}

}  // namespace

Lens::Lens(std::span<const Double3> points, const Double3& side, const Frame& frame) {
  const Double3 back = side / length(side), right = unit_or(cross({0, 1, 0}, back), {1, 0, 0});
  axes_ = {{right, cross(back, right), back}};

  const Extent subject = extent_of(points, [](const Double3& point) { return point; });
  radius_ = length(subject.size) > 0 ? length(subject.size) / 2 : 1;
  eye_ = subject.middle + back * (eye_distance * radius_);

  const Extent seen = extent_of(points, [this](const Double3& point) { return project(point); });
  const double filled = std::max(seen.size.x / frame.width, seen.size.y / frame.height);
  zoom_ = filled > 0 ? 1 / filled : frame.width;
  shift_ =
      Double3{frame.left + frame.width / 2, frame.top + frame.height / 2, 0} - seen.middle * zoom_;
}

Double3 Lens::project(const Double3& point) const {
  const Double3 local = transposed_times(axes_, point - eye_);
  const double nearness = -1 / local.z;
  return {shift_.x + zoom_ * local.x * nearness, shift_.y - zoom_ * local.y * nearness, nearness};
}

Ray Lens::ray(double x, double y) const {
  return {to_point(eye_), to_vec3(to_world({(x - shift_.x) / zoom_, (shift_.y - y) / zoom_, -1}))};
}

}  // namespace nestbox::picture
