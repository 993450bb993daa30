// contains, for one point and for a batch.
#include <algorithm>
#include <nestbox/queries.hpp>

#include "math/strided.hpp"
#include "query/point/holds.hpp"
#include "query/point/points_in_box.hpp"
#include "query/validity.hpp"

namespace nestbox {
namespace detail {
namespace {

template <class Held, class T>
std::size_t test_each(const Held& shape, Strided<T> points, std::uint8_t* inside) {
  std::size_t count = 0;
  for (std::size_t i = 0; i < points.count; ++i) {
    count += inside[i] = holds(shape, Point(element(points, i)));
  }
  return count;
}

std::size_t test_each(const Box& box, Strided<Point> points, std::uint8_t* inside) {
  const PaddedBox padded(box);
  std::size_t count = 0;
  for (std::size_t i = 0; i < points.count; ++i)
    count += inside[i] = padded.holds(element(points, i));
  return count;
}

std::size_t test_each(const Box& box, Strided<Vec3> points, std::uint8_t* inside) {
  const PaddedBox padded(box);
  if (points.stride == sizeof(Vec3) &&
      reinterpret_cast<std::uintptr_t>(points.first) % alignof(Vec3) == 0) {
    return test_packed_points(padded, {static_cast<const Vec3*>(points.first), points.count},
                              inside);
  }
  std::array<Vec3, 512> packed;
  std::size_t count = 0;
  for (std::size_t done = 0; done < points.count; done += packed.size()) {
    const std::size_t size = std::min(packed.size(), points.count - done);
    for (std::size_t i = 0; i < size; ++i) packed[i] = element(points, done + i);
    count += test_packed_points(padded, {packed.data(), size}, inside + done);
  }
  return count;
}

template <class T>
std::size_t test_batch(const Shape& shape, Strided<T> points, std::span<std::uint8_t> inside) {
  points.count = std::min(points.count, inside.size());
  if (!is_valid(shape)) {
    std::fill_n(inside.begin(), points.count, 0);
    return 0;
  }
  return std::visit([&](const auto& held) { return test_each(held, points, inside.data()); },
                    Access::held(shape));
}

}  // namespace

bool general_contains(const Box& box, const Point& point) { return PaddedBox(box).holds(point); }

}  // namespace detail

[[gnu::flatten]] bool contains(const Shape& shape, const Point& point) {
  return std::visit(
      [&](const auto& held) { return detail::valid(held) && detail::holds(held, point); },
      detail::Access::held(shape));
}

std::size_t contains(const Shape& shape, Strided<Vec3> points, std::span<std::uint8_t> inside) {
  return detail::test_batch(shape, points, inside);
}

std::size_t contains(const Shape& shape, Strided<Point> points, std::span<std::uint8_t> inside) {
  return detail::test_batch(shape, points, inside);
}

std::size_t contains(const Shape& shape, std::span<const Vec3> points,
                     std::span<std::uint8_t> inside) {
  return contains(shape, Strided<Vec3>{points.data(), points.size(), sizeof(Vec3)}, inside);
}

std::size_t contains(const Shape& shape, std::span<const Point> points,
                     std::span<std::uint8_t> inside) {
  return contains(shape, Strided<Point>{points.data(), points.size(), sizeof(Point)}, inside);
}

}  // namespace nestbox
