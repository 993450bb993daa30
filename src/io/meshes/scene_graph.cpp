#include "io/meshes/scene_graph.hpp"

#include <algorithm>

#include "io/meshes/limits.hpp"
#include "text/errors.hpp"

namespace nestbox::detail {
namespace {

std::vector<std::size_t> count_parents(std::span<const GraphNode> nodes) {
  std::vector<std::size_t> parents(nodes.size());
  for (const GraphNode& node : nodes) {
    for (const std::size_t child : node.children) ++parents[child];
  }
  return parents;
}

}  // namespace

std::vector<std::size_t> parents_first(std::span<const GraphNode> nodes) {
  std::vector<std::size_t> waiting_for = count_parents(nodes);
  std::vector<std::size_t> ready = parentless_nodes(nodes), order;
  while (!ready.empty()) {
    order.push_back(ready.back());
    ready.pop_back();
    for (const std::size_t child : nodes[order.back()].children) {
      if (--waiting_for[child] == 0) ready.push_back(child);
    }
  }
  return order;
}

Result<SceneSize> measure_scene(std::span<const GraphNode> nodes,
                                std::span<const std::size_t> roots) {
  const std::vector<std::size_t> order = parents_first(nodes);
  if (order.size() < nodes.size()) return malformed("the nodes form a cycle: one contains itself");

  std::vector<SceneSize> sizes(nodes.size());
  std::vector<std::size_t> heights(nodes.size(), 1);
  for (std::size_t place = order.size(); place-- > 0;) {
    const std::size_t node = order[place];
    sizes[node] = nodes[node].own;
    for (const std::size_t child : nodes[node].children) {
      sizes[node] += sizes[child];
      heights[node] = std::max(heights[node], heights[child] + 1);
    }
    if (heights[node] > nesting_limit.most) return nesting_limit.exceeded();
  }

  SceneSize total;
  for (const std::size_t root : roots) total += sizes[root];
  for (const auto& [count, limit] :
       {std::pair(total.triangles, triangle_limit), std::pair(total.vertices, vertex_limit),
        std::pair(total.nodes, node_limit)}) {
    if (count > static_cast<double>(limit.most)) {
      return located("with every instance counted", limit.exceeded());
    }
  }
  return total;
}

std::vector<std::size_t> parentless_nodes(std::span<const GraphNode> nodes) {
  const std::vector<std::size_t> parents = count_parents(nodes);
  std::vector<std::size_t> found;
  for (std::size_t node = 0; node < nodes.size(); ++node) {
    if (parents[node] == 0) found.push_back(node);
  }
  return found;
}

}  // namespace nestbox::detail
