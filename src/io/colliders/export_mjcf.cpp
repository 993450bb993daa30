// MuJoCo's MJCF: one body, with a geom for each part. Sizes are halves, and w comes first.
#include "io/colliders/exports.hpp"

namespace nestbox::detail {
namespace {

std::string mjcf_size(const EnginePart& part) {
  if (part.kind == PartKind::box) return print_size(part.half_size, " ");
  if (part.kind == PartKind::sphere) return print_size(part.radius);
  return print_size(part.radius) + ' ' + print_size(part.half_length);
}

}  // namespace

std::string export_mjcf(std::span<const Part> parts, const ExportOptions& options) {
  const std::string name = xml_escaped(options.name);
  std::string meshes, geoms;
  for (const EnginePart& part : parts_for_engines(parts, z_axis)) {
    if (part.kind == PartKind::hull) {
      // Given no faces, MuJoCo takes the hull of the vertices.
      append(meshes, "    <mesh name=\"", name, '_', part.name(), "\" vertex=\"",
             print_vertices(part.hull.vertices, " "), "\"/>\n");
      append(geoms, "      <geom type=\"mesh\" mesh=\"", name, '_', part.name(), "\"/>\n");
    } else {
      const auto [x, y, z, w] = part.rotation;
      append(geoms, "      <geom type=\"", name_of(part.kind), "\" size=\"", mjcf_size(part),
             "\" pos=\"", print_position(part.center, " "), "\" quat=\"",
             print_numbers({w, x, y, z}, " "), "\"/>\n");
    }
  }
  std::string text = "<mujoco model=\"" + name + "\">\n";
  if (!meshes.empty()) append(text, "  <asset>\n", meshes, "  </asset>\n");
  // MuJoCo has a body called "world" of its own.
  append(text, "  <worldbody>\n    <body name=\"", name == "world" ? "world_body" : name, "\">\n");
  return text + geoms + "    </body>\n  </worldbody>\n</mujoco>\n";
}

}  // namespace nestbox::detail
