// What can be said of a mesh at a glance.
#pragma once

#include <cstddef>
#include <nestbox/mesh.hpp>
#include <nestbox/model.hpp>

#include "math/vector.hpp"

namespace nestbox::cli {

struct Extent {
  detail::Double3 low{infinity, infinity, infinity}, high{-infinity, -infinity, -infinity};

  void include(const detail::Double3& point) {
    low = min(low, point);
    high = max(high, point);
  }
  [[nodiscard]] double diagonal() const { return length(high - low); }
};

/// Of the triangles: a vertex that none uses does not count.
Extent extent_of(MeshView);
double area_of(MeshView);

/// Whether no edge belongs to one triangle only. The vertices must be welded.
bool is_closed(MeshView);
/// How many connected pieces there are. The vertices must be welded.
std::size_t count_parts(MeshView);

/// Whether the model's inside lies in front of some face, and its outside behind. `mesh` is its
/// own.
bool is_reoriented(const Model&, MeshView mesh);

}  // namespace nestbox::cli
