// glTF's two kinds of compression. Each library is given only sizes that have been checked.
#pragma once

#include <cstdint>
#include <map>
#include <nestbox/result.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "io/meshes/binary.hpp"
#include "io/meshes/gltf/field.hpp"

namespace nestbox::detail::gltf {

/// A buffer view with EXT_meshopt_compression or KHR_meshopt_compression.
std::string decode_meshopt(std::string_view bytes, const Field& extension);

struct DracoAttribute {
  std::string bytes;
  std::size_t width;
  NumberType type;
};

struct DracoMesh {
  std::uint64_t vertex_count = 0;
  std::vector<std::uint32_t> indices;
  std::map<std::uint64_t, DracoAttribute> attributes;  ///< By unique id.
};

/// A primitive with KHR_draco_mesh_compression, of which the JSON claims `stated_corners`.
Result<DracoMesh> decode_draco(std::string_view bytes, std::uint64_t stated_corners);

}  // namespace nestbox::detail::gltf
