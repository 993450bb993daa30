// What `bake` needs to know of a URDF file, and where in its text that stands.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "math/node_frames.hpp"

namespace nestbox::cli {

/// Of a tag and all that it holds, in Robot::text.
struct TextRange {
  std::size_t begin = 0, end = 0;
};

struct MeshReference {
  std::string filename;
  detail::Double3 scale;
};

/// A <collision> or a <visual>.
struct LinkElement {
  TextRange range;
  detail::NodeFrame frame;
  /// Nothing for a kind of geometry that URDF does not define.
  std::variant<std::monostate, Part, MeshReference> geometry;
  /// The first tag in it that is neither its origin nor its geometry, if any.
  std::string other_tag;

  [[nodiscard]] const MeshReference* mesh() const { return std::get_if<MeshReference>(&geometry); }
};

struct Joint {
  enum class Kind { fixed, turning, sliding, free };

  Kind kind = Kind::fixed;
  std::size_t parent = 0;
  detail::NodeFrame frame{};  ///< Of the child in the parent, at zero.
  detail::Double3 axis{};     ///< Of unit length.
  double lower = 0, upper = 0;
};

struct Link {
  std::string name;
  std::vector<LinkElement> collisions{}, visuals{};
  std::optional<Joint> joint{};  ///< To its parent.
};

struct Robot {
  std::string path, text;
  std::vector<Link> links{};
  /// Every link, each after its parent.
  std::vector<std::size_t> from_root{};
  /// What its <mujoco><compiler> says.
  bool fuses_fixed_links = true, has_mesh_folder = false;

  /// "arm.urdf: line 12".
  [[nodiscard]] std::string place(std::size_t offset) const;
};

/// Throws BadInput.
Robot read_urdf(const std::string& path);

/// The name in a folder's package.xml, or "".
std::string ros_package_name(const std::filesystem::path& folder);

}  // namespace nestbox::cli
