// A Godot 4 scene: a static body, with a collision shape for each box as its direct child.
#include "io/colliders/exports.hpp"
#include "math/matrix.hpp"
#include "text/printing.hpp"

namespace nestbox::detail {
namespace {

/// The rotation by rows, then the origin.
std::string godot_transform(const Box& box) {
  std::string text = "Transform3D(";
  for (const auto& [x, y, z] : transposed(rotation_matrix(box.rotation)).columns) {
    append(text, print_numbers({x, y, z}, ", "), ", ");
  }
  return text + print_position(box.center, ", ") + ")";
}

}  // namespace

std::string export_tscn(std::span<const Box> boxes, const ExportOptions& options) {
  // Godot allows none of these in a node's name, but for the backslash, which begins an escape.
  const std::string name = plain_name(options.name, ".:@/\"%\\");
  std::string text = "[gd_scene load_steps=" + std::to_string(boxes.size() + 1) + " format=3]\n";
  for (std::size_t index = 0; index < boxes.size(); ++index) {
    append(text, "\n[sub_resource type=\"BoxShape3D\" id=\"", numbered("box", index), "\"]\n");
    append(text, "size = Vector3(", print_size(boxes[index].half_size * 2, ", "), ")\n");
  }
  append(text, "\n[node name=\"", name, "\" type=\"StaticBody3D\"]\n");
  for (std::size_t index = 0; index < boxes.size(); ++index) {
    const std::string box = numbered("box", index);
    append(text, "\n[node name=\"", box, "\" type=\"CollisionShape3D\" parent=\".\"]\n");
    append(text, "transform = ", godot_transform(boxes[index]), '\n');
    append(text, "shape = SubResource(\"", box, "\")\n");
  }
  return text;
}

}  // namespace nestbox::detail
