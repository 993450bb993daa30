// A Godot 4 scene: a static body, with a collision shape for each part as its direct child.
#include "io/colliders/exports.hpp"
#include "math/matrix.hpp"

namespace nestbox::detail {
namespace {

/// The rotation by rows, then the origin.
std::string godot_transform(const EnginePart& part) {
  std::string text = "Transform3D(";
  for (const auto& [x, y, z] : transposed(rotation_matrix(part.rotation)).columns) {
    append(text, print_numbers({x, y, z}, ", "), ", ");
  }
  return text + print_position(part.center, ", ") + ")";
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

}  // namespace

std::string export_tscn(std::span<const Part> parts, const ExportOptions& options) {
  // Godot allows none of these in a node's name, but for the backslash, which begins an escape.
  const std::string name = plain_name(options.name, ".:@/\"%\\");
  std::string text = "[gd_scene load_steps=" + std::to_string(parts.size() + 1) + " format=3]\n";
  std::string nodes = "\n[node name=\"" + name + "\" type=\"StaticBody3D\"]\n";
  for (const EnginePart& part : parts_for_engines(parts, y_axis)) {
    append(text, '\n', godot_shape(part), '\n');
    append(nodes, "\n[node name=\"", part.name(), "\" type=\"CollisionShape3D\" parent=\".\"]\n");
    append(nodes, "transform = ", godot_transform(part), '\n');
    append(nodes, "shape = SubResource(\"", part.name(), "\")\n");
  }
  return text + nodes;
}

}  // namespace nestbox::detail
