// Collapses a binary BVH into an eight-wide one whose nodes have the least total area, by the
// dynamic program of Ylitie, Karras and Laine (2017).
#include "bvh/collapse.hpp"

#include <algorithm>

namespace nestbox::detail {
namespace {

class Collapser {
 public:
  explicit Collapser(const BinaryBvh& binary) : binary_(binary), plans_(binary.nodes.size()) {
    for (std::size_t index = plans_.size(); index-- > 0;) plan(index);
  }

  BvhShape build() && {
    built_.root = emit(0);
    built_.nodes.emplace_back().children[0] = built_.root;
    built_.nodes.shrink_to_fit();
    return std::move(built_);
  }

 private:
  /// The best way to fit a binary subtree into at most so many lanes of its wide parent.
  struct Plan {
    std::array<float, width + 1> cost{};
    std::array<std::uint8_t, width + 1> lanes_for_first{};  // 0: stay whole, in one lane.
  };

  struct Children {
    std::array<std::uint32_t, width> nodes{};
    int count = 0;
  };

  void plan(std::size_t index) {
    const BinaryNode& node = binary_.nodes[index];
    if (node.count > 0) return;  // A leaf costs the same wherever it hangs.
    Plan& own = plans_[index];
    const Plan &first = plans_[node.first], &second = plans_[node.first + 1];
    for (int lanes = 2; lanes <= width; ++lanes) {
      for (int share = 1; share < lanes; ++share) {
        const float cost = first.cost[share] + second.cost[lanes - share];
        if (share == 1 || cost < own.cost[lanes]) {
          own.cost[lanes] = cost;
          own.lanes_for_first[lanes] = static_cast<std::uint8_t>(share);
        }
      }
    }
    own.cost[1] = own.cost[width] + half_area(node.bounds);
    for (int lanes = 2; lanes < width; ++lanes) {
      if (own.cost[1] < own.cost[lanes]) {
        own.cost[lanes] = own.cost[1];
        own.lanes_for_first[lanes] = 0;
      }
    }
  }

  void gather(std::uint32_t index, int lanes, Children& children) const {
    const int share = plans_[index].lanes_for_first[lanes];
    if (share == 0) {
      children.nodes[children.count++] = index;
      return;
    }
    gather(binary_.nodes[index].first, share, children);
    gather(binary_.nodes[index].first + 1, lanes - share, children);
  }

  NodeRef emit(std::uint32_t index) {
    const BinaryNode& node = binary_.nodes[index];
    if (node.count > 0) return emit_leaf(node);

    Children children;
    gather(index, width, children);
    const auto wide = static_cast<std::uint32_t>(built_.nodes.size());
    built_.nodes.emplace_back();
    for (int lane = 0; lane < children.count; ++lane) {
      const NodeRef child = emit(children.nodes[lane]);
      built_.nodes[wide].children[lane] = child;
    }
    return NodeRef::node(wide, children.count);
  }

  NodeRef emit_leaf(const BinaryNode& node) {
    built_.leaves.push_back(std::span(binary_.order).subspan(node.first, node.count));
    return NodeRef::leaf(static_cast<std::uint32_t>(built_.leaves.size() - 1));
  }

  const BinaryBvh& binary_;
  std::vector<Plan> plans_;
  BvhShape built_;
};

}  // namespace

BvhShape collapse(const BinaryBvh& binary) { return Collapser(binary).build(); }
}  // namespace nestbox::detail
