// A mesh with its names and its animation, and parts that follow its nodes. Plain data, which
// nestbox::io reads and writes, and nestbox::bake works on.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <nestbox/mesh.hpp>
#include <nestbox/parts.hpp>
#include <span>
#include <string>
#include <vector>

namespace nestbox {

struct Scene {
  /// An index that names nothing.
  static constexpr std::uint32_t none = ~0U;

  struct Node {
    std::string name{};
    std::uint32_t parent = none;
    /// Its frame in model space, at rest.
    Matrix4 matrix{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    /// Nodes with one number here have the same triangles, each in its own frame.
    std::uint32_t mesh = none;
  };

  struct Clip {
    std::string name{};
    float duration = 0;  ///< In seconds.
  };

  enum class Up { unknown, x, y, z };

  /// At rest, in model space.
  Mesh mesh{};
  /// A bone is a node. For glTF they are numbered as in the file, and GPU instances come after.
  std::vector<Node> nodes{};
  std::vector<std::string> materials{};
  /// Every triangle has a node. Its material may be `none`.
  std::vector<std::uint32_t> node_of_triangle{}, material_of_triangle{};
  /// The node that has the most say in where each vertex goes.
  std::vector<std::uint32_t> bone_of_vertex{};
  std::vector<Clip> clips{};

  /// What the file declares, which is not applied to the mesh. 0 if it declares no unit.
  double meters_per_unit = 0;
  Up up = Up::unknown;
  /// The quarter turns that take the declared axes to glTF's: y up, and z to the front. It says
  /// more than `up` for FBX, which may face any way.
  Matrix4 to_y_up{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

  /// Writes each node's frame and each vertex, in model space, at a time in a clip. Either span may
  /// be empty, to go without. Times beyond the clip's ends give those ends. False for a clip that
  /// does not exist, a wrong count, or a time or a result that is not finite. It is thread-safe.
  std::function<bool(std::size_t clip, float time, std::span<Matrix4> bones,
                     std::span<Vec3> vertices)>
      pose{};
};

/// Parts that are each in the frame of a node or bone.
struct SceneCollider {
  struct Node {
    std::string name{};
    std::uint32_t index = Scene::none;  ///< In Scene::nodes.
    /// Its frame in model space, at rest.
    Matrix4 matrix{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
  };

  std::vector<Node> nodes{};
  std::vector<Part> parts{};
  /// Places in `nodes`.
  std::vector<std::uint32_t> node_of_part{};
  /// How many triangles the parts stand for, or 0 if that is not known.
  std::size_t faces = 0;
};

}  // namespace nestbox
