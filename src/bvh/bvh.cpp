// Building and refitting a BVH, and its support function.
#include "bvh/bvh.hpp"

#include <algorithm>
#include <limits>
#include <type_traits>

#include "bvh/collapse.hpp"
#include "bvh/quads.hpp"

namespace nestbox::detail {

namespace {

std::size_t count_of(MeshView mesh) { return mesh.triangles.size(); }
std::size_t count_of(std::span<const OrientedBox> boxes) { return boxes.size(); }

/// The items of a build are what a leaf keeps together.
std::vector<Quad> items_of(MeshView mesh) { return pair_triangles(mesh); }

std::vector<std::array<LeafPart, 1>> items_of(std::span<const OrientedBox> boxes) {
  std::vector<std::array<LeafPart, 1>> items(boxes.size());
  for (std::uint32_t part = 0; part < items.size(); ++part) items[part] = {LeafPart(part)};
  return items;
}

template <class Leaf>
Aabb fit_subtree(Bvh<Leaf>& bvh, NodeRef ref, typename Leaf::Geometry geometry) {
  if (ref.is_leaf()) return bvh.leaves[ref.index()].fill(geometry);
  Node& node = bvh.nodes[ref.index()];
  Aabb bounds;
  for (const int lane : ref.lanes()) {
    const Aabb child = fit_subtree(bvh, node.children[lane], geometry);
    node.set_bounds(lane, child);
    bounds.add(child);
  }
  return bounds;
}

template <class Leaf>
void walk_highest_under(const Bvh<Leaf>& bvh, NodeRef ref, const Double3& up, const double& floor,
                        FunctionRef<void(PartSlot)> visit) {
  if (ref.is_leaf()) {
    Leaf scratch;
    for (const int lane : bvh.leaf(ref, scratch).parts.lanes()) visit(slot_of(ref, lane));
    return;
  }
  Node scratch;
  const Node& node = bvh.node(ref, scratch);
  std::array<double, width> tops{};
  for (const int lane : ref.lanes()) {
    const Double3 top = max(times(node.low().get(lane), up), times(node.high().get(lane), up));
    tops[lane] = top.x + top.y + top.z;
  }
  for (;;) {
    const auto highest = std::max_element(tops.begin(), tops.begin() + ref.count());
    if (*highest <= floor) return;
    *highest = -std::numeric_limits<double>::infinity();
    walk_highest_under(bvh, node.children[highest - tops.begin()], up, floor, visit);
  }
}

}  // namespace

Aabb TriangleLeaf::fill(Geometry mesh) {
  Aabb bounds;
  for (int lane = 0; lane < width; ++lane) {
    const auto [first, last] = vertices_of(lane, mesh.triangles);
    const Vec3 &start = mesh.vertices[first], &tip = mesh.vertices[last];
    base.set(lane, start), apex.set(lane, tip);
    bounds.add({start, start}), bounds.add({tip, tip});
  }
  return bounds;
}

Aabb BoxLeaf::fill(Geometry boxes) {
  Aabb bounds;
  for (int lane = 0; lane < width; ++lane) {
    const OrientedBox& box = boxes[parts[lane].index()];
    center.set(lane, to_vec3(box.center));
    half_size.set(lane, to_vec3(box.half_size));
    for (int i = 0; i < 3; ++i) axes[i].set(lane, to_vec3(box.axes[i]));
    bounds.add(aabb_of(boxes, parts[lane].index()));
  }
  return bounds;
}

template <class Leaf>
Bvh<Leaf> Bvh<Leaf>::build(Geometry geometry) {
  const auto items = items_of(geometry);
  std::vector<Aabb> item_bounds(items.size());
  for (std::size_t i = 0; i < items.size(); ++i) {
    for (const LeafPart part : items[i]) item_bounds[i].add(aabb_of(geometry, part.index()));
  }
  const BinaryBvh binary = build_binary_bvh(item_bounds, width / Leaf::lanes_per_item);
  BvhShape shape = collapse(binary);

  Bvh bvh{.nodes = std::move(shape.nodes), .root = shape.root};
  bvh.part_map = PartMap(count_of(geometry), shape.leaves.size());
  bvh.leaves.resize(shape.leaves.size());
  for (std::size_t i = 0; i < shape.leaves.size(); ++i) {
    LeafParts& parts = bvh.leaves[i].parts;
    int lane = 0;
    for (const std::uint32_t item : shape.leaves[i]) {
      for (const LeafPart part : items[item]) parts[lane++] = part;
    }
    parts.repeat_from(lane, Leaf::lanes_per_item);
  }
  bvh.for_each_slot([&](PartSlot slot) { bvh.part_map.set(bvh.part(slot), slot / width); });
  if constexpr (std::is_same_v<Leaf, TriangleLeaf>) {
    bvh.slabs.resize(bvh.nodes.size());
    double leaf_half_areas = 0;
    for (const BinaryNode& node : binary.nodes)
      leaf_half_areas += node.count > 0 ? half_area(node.bounds) : 0;
    if (needs_rods(geometry, leaf_half_areas)) bvh.rods.resize(bvh.nodes.size());
  }
  return bvh;
}

template <class Leaf>
std::optional<Bvh<Leaf>> Bvh<Leaf>::over(HeightField&& heights) {
  Bvh bvh;
  bvh.field = std::move(heights);
  const std::optional<NodeRef> top = bvh.field.build_top(bvh.nodes);
  if (!top) return std::nullopt;
  bvh.root = *top, bvh.bounds = bvh.field.bounds();
  bvh.nodes.emplace_back().children[0] = bvh.root;
  bvh.nodes.back().set_bounds(0, bvh.bounds);
  bvh.nodes.shrink_to_fit();
  return bvh;
}

template <class Leaf>
void Bvh<Leaf>::fit(Geometry geometry) {
  bounds = fit_subtree(*this, root, geometry);
  nodes.back().set_bounds(0, bounds);
  if constexpr (std::is_same_v<Leaf, TriangleLeaf>) {
    fit_slabs(nodes, leaves, root, slabs);
    if (!rods.empty()) fit_rods(nodes, leaves, root, rods);
  }
}

template <class Leaf>
PartSlot Bvh<Leaf>::slot(std::uint32_t index) const {
  if (is_field()) return field.slot(index);
  PartSlot found = part_map.leaf_of(index) * width;
  while (part(found) != index) ++found;  // A spare lane comes after the one that it repeats.
  return found;
}

template <class Leaf>
void Bvh<Leaf>::walk_highest(const Double3& up, const double& floor,
                             FunctionRef<void(PartSlot)> visit) const {
  walk_highest_under(*this, root, up, floor, visit);
}

template struct Bvh<TriangleLeaf>;
template struct Bvh<BoxLeaf>;

}  // namespace nestbox::detail
