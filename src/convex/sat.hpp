// The axes of the separating-axis test (SAT) for two convex parts.
#pragma once

#include <array>

#include "convex/convex.hpp"

namespace nestbox::detail {

/// The unit normals of all the faces of a - b, one way each: those of b's faces, then of a's, then
/// of pairs of edges. There is always one, even if neither has a face.
class SeparatingAxes {
 public:
  SeparatingAxes(const Convex& a, const Convex& b);
  [[nodiscard]] const Double3* begin() const { return axes_.data(); }
  [[nodiscard]] const Double3* end() const { return axes_.data() + count_; }

 private:
  void add(const Double3& edge, const Double3& other);

  std::array<Double3, 21> axes_;  // Of seven edges: a swept box or triangle, and another.
  int count_ = 0;
};

}  // namespace nestbox::detail
