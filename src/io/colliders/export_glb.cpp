// Binary glTF: the visible mesh, with OMI colliders or Unreal's collision meshes beside it.
#include <nlohmann/json.hpp>

#include "io/colliders/exports.hpp"
#include "math/tessellation.hpp"
#include "model/little_endian.hpp"
#include "text/printing.hpp"
#include "text/text.hpp"

namespace nestbox::detail {
namespace {

using Json = nlohmann::json;

/// A glTF document and its one buffer, as they grow.
class GlbScene {
 public:
  Json document{{"asset", {{"version", "2.0"}, {"generator", "Nestbox"}}}, {"scene", 0}};

  /// Appends to one of the document's lists, and returns the index there.
  std::size_t add(const char* list, Json item) {
    document[list].push_back(std::move(item));
    return document[list].size() - 1;
  }

  std::size_t add_mesh(const std::string& name, const Mesh& mesh) {
    const Json primitive{{"attributes", {{"POSITION", add_positions(mesh.vertices)}}},
                         {"indices", add_indices(mesh.triangles)}};
    return add("meshes", {{"name", name}, {"primitives", Json::array({primitive})}});
  }

  Result<std::string> finish() {
    if (!buffer_.empty()) add("buffers", {{"byteLength", buffer_.size()}});
    std::string text = document.dump();
    text.append(-text.size() % 4, ' ');
    constexpr std::size_t header_size = 12, chunk_header_size = 8;
    const std::size_t size = header_size + chunk_header_size + text.size() +
                             (buffer_.empty() ? 0 : chunk_header_size + buffer_.size());
    if (size > UINT32_MAX) return Error{ErrorCode::too_large, "a .glb holds at most 4 GiB"};

    std::string file = "glTF";
    append_little_endian(file, std::uint32_t{2}, static_cast<std::uint32_t>(size));
    append_chunk(file, "JSON", text);
    if (!buffer_.empty()) append_chunk(file, {"BIN\0", 4}, buffer_);
    return file;
  }

 private:
  static constexpr int float_type = 5126, uint32_type = 5125;
  static constexpr int vertex_target = 34962, index_target = 34963;

  static void append_chunk(std::string& file, std::string_view type, std::string_view data) {
    append_little_endian(file, static_cast<std::uint32_t>(data.size()));
    append(file, type, data);
  }

  /// A view of the buffer from `start` to its present end.
  std::size_t add_view(std::size_t start, int target) {
    return add("bufferViews", {{"buffer", 0},
                               {"byteOffset", start},
                               {"byteLength", buffer_.size() - start},
                               {"target", target}});
  }

  std::size_t add_positions(std::span<const Vec3> vertices) {
    const std::size_t start = buffer_.size();
    Double3 low = vertices[0], high = low;
    for (const Vec3& vertex : vertices) {
      append_little_endian(buffer_, vertex.x, vertex.y, vertex.z);
      low = min(low, vertex);
      high = max(high, vertex);
    }
    return add("accessors", {{"bufferView", add_view(start, vertex_target)},
                             {"componentType", float_type},
                             {"type", "VEC3"},
                             {"count", vertices.size()},
                             {"min", {low.x, low.y, low.z}},
                             {"max", {high.x, high.y, high.z}}});
  }

  std::size_t add_indices(std::span<const Triangle> triangles) {
    const std::size_t start = buffer_.size();
    for (const auto& [a, b, c] : triangles) append_little_endian(buffer_, a, b, c);
    return add("accessors", {{"bufferView", add_view(start, index_target)},
                             {"componentType", uint32_type},
                             {"type", "SCALAR"},
                             {"count", 3 * triangles.size()}});
  }

  std::string buffer_;
};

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

Json node_at(const EnginePart& part, const std::string& name) {
  return {{"name", name},
          {"translation", {part.center.x, part.center.y, part.center.z}},
          {"rotation", {part.rotation.x, part.rotation.y, part.rotation.z, part.rotation.w}}};
}

/// Unreal takes a sphere from the extent of the vertices, and a capsule's axis from the two that
/// are farthest apart. So they lie on the surface, and the poles and the equator are among them.
Mesh unreal_capsule(const EnginePart& part) {
  constexpr int sides = 8;  // A multiple of 4, and what Unreal's manual asks for.
  const double radius = part.radius, half = part.half_length, slant = radius * std::sqrt(0.5);
  std::vector<ProfileRing> rings{{0, -half - radius}, {slant, -half - slant}, {radius, -half}};
  if (half > 0) rings.push_back({radius, half});
  rings.insert(rings.end(), {{slant, half + slant}, {0, half + radius}});
  return revolved(rings, sides, {}, frame_around({0, 1, 0}));
}

/// The prefix that tells Unreal the kind, and the mesh in the part's own frame.
std::pair<const char*, Mesh> unreal_mesh(const EnginePart& part) {
  // Unreal is said to drop a box that is thinner than 0.001 units.
  constexpr double least_half_size = 0.001 / 2;
  switch (part.kind) {
    case PartKind::box: {
      const Double3 least{least_half_size, least_half_size, least_half_size};
      return {"UBX_", tessellated(Box{{}, to_vec3(max(part.half_size, least))})};
    }
    case PartKind::sphere: return {"USP_", unreal_capsule(part)};
    case PartKind::capsule: return {"UCP_", unreal_capsule(part)};
    case PartKind::cylinder: {
      const Cylinder upright{{0, -part.half_length, 0}, {0, part.half_length, 0}, part.radius};
      return {"UCX_", tessellated(upright, exported_cylinder_sides)};
    }
    case PartKind::hull: break;
  }
  return {"UCX_", part.hull};
}

std::size_t add_unreal_part(GlbScene& scene, const EnginePart& part, const std::string& name) {
  const auto [prefix, mesh] = unreal_mesh(part);
  Json node = node_at(part, prefix + name);
  node["mesh"] = scene.add_mesh(prefix + name, mesh);
  return scene.add("nodes", node);
}

/// Godot reads `radius`, and takes a capsule's height as the whole. A later draft of the extension
/// has two radii, and means the straight part: its readers get a longer capsule, which covers too.
Json omi_rod(const EnginePart& part) {
  return {{"radius", part.radius},
          {"radiusTop", part.radius},
          {"radiusBottom", part.radius},
          {"height", part.whole_length()}};
}

Json omi_properties(GlbScene& scene, const EnginePart& part, const std::string& name) {
  const Vec3 size = part.half_size * 2;
  switch (part.kind) {
    case PartKind::box: return {{"size", {size.x, size.y, size.z}}};
    case PartKind::sphere: return {{"radius", part.radius}};
    case PartKind::capsule:
    case PartKind::cylinder: return omi_rod(part);
    case PartKind::hull: break;
  }
  return {{"mesh", scene.add_mesh(name, part.hull)}};
}

std::size_t add_omi_part(GlbScene& scene, const EnginePart& part, const std::string& name) {
  const std::string type(part.kind == PartKind::hull ? "convex" : name_of(part.kind));
  const Json properties = omi_properties(scene, part, name);
  Json& shapes = scene.document["extensions"]["OMI_physics_shape"]["shapes"];
  shapes.push_back({{"type", type}, {type, properties}});
  Json node = node_at(part, name);
  node["extensions"]["OMI_physics_body"]["collider"]["shape"] = shapes.size() - 1;
  return scene.add("nodes", node);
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

std::size_t add_omi_body(GlbScene& scene, const std::string& name,
                         const std::vector<std::size_t>& children) {
  scene.document["extensionsUsed"] = Json::array({"OMI_physics_body", "OMI_physics_shape"});
  Json node{{"name", name}, {"children", children}};
  node["extensions"]["OMI_physics_body"]["motion"]["type"] = "static";
  return scene.add("nodes", node);
}

}  // namespace

Result<std::string> export_glb(std::span<const Part> parts, const ExportOptions& options) {
  // To Godot, '$' begins a command anywhere in a name.
  const std::string name = plain_name(options.name, options.unreal ? "" : "$");
  const Result<Mesh> visible = without_unused_vertices(options.visible_mesh);
  if (!visible) return visible.error();

  GlbScene scene;
  std::vector<std::size_t> nodes;
  if (!visible->triangles.empty()) {
    const std::string shown = !options.unreal && ends_in_godot_hint(name) ? name + "_mesh" : name;
    nodes.push_back(
        scene.add("nodes", {{"name", shown}, {"mesh", scene.add_mesh(shown, *visible)}}));
  }
  for (const EnginePart& part : parts_for_engines(parts, y_axis)) {
    nodes.push_back(options.unreal ? add_unreal_part(scene, part, numbered(name, part.index))
                                   : add_omi_part(scene, part, name + '_' + part.name()));
  }
  if (!options.unreal) nodes = {add_omi_body(scene, name + "_body", nodes)};
  scene.add("scenes", {{"name", name}, {"nodes", nodes}});
  return scene.finish();
}

}  // namespace nestbox::detail
