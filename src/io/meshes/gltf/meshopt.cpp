#include <meshoptimizer.h>

#include "io/meshes/gltf/compression.hpp"
#include "text/text.hpp"

namespace nestbox::detail::gltf {
namespace {

/// At best the vertex codec spends two bits on 16 bytes, or in its version 1 on 256. The index
/// codecs spend more.
constexpr std::uint64_t best_meshopt_ratio = 64, best_version_1_ratio = 1024;

/// Version 1 of the vertex codec starts with this byte, and came with meshoptimizer 0.23.
constexpr char version_1_header = '\xA1';
constexpr bool decodes_version_1 = MESHOPTIMIZER_VERSION >= 230;

using MeshoptDecoder = int (*)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t);

// The library asserts what these two functions check.

MeshoptDecoder pick_decoder(const Field& mode, std::uint64_t count, std::uint64_t stride) {
  const std::string_view name = mode.text();
  const bool is_index_size = stride == 2 || stride == 4;
  if (name == "ATTRIBUTES" && stride > 0 && stride <= 256 && stride % 4 == 0) {
    return meshopt_decodeVertexBuffer;
  }
  if (name == "TRIANGLES" && is_index_size && count % 3 == 0) return meshopt_decodeIndexBuffer;
  if (name == "INDICES" && is_index_size) return meshopt_decodeIndexSequence;
  mode.refuse(in_quotes(name) + " is not a mode for this count and stride");
}

void apply_filter(const Field& filter, std::string& bytes, std::size_t count, std::size_t stride) {
  const std::string_view name = filter ? filter.text() : "NONE";
  if (name == "OCTAHEDRAL" && (stride == 4 || stride == 8)) {
    meshopt_decodeFilterOct(bytes.data(), count, stride);
  } else if (name == "QUATERNION" && stride == 8) {
    meshopt_decodeFilterQuat(bytes.data(), count, stride);
  } else if (name == "EXPONENTIAL" && stride % 4 == 0) {
    meshopt_decodeFilterExp(bytes.data(), count, stride);
  } else if (name != "NONE") {
    filter.refuse(in_quotes(name) + " is not a filter for this stride");
  }
}

}  // namespace

std::string decode_meshopt(std::string_view bytes, const Field& extension) {
  const std::uint64_t count = extension["count"].whole(), stride = extension["byteStride"].whole();
  const MeshoptDecoder decode = pick_decoder(extension["mode"], count, stride);
  const bool is_version_1 = bytes.starts_with(version_1_header);
  if (is_version_1 && !decodes_version_1) {
    extension.refuse("needs a build with meshoptimizer 0.23 or later: or pack it with gltfpack -cc",
                     ErrorCode::unsupported);
  }
  if (count * stride > (is_version_1 ? best_version_1_ratio : best_meshopt_ratio) * bytes.size()) {
    extension.refuse("claims " + std::to_string(count) +
                     " elements, which is more than its data can hold");
  }
  std::string decoded(count * stride, '\0');
  const auto* source = reinterpret_cast<const unsigned char*>(bytes.data());
  if (decode(decoded.data(), count, stride, source, bytes.size()) != 0) {
    extension.refuse("the compressed data is damaged");
  }
  apply_filter(extension["filter"], decoded, count, stride);
  return decoded;
}

}  // namespace nestbox::detail::gltf
