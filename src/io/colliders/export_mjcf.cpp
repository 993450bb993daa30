// MuJoCo's MJCF: a body with a geom for each part, and a child body for each node. Sizes are
// halves, and w comes first.
#include "io/colliders/exports.hpp"

namespace nestbox::detail {
namespace {

std::string mjcf_size(const EnginePart& part) {
  if (part.kind == PartKind::box) return print_size(part.half_size, " ");
  if (part.kind == PartKind::sphere) return print_size(part.radius);
  return print_size(part.radius) + ' ' + print_size(part.half_length);
}

std::string mjcf_pose(const Point& position, const Quat& rotation) {
  const auto [x, y, z, w] = rotation;
  return "pos=\"" + print_position(position, " ") + "\" quat=\"" +
         print_numbers({w, x, y, z}, " ") + '"';
}

}  // namespace

std::string export_mjcf(const SceneCollider& collider, const ExportOptions& options) {
  const std::string name = xml_escaped(options.name);
  std::string meshes, contents;
  const auto add_geoms = [&](std::span<const EnginePart> parts, std::string_view indent) {
    for (const EnginePart& part : parts) {
      if (part.kind == PartKind::hull) {
        // Given no faces, MuJoCo takes the hull of the vertices.
        append(meshes, "    <mesh name=\"", name, '_', part.name(), "\" vertex=\"",
               print_vertices(part.hull.vertices, " "), "\"/>\n");
        append(contents, indent, "<geom type=\"mesh\" mesh=\"", name, '_', part.name(), "\"/>\n");
      } else {
        append(contents, indent, "<geom type=\"", name_of(part.kind), "\" size=\"", mjcf_size(part),
               "\" ", mjcf_pose(part.center, part.rotation), "/>\n");
      }
    }
  };
  UniqueNames names;
  names.take("world");  // MuJoCo has a body of that name itself.
  const std::string root = names.take(name == "world" ? "world_body" : name);
  const auto [loose, bodies] = collider_for_engines(collider, z_axis);
  add_geoms(loose, "      ");
  for (const EngineBody& body : bodies) {
    append(contents, "      <body name=\"", names.take(xml_escaped(body.name)), "\" ",
           mjcf_pose(body.position, body.rotation), ">\n");
    add_geoms(body.parts, "        ");
    contents += "      </body>\n";
  }
  std::string text = "<mujoco model=\"" + name + "\">\n";
  if (!meshes.empty()) append(text, "  <asset>\n", meshes, "  </asset>\n");
  append(text, "  <worldbody>\n    <body name=\"", root, "\">\n");
  return text + contents + "    </body>\n  </worldbody>\n</mujoco>\n";
}

}  // namespace nestbox::detail
