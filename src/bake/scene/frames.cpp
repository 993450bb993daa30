#include "bake/scene/frames.hpp"

#include "bake/enclosing_hull.hpp"

namespace nestbox::detail::baking {
namespace {

constexpr int most_jacobi_sweeps = 8;

// Axes that are off their right angles by less than this were only rounded to floats.
constexpr double least_skew = 1e-6;

bool is_skewed(const Double3& a, const Double3& b, double limit) {
  return dot(a, b) * dot(a, b) > limit * limit * length_squared(a) * length_squared(b);
}

bool is_skewed(const Matrix& m) {
  return is_skewed(m[0], m[1], least_skew) || is_skewed(m[1], m[2], least_skew) ||
         is_skewed(m[2], m[0], least_skew);
}

void turn_columns(Matrix& m, int i, int j, double cosine, double sine) {
  const Double3 first = m[i];
  m[i] = first * cosine - m[j] * sine;
  m[j] = first * sine + m[j] * cosine;
}

Fit posed_round(const Fit& fit, const NodeFrame& frame) {
  const Double3 half_axis = frame.linear * fit.box.axes[2] * fit.half_length();
  const bool has_lost_ends = fit.kind == Kind::cylinder && half_axis == Double3{};
  return round_fit(
      {has_lost_ends ? Kind::sphere : fit.kind, frame_around(unit_or(half_axis, {0, 0, 1}))},
      frame * fit.box.center(), fit.radius() * Stretch(frame).most(), length(half_axis));
}

/// For a frame that has no inverse to map planes with.
Fit flattened_fit(const Fit& fit, const NodeFrame& frame) {
  std::vector<Double3> corners;
  if (fit.facets.empty()) {
    for (const Double3& corner : corners_of(fit.box)) corners.push_back(frame * corner);
  }
  for (const Facet& facet : fit.facets) {
    for (const Double3& corner : facet.corners) corners.push_back(frame * corner);
  }
  return exact_hull_fit(corners);
}

}  // namespace

// The one-sided Jacobi method (Hestenes, 1958).
Stretch::Stretch(const NodeFrame& frame) : frame_(frame), images_(frame.linear) {
  bool turned = true;
  for (int sweep = 0; turned && sweep < most_jacobi_sweeps; ++sweep) {
    turned = false;
    for (int i = 0; i < 3; ++i) {
      const int j = (i + 1) % 3;
      if (!is_skewed(images_[i], images_[j], least_skew / 16)) continue;
      const double ratio = (length_squared(images_[j]) - length_squared(images_[i])) /
                           (2 * dot(images_[i], images_[j]));
      const double tangent = 1 / (ratio + std::copysign(std::sqrt(1 + ratio * ratio), ratio));
      const double cosine = 1 / std::sqrt(1 + tangent * tangent);
      turn_columns(images_, i, j, cosine, cosine * tangent);
      turn_columns(axes_, i, j, cosine, cosine * tangent);
      turned = true;
    }
  }
  scales_ = {length(images_[0]), length(images_[1]), length(images_[2])};
}

std::optional<Double3> Stretch::preimage(const Double3& point, const Double3& near,
                                         double noise) const {
  const Double3 offset = point - frame_ * near;
  Double3 found = near;
  for (int k = 0; k < 3; ++k) {
    if (scales_[k] <= double_error * most()) continue;
    const double along = dot(offset, images_[k]) / scales_[k];
    if (std::abs(along) > noise) found += axes_[k] * (along / scales_[k]);
  }
  return length(frame_ * found - point) <= 2 * noise ? std::optional(found) : std::nullopt;
}

FitBox posed_bound(const FitBox& box, const NodeFrame& frame) {
  const Matrix edges = frame.linear * box.axes;
  const Matrix axes = axes_from(unit_or(edges[2], {0, 0, 1}), edges[0]);
  const Double3 middle = transposed_times(axes, frame * box.center());
  const Double3 half = aligned_half_size(scaled(transposed(axes) * edges, box.size() / 2));
  return {axes, middle - half, middle + half};
}

Fit posed_fit(const Fit& fit, const NodeFrame& frame) {
  if (is_round(fit.kind)) return posed_round(fit, frame);
  if (Stretch(frame).is_flat()) return flattened_fit(fit, frame);

  Fit posed{posed_bound(fit.box, frame), fit.kind};
  const Matrix back = inverse_of(frame).linear;
  const auto add = [&](Facet facet) {
    const Double3 normal = transposed_times(back, facet.side.normal);
    const double size = length(normal);
    facet.side = {normal / size, (facet.side.offset + dot(normal, frame.origin)) / size};
    for (Double3& corner : facet.corners) corner = frame * corner;
    posed.facets.push_back(facet);
    posed.kind = Kind::hull;
  };
  posed.facets.reserve(fit.facets.size());
  for (const Facet& facet : fit.facets) add(facet);
  if (is_skewed(frame.linear * fit.box.axes)) {
    for (int face = 0; face < 6; ++face) add({side_of(fit.box, face), {}, 0});
  }
  return posed;
}

double rim_overhang(const Cylinder& cylinder, const NodeFrame& frame) {
  const Matrix axes = frame.linear * frame_between(cylinder.a, cylinder.b);
  const double square = length_squared(axes[2]);
  if (square == 0) return 0;
  return cylinder.radius * length({dot(axes[2], axes[0]), dot(axes[2], axes[1]), 0}) / square;
}

Cylinder lengthened(const Cylinder& cylinder, double at_each_end) {
  const Double3 a = cylinder.a, b = cylinder.b, more = unit_or(b - a, {}) * at_each_end;
  return {to_point(a - more), to_point(b + more), cylinder.radius};
}

}  // namespace nestbox::detail::baking
