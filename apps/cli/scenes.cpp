#include "scenes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "failure.hpp"
#include "math/node_frames.hpp"
#include "text/numbers.hpp"
#include "text/printing.hpp"
#include "text/text.hpp"

namespace nestbox::cli {
namespace {

bool is_helper_name(std::string_view name) {
  for (const std::string_view prefix : {"UBX_", "USP_", "UCP_", "UCX_"}) {
    if (name.starts_with(prefix)) return true;
  }
  // Godot passes over the number that Blender gives a copy.
  while (!name.empty() && !detail::is_letter(name.back())) name.remove_suffix(1);
  const std::size_t mark = name.find_last_of("-_");
  const std::string_view hint = mark == name.npos ? "" : name.substr(mark + 1);
  return detail::is_keyword(hint, "colonly") || detail::is_keyword(hint, "convcolonly");
}

std::vector<std::uint32_t> nodes_with_triangles(const Scene& scene) {
  std::vector<bool> has_triangles(scene.nodes.size());
  for (const std::uint32_t node : scene.node_of_triangle) has_triangles[node] = true;
  std::vector<std::uint32_t> nodes;
  for (std::uint32_t node = 0; node < has_triangles.size(); ++node) {
    if (has_triangles[node]) nodes.push_back(node);
  }
  return nodes;
}

/// A scale of zero along every axis hides a node, and files do take that.
bool flattens(const detail::NodeFrame& frame) {
  return frame.determinant() == 0 && aligned_half_size(frame.linear) != detail::Double3();
}

bool is_similarity(const detail::NodeFrame& frame) {
  const detail::Matrix& m = frame.linear;
  const detail::Double3 scales{length(m[0]), length(m[1]), length(m[2])};
  return frame.determinant() > 0 && !shears(m) &&
         largest(scales) <= smallest(scales) * (1 + detail::shear_tolerance);
}

}  // namespace

std::vector<std::size_t> clips_named(const Scene& scene, const std::vector<std::string>& names,
                                     const std::string& model) {
  std::vector<std::size_t> clips;
  for (const std::string& name : names) {
    const std::size_t before = clips.size();
    for (std::size_t clip = 0; clip < scene.clips.size(); ++clip) {
      if (scene.clips[clip].name == name) clips.push_back(clip);
    }
    if (clips.size() > before) continue;
    const std::int64_t number = detail::parse_integer(name).value_or(-1);
    if (number < 0 || number >= std::ssize(scene.clips)) {
      std::string labels;
      for (std::size_t clip = 0; clip < scene.clips.size(); ++clip)
        detail::append(labels, clip == 0 ? "" : ", ", clip_label(scene, clip));
      throw BadInput(fmt::format("{}: has no clip \"{}\"; it has {}", model, name,
                                 labels.empty() ? "none" : labels));
    }
    clips.push_back(static_cast<std::size_t>(number));
  }
  std::ranges::sort(clips);
  clips.erase(std::unique(clips.begin(), clips.end()), clips.end());
  return clips;
}

std::string clip_label(const Scene& scene, std::size_t clip) {
  const std::string& name = scene.clips[clip].name;
  return name.empty() ? std::to_string(clip) : '"' + detail::plain_name(name) + '"';
}

bool follows_nodes(const SceneCollider& collider) {
  return std::ranges::any_of(
      collider.nodes, [](const SceneCollider::Node& node) { return node.index != Scene::none; });
}

std::optional<std::string> renumbered_node(const SceneCollider& collider, const Scene& scene) {
  for (const SceneCollider::Node& node : collider.nodes) {
    if (node.name.empty() || node.index >= scene.nodes.size()) continue;
    const std::string& name = scene.nodes[node.index].name;
    if (name == node.name) continue;
    return fmt::format(R"(node {} is "{}" in the collider, but "{}" in the model)", node.index,
                       detail::plain_name(node.name), detail::plain_name(name));
  }
  return std::nullopt;
}

bool is_skinned(const Scene& scene) {
  return std::ranges::any_of(scene.mesh.triangles, [&scene](const Triangle& triangle) {
    return scene.nodes[scene.bone_of_vertex[triangle[0]]].mesh == Scene::none;
  });
}

std::vector<std::uint32_t> unpin_flat_nodes(SceneCollider& collider) {
  std::vector<std::uint32_t> numbers;
  for (std::size_t place = 0; place < collider.nodes.size(); ++place) {
    SceneCollider::Node& node = collider.nodes[place];
    const detail::NodeFrame frame = detail::frame_of(node.matrix);
    if (!flattens(frame)) continue;
    for (std::size_t i = 0; i < collider.parts.size(); ++i) {
      if (collider.node_of_part[i] == place)
        collider.parts[i] = carried(collider.parts[i], detail::NodeFrame{frame.linear});
    }
    numbers.push_back(std::exchange(node.index, Scene::none));
    node.matrix = detail::matrix_of({.origin = frame.origin});
  }
  return numbers;
}

Result<BoxScore> score_at_rest(const Scene& scene, std::span<const Part> parts,
                               const std::optional<SceneCollider>& on_nodes, bool hollow) {
  Result<BoxScore> score = score_parts(scene.mesh, parts, {.hollow = hollow});
  if (!score || !score->hole || !on_nodes) return score;
  // score_animated allows for that rounding. A node with no index stays where its matrix puts it.
  Scene still = scene;
  still.clips.clear();
  SceneCollider fixed = *on_nodes;
  for (SceneCollider::Node& node : fixed.nodes) node.index = Scene::none;
  const Result<AnimatedScore> placed = score_animated(still, fixed);
  if (!placed) return placed.error();
  score->hole = placed->hole;
  if (!score->hole) score->coverage = 1;
  return score;
}

std::vector<std::uint32_t> collision_helpers(const Scene& scene) {
  std::vector<std::uint32_t> nodes = nodes_with_triangles(scene);
  const std::size_t others = std::erase_if(
      nodes, [&scene](std::uint32_t node) { return !is_helper_name(scene.nodes[node].name); });
  if (others == 0) nodes.clear();
  return nodes;
}

std::string helpers_found(const Scene& scene, const std::vector<std::uint32_t>& helpers) {
  return fmt::format("found {} collision helper{} \"{}\"", helpers.size(),
                     helpers.size() == 1 ? "," : "s, such as",
                     detail::plain_name(scene.nodes[helpers[0]].name));
}

void remove_triangles_of(Scene& scene, const std::vector<std::uint32_t>& nodes) {
  std::vector<bool> is_removed(scene.nodes.size());
  for (const std::uint32_t node : nodes) {
    is_removed[node] = true;
    scene.nodes[node].mesh = Scene::none;
  }
  std::size_t kept = 0;
  for (std::size_t i = 0; i < scene.mesh.triangles.size(); ++i) {
    if (is_removed[scene.node_of_triangle[i]]) continue;
    scene.mesh.triangles[kept] = scene.mesh.triangles[i];
    scene.node_of_triangle[kept] = scene.node_of_triangle[i];
    scene.material_of_triangle[kept++] = scene.material_of_triangle[i];
  }
  scene.mesh.triangles.resize(kept);
  scene.node_of_triangle.resize(kept);
  scene.material_of_triangle.resize(kept);
}

std::optional<SceneCollider> on_common_node(const Scene& scene, std::span<const Part> parts) {
  const std::vector<std::uint32_t> leaves = nodes_with_triangles(scene);
  std::vector<std::size_t> leaves_under(scene.nodes.size());
  std::uint32_t common = Scene::none;
  for (const std::uint32_t leaf : leaves) {
    for (std::uint32_t node = leaf; node != Scene::none; node = scene.nodes[node].parent) {
      if (++leaves_under[node] == leaves.size() && common == Scene::none) common = node;
    }
  }
  if (common == Scene::none) return std::nullopt;
  const Scene::Node& node = scene.nodes[common];
  const detail::NodeFrame frame = detail::frame_of(node.matrix);
  if (!is_similarity(frame)) return std::nullopt;

  SceneCollider collider = detail::without_nodes(parts, scene.mesh.triangles.size());
  collider.nodes[0] = {node.name, common, node.matrix};
  for (Part& part : collider.parts) part = carried(part, inverse_of(frame));
  return collider;
}

}  // namespace nestbox::cli
