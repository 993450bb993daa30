// Wavefront OBJ: a convex object for each part, which for a box is six quads.
#include "io/colliders/exports.hpp"
#include "math/node_frames.hpp"
#include "text/obj_lines.hpp"

namespace nestbox::detail {
namespace {

/// Of any kind but a box.
Mesh obj_mesh(const EnginePart& part) {
  if (part.kind == PartKind::hull) return part.hull;
  const auto [a, b] = part.ends(y_axis);
  return part.kind == PartKind::cylinder
             ? tessellated(Cylinder{a, b, part.radius}, exported_cylinder_sides)
             : tessellated(Capsule{a, b, part.radius}, exported_capsule_sides);
}

}  // namespace

std::string export_obj(const SceneCollider& collider, const ExportOptions& options) {
  std::string text;
  std::size_t vertex_count = 0;
  const auto add = [&](const auto& vertices, const auto& faces) {
    text += obj_lines(vertices, faces, vertex_count);
    vertex_count += vertices.size();
  };
  for (const EnginePart& part : parts_for_engines(parts_at_rest(collider), y_axis)) {
    const SceneCollider::Node& node = collider.nodes[collider.node_of_part[part.index]];
    // A space would end the name, '#' begin a comment, and '\' continue the line. To Godot, '$'
    // begins a command.
    const std::string name =
        plain_name(is_model_frame(node) ? options.name : name_of_node(node), " #\\$");
    append(text, "o ", name, '_', part.name(), '\n');
    if (part.kind == PartKind::box) {
      add(corners_of({part.center, part.half_size, part.rotation}), box_sides);
    } else {
      const Mesh mesh = obj_mesh(part);
      add(mesh.vertices, mesh.triangles);
    }
  }
  return text;
}

}  // namespace nestbox::detail
