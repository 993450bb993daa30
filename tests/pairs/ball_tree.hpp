// Lets the reference cope with real models: balls within balls tell which parts to try.
#pragma once

#include <array>
#include <functional>
#include <span>
#include <unordered_map>

#include "pairs/reference.hpp"

namespace pairs {

struct BallTree {
  struct Ball {
    Vector center;
    double radius = 0;
    std::uint32_t part = nestbox::no_part;  ///< Of a leaf.
    std::array<std::size_t, 2> children{};
  };

  explicit BallTree(std::vector<Hull> hulls);

  std::vector<Hull> parts;
  std::vector<Ball> balls;  ///< The root is last.

 private:
  std::size_t add_ball(std::span<std::uint32_t> members);
};

/// A tree, carried by an affine map. The columns of the map are square to each other.
struct Placed {
  const BallTree* tree;
  Vector position;
  std::array<Vector, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

  [[nodiscard]] Vector turned(Vector v) const {
    return axes[0] * v.x + axes[1] * v.y + axes[2] * v.z;
  }
  [[nodiscard]] double stretch() const;
  /// How much a ball is stretched along a unit axis.
  [[nodiscard]] double stretch_along(Vector axis) const {
    return length({dot(axes[0], axis), dot(axes[1], axis), dot(axes[2], axis)});
  }
  [[nodiscard]] double size() const { return tree->balls.back().radius * stretch(); }
  /// No point is farther from `position`.
  [[nodiscard]] double reach() const { return length(turned(tree->balls.back().center)) + size(); }
  /// `no_part` gives the first.
  [[nodiscard]] Hull part(std::uint32_t index, Vector path = {}) const;
  [[nodiscard]] Placed after(const nestbox::Motion&, double t) const;
};

/// Calls `visit(part of a, part of b)` for at least the pairs that come within `margin`, which a
/// visit may lower, while `a` moves by `path`.
void for_each_near(const Placed& a, Vector path, const Placed& b, const double& margin,
                   const std::function<void(std::uint32_t, std::uint32_t)>& visit);

/// The parts of a tree, each put in place when it is first asked for.
class PlacedParts {
 public:
  explicit PlacedParts(const Placed& placed, Vector path = {}) : placed_(placed), path_(path) {}
  const Hull& operator[](std::uint32_t index);

 private:
  Placed placed_;
  Vector path_;
  std::unordered_map<std::uint32_t, Hull> parts_;
};

/// The least gap of any two parts on that way, or `limit` if that is less.
double least_gap(const Placed& a, Vector path, const Placed& b, double limit);

}  // namespace pairs
