// The tree of axis-aligned boxes in model space: eight children a node, eight parts a leaf.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "math/lanes.hpp"

namespace nestbox::detail {

struct Bounds {
  // A fourth lane, unused, lets the compiler treat each corner as one register.
  std::array<float, 4> low{infinity, infinity, infinity, infinity};
  std::array<float, 4> high{-infinity, -infinity, -infinity, -infinity};

  Bounds() = default;
  Bounds(const Vec3& least, const Vec3& most)
      : low{least.x, least.y, least.z, 0}, high{most.x, most.y, most.z, 0} {}

  void add(const Bounds& other) {
    const Bounds copy = other;
    for (int i = 0; i < 4; ++i) low[i] = low[i] < copy.low[i] ? low[i] : copy.low[i];
    for (int i = 0; i < 4; ++i) high[i] = high[i] > copy.high[i] ? high[i] : copy.high[i];
  }
  [[nodiscard]] Double3 least() const { return {low[0], low[1], low[2]}; }
  [[nodiscard]] Double3 most() const { return {high[0], high[1], high[2]}; }
  [[nodiscard]] Double3 center() const { return (least() + most()) * 0.5; }
  [[nodiscard]] Double3 half_size() const { return (most() - least()) * 0.5; }
};

/// Names a node or a leaf, and says how many of its lanes are in use.
class Ref {
 public:
  Ref() = default;
  static Ref node(std::uint32_t index, int count) { return Ref(index << 4 | (count - 1)); }
  static Ref leaf(std::uint32_t index, int count) { return Ref(index << 4 | 8 | (count - 1)); }

  [[nodiscard]] bool is_leaf() const { return (bits_ & 8) != 0; }
  [[nodiscard]] std::uint32_t index() const { return bits_ >> 4; }
  [[nodiscard]] int count() const { return static_cast<int>(bits_ & 7) + 1; }
  [[nodiscard]] LaneSet lanes() const { return {(2U << (bits_ & 7)) - 1}; }

 private:
  explicit Ref(std::uint32_t bits) : bits_(bits) {}
  std::uint32_t bits_;
};

inline const LaneTags& tags_of(Ref ref) {
  static constexpr LaneTags tags[] = {tags_for(1), tags_for(2), tags_for(3), tags_for(4),
                                      tags_for(5), tags_for(6), tags_for(7), tags_for(8)};
  return tags[ref.count() - 1];
}

struct alignas(64) Node {
  std::array<Vectors, 2> sides;  // The children's least corners, and their greatest.
  std::array<Ref, width> children;
  LaneTags tags;

  [[nodiscard]] const Vectors& low() const { return sides[0]; }
  [[nodiscard]] const Vectors& high() const { return sides[1]; }
};
static_assert(sizeof(Node) == 256);

inline constexpr std::size_t max_parts = std::size_t{1} << 28;  // What a Ref can index.
inline constexpr int max_depth = 48;  // So that walks can keep their stacks off the heap.

struct Tree {
  /// The last has the root as its only child, so that a walk can treat the root as any other.
  std::vector<Node> nodes;
  Ref root{};
  Bounds bounds;
};

/// The parts of one leaf, in rising order. Spare lanes repeat the last.
using LeafParts = std::array<std::uint32_t, width>;

struct BuiltTree {
  Tree tree;
  std::vector<LeafParts> leaves;
};

/// `parts` must not be empty.
BuiltTree build_tree(std::span<const Bounds> parts);

}  // namespace nestbox::detail
