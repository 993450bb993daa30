// glTF 2.0: walks the default scene, and adds every instance of every primitive.
#include <algorithm>
#include <optional>
#include <vector>

#include "io/meshes/gltf/primitives.hpp"
#include "io/meshes/mesh_builder.hpp"
#include "io/meshes/readers.hpp"
#include "text/text.hpp"

namespace nestbox::detail::gltf {
namespace {

bool can_honor(std::string_view extension) {
  constexpr std::array<std::string_view, 4> implemented{
      "KHR_draco_mesh_compression", "KHR_mesh_quantization", "EXT_meshopt_compression",
      "EXT_mesh_gpu_instancing"};
  // New extensions keep appearing in these families, none of which moves a triangle.
  constexpr std::array<std::string_view, 9> harmless{"_material",  "_texture",   "_light",
                                                     "_technique", "_animation", "_audio",
                                                     "_physics",   "_collider",  "_xmp"};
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
  for (const Field& extension : document["extensionsRequired"].items()) {
    if (can_honor(extension.text())) continue;
    extension.refuse(in_quotes(extension.text()) + " is not supported", ErrorCode::unsupported);
  }
}

NodeTransform local_transform(const Field& node) {
  const auto m = node["matrix"].numbers_or<16>({1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1});
  const auto column = [&](std::size_t i) { return Double3{m[4 * i], m[4 * i + 1], m[4 * i + 2]}; };
  const NodeTransform matrix{{{column(0), column(1), column(2)}}, column(3)};
  // A node should not have both forms, but some write an identity matrix beside the other.
  if (matrix.linear.columns != Matrix().columns || matrix.translation != Double3()) return matrix;

  const auto t = node["translation"].numbers_or<3>({0, 0, 0});
  const auto r = node["rotation"].numbers_or<4>({0, 0, 0, 1});
  const auto s = node["scale"].numbers_or<3>({1, 1, 1});
  if (r == decltype(r){}) node["rotation"].refuse("is all zero");
  return {scaled(rotation_matrix(r[0], r[1], r[2], r[3]), {s[0], s[1], s[2]}), {t[0], t[1], t[2]}};
}

Field instance_attributes(const Field& node) {
  return node["extensions"]["EXT_mesh_gpu_instancing"]["attributes"];
}

class SceneReader {
 public:
  SceneReader(const Field& document, std::string_view binary_chunk, const BufferLoader& loader)
      : document_(document),
        nodes_(document["nodes"]),
        meshes_(document["meshes"]),
        accessors_(document, binary_chunk, loader) {}

  Result<Mesh> read() && {
    read_graph();
    const std::vector<std::size_t> roots = find_roots();
    if (const auto size = measure_scene(graph_, roots); !size) return size.error();
    for (const std::size_t root : roots) add_subtree(root, {});
    return std::move(builder_).finish();
  }

 private:
  struct Pose {
    NodeTransform local;
    std::optional<std::size_t> parent;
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
    for (std::size_t i = 0; i < graph_.size(); ++i) {
      const Field node = nodes_.item(i);
      poses_[i].local = local_transform(node);
      for (const Field& child : node["children"].items()) {
        graph_[i].children.push_back(child.index_into(nodes_));
        poses_[graph_[i].children.back()].parent = i;
      }
      if (!node["mesh"]) continue;
      const SceneSize& one = mesh_sizes[node["mesh"].index_into(meshes_)];
      const auto copies = static_cast<double>(instance_count(node));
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

  void add_subtree(std::size_t index, const NodeTransform& parent) {
    const NodeTransform world = parent * poses_[index].local;
    add_mesh(index, world);
    for (const std::size_t child : graph_[index].children) add_subtree(child, world);
  }

  void add_mesh(std::size_t index, const NodeTransform& world) {
    const Field node = nodes_.item(index);
    if (!node["mesh"]) return;
    const Field mesh = node["mesh"].item_of(meshes_);
    const Field weights = node["weights"] ? node["weights"] : mesh["weights"];
    const std::vector<NodeTransform> instances = read_instances(node);

    for (const Field& primitive : mesh["primitives"].items()) {
      // Joints take the place of the node's own transform.
      const bool is_skinned = node["skin"] && primitive["attributes"]["JOINTS_0"];
      const auto joints = is_skinned ? skin(node["skin"]) : std::span<const NodeTransform>();
      const Mesh triangles = read_primitive(primitive, weights, joints, accessors_);
      if (triangles.triangles.empty()) continue;
      for (const NodeTransform& instance : instances) {
        node.check(builder_.add_instance(triangles, is_skinned ? instance : world * instance));
      }
    }
  }

  [[nodiscard]] std::uint64_t instance_count(const Field& node) const {
    for (const char* name : {"TRANSLATION", "ROTATION", "SCALE"}) {
      if (const Field index = instance_attributes(node)[name]) return accessors_.count(index);
    }
    return 1;
  }

  std::vector<NodeTransform> read_instances(const Field& node) {
    std::optional<std::uint64_t> count;
    const auto read = [&](std::string_view name, RowShape shape) -> std::optional<Accessor> {
      const Field index = instance_attributes(node)[name];
      if (!index) return std::nullopt;
      const Accessor accessor = accessors_.read(index, shape, count);
      count = accessor.count;
      return accessor;
    };
    const auto t = read("TRANSLATION", vec3), r = read("ROTATION", vec4), s = read("SCALE", vec3);

    std::vector<NodeTransform> instances(count.value_or(1));
    for (std::size_t i = 0; i < instances.size(); ++i) {
      auto& [linear, translation] = instances[i];
      if (t) translation = t->vector(i);
      if (r) {
        const Double3 axis = r->vector(i);
        linear = rotation_matrix(axis.x, axis.y, axis.z, r->number(i, 3));
      }
      if (s) linear = scaled(linear, s->vector(i));
    }
    return instances;
  }

  /// For each joint, the map from the mesh as it was bound to the scene as it is posed.
  std::span<const NodeTransform> skin(const Field& index) {
    const Field skin = index.item_of(document_["skins"]);
    std::vector<NodeTransform>& joints = skins_[index.whole()];
    if (!joints.empty()) return joints;

    for (const Field& joint : skin["joints"].items()) {
      joints.push_back(world_transform(joint.index_into(nodes_)));
    }
    if (joints.empty()) skin.refuse("has no joints");
    if (const Field inverses = skin["inverseBindMatrices"]) {
      const Accessor m = accessors_.read(inverses, mat4);
      if (m.count < joints.size()) inverses.refuse("has fewer matrices than there are joints");
      for (std::size_t i = 0; i < joints.size(); ++i) {
        const Matrix linear{{m.vector(i, 0), m.vector(i, 4), m.vector(i, 8)}};
        joints[i] = joints[i] * NodeTransform{linear, m.vector(i, 12)};
      }
    }
    return joints;
  }

  [[nodiscard]] NodeTransform world_transform(std::size_t index) const {
    const auto& [local, parent] = poses_[index];
    return parent ? world_transform(*parent) * local : local;
  }

  Field document_, nodes_, meshes_;
  Accessors accessors_;
  std::vector<GraphNode> graph_;
  std::vector<Pose> poses_;
  std::map<std::size_t, std::vector<NodeTransform>> skins_;
  MeshBuilder builder_;
};

}  // namespace
}  // namespace nestbox::detail::gltf

namespace nestbox::detail {

Result<Mesh> read_gltf(std::string_view bytes, const BufferLoader& loader) {
  try {
    const gltf::Chunks chunks = gltf::split_chunks(bytes);
    const auto document = gltf::Field::parse(std::string(chunks.json));
    gltf::check_support(document);
    return gltf::SceneReader(document, chunks.binary, loader).read();
  } catch (const Error& error) {
    return error;
  }
}

}  // namespace nestbox::detail
