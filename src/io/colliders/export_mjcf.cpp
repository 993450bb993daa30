// MuJoCo's MJCF: one body, with a geom for each box. Sizes are halves, and w comes first.
#include "io/colliders/exports.hpp"
#include "text/printing.hpp"

namespace nestbox::detail {

std::string export_mjcf(std::span<const Box> boxes, const ExportOptions& options) {
  const std::string name = xml_escaped(options.name);
  std::string text = "<mujoco model=\"" + name + "\">\n  <worldbody>\n";
  // MuJoCo has a body called "world" of its own.
  append(text, "    <body name=\"", name == "world" ? "world_body" : name, "\">\n");
  for (const Box& box : boxes) {
    const auto [x, y, z, w] = box.rotation;
    append(text, "      <geom type=\"box\" size=\"", print_size(box.half_size, " "), "\" pos=\"",
           print_position(box.center, " "), "\" quat=\"", print_numbers({w, x, y, z}, " "),
           "\"/>\n");
  }
  return text + "    </body>\n  </worldbody>\n</mujoco>\n";
}

}  // namespace nestbox::detail
