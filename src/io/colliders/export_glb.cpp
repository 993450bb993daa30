// Binary glTF: the visible mesh, with OMI colliders or Unreal's collision meshes beside it.
#include "io/colliders/exports.hpp"
#include "io/colliders/glb_document.hpp"
#include "text/text.hpp"

namespace nestbox::detail {
namespace {

/// The mesh without the vertices that no triangle uses, which may be anything.
Result<Mesh> without_unused_vertices(MeshView mesh) {
  constexpr std::uint32_t unused = UINT32_MAX;
  std::vector<std::uint32_t> new_index(mesh.vertices.size(), unused);
  Mesh result{{}, {mesh.triangles.begin(), mesh.triangles.end()}};
  for (Triangle& triangle : result.triangles) {
    for (std::uint32_t& index : triangle) {
      if (index >= mesh.vertices.size() || !is_finite(mesh.vertices[index])) {
        return Error{ErrorCode::invalid_input, "vertex " + std::to_string(index) +
                                                   " of the visible mesh is missing or not finite"};
      }
      if (new_index[index] == unused) {
        new_index[index] = static_cast<std::uint32_t>(result.vertices.size());
        result.vertices.push_back(mesh.vertices[index]);
      }
      index = new_index[index];
    }
  }
  return result;
}

/// Godot's importer takes a last word such as that of "front_wheel2" as a command.
bool ends_in_godot_hint(std::string_view name) {
  constexpr std::array<std::string_view, 11> hints{"noimp",       "col",     "colonly", "convcol",
                                                   "convcolonly", "navmesh", "occ",     "occonly",
                                                   "rigid",       "vehicle", "wheel"};
  while (!name.empty() && !is_letter(name.back())) name.remove_suffix(1);
  std::size_t start = name.size();
  while (start > 0 && is_letter(name[start - 1])) --start;
  return start > 0 && std::ranges::any_of(hints, [&](std::string_view hint) {
           return is_keyword(name.substr(start), hint);
         });
}

}  // namespace

Result<std::string> export_glb(const SceneCollider& collider, const ExportOptions& options) {
  const std::string name = gltf_name(options.name, options);
  const Result<Mesh> visible = without_unused_vertices(options.visible_mesh);
  if (!visible) return visible.error();

  GlbDocument glb;
  std::vector<std::size_t> nodes;
  if (!visible->triangles.empty()) {
    const std::string shown = !options.unreal && ends_in_godot_hint(name) ? name + "_mesh" : name;
    nodes.push_back(glb.add("nodes", {{"name", shown}, {"mesh", glb.add_mesh(shown, *visible)}}));
  }
  const auto [loose, bodies] = collider_for_engines(collider, y_axis);
  const std::vector<std::size_t> parts =
      options.unreal ? glb.add_unreal_parts(loose, name) : glb.add_omi_parts(loose, name);
  nodes.insert(nodes.end(), parts.begin(), parts.end());
  if (!options.unreal && !loose.empty())
    nodes = {glb.add_omi_body({{"name", name + "_body"}, {"children", nodes}}, "static")};
  // Unreal finds a mesh's colliders by its name, whichever node they are under.
  for (const EngineBody& body : bodies) nodes.push_back(glb.add_body(body, name, options));
  glb.add("scenes", {{"name", name}, {"nodes", nodes}});
  return glb.finish();
}

}  // namespace nestbox::detail
