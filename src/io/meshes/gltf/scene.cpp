// glTF 2.0: walks the default scene, and adds every instance of every primitive.
#include <algorithm>
#include <optional>
#include <vector>

#include "io/meshes/gltf/describer.hpp"
#include "io/meshes/gltf/nodes.hpp"
#include "io/meshes/gltf/primitives.hpp"
#include "io/meshes/mesh_builder.hpp"
#include "io/meshes/readers.hpp"
#include "text/numbers.hpp"
#include "text/text.hpp"

namespace nestbox::detail::gltf {
namespace {

bool can_honor(std::string_view extension) {
  constexpr std::array<std::string_view, 5> implemented{
      "KHR_draco_mesh_compression", "KHR_mesh_quantization", "EXT_meshopt_compression",
      "KHR_meshopt_compression", "EXT_mesh_gpu_instancing"};
  // New extensions keep appearing in these families, none of which moves a triangle.
  constexpr std::array<std::string_view, 14> harmless{
      "_material",          "_texture",         "_light",
      "_technique",         "_animation",       "_audio",
      "_physics",           "_collider",        "_xmp",
      "_implicit_shapes",   "_node_visibility", "_node_selectability",
      "_node_hoverability", "_interactivity"};
  const auto is_family = [&](std::string_view family) {
    return extension.substr(std::min(extension.find('_'), extension.size())).starts_with(family);
  };
  return std::find(implemented.begin(), implemented.end(), extension) != implemented.end() ||
         std::any_of(harmless.begin(), harmless.end(), is_family);
}

void check_support(const Field& document) {
  if (const Field version = document["asset"]["version"]; !version.text().starts_with('2')) {
    version.refuse("glTF " + in_quotes(version.text()) + " is not supported, only 2.0",
                   ErrorCode::unsupported);
  }
  // A later 2.x can be read as 2.0, unless the file says that it cannot.
  if (const Field least = document["asset"]["minVersion"];
      least && parse_double(least.text()).value_or(0) > 2) {
    least.refuse("it needs glTF " + in_quotes(least.text()) + ", and only 2.0 is supported",
                 ErrorCode::unsupported);
  }
  for (const Field& extension : document["extensionsRequired"].items()) {
    if (can_honor(extension.text())) continue;
    extension.refuse(in_quotes(extension.text()) + " is not supported", ErrorCode::unsupported);
  }
}

/// The colliders that `bake --attach` adds to a file are no part of its model.
bool has_model_mesh(const Field& node) {
  return node["mesh"] && !node["extras"].has("nestbox", "collider");
}

class SceneReader {
 public:
  SceneReader(const Field& document, std::string_view binary_chunk, const BufferLoader& loader)
      : document_(document),
        nodes_(document["nodes"]),
        meshes_(document["meshes"]),
        accessors_(document, binary_chunk, loader) {}

  Result<Scene> read(Wanted wanted) && {
    read_graph();
    const std::vector<std::size_t> roots = find_roots();
    if (const auto size = measure_scene(graph_, roots); !size) return size.error();
    if (wanted != Wanted::mesh) {
      describer_.emplace(document_, poses_, wanted == Wanted::animated_scene, accessors_);
    }
    for (const std::size_t root : roots) add_subtree(root, {}, Scene::none);
    auto mesh = std::move(builder_).finish();
    if (!mesh) return mesh.error();
    return describer_ ? std::move(*describer_).finish(std::move(*mesh)) : Scene{std::move(*mesh)};
  }

 private:
  struct Skin {
    std::vector<Rig::Joint> joints;
    /// For each joint, the map from the mesh as it was bound to the scene as it is posed.
    std::vector<NodeTransform> palette;
  };

  void read_graph() {
    std::vector<SceneSize> mesh_sizes(meshes_.size());
    for (std::size_t i = 0; i < mesh_sizes.size(); ++i) {
      for (const Field& primitive : meshes_.item(i)["primitives"].items()) {
        mesh_sizes[i] += primitive_size(primitive, accessors_);
      }
    }
    graph_.resize(nodes_.size());
    poses_.resize(nodes_.size());
    for (std::uint32_t i = 0; i < graph_.size(); ++i) {
      const Field node = nodes_.item(i);
      poses_[i].local = local_transform(node);
      poses_[i].source = i;
      for (const Field& child : node["children"].items()) {
        graph_[i].children.push_back(child.index_into(nodes_));
        poses_[graph_[i].children.back()].parent = i;
      }
      if (!has_model_mesh(node)) continue;
      const SceneSize& one = mesh_sizes[node["mesh"].index_into(meshes_)];
      const auto copies = static_cast<double>(instance_count(node, accessors_).value_or(1));
      graph_[i].own += {one.nodes + copies - 1, one.vertices * copies, one.triangles * copies};
    }
  }

  [[nodiscard]] std::vector<std::size_t> find_roots() const {
    const Field scenes = document_["scenes"], chosen = document_["scene"];
    if (scenes.size() == 0) return parentless_nodes(graph_);
    std::vector<std::size_t> roots;
    for (const Field& root : (chosen ? chosen.item_of(scenes) : scenes.item(0))["nodes"].items()) {
      roots.push_back(root.index_into(nodes_));
    }
    return roots;
  }

  /// `parent_node` is in the describer's numbering.
  void add_subtree(std::size_t index, const NodeTransform& parent, std::uint32_t parent_node) {
    const NodeTransform world = parent * poses_[index].local;
    const std::uint32_t source = poses_[index].source;
    const std::uint32_t node = describer_ ? describer_->visit(source, parent_node) : source;
    add_mesh(source, node, world);
    for (const std::size_t child : graph_[index].children) add_subtree(child, world, node);
  }

  void add_mesh(std::uint32_t source, std::uint32_t scene_node, const NodeTransform& world) {
    const Field node = nodes_.item(source);
    if (!has_model_mesh(node)) return;
    const Field weights = morph_weights(node, meshes_);
    const std::vector<NodeTransform> instances = read_instances(node, accessors_);
    std::vector<std::uint32_t> owners;
    if (describer_) owners = describer_->add_mesh(scene_node, instances);

    const Skin no_skin;
    for (const Field& field : node["mesh"].item_of(meshes_)["primitives"].items()) {
      // Joints take the place of the node's own transform.
      const bool is_skinned = node["skin"] && field["attributes"]["JOINTS_0"];
      const auto& [joints, palette] = is_skinned ? skin(node["skin"]) : no_skin;
      const Primitive primitive(field, weights, palette, accessors_);
      const Mesh& mesh = primitive.at_rest();
      if (mesh.triangles.empty()) continue;
      for (const NodeTransform& instance : instances) {
        node.check(builder_.add_instance(mesh, is_skinned ? instance : world * instance));
      }
      if (describer_) describer_->add_primitive(field, primitive, source, owners, joints);
    }
  }

  const Skin& skin(const Field& index) {
    const Field field = index.item_of(document_["skins"]);
    Skin& skin = skins_[index.whole()];
    if (!skin.joints.empty()) return skin;
    skin.joints = read_joints(field, nodes_, accessors_);
    for (const auto& [node, inverse_bind] : skin.joints) {
      skin.palette.push_back(world_transform(node) * inverse_bind);
    }
    return skin;
  }

  [[nodiscard]] NodeTransform world_transform(std::size_t index) const {
    const Rig::Node& node = poses_[index];
    return node.parent != Scene::none ? world_transform(node.parent) * node.local : node.local;
  }

  Field document_, nodes_, meshes_;
  Accessors accessors_;
  std::vector<GraphNode> graph_;
  std::vector<Rig::Node> poses_;
  std::map<std::size_t, Skin> skins_;
  MeshBuilder builder_;
  std::optional<Describer> describer_;
};

}  // namespace
}  // namespace nestbox::detail::gltf

namespace nestbox::detail {

Result<Scene> read_gltf(std::string_view bytes, const BufferLoader& loader, Wanted wanted) {
  try {
    const gltf::Chunks chunks = gltf::split_chunks(bytes);
    const auto document = gltf::Field::parse(std::string(chunks.json));
    gltf::check_support(document);
    return gltf::SceneReader(document, chunks.binary, loader).read(wanted);
  } catch (const Error& error) {
    return error;
  }
}

}  // namespace nestbox::detail
