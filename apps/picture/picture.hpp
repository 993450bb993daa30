// A picture of a mesh in its collider, made by ray casting. It needs no display.
#pragma once

#include <nestbox/mesh.hpp>
#include <nestbox/parts.hpp>
#include <span>

#include "picture/image.hpp"

namespace nestbox::picture {

struct Subject {
  MeshView mesh;  ///< If it is empty, the parts are drawn solid in its place.
  std::span<const Part> parts;
  std::size_t faces = 0;  ///< For the caption, which leaves out a 0.
};

/// Fails where Model::from_mesh or from_parts would.
Result<Image> draw(const Subject&, int width = 1280, int height = 800);

}  // namespace nestbox::picture
