// Building and refitting a BVH, and its support function.
#include "bvh/bvh.hpp"

#include <algorithm>
#include <limits>
#include <type_traits>

#include "bvh/collapse.hpp"

namespace nestbox::detail {

namespace {

std::size_t count_of(MeshView mesh) { return mesh.triangles.size(); }
std::size_t count_of(std::span<const OrientedBox> boxes) { return boxes.size(); }

Aabb aabb_of(MeshView mesh, std::size_t part) {
  Aabb bounds;
  for (const std::uint32_t corner : mesh.triangles[part]) {
    bounds.add({mesh.vertices[corner], mesh.vertices[corner]});
  }
  return bounds;
}

Aabb aabb_of(std::span<const OrientedBox> boxes, std::size_t part) {
  const Double3 half = aligned_half_size(boxes[part].half_edges());
  return {to_vec3(boxes[part].center - half), to_vec3(boxes[part].center + half)};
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

void walk_highest_under(std::span<const Node> nodes, NodeRef ref, const Double3& up,
                        const double& floor, FunctionRef<void(PartSlot)> visit) {
  if (ref.is_leaf()) {
    for (const int lane : ref.lanes()) visit(slot_of(ref, lane));
    return;
  }
  const Node& node = nodes[ref.index()];
  std::array<double, width> tops{};
  for (const int lane : ref.lanes()) {
    const Double3 top = max(times(node.low().get(lane), up), times(node.high().get(lane), up));
    tops[lane] = top.x + top.y + top.z;
  }
  for (;;) {
    const auto highest = std::max_element(tops.begin(), tops.begin() + ref.count());
    if (*highest <= floor) return;
    *highest = -std::numeric_limits<double>::infinity();
    walk_highest_under(nodes, node.children[highest - tops.begin()], up, floor, visit);
  }
}

}  // namespace

Aabb TriangleLeaf::fill(Geometry mesh) {
  Aabb bounds;
  for (int lane = 0; lane < width; ++lane) {
    for (int i = 0; i < 3; ++i) corners[i].set(lane, mesh.vertices[mesh.triangles[parts[lane]][i]]);
    bounds.add(aabb_of(mesh, parts[lane]));
  }
  return bounds;
}

Aabb BoxLeaf::fill(Geometry boxes) {
  Aabb bounds;
  for (int lane = 0; lane < width; ++lane) {
    const OrientedBox& box = boxes[parts[lane]];
    center.set(lane, to_vec3(box.center));
    half_size.set(lane, to_vec3(box.half_size));
    for (int i = 0; i < 3; ++i) axes[i].set(lane, to_vec3(box.axes[i]));
    bounds.add(aabb_of(boxes, parts[lane]));
  }
  return bounds;
}

template <class Leaf>
Bvh<Leaf> Bvh<Leaf>::build(Geometry geometry) {
  std::vector<Aabb> parts(count_of(geometry));
  for (std::size_t part = 0; part < parts.size(); ++part) parts[part] = aabb_of(geometry, part);
  BvhShape shape = collapse(build_binary_bvh(parts));

  Bvh bvh{.nodes = std::move(shape.nodes), .root = shape.root};
  bvh.leaves.resize(shape.leaves.size());
  for (std::size_t i = 0; i < shape.leaves.size(); ++i) bvh.leaves[i].parts = shape.leaves[i];
  if (std::is_same_v<Leaf, TriangleLeaf>) bvh.slabs.resize(bvh.nodes.size());
  return bvh;
}

template <class Leaf>
void Bvh<Leaf>::fit(Geometry geometry) {
  bounds = fit_subtree(*this, root, geometry);
  nodes.back().set_bounds(0, bounds);
  if constexpr (std::is_same_v<Leaf, TriangleLeaf>) fit_slabs(nodes, leaves, root, slabs);
}

template <class Leaf>
void Bvh<Leaf>::walk_highest(const Double3& up, const double& floor,
                             FunctionRef<void(PartSlot)> visit) const {
  walk_highest_under(nodes, root, up, floor, visit);
}

template struct Bvh<TriangleLeaf>;
template struct Bvh<BoxLeaf>;

}  // namespace nestbox::detail
