// What a mesh that deforms learns from its first pose, and its copies share.
//
// The caller's vertices that are in one place then are *twins*: the two sides of a seam in the
// texture, say. While all twins stay together, the mesh has the topology of its first pose. If any
// part, it is *torn*, and its triangles are joined only where they share the number of a vertex.
#pragma once

#include <optional>

#include "model/adjacency.hpp"
#include "model/model_data.hpp"

namespace nestbox::detail {

struct RestTopology {
  /// The mesh while it is whole, or once it is torn. The lists are by part.
  struct Surface {
    std::vector<std::uint32_t> anchored;  // A part of each component.
    std::vector<std::int8_t> weights;     // As Winding has them.
    std::vector<bool> is_closed;          // For each shell.
    bool closed = false;
  };

  /// `rest` is the model of the welded mesh. It gains its flipped faces, if it is to be solid.
  RestTopology(MeshView given, Mesh welded_mesh, ModelData& rest, bool is_solid);
  RestTopology(const RestTopology&) = delete;
  RestTopology& operator=(const RestTopology&) = delete;

  std::size_t vertex_count;
  std::vector<Triangle> triangles;   // In the caller's numbering, as are the next three.
  std::vector<std::uint32_t> used;   // The vertices that triangles use, in rising order.
  std::vector<std::uint32_t> first;  // For each welded vertex, the first of its twins.
  std::vector<std::array<std::uint32_t, 2>> twins;
  Mesh welded;
  Adjacency adjacency;  // Of the welded mesh.
  Surface whole, torn;

  // For a solid mesh. A shell is a set of triangles that are joined by edges.
  std::vector<FaceFlags> flips;
  std::vector<std::uint32_t> shell_of;  // For each part.
  std::vector<bool> faces_inward;       // For each shell, as the wall of a cavity does.
  bool may_be_convex = false;
};

}  // namespace nestbox::detail
