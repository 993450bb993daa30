// The linear cast of one convex part at another.
#pragma once

#include <optional>

#include "convex/separation.hpp"

namespace nestbox::detail {

struct CastHit {
  double t = 0;
  Separation touch;
  /// True if one plane alone stops the mover, which then goes on deeper than the `skin` asked for.
  /// `touch.on_b` is not set then.
  bool is_square = false;
};

struct CastLimits {
  double min_t = 0;  // They are known not to touch sooner.
  double max_t = 1;
  double tolerance = 0;  // At `max_t` itself, a gap within this is a touch.
  double skin = 0;
};

/// When `a`, moving by t * `path`, first touches `b`.
std::optional<CastHit> cast(const Convex& a, const Double3& path, const Convex& b,
                            const CastLimits&);

}  // namespace nestbox::detail
