#include <algorithm>
#include <array>
#include <exception>
#include <nestbox/read_mesh.hpp>
#include <new>
#include <utility>

#include "io/files.hpp"
#include "io/meshes/readers.hpp"
#include "text/errors.hpp"
#include "text/text.hpp"

namespace nestbox {
namespace detail {
namespace {

using MeshReader = Result<Mesh> (*)(std::string&& bytes, const std::filesystem::path&);

template <auto Read>
Result<Mesh> read_alone(std::string&& bytes, const std::filesystem::path&) {
  return Read(std::move(bytes));
}

Result<Mesh> read_gltf_and_buffers(std::string&& bytes, const std::filesystem::path& path) {
  return read_gltf(bytes, [&](const std::string& name, std::uint64_t size) {
    return read_file(path.parent_path() / std::u8string(name.begin(), name.end()), size);
  });
}

struct MeshFormat {
  std::string_view ending;
  MeshReader read;
};

constexpr std::array mesh_formats{
    MeshFormat{".obj", read_alone<read_obj>},     MeshFormat{".gltf", read_gltf_and_buffers},
    MeshFormat{".glb", read_gltf_and_buffers},    MeshFormat{".stl", read_alone<read_stl>},
    MeshFormat{".ply", read_alone<read_ply>},     MeshFormat{".fbx", read_alone<read_fbx>},
    MeshFormat{".dae", read_alone<read_collada>}, MeshFormat{".3ds", read_alone<read_3ds>},
    MeshFormat{".b3d", read_alone<read_b3d>},
};

Error unknown_mesh_ending(const std::string& ending) {
  std::string message = ending.empty() ? "the name has no ending to tell its format"
                                       : in_quotes(ending) + " is not a mesh format";
  message += "; these are:";
  for (const MeshFormat& format : mesh_formats) message.append(" ").append(format.ending);
  return {ErrorCode::unsupported, message};
}

Result<Mesh> read_by_ending(const std::filesystem::path& path) {
  const std::string ending = lower_case_ending(path);
  const auto* format = std::find_if(mesh_formats.begin(), mesh_formats.end(),
                                    [&](const MeshFormat& f) { return f.ending == ending; });
  // A wrong path is worth more to hear of than a wrong ending.
  auto bytes = read_file(path, format != mesh_formats.end() ? UINT64_MAX : 0);
  if (!bytes) return bytes.error();
  if (format == mesh_formats.end()) return unknown_mesh_ending(ending);
  if (bytes->empty()) return malformed("the file is empty");
  if (bytes->starts_with("version https://git-lfs")) {
    return malformed("this is a Git LFS pointer, not the model: run 'git lfs pull'");
  }
  return format->read(std::move(*bytes), path);
}

}  // namespace
}  // namespace detail

Result<Mesh> read_mesh(const std::filesystem::path& path) {
  try {
    auto mesh = detail::read_by_ending(path);
    if (!mesh) return detail::in_file(path, mesh.error());
    return mesh;
  } catch (const std::bad_alloc&) {
    return detail::in_file(path, {ErrorCode::too_large, "there is not enough memory to read it"});
  } catch (const std::exception& failure) {
    return detail::in_file(path, detail::malformed(failure.what()));
  }
}

}  // namespace nestbox
