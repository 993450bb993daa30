// One reader for each format. They take a file's bytes, and their errors do not name the file.
#pragma once

#include <cstdint>
#include <functional>
#include <nestbox/result.hpp>
#include <nestbox/scene.hpp>
#include <string>
#include <string_view>

namespace nestbox::detail {

/// How much of a Scene a reader fills in. It may leave `nodes` empty, and `pose` unset.
enum class Wanted { mesh, still_scene, animated_scene };

Result<Scene> read_fbx(std::string bytes, Wanted);
Result<Scene> read_obj(std::string bytes, Wanted);
Result<Mesh> read_ply(std::string bytes);
Result<Mesh> read_stl(std::string bytes);

/// Supplies the first `size` bytes of a buffer that a glTF file names by a relative path.
using BufferLoader =
    std::function<Result<std::string>(const std::string& path, std::uint64_t size)>;

/// Both .gltf and .glb.
Result<Scene> read_gltf(std::string_view bytes, const BufferLoader&, Wanted);

// These need Assimp, and are refused by name in a build without it.
Result<Scene> read_3ds(std::string_view bytes, Wanted);
Result<Scene> read_b3d(std::string_view bytes, Wanted);
Result<Scene> read_collada(std::string&& bytes, Wanted);

}  // namespace nestbox::detail
