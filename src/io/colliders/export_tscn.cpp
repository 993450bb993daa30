// A Godot 4 scene: a static body, or one for each node, with a collision shape for each part as
// its direct child.
#include "io/colliders/exports.hpp"
#include "math/matrix.hpp"

namespace nestbox::detail {
namespace {

/// The rotation by rows, then the origin.
std::string godot_transform(const Point& position, const Quat& rotation) {
  std::string text = "Transform3D(";
  for (const auto& [x, y, z] : transposed(rotation_matrix(rotation)).columns) {
    append(text, print_numbers({x, y, z}, ", "), ", ");
  }
  return text + print_position(position, ", ") + ")";
}

std::string godot_shape(const EnginePart& part) {
  const auto resource = [&part](const std::string& type, const std::string& properties) {
    return "[sub_resource type=\"" + type + "Shape3D\" id=\"" + part.name() + "\"]\n" + properties;
  };
  const std::string radius = "radius = " + print_size(part.radius);
  const std::string rod = radius + "\nheight = " + print_size(part.whole_length());
  switch (part.kind) {
    case PartKind::box:
      return resource("Box", "size = Vector3(" + print_size(part.half_size * 2, ", ") + ")");
    case PartKind::sphere: return resource("Sphere", radius);
    case PartKind::capsule: return resource("Capsule", rod);
    case PartKind::cylinder: return resource("Cylinder", rod);
    case PartKind::hull: break;
  }
  return resource("ConvexPolygon",
                  "points = PackedVector3Array(" + print_vertices(part.hull.vertices, ", ") + ")");
}

/// Godot allows none of these in a node's name, but for the backslash, which begins an escape.
std::string godot_name(std::string_view name) { return plain_name(name, ".:@/\"%\\"); }

}  // namespace

std::string export_tscn(const SceneCollider& collider, const ExportOptions& options) {
  const auto [loose, bodies] = collider_for_engines(collider, y_axis);
  std::string text =
      "[gd_scene load_steps=" + std::to_string(collider.parts.size() + 1) + " format=3]\n";
  std::string nodes = "\n[node name=\"" + godot_name(options.name) + "\" type=\"" +
                      (loose.empty() ? "Node3D" : "StaticBody3D") + "\"]\n";
  const auto add_node = [&nodes](const std::string& name, const char* type,
                                 const std::string& parent, const std::string& transform) {
    append(nodes, "\n[node name=\"", name, "\" type=\"", type, "\" parent=\"", parent, "\"]\n");
    append(nodes, "transform = ", transform, '\n');
  };
  const auto add_shapes = [&](std::span<const EnginePart> parts, const std::string& parent) {
    for (const EnginePart& part : parts) {
      append(text, '\n', godot_shape(part), '\n');
      add_node(part.name(), "CollisionShape3D", parent,
               godot_transform(part.center, part.rotation));
      append(nodes, "shape = SubResource(\"", part.name(), "\")\n");
    }
  };
  add_shapes(loose, ".");
  UniqueNames names;
  for (const EnginePart& part : loose) names.take(part.name());
  for (const EngineBody& body : bodies) {
    const std::string name = names.take(godot_name(body.name));
    add_node(name, "StaticBody3D", ".", godot_transform(body.position, body.rotation));
    add_shapes(body.parts, name);
  }
  return text + nodes;
}

}  // namespace nestbox::detail
