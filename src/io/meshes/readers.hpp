// One reader for each format. They take a file's bytes, and their errors do not name the file.
#pragma once

#include <cstdint>
#include <functional>
#include <nestbox/mesh.hpp>
#include <nestbox/result.hpp>
#include <string>
#include <string_view>

namespace nestbox::detail {

Result<Mesh> read_obj(std::string bytes);
Result<Mesh> read_ply(std::string bytes);
Result<Mesh> read_stl(std::string bytes);

/// Supplies the first `size` bytes of a buffer that a glTF file names by a relative path.
using BufferLoader =
    std::function<Result<std::string>(const std::string& path, std::uint64_t size)>;

/// Both .gltf and .glb.
Result<Mesh> read_gltf(std::string_view bytes, const BufferLoader&);

}  // namespace nestbox::detail
