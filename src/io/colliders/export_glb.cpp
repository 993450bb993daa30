// Binary glTF: the visible mesh, with OMI box colliders or Unreal's UBX_ meshes beside it.
#include <nlohmann/json.hpp>

#include "io/colliders/exports.hpp"
#include "math/box_mesh.hpp"
#include "model/little_endian.hpp"
#include "text/printing.hpp"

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

Json node_at(const Box& box, const std::string& name) {
  return {{"name", name},
          {"translation", {box.center.x, box.center.y, box.center.z}},
          {"rotation", {box.rotation.x, box.rotation.y, box.rotation.z, box.rotation.w}}};
}

std::size_t add_unreal_box(GlbScene& scene, const Box& box, const std::string& name) {
  const Box unmoved{{}, box.half_size};
  Json node = node_at(box, name);
  node["mesh"] = scene.add_mesh(name, mesh_of_boxes({&unmoved, 1}));
  return scene.add("nodes", node);
}

std::size_t add_omi_box(GlbScene& scene, const Box& box, const std::string& name) {
  const Vec3 size = box.half_size * 2;
  Json& shapes = scene.document["extensions"]["OMI_physics_shape"]["shapes"];
  shapes.push_back({{"type", "box"}, {"box", {{"size", {size.x, size.y, size.z}}}}});
  Json node = node_at(box, name);
  node["extensions"]["OMI_physics_body"]["collider"]["shape"] = shapes.size() - 1;
  return scene.add("nodes", node);
}

std::size_t add_omi_body(GlbScene& scene, const std::string& name,
                         const std::vector<std::size_t>& children) {
  scene.document["extensionsUsed"] = Json::array({"OMI_physics_body", "OMI_physics_shape"});
  Json node{{"name", name}, {"children", children}};
  node["extensions"]["OMI_physics_body"]["motion"]["type"] = "static";
  return scene.add("nodes", node);
}

}  // namespace

Result<std::string> export_glb(std::span<const Box> boxes, const ExportOptions& options) {
  const std::string name = plain_name(options.name);
  const Result<Mesh> visible = without_unused_vertices(options.visible_mesh);
  if (!visible) return visible.error();

  GlbScene scene;
  std::vector<std::size_t> nodes;
  if (!visible->triangles.empty()) {
    nodes.push_back(scene.add("nodes", {{"name", name}, {"mesh", scene.add_mesh(name, *visible)}}));
  }
  for (std::size_t index = 0; index < boxes.size(); ++index) {
    nodes.push_back(options.unreal
                        ? add_unreal_box(scene, boxes[index], numbered("UBX_" + name, index))
                        : add_omi_box(scene, boxes[index], numbered(name + "_box", index)));
  }
  if (!options.unreal) nodes = {add_omi_body(scene, name + "_body", nodes)};
  scene.add("scenes", {{"name", name}, {"nodes", nodes}});
  return scene.finish();
}

}  // namespace nestbox::detail
