// Saying which node and material the triangles of a scene have.
#pragma once

#include <cstddef>
#include <cstdint>
#include <nestbox/scene.hpp>

namespace nestbox::detail {

/// Labels the next `count` triangles.
inline void label_triangles(Scene& scene, std::size_t count, std::uint32_t node,
                            std::uint32_t material) {
  scene.node_of_triangle.insert(scene.node_of_triangle.end(), count, node);
  scene.material_of_triangle.insert(scene.material_of_triangle.end(), count, material);
}

}  // namespace nestbox::detail
