// The separating-axis test (SAT) of a point, a segment or a box against a box, in closed form.
#pragma once

#include <optional>

#include "convex/cores.hpp"

namespace nestbox::detail {

/// The axis with the widest gap. If that gap is negative, it is minus the penetration depth.
struct BestAxis {
  double gap;
  Double3 normal;  // Of unit length, from b toward a.
};

// An axis must beat those before it by `noise`. They come in the order of SeparatingAxes.
BestAxis best_axis(const PointCore& a, const CenteredBox& b, double noise);
BestAxis best_axis(const SegmentCore& a, const CenteredBox& b, double noise);
BestAxis best_axis(const OrientedBox& a, const CenteredBox& b, double noise);

/// Nearest points of two boxes, or a point of both. Nothing where faces or edges tie and the
/// corners do not settle it. `noise` is the error allowed.
std::optional<NearestPoints> nearest_points(const OrientedBox& a, const CenteredBox& b,
                                            double noise);

/// A point of b where it touches `a`, which rests on it along `normal`: a corner of either, or
/// where two edges cross. Nothing if none of those is within `slack` of both.
std::optional<Double3> touching_feature(const OrientedBox& a, const CenteredBox& b,
                                        const Double3& normal, double slack);

/// When boxes that start apart first touch, as `a` moves by t * `path`.
struct BoxCast {
  double enter;        // Not above 0 if they start in touch.
  Double3 normal;      // Zero if a second axis comes within `band` of being the one.
  bool surely_misses;  // By more than `band`, up to t = 1.
};
BoxCast cast_boxes(const OrientedBox& a, const Double3& path, const CenteredBox& b, double band);

}  // namespace nestbox::detail
