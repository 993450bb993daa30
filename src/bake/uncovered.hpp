// The polygons of a mesh's surface that lie outside some boxes, by exact clipping.
#pragma once

#include <span>
#include <vector>

#include "bake/pieces.hpp"
#include "bake/unit_mesh.hpp"

namespace nestbox::detail::baking {

struct BarePatch {
  Polygon polygon;
  std::uint32_t triangle;
};

std::vector<BarePatch> uncovered_surface(const UnitMesh&, std::span<const FitBox> boxes);

}  // namespace nestbox::detail::baking
