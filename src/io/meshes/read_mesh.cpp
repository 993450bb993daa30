#include <nestbox/read_mesh.hpp>
#include <new>
#include <utility>

#include "io/files.hpp"
#include "io/meshes/readers.hpp"

namespace nestbox {

Result<Mesh> read_mesh(const std::filesystem::path& path) {
  auto bytes = detail::read_file(path);
  if (!bytes) return detail::in_file(path, bytes.error());
  const auto e = detail::lower_case_ending(path);
  if (e != ".obj" && e != ".stl" && e != ".ply") {
    return detail::in_file(path, {ErrorCode::unsupported, "the ending is not .obj"});
  }
  auto mesh = (e == ".obj"   ? detail::read_obj
               : e == ".stl" ? detail::read_stl
                             : detail::read_ply)(std::move(*bytes));
  if (!mesh) return detail::in_file(path, mesh.error());
  return mesh;
}

}  // namespace nestbox
