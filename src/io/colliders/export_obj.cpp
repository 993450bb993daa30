// Wavefront OBJ: an object of six quads for each box.
#include "io/colliders/exports.hpp"
#include "math/box_mesh.hpp"
#include "text/printing.hpp"

namespace nestbox::detail {

std::string export_obj(std::span<const Box> boxes, const ExportOptions& options) {
  // A space would end the name, '#' begin a comment, and '\' continue the line.
  const std::string name = plain_name(options.name, " #\\");
  std::string text;
  for (std::size_t index = 0; index < boxes.size(); ++index) {
    append(text, "o ", numbered(name + "_box", index), '\n');
    for (const auto& [x, y, z] : corners_of(boxes[index])) {
      append(text, "v ", print_numbers({x, y, z}, " "), '\n');
    }
    for (const auto& side : box_sides) {
      text += 'f';
      for (const std::uint32_t corner : side)
        append(text, ' ', std::to_string(8 * index + corner + 1));
      text += '\n';
    }
  }
  return text;
}

}  // namespace nestbox::detail
