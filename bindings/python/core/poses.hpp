// Tables of poses.
#pragma once

#include <string>

#include "module.hpp"

namespace nestbox::python {

/// Row-major 4 x 4 matrices, or else positions, quaternions and scales.
class PoseRows {
 public:
  /// `tables` is what nestbox._poses.pose_rows returns.
  PoseRows(const py::tuple& tables, std::size_t count)
      : first_(tables[0], tables.size() == 1 ? 16 : 3, count) {
    if (tables.size() == 1) return;
    if (!tables[1].is_none()) rotations_.emplace(tables[1], 4, count);
    if (!tables[2].is_none()) scales_.emplace(tables[2], 3, count);
  }

  /// Fails unless the pose is valid.
  Result<Transform> operator[](std::size_t row) const {
    if (first_.width() == 16) {
      std::array<double, 16> columns;
      for (int i = 0; i < 16; ++i) columns[i] = first_.at(row, i % 4 * 4 + i / 4);
      return transform_from_matrix(columns.data());
    }
    const Transform pose{first_.point(row), rotations_ ? rotations_->quaternion(row) : Quat{},
                         scales_ ? scales_->vector(row) : Vec3{1, 1, 1}};
    if (is_valid(pose)) return pose;
    return Error{.message = "it has NaN, infinity, an all-zero rotation or a zero scale"};
  }

 private:
  Rows first_;
  std::optional<Rows> rotations_, scales_;
};

}  // namespace nestbox::python
