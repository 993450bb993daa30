// Checks a graph of nodes before anything walks it.
#pragma once

#include <cstddef>
#include <nestbox/result.hpp>
#include <span>
#include <vector>

namespace nestbox::detail {

/// Counts are in double so that instancing cannot make them wrap around.
struct SceneSize {
  double nodes = 0, vertices = 0, triangles = 0;

  SceneSize& operator+=(const SceneSize& other) {
    nodes += other.nodes;
    vertices += other.vertices;
    triangles += other.triangles;
    return *this;
  }
};

struct GraphNode {
  SceneSize own{.nodes = 1};
  std::vector<std::size_t> children;  ///< A node may be the child of several.
};

/// The size of the scene with every instance counted, found in time linear in the graph. A cycle,
/// nesting that is too deep, or a size past a limit is an error.
Result<SceneSize> measure_scene(std::span<const GraphNode>, std::span<const std::size_t> roots);

/// Kahn's topological sort. It leaves out the nodes in and below a cycle.
std::vector<std::size_t> parents_first(std::span<const GraphNode>);

std::vector<std::size_t> parentless_nodes(std::span<const GraphNode>);

}  // namespace nestbox::detail
