// A model's oriented bound. It is quick rather than least; fit_box finds the least.
#pragma once

#include <nestbox/primitives.hpp>
#include <span>

#include "math/matrix.hpp"

namespace nestbox::detail {

/// The rotation of a tight box around `points`. `hints` are rotations that are likely to suit them.
Quat bound_rotation(std::span<const Double3> points, std::span<const Matrix> hints);

/// Grows a box of a given rotation around points.
class BoundFit {
 public:
  explicit BoundFit(const Quat& rotation) : rotation_(rotation), axes_(rotation_matrix(rotation)) {}

  void add(const Double3& point) {
    const Double3 local = transposed_times(axes_, point);
    least_ = min(least_, local), most_ = max(most_, local);
  }
  [[nodiscard]] Box box() const;

 private:
  Quat rotation_;
  Matrix axes_;
  Double3 least_{infinity, infinity, infinity}, most_ = -least_;
};

}  // namespace nestbox::detail
