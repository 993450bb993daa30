#include "bvh/mesh_refit.hpp"

namespace nestbox::detail {

MeshRefit::MeshRefit(TriangleBvh& tree, MeshView mesh) {
  tree = TriangleBvh::build(mesh);
  tree.slabs = std::vector<Slabs>(), tree.rods = std::vector<Rods>();
  AsBuilt built{.leaf_starts = {0}};
  for (const TriangleLeaf& leaf : tree.leaves) {
    for (int lane = 0; lane < width && !leaf.parts[lane].is_spare(); lane += 2)
      built.quads.push_back({leaf.parts[lane], leaf.parts[lane + 1]});
    built.leaf_starts.push_back(static_cast<std::uint32_t>(built.quads.size()));
  }
  vertices_.resize(tree.leaves.size());
  items_.resize(built.quads.size());
  built_ = std::make_shared<AsBuilt>(std::move(built));
  place(tree, mesh, /*as_built=*/true);
  sorted_cost_ = fit(tree, mesh);
}

bool MeshRefit::refit(TriangleBvh& tree, MeshView mesh) {
  if (!fit(tree, mesh).is_worse_than(sorted_cost_)) return false;

  for (std::uint32_t i = 0; i < items_.size(); ++i) {
    Aabb bounds;
    for (const LeafPart part : built_->quads[i]) bounds.add(aabb_of(mesh, part.index()));
    const auto [x, y, z] = to_vec3(bounds.center());
    items_[i] = {{x, y, z}, i};
  }
  sort_into_leaves(tree.nodes, tree.root, items_,
                   [&](std::uint32_t leaf) -> std::size_t { return built_->leaf_starts[leaf]; });
  const auto cost_if = [&](bool as_built) { return place(tree, mesh, as_built), fit(tree, mesh); };
  // The order of the build is the better one as long as neighbors have stayed together.
  const TreeCost as_built = cost_if(true);
  sorted_cost_ = cost_if(false);
  if (as_built.children <= sorted_cost_.children) sorted_cost_ = cost_if(true);
  return true;
}

TreeCost MeshRefit::fit(TriangleBvh& tree, MeshView mesh) const {
  const Vec3* const positions = mesh.vertices.data();
  Float4 faces = 0.0F;
  TreeCost cost = refit_nodes(tree, [&](std::uint32_t index) {
    TriangleLeaf& leaf = tree.leaves[index];
    const LeafVertices& own = vertices_[index];
    const auto fit_two_quads = [&](int lane) {
      const auto base = [&](int i) { return load4(positions + own.base[lane + i]); };
      const auto apex = [&](int i) { return load4(positions + own.apex[lane + i]); };
      const Float4 a = base(0), b = base(1), c = base(2), d = base(3);
      const Float4 e = apex(0), f = apex(1), g = apex(2), h = apex(3);
      set_lanes(leaf.base, lane, a, b, c, d), set_lanes(leaf.apex, lane, e, f, g, h);
      Aabb4 first{min(min(a, b), min(e, f)), max(max(a, b), max(e, f))};
      const Aabb4 second{min(min(c, d), min(g, h)), max(max(c, d), max(g, h))};
      faces = faces + (first.faces() + second.faces());
      first.add(second);
      return first;
    };
    Aabb4 bounds = fit_two_quads(0);
    bounds.add(fit_two_quads(4));
    return bounds;
  });
  cost.items = sum3(faces).first();
  return cost;
}

void MeshRefit::place(TriangleBvh& tree, MeshView mesh, bool as_built) {
  tree.part_map.clear();
  for (std::uint32_t index = 0; index < tree.leaves.size(); ++index) {
    TriangleLeaf& leaf = tree.leaves[index];
    int lane = 0;
    for (std::uint32_t i = built_->leaf_starts[index]; i < built_->leaf_starts[index + 1]; ++i) {
      for (const LeafPart part : built_->quads[as_built ? i : items_[i].index]) {
        leaf.parts[lane++] = part;
        tree.part_map.set(part.index(), index);
      }
    }
    leaf.parts.repeat_from(lane, TriangleLeaf::lanes_per_item);
    for (int i = 0; i < width; ++i) {
      const auto [base, apex] = leaf.vertices_of(i, mesh.triangles);
      vertices_[index].base[i] = base, vertices_[index].apex[i] = apex;
    }
  }
}

}  // namespace nestbox::detail
