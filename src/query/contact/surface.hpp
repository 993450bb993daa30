// Manifold reduction: any number of contact points with one normal, cut down to four.
#pragma once

#include "math/rotation.hpp"
#include "query/contact/deepest_contact.hpp"

namespace nestbox::detail {

/// The points that one body has with about one normal. It keeps the deepest, and the outermost in
/// eight directions, which include the corners of any rectangle.
class Surface {
 public:
  Surface(const Double3& unit_normal, std::uint32_t id) : normal(unit_normal), body(id) {}

  Double3 normal;
  std::uint32_t body;

  void add(const MoverContact&);
  [[nodiscard]] double depth() const { return scores_[deepest]; }

  /// Visits the deepest point, and then up to three more, each the farthest from those before it.
  /// Lengths within `slack` are equal.
  void reduce(double slack, FunctionRef<void(const MoverContact&)> visit) const;

 private:
  static constexpr int deepest = 8;

  [[nodiscard]] Double3 flattened(const MoverContact& contact) const {
    return {dot(contact.point, axes_[0]), dot(contact.point, axes_[1]), 0};
  }

  Matrix axes_ = frame_around(normal);
  std::array<MoverContact, 9> points_;
  std::array<double, 9> scores_{0, 0, 0, 0, 0, 0, 0, 0, -infinity};
};

}  // namespace nestbox::detail
