// Finds and reads the meshes that a URDF names, as ROS does.
#pragma once

#include <span>

#include "robot/urdf.hpp"

namespace nestbox::cli {

class LinkMeshes {
 public:
  /// `package_paths` are searched before the folders above the file, and those before ROS's own.
  LinkMeshes(const Robot&, std::span<const std::string> package_paths);

  /// The meshes among the elements, as one, in the link's frame. Throws BadInput.
  Mesh read(std::span<const LinkElement>);

  /// Every file that has been read.
  [[nodiscard]] const std::vector<std::filesystem::path>& files() const { return files_; }

 private:
  [[nodiscard]] std::filesystem::path find(const std::string& filename) const;
  [[nodiscard]] std::filesystem::path find_in_package(const std::string& filename,
                                                      std::string_view rest) const;

  const Robot& robot_;
  std::vector<std::filesystem::path> package_folders_, files_;
};

/// The elements that are no meshes, in the link's frame.
std::vector<Part> primitives_of(std::span<const LinkElement>);

void append_mesh(Mesh& whole, const Mesh& piece);

/// True of a file name that is looked for beside the URDF.
bool is_relative_reference(const std::string& filename);

}  // namespace nestbox::cli
