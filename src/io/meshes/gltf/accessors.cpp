#include "io/meshes/gltf/accessors.hpp"

#include <cstring>

#include "io/meshes/limits.hpp"

namespace nestbox::detail::gltf {
namespace {

/// A few bytes of JSON can claim any number of rows that are all zero.
constexpr std::uint64_t most_unstored_rows = 65'536;

NumberType component_type(const Field& code) {
  switch (code.whole()) {
    case 5120: return number_type<std::int8_t>;
    case 5121: return number_type<std::uint8_t>;
    case 5122: return number_type<std::int16_t>;
    case 5123: return number_type<std::uint16_t>;
    case 5124: return number_type<std::int32_t>;
    case 5125: return number_type<std::uint32_t>;
    case 5126: return number_type<float>;
    default: code.refuse(std::to_string(code.whole()) + " is not a component type");
  }
}

bool is_normalized(const Field& accessor, const NumberType& type) {
  return type.is_integer && accessor["normalized"].is_true();
}

void check_rows(const Field& index, std::uint64_t count, std::optional<std::uint64_t> wanted) {
  if (count > vertex_limit.most)
    index.refuse(vertex_limit.exceeded().message, ErrorCode::too_large);
  if (wanted && count != *wanted) {
    index.refuse("has " + std::to_string(count) + " elements, not " + std::to_string(*wanted));
  }
}

}  // namespace

Accessor Accessors::read(const Field& index, RowShape shape, std::optional<std::uint64_t> rows) {
  const Field accessor = index.item_of(document_["accessors"]);
  if (accessor["type"].text() != shape.name) {
    index.refuse("must be a " + std::string(shape.name) + " accessor");
  }
  const std::uint64_t count = accessor["count"].whole();
  check_rows(index, count, rows);
  const NumberType type = component_type(accessor["componentType"]);

  const Field sparse = accessor["sparse"];
  const bool has_view = static_cast<bool>(accessor["bufferView"]);
  if (!has_view && !rows && (!sparse || count > sparse["count"].whole() + most_unstored_rows)) {
    accessor.refuse("claims " + std::to_string(count) + " elements, but has no buffer view");
  }
  Accessor result{nullptr, count, shape.width * type.size, type};
  if (has_view && !sparse) {
    result = in_view(accessor, count, type, shape);
  } else {
    const auto [entry, is_new] = expanded_accessors_.try_emplace(index.whole());
    if (is_new) entry->second = expanded(accessor, count, type, shape);
    result.first = entry->second.data();
  }
  result.normalized = is_normalized(accessor, type);
  return result;
}

Accessor Accessors::attribute(const Field& primitive, const std::string& name, RowShape shape,
                              std::optional<std::uint64_t> rows) {
  const Field index = primitive["attributes"][name];
  const Field id = draco_extension(primitive)["attributes"][name];
  if (!id) return read(index, shape, rows);

  const DracoMesh& mesh = draco_mesh(primitive);
  const auto found = mesh.attributes.find(id.whole());
  if (found == mesh.attributes.end() || found->second.width != shape.width) {
    id.refuse("the Draco data has no such " + std::string(shape.name) + " attribute");
  }
  check_rows(id, mesh.vertex_count, rows);
  const DracoAttribute& decoded = found->second;
  return {decoded.bytes.data(), mesh.vertex_count, shape.width * decoded.type.size, decoded.type,
          is_normalized(index.item_of(document_["accessors"]), decoded.type)};
}

std::optional<Accessor> Accessors::indices(const Field& primitive) {
  if (draco_extension(primitive)) {
    const std::vector<std::uint32_t>& decoded = draco_mesh(primitive).indices;
    return Accessor{reinterpret_cast<const char*>(decoded.data()), decoded.size(),
                    sizeof(std::uint32_t), number_type<std::uint32_t>};
  }
  const Field index = primitive["indices"];
  if (!index) return std::nullopt;
  const Accessor accessor = read(index, scalar);
  if (!accessor.type.is_integer || accessor.normalized) index.refuse("must be whole numbers");
  return accessor;
}

/// `source` is an accessor, or the indices or the values of a sparse one.
Accessor Accessors::in_view(const Field& source, std::uint64_t count, const NumberType& type,
                            RowShape shape) {
  const Field index = source["bufferView"];
  const std::string_view bytes = buffers_.view(index);
  const std::uint64_t offset = source["byteOffset"].whole_or(0);
  const std::uint64_t row_size = shape.width * type.size;
  const Field stated_stride = index.item_of(document_["bufferViews"])["byteStride"];
  const std::uint64_t stride = stated_stride.whole_or(0) > 0 ? stated_stride.whole() : row_size;
  if (stride < row_size) stated_stride.refuse("is less than the size of an element");

  if (count == 0) return {bytes.data(), 0, stride, type};
  if (offset + row_size > bytes.size() || count - 1 > (bytes.size() - offset - row_size) / stride) {
    source.refuse("claims " + std::to_string(count) +
                  " elements, which is more than its buffer view holds");
  }
  return {bytes.data() + offset, count, stride, type};
}

/// The packed rows of a sparse accessor.
std::string Accessors::expanded(const Field& accessor, std::uint64_t count, const NumberType& type,
                                RowShape shape) {
  const Accessor none{nullptr, 0, 0, type};
  const Field sparse = accessor["sparse"];
  const Accessor base = accessor["bufferView"] ? in_view(accessor, count, type, shape) : none;
  const Accessor values =
      sparse ? in_view(sparse["values"], sparse["count"].whole(), type, shape) : none;
  const Accessor places = sparse
                              ? in_view(sparse["indices"], values.count,
                                        component_type(sparse["indices"]["componentType"]), scalar)
                              : none;

  const std::size_t row_size = shape.width * type.size;
  std::string bytes(count * row_size, '\0');
  for (std::size_t row = 0; row < base.count; ++row) {
    std::memcpy(&bytes[row * row_size], base.first + row * base.stride, row_size);
  }
  for (std::size_t i = 0; i < values.count; ++i) {
    const auto row = index_below(count, places.number(i));
    if (!row) sparse["indices"].refuse("an index is out of range");
    std::memcpy(&bytes[*row * row_size], values.first + i * values.stride, row_size);
  }
  return bytes;
}

const DracoMesh& Accessors::draco_mesh(const Field& primitive) {
  const Field extension = draco_extension(primitive), view = extension["bufferView"];
  const auto [entry, is_new] = draco_meshes_.try_emplace(view.whole());
  if (is_new) {
    const Field indices = primitive["indices"];
    const std::uint64_t corners = count(indices ? indices : primitive["attributes"]["POSITION"]);
    entry->second = extension.check(decode_draco(buffers_.view(view), corners));
  }
  return entry->second;
}

}  // namespace nestbox::detail::gltf
