// The bytes that a glTF file points to: in a GLB chunk, in a data URI or in a file beside it.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>

#include "io/meshes/gltf/field.hpp"
#include "io/meshes/readers.hpp"

namespace nestbox::detail::gltf {

struct Chunks {
  std::string_view json, binary;
};

/// Splits a GLB file. Any other file is all JSON.
Chunks split_chunks(std::string_view bytes);

/// The bytes of a data URI, or the first `size` of a file at a relative path.
Result<std::string> load_uri(std::string_view uri, std::uint64_t size, const BufferLoader&);

/// Loads and decompresses each buffer when it is first wanted, so images are never touched.
class Buffers {
 public:
  Buffers(Field document, std::string_view binary_chunk, const BufferLoader& loader)
      : document_(std::move(document)), binary_chunk_(binary_chunk), loader_(loader) {}

  /// The bytes of the buffer view that `index` names, valid as long as this object.
  std::string_view view(const Field& index);

 private:
  [[nodiscard]] bool is_required(std::string_view extension) const;
  std::string_view buffer(const Field& index);
  std::string_view range(const Field& view);

  Field document_;
  std::string_view binary_chunk_;
  const BufferLoader& loader_;
  std::map<std::size_t, std::string> loaded_buffers_, decompressed_views_;
};

}  // namespace nestbox::detail::gltf
