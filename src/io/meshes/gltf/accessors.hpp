// Typed views of a glTF file's data, whether interleaved, quantized, sparse or compressed.
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "io/meshes/binary.hpp"
#include "io/meshes/gltf/buffers.hpp"
#include "io/meshes/gltf/compression.hpp"
#include "io/meshes/limits.hpp"
#include "math/vector.hpp"

namespace nestbox::detail::gltf {

/// `count` rows of numbers, all of which are known to lie within their buffer.
struct Accessor {
  const char* first;
  std::uint64_t count, stride;
  NumberType type;
  bool normalized = false;

  [[nodiscard]] double number(std::size_t row, std::size_t column = 0) const {
    const double value = type.load(first + row * stride + column * type.size, std::endian::little);
    return normalized ? std::max(value / type.largest, -1.0) : value;
  }

  [[nodiscard]] Double3 vector(std::size_t row, std::size_t column = 0) const {
    return {number(row, column), number(row, column + 1), number(row, column + 2)};
  }
};

/// How many numbers a row has, and its name in the file.
struct RowShape {
  std::size_t width;
  std::string_view name;
};
inline constexpr RowShape scalar{1, "SCALAR"}, vec3{3, "VEC3"}, vec4{4, "VEC4"}, mat4{16, "MAT4"};

/// Owns whatever its accessors point to.
class Accessors {
 public:
  Accessors(const Field& document, std::string_view binary_chunk, const BufferLoader& loader)
      : document_(document), buffers_(document, binary_chunk, loader) {}

  /// The rows that an accessor claims, without loading them.
  [[nodiscard]] std::uint64_t count(const Field& index) const {
    return index.item_of(document_["accessors"])["count"].whole();
  }

  /// The accessor that `index` names. Pass `rows` if it must match another that has been read.
  Accessor read(const Field& index, RowShape, std::optional<std::uint64_t> rows = {});

  Accessor attribute(const Field& primitive, const std::string& name, RowShape,
                     std::optional<std::uint64_t> rows = {});

  /// Nothing for a primitive that takes its vertices in order.
  std::optional<Accessor> indices(const Field& primitive);

 private:
  Accessor in_view(const Field& source, std::uint64_t count, const NumberType&, RowShape);
  std::string expanded(const Field& accessor, std::uint64_t count, const NumberType&, RowShape);
  const DracoMesh& draco_mesh(const Field& primitive);

  Field document_;
  Buffers buffers_;
  std::map<std::size_t, std::string> expanded_accessors_;
  std::map<std::size_t, DracoMesh> draco_meshes_;
};

/// Counts the rows that are read for animation, since a small file can name a long accessor often.
class AnimationBudget {
 public:
  void spend(const Field& place, std::uint64_t rows) {
    spent_ += rows;
    if (spent_ > animation_limit.most) {
      place.refuse(animation_limit.exceeded().message, ErrorCode::too_large);
    }
  }

 private:
  std::uint64_t spent_ = 0;
};

inline Field draco_extension(const Field& primitive) {
  return primitive["extensions"]["KHR_draco_mesh_compression"];
}

}  // namespace nestbox::detail::gltf
