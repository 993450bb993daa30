// The second half of building a tree: gathering binary nodes into wide ones, so that the total area
// of those is least. The method is the dynamic program of Ylitie, Karras and Laine (2017).
#include "model/tree.hpp"

#include <algorithm>

#include "model/binary_tree.hpp"

namespace nestbox::detail {
namespace {

void set_child(Node& parent, int lane, Ref child, const Bounds& bounds) {
  parent.children[lane] = child;
  parent.sides[0].set(lane, to_vec3(bounds.least()));
  parent.sides[1].set(lane, to_vec3(bounds.most()));
}

class Widener {
 public:
  explicit Widener(const BinaryTree& binary) : binary_(binary), plans_(binary.nodes.size()) {
    for (std::size_t index = plans_.size(); index-- > 0;) plan(index);
  }

  BuiltTree build() && {
    built_.tree.bounds = binary_.nodes[0].bounds;
    built_.tree.root = emit(0);
    set_child(built_.tree.nodes.emplace_back(), 0, built_.tree.root, built_.tree.bounds);
    built_.tree.nodes.shrink_to_fit();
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

  Ref emit(std::uint32_t index) {
    const BinaryNode& node = binary_.nodes[index];
    if (node.count > 0) return emit_leaf(node);

    Children children;
    gather(index, width, children);
    const auto wide = static_cast<std::uint32_t>(built_.tree.nodes.size());
    built_.tree.nodes.emplace_back().tags = tags_for(children.count);
    for (int lane = 0; lane < children.count; ++lane) {
      const Ref child = emit(children.nodes[lane]);
      set_child(built_.tree.nodes[wide], lane, child, binary_.nodes[children.nodes[lane]].bounds);
    }
    return Ref::node(wide, children.count);
  }

  Ref emit_leaf(const BinaryNode& node) {
    LeafParts& parts = built_.leaves.emplace_back();
    for (int lane = 0; lane < width; ++lane) {
      parts[lane] = binary_.order[node.first + std::min(lane, node.count - 1)];
    }
    return Ref::leaf(static_cast<std::uint32_t>(built_.leaves.size() - 1), node.count);
  }

  const BinaryTree& binary_;
  std::vector<Plan> plans_;
  BuiltTree built_;
};

}  // namespace

BuiltTree build_tree(std::span<const Bounds> parts) {
  return Widener(build_binary_tree(parts)).build();
}

}  // namespace nestbox::detail
