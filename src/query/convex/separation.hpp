// How far apart two convex pieces are, or how deep in each other.
#pragma once

#include <array>
#include <optional>

#include "query/convex/convex.hpp"

namespace nestbox::detail {

struct Separation {
  double gap = 0;  // If negative, the least translation that parts them.
  Double3 normal;  // Of unit length, from b toward a.
  Double3 on_b;    // The nearest point, unless the cores meet; then a point of both.
  bool cores_meet = false;
};

/// Quicker than `separation`. If the cores meet it gives no normal, and the gap of cores that
/// touch.
Separation distance_between(const Convex& a, const Convex& b);

Separation separation(const Convex& a, const Convex& b);

/// The unit normals of all the faces of a - b, one way each: those of b's faces, then of a's, then
/// of pairs of edges. There is always one, even if neither has a face.
class Axes {
 public:
  Axes(const Convex& a, const Convex& b);
  [[nodiscard]] const Double3* begin() const { return axes_.data(); }
  [[nodiscard]] const Double3* end() const { return axes_.data() + count_; }

 private:
  void add(const Double3& edge, const Double3& other);

  std::array<Double3, 21> axes_;  // Of seven edges: a swept box or triangle, and another.
  int count_ = 0;
};

/// A point of b's surface where it touches `a`, which lies along `normal` from it. Where faces
/// meet, this is under the middle of one of them if it can be.
Double3 touching_point(const Convex& a, const Convex& b, const Double3& normal);

struct Landing {
  double t = 0;
  Separation touch;
};

/// When `a`, moving by `path` for t up to `max_t`, first touches `b`. At `max_t` itself, a gap
/// within `tolerance` is a touch.
std::optional<Landing> cast(const Convex& a, const Double3& path, const Convex& b, double max_t,
                            double tolerance);

}  // namespace nestbox::detail
