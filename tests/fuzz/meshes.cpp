#include "io/meshes/readers.hpp"
#include "math/vector.hpp"
#include "targets.hpp"

namespace fuzz {
namespace {

bool is_sound_mesh(const nestbox::Result<nestbox::Mesh>& mesh) {
  if (!is_accepted(mesh)) return false;
  require(!mesh->triangles.empty(), "a mesh has a triangle");
  for (const nestbox::Vec3& vertex : mesh->vertices) {
    require(nestbox::detail::is_finite(vertex), "vertices are finite");
  }
  for (const auto& [a, b, c] : mesh->triangles) {
    require(std::max({a, b, c}) < mesh->vertices.size(), "indices are in range");
  }
  return true;
}

}  // namespace

bool obj(std::string_view bytes) {
  return is_sound_mesh(nestbox::detail::read_obj(std::string(bytes)));
}
bool stl(std::string_view bytes) {
  return is_sound_mesh(nestbox::detail::read_stl(std::string(bytes)));
}
bool ply(std::string_view bytes) {
  return is_sound_mesh(nestbox::detail::read_ply(std::string(bytes)));
}

/// The file stands in for each of its own external buffers.
bool gltf(std::string_view bytes) {
  const auto load = [&](const std::string&, std::uint64_t size) {
    return std::string(bytes.substr(0, size));
  };
  return is_sound_mesh(nestbox::detail::read_gltf(bytes, load));
}

}  // namespace fuzz
