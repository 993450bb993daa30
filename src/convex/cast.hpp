// The linear cast of one convex part at another.
#pragma once

#include <optional>

#include "convex/separation.hpp"

namespace nestbox::detail {

struct CastHit {
  double t = 0;
  Separation touch;
};

/// When `a`, moving by `path` for t up to `max_t`, first touches `b`. At `max_t` itself, a gap
/// within `tolerance` is a touch.
std::optional<CastHit> cast(const Convex& a, const Double3& path, const Convex& b, double max_t,
                            double tolerance);

}  // namespace nestbox::detail
