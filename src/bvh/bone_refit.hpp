// Keeps a tree of boxes fitted around parts that each move by an affine matrix, eight at a time.
#pragma once

#include <memory>

#include "bvh/refit.hpp"

namespace nestbox::detail {

/// What bounds a part in its bone's frame: a box, grown by a radius that takes the largest scale.
struct BoneBox {
  OrientedBox core;
  double radius = 0;
  bool has_flat_ends = false;  // A cylinder: the radius adds nothing along the first axis.
  double roundness = 0;        // As Solids has it.
  Double3 anchor;
};

/// Eight of those, in the order of a leaf.
struct BoneLeaf {
  Vectors center, half_size, anchor;
  std::array<Vectors, 3> axes;
  Floats radius, roundness;
  Floats cap;    // 0 for flat ends, and otherwise 1.
  Floats error;  // What posing it in float can be off by, at a scale of 1.
};

/// One for each copy of the tree. The parts fill its slots from 0 up, with no gaps.
class BoneRefit {
 public:
  struct Extremes {
    float least_half_size = infinity, roundness = 0;
  };

  /// Makes a tree with room for all the parts. `choose` must come next.
  BoneRefit(BoxBvh&, std::vector<BoneBox>);

  // Neither allocates.

  /// Keeps just these parts in the tree, which may be none. `refit` must come next.
  void choose(BoxBvh&, FunctionRef<bool(std::uint32_t part)> is_on);
  /// Takes a matrix for each part. It also writes the anchor of each slot.
  Extremes refit(BoxBvh&, std::span<const Matrix4>, std::span<Vectors> anchors);

  /// Of the parts that are chosen.
  [[nodiscard]] std::uint32_t count() const { return count_; }

 private:
  void place(BoxBvh&);

  std::shared_ptr<const std::vector<BoneBox>> boxes_;
  std::vector<BoneLeaf> leaves_;
  std::vector<RefitItem> items_;
  std::uint32_t count_ = 0;
  TreeCost sorted_cost_;
  bool is_sorted_ = false;
};

}  // namespace nestbox::detail
