// Arrays cross by the buffer protocol, so that one build serves every release of NumPy.
#pragma once

#include <cstring>
#include <limits>
#include <span>

#include "flat.hpp"

namespace nestbox::python {

inline void require(bool is_so) {
  if (!is_so) throw py::value_error("an array has the wrong shape or type");
}

inline constexpr float no_number = std::numeric_limits<float>::quiet_NaN();
inline constexpr Vec3 no_vector{no_number, no_number, no_number};

/// A table of floats or doubles with any strides. It is made and destroyed with the GIL held.
class Rows {
 public:
  /// If the count is given, an array of one dimension stands for that many equal rows.
  Rows(py::handle array, py::ssize_t width, std::optional<std::size_t> count = {})
      : info_(py::reinterpret_borrow<py::buffer>(array).request()) {
    const bool is_table = info_.ndim == 2;
    require((is_table || (info_.ndim == 1 && count)) && info_.shape.back() == width &&
            (info_.format.ends_with('f') || info_.format.ends_with('d')));
    size_ = is_table ? info_.shape[0] : count.value_or(0);
    require(size_ == count.value_or(size_));
    row_stride_ = is_table ? info_.strides[0] : 0;
    column_stride_ = info_.strides.back();
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] py::ssize_t width() const { return info_.shape.back(); }

  [[nodiscard]] double at(std::size_t row, int column = 0) const {
    const char* place = static_cast<const char*>(info_.ptr) +
                        static_cast<py::ssize_t>(row) * row_stride_ + column * column_stride_;
    return info_.itemsize == sizeof(float) ? read<float>(place) : read<double>(place);
  }
  [[nodiscard]] float number(std::size_t row, int column = 0) const {
    return static_cast<float>(at(row, column));
  }
  [[nodiscard]] Point point(std::size_t row) const { return {at(row, 0), at(row, 1), at(row, 2)}; }
  [[nodiscard]] Vec3 vector(std::size_t row) const {
    return {number(row, 0), number(row, 1), number(row, 2)};
  }
  [[nodiscard]] Quat quaternion(std::size_t row) const {
    return {number(row, 0), number(row, 1), number(row, 2), number(row, 3)};
  }

  [[nodiscard]] std::vector<Vec3> vectors() const {
    std::vector<Vec3> all(size());
    for (std::size_t row = 0; row < all.size(); ++row) all[row] = vector(row);
    return all;
  }

  /// The rows in place, if each is laid out as a Position is.
  template <class Position>
  [[nodiscard]] std::optional<Strided<Position>> as() const {
    if (3 * info_.itemsize != sizeof(Position) || column_stride_ != info_.itemsize ||
        row_stride_ < 0)
      return std::nullopt;
    return Strided<Position>(info_.ptr, size(), row_stride_);
  }

 private:
  template <class Number>
  static double read(const char* place) {
    Number value;
    std::memcpy(&value, place, sizeof value);
    return value;
  }

  py::buffer_info info_;
  std::size_t size_ = 0;
  py::ssize_t row_stride_ = 0, column_stride_ = 0;
};

/// A packed and aligned array that the Python side made for Ts.
template <class T>
class Packed {
 public:
  explicit Packed(py::handle array)
      : info_(py::reinterpret_borrow<py::buffer>(array).request(!std::is_const_v<T>)) {
    const std::size_t bytes = info_.size * info_.itemsize;
    require(PyBuffer_IsContiguous(info_.view(), 'C') != 0 && bytes % sizeof(T) == 0);
    items = {static_cast<T*>(info_.ptr), bytes / sizeof(T)};
  }
  Packed(py::handle array, std::size_t count) : Packed(array) { require(items.size() == count); }

  T& operator[](std::size_t i) const { return items[i]; }

  std::span<T> items;

 private:
  py::buffer_info info_;
};

template <class List>
py::bytearray bytes_of(const List& list) {
  return {reinterpret_cast<const char*>(list.data()), list.size() * sizeof(list[0])};
}

struct RayRows {
  RayRows(const py::buffer& origin, const py::buffer& direction, const py::buffer& max_t)
      : origins(origin, 3),
        directions(direction, 3, origins.size()),
        limits(max_t, 1, origins.size()) {}

  [[nodiscard]] std::size_t size() const { return origins.size(); }
  Ray operator[](std::size_t i) const {
    return {origins.point(i), directions.vector(i), limits.number(i)};
  }

  Rows origins, directions, limits;
};

/// The arrays of a nestbox.Hits.
class HitArrays {
 public:
  HitArrays(const py::object& hits, std::size_t count)
      : found_(hits.attr("hit"), count),
        started_inside_(hits.attr("started_inside"), count),
        t_(hits.attr("t"), count),
        point_(hits.attr("point"), count),
        normal_(hits.attr("normal"), count),
        part_(hits.attr("part"), count),
        uv_(hits.attr("uv"), count) {}

  template <class AnyHit>
  void set(std::size_t i, const std::optional<AnyHit>& answer) const {
    static constexpr Hit miss{
        .t = infinity, .point = no_vector, .normal = no_vector, .u = no_number, .v = no_number};
    const Hit& hit = answer ? *answer : miss;
    found_[i] = answer.has_value();
    started_inside_[i] = hit.started_inside;
    t_[i] = hit.t;
    point_[i] = hit.point;
    normal_[i] = hit.normal;
    part_[i] = static_cast<std::int32_t>(hit.part);  // no_part is -1.
    uv_[i] = {hit.u, hit.v};
  }

 private:
  Packed<bool> found_, started_inside_;
  Packed<float> t_;
  Packed<Point> point_;
  Packed<Vec3> normal_;
  Packed<std::int32_t> part_;
  Packed<std::array<float, 2>> uv_;
};

}  // namespace nestbox::python
