// Posing a glTF scene: keyframes, then the hierarchy, morph targets and linear blend skinning.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <nestbox/scene.hpp>
#include <span>
#include <vector>

#include "io/meshes/node_transform.hpp"

namespace nestbox::detail::gltf {

/// A translation, a quaternion and a scale in a row.
using Trs = std::array<double, 10>;
inline constexpr std::size_t trs_translation = 0, trs_rotation = 3, trs_scale = 7;

NodeTransform trs_transform(const Trs&);

/// Drops any shear.
Trs decomposed(const NodeTransform&);

/// The keys of one property of one node.
struct Track {
  enum class Interpolation { step, linear, cubic };
  using Numbers = std::shared_ptr<const std::vector<float>>;

  std::uint32_t node = 0;
  bool is_weights = false;
  /// The numbers that it sets, in the node's Trs or among its weights.
  std::size_t first = 0, width = 0;
  Interpolation interpolation = Interpolation::linear;
  /// A cubic key is three values: the tangent in, the value and the tangent out.
  Numbers times{}, values{};

  [[nodiscard]] bool is_rotation() const { return !is_weights && first == trs_rotation; }
};

/// The vertices of a primitive, before anything that a clip can change.
struct BoundShape {
  struct Offset {
    std::uint32_t vertex;
    Vec3 by;
  };
  struct Influence {
    std::uint32_t joint;
    float weight;
  };

  std::vector<Vec3> positions;
  /// The vertices that each morph target moves.
  std::vector<std::vector<Offset>> morphs;
  /// Those of vertex i end at `influence_ends[i]`, and their weights add up to 1.
  std::vector<Influence> influences;
  std::vector<std::size_t> influence_ends;
};

struct Rig {
  struct Node {
    NodeTransform local{};
    std::uint32_t parent = Scene::none;
    /// The file's node whose tracks move it, if any.
    std::uint32_t source = Scene::none;
  };
  /// What tracks can change in one of the file's nodes.
  struct State {
    Trs trs{};
    /// Its morph targets, as a range of `weights`.
    std::size_t first_weight = 0, weight_count = 0;
  };
  struct Joint {
    std::uint32_t node;
    NodeTransform inverse_bind;
  };
  /// One use of a shape. The pieces' vertices, in order, are the scene's.
  struct Piece {
    std::size_t shape;
    std::uint32_t node, source;
    /// Joints take the place of the node's frame, and are followed by `instance`.
    std::uint32_t skin = Scene::none;
    NodeTransform instance{};
  };
  struct Clip {
    float duration = 0;
    std::vector<Track> tracks{};
  };

  std::vector<Node> nodes;
  std::vector<std::size_t> parents_first;
  std::vector<State> states;
  std::vector<double> weights;
  std::vector<std::vector<Joint>> skins;
  std::vector<BoundShape> shapes;
  std::vector<Piece> pieces;
  std::vector<Clip> clips;
  std::size_t vertex_count = 0;

  [[nodiscard]] std::vector<NodeTransform> frames_at_rest() const;

  /// As Scene::pose.
  bool pose(std::size_t clip, float time, std::span<Matrix4> bones, std::span<Vec3> vertices) const;
};

}  // namespace nestbox::detail::gltf
