// The test for initial overlap, before a sweep.
#pragma once

#include <optional>

#include "query/skin.hpp"

namespace nestbox::detail {

/// Where a sweep sets out from.
struct Start {
  /// A thin shape that was put right on a surface is swept from this far beside its place, so that
  /// its margin fits. Zero for any other.
  Double3 shift;
  double depth;  // Of the deepest touch there, with the margin; 0 if there is none.
};

/// Nothing if the shapes overlap by more than the skin.
std::optional<Start> find_start(const Pair&, const Skin&);

}  // namespace nestbox::detail
