// A point on each component of a model, in an implicit tree. A component that crosses no surface of
// another model is inside it if its anchor is.
#pragma once

#include <cmath>
#include <vector>

#include "bvh/bvh.hpp"

namespace nestbox::detail {

/// A box, as the points p for which |dot(rows[i], p) + shift[i]| <= half_size[i].
struct AnchorWindow {
  std::array<Vec3, 3> rows;
  Vec3 shift, half_size;

  /// Which of eight points lie in it, or which of eight boxes may reach it if they have sizes.
  template <class... Sizes>
  LaneSet operator()(const Vectors& centers, const Sizes&... halves) const {
    static constexpr std::array<unsigned, width> bit{1, 2, 4, 8, 16, 32, 64, 128};
    unsigned bits = 0;
    for (int lane = 0; lane < width; ++lane) {
      const auto beyond = [&](const Vec3& row, float offset, float half) {
        ((half += std::abs(row.x) * halves[0][lane] + std::abs(row.y) * halves[1][lane] +
                  std::abs(row.z) * halves[2][lane]),
         ...);
        return unsigned{std::abs(row.x * centers[0][lane] + row.y * centers[1][lane] +
                                 row.z * centers[2][lane] + offset) > half};
      };
      bits |= bit[lane] &
              ((beyond(rows[0], shift.x, half_size.x) | beyond(rows[1], shift.y, half_size.y) |
                beyond(rows[2], shift.z, half_size.z)) -
               1);
    }
    return {bits};
  }
};

class Anchors {
 public:
  Anchors() = default;
  /// The parts that the anchors are on, in the BVH's order, which keeps neighbors together.
  explicit Anchors(std::vector<PartSlot>);

  [[nodiscard]] std::span<const PartSlot> slots() const { return slots_; }

  // None of these allocates.

  /// Puts each anchor at `center_of(slot)`.
  void fit(FunctionRef<Double3(PartSlot)> center_of);
  /// The same for a caller that has written the points itself. Only the first `count` are in use.
  void fit_to_points(std::size_t count);
  [[nodiscard]] std::span<Vectors> points() { return points_; }
  /// Moves the anchors to as many other parts, in any order. A fit must follow.
  void move_to(FunctionRef<PartSlot(std::size_t anchor)> slot_of);

  /// Calls `visit(slot)` for each anchor in the window, in order, until it returns true.
  template <class Window, class Visit>
  bool find(const Window& window, const Visit& visit) const {
    return levels_.empty() ? find_in_group(0, window, visit)
                           : find_under(levels_.size() - 1, 0, window, visit);
  }

 private:
  /// The bounds of groups 8 i to 8 i + 7 of the level below.
  struct Bounds {
    Vectors centers, half_sizes;
  };

  static LaneSet lanes_in(std::size_t group, std::size_t count) {
    return LaneSet::first(static_cast<int>(std::min<std::size_t>(count - group * width, width)));
  }
  [[nodiscard]] std::size_t count_below(std::size_t level) const {
    const std::size_t bits = (level + 1) * std::countr_zero(unsigned{width});
    return (count_ + (std::size_t{1} << bits) - 1) >> bits;
  }

  template <class Window, class Visit>
  bool find_in_group(std::size_t group, const Window& window, const Visit& visit) const {
    for (const int lane : window(points_[group]) & lanes_in(group, count_)) {
      if (visit(slots_[group * width + lane])) return true;
    }
    return false;
  }

  template <class Window, class Visit>
  bool find_under(std::size_t level, std::size_t group, const Window& window,
                  const Visit& visit) const {
    const auto& [centers, half_sizes] = levels_[level][group];
    for (const int lane : window(centers, half_sizes) & lanes_in(group, count_below(level))) {
      const std::size_t child = group * width + lane;
      if (level == 0 ? find_in_group(child, window, visit)
                     : find_under(level - 1, child, window, visit)) {
        return true;
      }
    }
    return false;
  }

  std::vector<PartSlot> slots_;
  std::size_t count_ = 0;
  std::vector<Vectors> points_;
  std::vector<std::vector<Bounds>> levels_;  // From the lowest up. The last has one group.
};

}  // namespace nestbox::detail
