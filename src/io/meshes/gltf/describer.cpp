#include "io/meshes/gltf/describer.hpp"

#include <algorithm>
#include <memory>
#include <utility>

#include "io/meshes/gltf/clips.hpp"
#include "io/meshes/gltf/nodes.hpp"
#include "io/meshes/scene_builder.hpp"

namespace nestbox::detail::gltf {
namespace {

/// Names and materials shape nothing, so a fault in one only leaves it out.
template <class T, class Read>
T read_or(T fallback, Read read) {
  try {
    return static_cast<T>(read());
  } catch (const Error&) {
    return fallback;
  }
}

std::string name_of(const Field& object) {
  return read_or(std::string(), [&] { return object["name"] ? object["name"].text() : ""; });
}

std::size_t count_morph_targets(const Field& mesh) {
  std::size_t count = 0;
  for (const Field& primitive : mesh["primitives"].items()) {
    count = std::max(count, primitive["targets"].size());
  }
  return count;
}

std::vector<std::size_t> order_parents_first(std::span<const Rig::Node> nodes) {
  std::vector<GraphNode> graph(nodes.size());
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    if (nodes[i].parent != Scene::none) graph[nodes[i].parent].children.push_back(i);
  }
  return parents_first(graph);
}

}  // namespace

Describer::Describer(const Field& document, std::vector<Rig::Node> nodes, bool with_clips,
                     Accessors& accessors)
    : document_(document),
      nodes_(document["nodes"]),
      accessors_(accessors),
      is_visited_(nodes.size()),
      has_weight_track_(nodes.size()) {
  rig_.nodes = std::move(nodes);
  for (const Field& node : nodes_.items()) scene_.nodes.push_back({name_of(node)});
  for (const Field& material :
       read_or(std::vector<Field>(), [&] { return document["materials"].items(); })) {
    scene_.materials.push_back(name_of(material));
  }
  if (with_clips) {
    read_skins();
    read_animation();
  }
}

void Describer::read_skins() {
  for (const Field& skin : document_["skins"].items()) {
    for (const Rig::Joint& joint : rig_.skins.emplace_back(read_joints(skin, nodes_, accessors_))) {
      if (is_finite_frame(to_matrix4(joint.inverse_bind))) continue;
      skin["inverseBindMatrices"].refuse("the matrix for nodes[" + std::to_string(joint.node) +
                                         "] is not finite");
    }
  }
}

void Describer::read_animation() {
  const Field animations = document_["animations"], meshes = document_["meshes"];
  if (animations.size() == 0) return;
  std::vector<std::size_t> target_counts;
  for (const Field& mesh : meshes.items()) target_counts.push_back(count_morph_targets(mesh));

  for (const Field& node : nodes_.items()) {
    const std::size_t count = node["mesh"] ? target_counts[node["mesh"].index_into(meshes)] : 0;
    rig_.states.push_back({local_trs(node), rig_.weights.size(), count});
    if (count == 0) continue;
    budget_.spend(node, count);
    const Field weights = morph_weights(node, meshes);
    for (std::size_t i = 0; i < count; ++i) {
      rig_.weights.push_back(i < weights.size() ? weights.item(i).number() : 0);
    }
  }

  rig_.clips = read_clips(document_, rig_.states, accessors_, budget_);
  for (const Rig::Clip& clip : rig_.clips) {
    scene_.clips.push_back({name_of(animations.item(scene_.clips.size())), clip.duration});
    for (const Track& track : clip.tracks) {
      if (track.is_weights) has_weight_track_[track.node] = true;
    }
  }
}

std::uint32_t Describer::add_node(const Rig::Node& node, std::string name) {
  rig_.nodes.push_back(node);
  scene_.nodes.push_back({std::move(name)});
  return static_cast<std::uint32_t>(rig_.nodes.size() - 1);
}

std::uint32_t Describer::visit(std::uint32_t source, std::uint32_t parent) {
  if (rig_.nodes[source].parent == parent && !is_visited_[source]) {
    is_visited_[source] = true;
    return source;
  }
  // glTF forbids a node in two places, but files have them.
  return add_node({rig_.nodes[source].local, parent, source}, scene_.nodes[source].name);
}

std::vector<std::uint32_t> Describer::add_mesh(std::uint32_t node,
                                               std::span<const NodeTransform> instances) {
  const Field source = nodes_.item(rig_.nodes[node].source);
  std::vector<std::uint32_t> owners;
  if (instance_count(source, accessors_)) {
    for (const NodeTransform& instance : instances) {
      owners.push_back(add_node({instance, node}, scene_.nodes[node].name));
    }
  } else {
    owners.push_back(node);
  }

  const bool is_rigid = !source["skin"] && !source["weights"];
  for (const std::uint32_t owner : owners) {
    const std::uint32_t number =
        is_rigid
            ? number_of_rigid_mesh_.try_emplace(source["mesh"].whole(), mesh_count_).first->second
            : mesh_count_;
    if (number == mesh_count_) ++mesh_count_;
    scene_.nodes[owner].mesh = number;
  }
  return owners;
}

void Describer::add_primitive(const Field& field, const Primitive& primitive, std::uint32_t source,
                              std::span<const std::uint32_t> owners,
                              std::span<const Rig::Joint> joints) {
  const auto& [vertices, triangles] = primitive.at_rest();
  const std::uint32_t material = read_or(Scene::none, [&] {
    return field["material"] ? field["material"].index_into(document_["materials"]) : Scene::none;
  });
  std::vector<std::uint32_t> bones;
  if (!joints.empty()) bones = primitive.main_joints();
  for (std::uint32_t& bone : bones) bone = joints[bone].node;

  for (const std::uint32_t owner : owners) {
    label_triangles(scene_, triangles.size(), owner, material);
    if (joints.empty()) bones.assign(vertices.size(), owner);
    scene_.bone_of_vertex.insert(scene_.bone_of_vertex.end(), bones.begin(), bones.end());
  }
  if (rig_.clips.empty()) return;

  for (const std::uint32_t owner : owners) {
    Rig::Piece& piece = rig_.pieces.emplace_back(Rig::Piece{rig_.shapes.size(), owner, source});
    if (joints.empty()) continue;
    piece.skin = static_cast<std::uint32_t>(nodes_.item(source)["skin"].whole());
    if (rig_.nodes[owner].source == Scene::none) piece.instance = rig_.nodes[owner].local;
  }
  rig_.shapes.push_back(primitive.bound_shape(has_weight_track_[source], accessors_, budget_));
}

Scene Describer::finish(Mesh mesh) && {
  rig_.parents_first = order_parents_first(rig_.nodes);
  rig_.vertex_count = mesh.vertices.size();
  const std::vector<NodeTransform> frames = rig_.frames_at_rest();
  for (std::size_t i = 0; i < frames.size(); ++i) {
    scene_.nodes[i].parent = rig_.nodes[i].parent;
    scene_.nodes[i].matrix = to_matrix4(frames[i]);
  }
  scene_.mesh = std::move(mesh);
  scene_.meters_per_unit = 1;
  scene_.up = Scene::Up::y;
  if (!rig_.clips.empty()) {
    scene_.pose = [rig = std::make_shared<const Rig>(std::move(rig_))](auto... arguments) {
      return rig->pose(arguments...);
    };
  }
  return std::move(scene_);
}

}  // namespace nestbox::detail::gltf
