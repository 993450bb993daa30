#include "convex/box_sat.hpp"

#include <array>
#include <limits>

#include "math/fixed_vector.hpp"

namespace nestbox::detail {

namespace {

/// Projections of a - b onto up to 15 unit axes.
class Projections {
 public:
  struct Slab {
    Double3 axis;
    double center, half;

    [[nodiscard]] double gap() const { return std::abs(center) - half; }
    [[nodiscard]] Double3 normal() const { return axis * std::copysign(1.0, center + 0.0); }
  };

  Projections(const PointCore& a, const CenteredBox& b) { add_faces(a.center, b.half_size); }

  Projections(const SegmentCore& a, const CenteredBox& b) {
    add_faces(a.center, b.half_size + abs(a.half));
    add_edges(a.center, a.half, {}, b);
  }

  Projections(const OrientedBox& a, const CenteredBox& b) {
    const auto& [x, y, z] = a.axes.columns;
    const Double3& half = a.half_size;
    add_faces(a.center, b.half_size + aligned_half_size(a.half_edges()));
    add(z, dot(a.center, z), half.z + dot(abs(z), b.half_size));
    add(-y, -dot(a.center, y), half.y + dot(abs(y), b.half_size));
    add(x, dot(a.center, x), half.x + dot(abs(x), b.half_size));
    add_edges(a.center, x, abs(z) * half.y + abs(y) * half.z, b);
    add_edges(a.center, y, abs(x) * half.z + abs(z) * half.x, b);
    add_edges(a.center, z, abs(y) * half.x + abs(x) * half.y, b);
  }

  [[nodiscard]] const Slab* begin() const { return slabs_.begin(); }
  [[nodiscard]] const Slab* end() const { return slabs_.end(); }

  [[nodiscard]] BestAxis best(double noise) const {
    double widest = -std::numeric_limits<double>::infinity();
    for (const Slab& slab : *this) widest = std::max(widest, slab.gap());
    int first = 0;
    for (int i = static_cast<int>(slabs_.size()) - 1; i >= 0; --i)
      first = slabs_[i].gap() >= widest - noise ? i : first;
    return {slabs_[first].gap(), slabs_[first].normal()};
  }

 private:
  void add(const Double3& axis, double center, double half) {
    slabs_.push_back({axis, center, half});
  }

  void add_faces(const Double3& center, const Double3& half) {
    add({0, 0, 1}, center.z, half.z), add({0, -1, 0}, -center.y, half.y),
        add({1, 0, 0}, center.x, half.x);
  }

  /// An edge of a, crossed with each of b's. `of_a` is half of a's projection onto those.
  void add_edges(const Double3& center, const Double3& edge, const Double3& of_a,
                 const CenteredBox& b) {
    const auto add_axis = [&](const Double3& axis, double half) {
      const double square = length_squared(axis);
      if (!(square > sliver_square * length_squared(edge))) return;  // The faces' axes will do.
      const double inverse = 1 / std::sqrt(square);
      add(axis * inverse, dot(center, axis) * inverse,
          (half + dot(abs(axis), b.half_size)) * inverse);
    };
    add_axis({0, edge.z, -edge.y}, of_a.x), add_axis({-edge.z, 0, edge.x}, of_a.y),
        add_axis({edge.y, -edge.x, 0}, of_a.z);
  }

  FixedVector<Slab, 15> slabs_;
};

/// The edge that is farthest along `direction`, and most nearly perpendicular to it.
SegmentCore support_edge(const Double3& half_size, const Double3& direction) {
  const Double3 half = times(half_size, unit_vector(largest_axis(-abs(direction))));
  return {copy_sign(half_size - half, direction), half};
}

SegmentCore support_edge(const OrientedBox& box, const Double3& direction) {
  const auto [center, half] = support_edge(box.half_size, transposed_times(box.axes, direction));
  return {box.center + box.axes * center, box.axes * half};
}

/// The corner of `center` + `edges` * [-1, 1]^3 that is nearest to a box around the origin.
Double3 nearest_corner(const Double3& center, const Matrix& edges, const Double3& half_size) {
  std::array<double, 8> squares;
  const auto corner = [&](int i) {
    static constexpr Double3 signs[] = {{-1, -1, -1}, {1, -1, -1}, {-1, 1, -1}, {1, 1, -1},
                                        {-1, -1, 1},  {1, -1, 1},  {-1, 1, 1},  {1, 1, 1}};
    return center + edges * signs[i];
  };
  double least = std::numeric_limits<double>::infinity();
  for (int i = 0; i < 8; ++i) {
    squares[i] = length_squared(corner(i) - clamped(corner(i), half_size));
    least = std::min(least, squares[i]);
  }
  int nearest = 0;
  for (int i = 1; i < 8; ++i) nearest = squares[i] == least ? i : nearest;
  return corner(nearest);
}

}  // namespace

BestAxis best_axis(const PointCore& a, const CenteredBox& b, double noise) {
  return Projections(a, b).best(noise);
}
BestAxis best_axis(const SegmentCore& a, const CenteredBox& b, double noise) {
  return Projections(a, b).best(noise);
}
BestAxis best_axis(const OrientedBox& a, const CenteredBox& b, double noise) {
  return Projections(a, b).best(noise);
}

// The nearest features are a corner and anything, or two edges whose cross product is the best
// axis.
std::optional<NearestPoints> nearest_points(const OrientedBox& a, const CenteredBox& b,
                                            double noise) {
  const auto is_nearest = [&](const NearestPoints& points) {
    const Double3 between = points.on_a - points.on_b;
    const double reach =
        dot(abs(transposed_times(a.axes, between)), a.half_size) + dot(abs(between), b.half_size);
    const double square = length_squared(between),
                 error = square - (dot(a.center, between) - reach);
    return square <= noise * noise || error * error <= noise * noise * square;
  };
  const Double3 of_a = nearest_corner(a.center, a.half_edges(), b.half_size);
  const Double3 of_b =
      a.center +
      a.axes * nearest_corner(a.to_local({}), scaled(transposed(a.axes), b.half_size), a.half_size);
  const NearestPoints from_corners[] = {{of_a, nearest_on(b, of_a)}, {nearest_on(a, of_b), of_b}};
  const NearestPoints& corner =
      from_corners[int{from_corners[1].distance_squared() < from_corners[0].distance_squared()}];
  if (is_nearest(corner)) return corner;

  const Double3 normal = best_axis(a, b, 0).normal;
  const NearestPoints edge = nearest_points(support_edge(a, -normal), b);
  if (is_nearest(edge)) return edge;
  // Or an edge of b passes through a.
  const auto [center, half] = support_edge(b.half_size, normal);
  const Double3 point =
      a.center +
      a.axes * nearest_points(SegmentCore{a.to_local(center), transposed_times(a.axes, half)},
                              CenteredBox{a.half_size})
                   .on_a;
  const NearestPoints other{nearest_on(a, point), point};
  return is_nearest(other) ? std::optional(other) : std::nullopt;
}

std::optional<Double3> touching_feature(const OrientedBox& a, const CenteredBox& b,
                                        const Double3& normal, double slack) {
  const Double3 of_a = a.center - a.axes * copy_sign(a.half_size, transposed_times(a.axes, normal));
  const Double3 crossing =
      nearest_points(support_edge(a, -normal), support_edge(b.half_size, normal)).on_b;
  for (const Double3& point : {crossing, nearest_on(b, of_a), copy_sign(b.half_size, normal)}) {
    if (length_squared(nearest_on(a, point) - point) <= slack * slack) return point;
  }
  return std::nullopt;
}

// On each axis the projections overlap for a span of time, and the boxes do when all of them do.
BoxCast cast_boxes(const OrientedBox& a, const Double3& path, const CenteredBox& b, double band) {
  const Projections projections(a, b);
  double enter = 0, padded_enter = 0, padded_exit = 1;
  const Projections::Slab* last = projections.begin();
  for (const auto& slab : projections) {
    const double speed = dot(path, slab.axis);
    const double inverse = 1 / (std::abs(speed) + tiny_speed);
    const double ahead = -slab.center * std::copysign(1.0, speed);
    const double t = (ahead - slab.half) * inverse;
    last = t > enter ? &slab : last;
    enter = std::max(enter, t);
    padded_enter = std::max(padded_enter, (ahead - slab.half - band) * inverse);
    padded_exit = std::min(padded_exit, (ahead + slab.half + band) * inverse);
  }
  if (padded_enter > padded_exit) return {enter, {}, true};
  const auto ties = [&](const Projections::Slab& other) {
    return std::abs(other.center + dot(path, other.axis) * enter) - other.half > -band &&
           length_squared(cross(other.axis, last->axis)) > sure_gap * sure_gap;
  };
  return {enter,
          std::any_of(projections.begin(), projections.end(), ties) ? Double3{} : last->normal(),
          false};
}

}  // namespace nestbox::detail
