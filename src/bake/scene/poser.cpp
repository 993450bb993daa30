#include "bake/scene/poser.hpp"

#include <algorithm>
#include <cmath>

#include "math/vector.hpp"

namespace nestbox::detail::baking {
namespace {

constexpr double poses_per_second = 30;
// A clip of 0.7 s has its last pose at 21/30 s, though the float is a little less than that.
constexpr double duration_rounding = 1e-6;
constexpr double most_poses = 1e6;  // Nine hours.

Error invalid_scene(std::string message) { return {ErrorCode::invalid_input, std::move(message)}; }

std::string named(const char* what, std::size_t index, const std::string& name) {
  return what + (' ' + std::to_string(index)) + (name.empty() ? "" : " (" + name + ")");
}

Result<void> check_finite(const Scene& scene, const Moment& moment, std::span<const Matrix4> nodes,
                          std::span<const Vec3> vertices) {
  for (std::size_t node = 0; node < nodes.size(); ++node) {
    if (std::ranges::all_of(nodes[node], [](float x) { return std::isfinite(x); })) continue;
    return invalid_scene("the matrix of " + describe_node(scene, node) + " is not finite " +
                         describe(scene, moment));
  }
  if (std::ranges::all_of(vertices, [](const Vec3& v) { return is_finite(v); })) return {};
  for (const Triangle& triangle : scene.mesh.triangles) {
    for (const std::uint32_t vertex : triangle) {
      if (is_finite(vertices[vertex])) continue;
      return invalid_scene("vertex " + std::to_string(vertex) + " is not finite " +
                           describe(scene, moment));
    }
  }
  return {};
}

}  // namespace

Result<void> check_scene(const Scene& scene) {
  const auto& [vertices, triangles] = scene.mesh;
  if (triangles.empty()) return invalid_scene("the scene has no triangles");
  if (scene.node_of_triangle.size() != triangles.size()) {
    return invalid_scene("node_of_triangle must have one entry for each triangle");
  }
  const bool has_bones = !scene.bone_of_vertex.empty();
  if (has_bones && scene.bone_of_vertex.size() != vertices.size()) {
    return invalid_scene("bone_of_vertex must be empty, or have one entry for each vertex");
  }
  for (std::size_t index = 0; index < triangles.size(); ++index) {
    const auto fault = [&](const char* what) {
      return invalid_scene("triangle " + std::to_string(index) + " has " + what +
                           " that does not exist");
    };
    if (scene.node_of_triangle[index] >= scene.nodes.size()) return fault("a node");
    for (const std::uint32_t vertex : triangles[index]) {
      if (vertex >= vertices.size()) return fault("a vertex");
      if (has_bones && scene.bone_of_vertex[vertex] >= scene.nodes.size()) return fault("a bone");
    }
  }
  std::vector<Matrix4> matrices(scene.nodes.size());
  std::ranges::transform(scene.nodes, matrices.begin(), &Scene::Node::matrix);
  return check_finite(scene, {}, matrices, vertices);
}

Result<std::vector<Moment>> moments_of(const Scene& scene, std::span<const std::size_t> clips) {
  std::vector<bool> chosen(scene.clips.size(), clips.empty());
  for (const std::size_t clip : clips) {
    if (clip >= chosen.size()) {
      return invalid_scene("there is no clip " + std::to_string(clip) + ": the scene has " +
                           std::to_string(chosen.size()));
    }
    chosen[clip] = true;
  }
  std::vector<Moment> moments(1);
  for (std::size_t clip = 0; clip < chosen.size(); ++clip) {
    if (!chosen[clip]) continue;
    if (!scene.pose) return invalid_scene("the scene has clips, but no function that poses it");
    const double duration = scene.clips[clip].duration;
    const std::string name = named("clip", clip, scene.clips[clip].name);
    if (!std::isfinite(duration) || duration < 0) {
      return invalid_scene("the duration of " + name + " is negative or not finite");
    }
    const double last = std::floor((duration + duration_rounding) * poses_per_second);
    if (static_cast<double>(moments.size()) + last > most_poses) {
      return Error{ErrorCode::too_large, "with " + name + " there are over a million poses"};
    }
    for (int step = 0; step <= last; ++step) {
      moments.push_back({clip, static_cast<float>(step / poses_per_second)});
    }
  }
  return moments;
}

Result<void> pose_at(const Scene& scene, const Moment& moment, std::span<Matrix4> nodes,
                     std::span<Vec3> vertices) {
  if (!moment.clip) {
    for (std::size_t node = 0; node < nodes.size(); ++node) nodes[node] = scene.nodes[node].matrix;
    if (!vertices.empty()) std::ranges::copy(scene.mesh.vertices, vertices.begin());
    return {};
  }
  if (!scene.pose(*moment.clip, moment.time, nodes, vertices)) {
    return invalid_scene("the scene cannot be posed " + describe(scene, moment));
  }
  return check_finite(scene, moment, nodes, vertices);
}

std::string describe(const Scene& scene, const Moment& moment) {
  if (!moment.clip) return "at rest";
  return "at " + std::to_string(std::llround(moment.time * 1000.0)) + " ms of " +
         named("clip", *moment.clip, scene.clips[*moment.clip].name);
}

std::string describe_node(const Scene& scene, std::size_t node) {
  return named("node", node, scene.nodes[node].name);
}

void add_part(SceneCollider& collider, Part part, const Scene& scene, std::uint32_t node) {
  if (collider.nodes.empty() || collider.nodes.back().index != node) {
    collider.nodes.push_back({scene.nodes[node].name, node, scene.nodes[node].matrix});
  }
  collider.parts.push_back(std::move(part));
  collider.node_of_part.push_back(static_cast<std::uint32_t>(collider.nodes.size() - 1));
}

}  // namespace nestbox::detail::baking
