// The objects, groups and materials of an OBJ file, as the nodes and materials of a scene.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <nestbox/scene.hpp>
#include <string>
#include <string_view>
#include <utility>

namespace nestbox::detail {

/// A group is a child of its object. A name that comes back means the same one again, and one that
/// has no faces is left out.
class ObjGroups {
 public:
  /// Takes any statement, with the number of triangles that come before it.
  void note(std::string_view keyword, std::string_view name, std::size_t triangles);

  Scene finish(Mesh) &&;

 private:
  void label_up_to(std::size_t triangles);
  std::uint32_t node_named(const std::string& name, std::uint32_t parent);

  Scene scene_;
  std::string object_, group_, material_;
  std::map<std::pair<std::uint32_t, std::string>, std::uint32_t> nodes_;
  std::map<std::string, std::uint32_t> materials_;
};

}  // namespace nestbox::detail
