// A mesh as OBJ text.
#pragma once

#include <cstdint>

#include "text/printing.hpp"

namespace nestbox::detail {

/// The "v" and "f" lines of an OBJ file, after `earlier` other vertices.
template <class Vertices, class Faces>
std::string obj_lines(const Vertices& vertices, const Faces& faces, std::size_t earlier) {
  std::string text;
  for (const auto& [x, y, z] : vertices) append(text, "v ", print_numbers({x, y, z}, " "), '\n');
  for (const auto& face : faces) {
    text += 'f';
    for (const std::uint32_t corner : face) append(text, ' ', std::to_string(earlier + corner + 1));
    text += '\n';
  }
  return text;
}

}  // namespace nestbox::detail
