#include <algorithm>
#include <array>
#include <exception>
#include <nestbox/read_mesh.hpp>
#include <nestbox/read_scene.hpp>
#include <new>
#include <utility>

#include "io/meshes/readers.hpp"
#include "io/meshes/scene_builder.hpp"
#include "text/errors.hpp"
#include "text/files.hpp"
#include "text/printing.hpp"
#include "text/text.hpp"

namespace nestbox {
namespace detail {
namespace {

using MeshReader = Result<Scene> (*)(std::string&& bytes, const std::filesystem::path&, Wanted);

template <auto Read>
Result<Scene> read_bare(std::string&& bytes, const std::filesystem::path&, Wanted) {
  auto mesh = Read(std::move(bytes));
  if (!mesh) return mesh.error();
  return Scene{std::move(*mesh)};
}

template <auto Read>
Result<Scene> read_alone(std::string&& bytes, const std::filesystem::path&, Wanted wanted) {
  return Read(std::move(bytes), wanted);
}

Result<Scene> read_gltf_and_buffers(std::string&& bytes, const std::filesystem::path& path,
                                    Wanted wanted) {
  const auto load = [&](const std::string& name, std::uint64_t size) {
    return read_file(path.parent_path() / std::u8string(name.begin(), name.end()), size);
  };
  return read_gltf(bytes, load, wanted);
}

struct MeshFormat {
  std::string_view ending;
  MeshReader read;
};

constexpr std::array mesh_formats{
    MeshFormat{".obj", read_alone<read_obj>},  MeshFormat{".gltf", read_gltf_and_buffers},
    MeshFormat{".glb", read_gltf_and_buffers}, MeshFormat{".vrm", read_gltf_and_buffers},
    MeshFormat{".stl", read_bare<read_stl>},   MeshFormat{".ply", read_bare<read_ply>},
    MeshFormat{".fbx", read_alone<read_fbx>},  MeshFormat{".dae", read_alone<read_collada>},
    MeshFormat{".3ds", read_alone<read_3ds>},  MeshFormat{".b3d", read_alone<read_b3d>},
};

Error unknown_mesh_ending(const std::string& ending) {
  std::string message = ending.empty() ? "the name has no ending to tell its format"
                                       : in_quotes(ending) + " is not a mesh format";
  message += "; these are:";
  for (const MeshFormat& format : mesh_formats) message.append(" ").append(format.ending);
  return {ErrorCode::unsupported, message};
}

Result<Scene> read_by_ending(const std::filesystem::path& path, Wanted wanted) {
  const std::string ending = lower_case_ending(path);
  const auto format = std::find_if(mesh_formats.begin(), mesh_formats.end(),
                                   [&](const MeshFormat& f) { return f.ending == ending; });
  // A wrong path is worth more to hear of than a wrong ending.
  auto bytes = read_file(path, format != mesh_formats.end() ? UINT64_MAX : 0);
  if (!bytes) return bytes.error();
  if (format == mesh_formats.end()) return unknown_mesh_ending(ending);
  if (bytes->empty()) return malformed("the file is empty");
  if (bytes->starts_with("version https://git-lfs")) {
    return malformed("this is a Git LFS pointer, not the model: run 'git lfs pull'");
  }
  return format->read(std::move(*bytes), path, wanted);
}

/// A file with no nodes gets one, and one with no clips a `pose` that says so.
void complete(Scene& scene, const std::filesystem::path& path) {
  if (scene.nodes.empty()) {
    scene.nodes.push_back({.name = plain_name(to_utf8(path.stem())), .mesh = 0});
    label_triangles(scene, scene.mesh.triangles.size(), 0, Scene::none);
    scene.bone_of_vertex.assign(scene.mesh.vertices.size(), 0);
  }
  if (!scene.pose) scene.pose = [](auto...) { return false; };
}

Result<Scene> read_model_file(const std::filesystem::path& path, Wanted wanted) {
  try {
    auto scene = read_by_ending(path, wanted);
    if (!scene) return in_file(path, scene.error());
    if (wanted != Wanted::mesh) complete(*scene, path);
    return scene;
  } catch (const std::bad_alloc&) {
    return in_file(path, {ErrorCode::too_large, "there is not enough memory to read it"});
  } catch (const std::exception& failure) {
    return in_file(path, malformed(failure.what()));
  }
}

}  // namespace
}  // namespace detail

Result<Mesh> read_mesh(const std::filesystem::path& path) {
  auto scene = detail::read_model_file(path, detail::Wanted::mesh);
  if (!scene) return scene.error();
  return std::move(scene->mesh);
}

Result<Scene> read_scene(const std::filesystem::path& path, const SceneOptions& options) {
  using enum detail::Wanted;
  return detail::read_model_file(path, options.still ? still_scene : animated_scene);
}

}  // namespace nestbox
