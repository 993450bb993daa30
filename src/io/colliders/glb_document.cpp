#include "io/colliders/glb_document.hpp"

#include "io/colliders/exports.hpp"
#include "math/tessellation.hpp"
#include "model/little_endian.hpp"

namespace nestbox::detail {
namespace {

using Json = GlbDocument::Json;

constexpr int gltf_float = 5126, gltf_uint32 = 5125;
constexpr int gltf_vertex_target = 34962, gltf_index_target = 34963;

void append_chunk(std::string& file, std::string_view type, std::string_view data) {
  append_little_endian(file, static_cast<std::uint32_t>(data.size()));
  append(file, type, data);
}

std::size_t add_positions(GlbDocument& glb, std::span<const Vec3> vertices) {
  std::string bytes;
  Double3 low = vertices[0], high = low;
  for (const Vec3& vertex : vertices) {
    append_little_endian(bytes, vertex.x, vertex.y, vertex.z);
    low = min(low, vertex);
    high = max(high, vertex);
  }
  return glb.add("accessors",
                 {{"bufferView", glb.add_view(bytes, {{"target", gltf_vertex_target}})},
                  {"componentType", gltf_float},
                  {"type", "VEC3"},
                  {"count", vertices.size()},
                  {"min", {low.x, low.y, low.z}},
                  {"max", {high.x, high.y, high.z}}});
}

std::size_t add_indices(GlbDocument& glb, std::span<const Triangle> triangles) {
  std::string bytes;
  for (const auto& [a, b, c] : triangles) append_little_endian(bytes, a, b, c);
  return glb.add("accessors", {{"bufferView", glb.add_view(bytes, {{"target", gltf_index_target}})},
                               {"componentType", gltf_uint32},
                               {"type", "SCALAR"},
                               {"count", 3 * triangles.size()}});
}

Json node_at(const std::string& name, const Point& position, const Quat& rotation) {
  return {{"name", name},
          {"translation", {position.x, position.y, position.z}},
          {"rotation", {rotation.x, rotation.y, rotation.z, rotation.w}}};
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
std::pair<const char*, Mesh> unreal_mesh(const EnginePart& part, double scale) {
  // Unreal is said to drop a box that is thinner than 0.001 units.
  const double least_half_size = 0.001 / 2 / scale;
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

/// Godot reads `radius`, and takes a capsule's height as the whole. A later draft of the extension
/// has two radii, and means the straight part: its readers get a longer capsule, which covers too.
Json omi_rod(const EnginePart& part) {
  return {{"radius", part.radius},
          {"radiusTop", part.radius},
          {"radiusBottom", part.radius},
          {"height", part.whole_length()}};
}

Json omi_properties(GlbDocument& glb, const EnginePart& part, const std::string& name) {
  const Vec3 size = part.half_size * 2;
  switch (part.kind) {
    case PartKind::box: return {{"size", {size.x, size.y, size.z}}};
    case PartKind::sphere: return {{"radius", part.radius}};
    case PartKind::capsule:
    case PartKind::cylinder: return omi_rod(part);
    case PartKind::hull: break;
  }
  return {{"mesh", glb.add_mesh(name, part.hull)}};
}

}  // namespace

std::string gltf_name(std::string_view name, const ExportOptions& options) {
  // To Godot, '$' begins a command anywhere in a name.
  return plain_name(name, options.unreal ? "" : "$");
}

std::size_t GlbDocument::add_to(Json& list, Json item) const {
  item.update(mark);
  list.push_back(std::move(item));
  return list.size() - 1;
}

std::size_t GlbDocument::add_bytes(std::string_view bytes) {
  const std::size_t start = buffer.size();
  buffer += bytes;
  buffer.append(-buffer.size() % 4, '\0');
  return start;
}

std::size_t GlbDocument::add_view(std::string_view bytes, Json view) {
  view.update({{"buffer", 0}, {"byteOffset", add_bytes(bytes)}, {"byteLength", bytes.size()}});
  return add("bufferViews", std::move(view));
}

std::size_t GlbDocument::add_mesh(const std::string& name, const Mesh& mesh) {
  const Json primitive{{"attributes", {{"POSITION", add_positions(*this, mesh.vertices)}}},
                       {"indices", add_indices(*this, mesh.triangles)}};
  return add("meshes", {{"name", name}, {"primitives", Json::array({primitive})}});
}

std::vector<std::size_t> GlbDocument::add_omi_parts(std::span<const EnginePart> parts,
                                                    const std::string& owner) {
  std::vector<std::size_t> nodes;
  for (const EnginePart& part : parts) {
    const std::string name = owner + '_' + part.name();
    const std::string type(part.kind == PartKind::hull ? "convex" : name_of(part.kind));
    const Json shape{{"type", type}, {type, omi_properties(*this, part, name)}};
    Json node = node_at(name, part.center, part.rotation);
    node["extensions"]["OMI_physics_body"]["collider"]["shape"] =
        add_to(json["extensions"]["OMI_physics_shape"]["shapes"], shape);
    nodes.push_back(add("nodes", node));
  }
  return nodes;
}

std::vector<std::size_t> GlbDocument::add_unreal_parts(std::span<const EnginePart> parts,
                                                       const std::string& owner, double scale) {
  std::vector<std::size_t> nodes;
  for (const EnginePart& part : parts) {
    const auto [prefix, mesh] = unreal_mesh(part, scale);
    const std::string name = prefix + numbered(owner, part.index);
    Json node = node_at(name, part.center, part.rotation);
    node["mesh"] = add_mesh(name, mesh);
    nodes.push_back(add("nodes", node));
  }
  return nodes;
}

std::size_t GlbDocument::add_omi_body(Json node, const char* motion) {
  Json& used = json["extensionsUsed"];
  for (const char* const extension : {"OMI_physics_body", "OMI_physics_shape"}) {
    if (std::find(used.begin(), used.end(), extension) == used.end()) used.push_back(extension);
  }
  node["extensions"]["OMI_physics_body"]["motion"]["type"] = motion;
  return add("nodes", std::move(node));
}

std::size_t GlbDocument::add_body(const EngineBody& body, const std::string& mesh_name,
                                  const ExportOptions& options) {
  const std::string name = gltf_name(body.name, options);
  Json node = node_at(name + "_body", body.position, body.rotation);
  node["children"] =
      options.unreal ? add_unreal_parts(body.parts, mesh_name) : add_omi_parts(body.parts, name);
  return options.unreal ? add("nodes", node) : add_omi_body(node, "static");
}

Result<std::string> GlbDocument::finish(std::string_view other_chunks) {
  if (!buffer.empty()) json["buffers"][0]["byteLength"] = buffer.size();
  std::string text = json.dump();
  text.append(-text.size() % 4, ' ');
  constexpr std::size_t header_size = 12, chunk_header_size = 8;
  const std::uint64_t size = std::uint64_t{header_size} + chunk_header_size + text.size() +
                             (buffer.empty() ? 0 : chunk_header_size + buffer.size()) +
                             other_chunks.size();
  if (size > UINT32_MAX) return Error{ErrorCode::too_large, "a .glb holds at most 4 GiB"};

  std::string file = "glTF";
  append_little_endian(file, std::uint32_t{2}, static_cast<std::uint32_t>(size));
  append_chunk(file, "JSON", text);
  if (!buffer.empty()) append_chunk(file, {"BIN\0", 4}, buffer);
  return file += other_chunks;
}

}  // namespace nestbox::detail
