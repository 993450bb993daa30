#include <draco/compression/decode.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>

#include <algorithm>
#include <optional>

#include "io/meshes/gltf/compression.hpp"
#include "io/meshes/limits.hpp"
#include "text/errors.hpp"

namespace nestbox::detail::gltf {
namespace {

Error damaged_draco() { return malformed("the Draco data is damaged"); }

/// Draco takes memory for the vertices and faces that a stream claims before it decodes them.
Result<void> check_draco_header(draco::DecoderBuffer stream, std::uint64_t most_faces) {
  std::array<char, 5> magic{};
  std::uint8_t major = 0, minor = 0, geometry = 0, method = 0;
  std::uint16_t flags = 0;
  if (!(stream.Decode(&magic) && stream.Decode(&major) && stream.Decode(&minor) &&
        stream.Decode(&geometry) && stream.Decode(&method) && stream.Decode(&flags)) ||
      std::string_view(magic.data(), magic.size()) != "DRACO") {
    return damaged_draco();
  }
  if (major != 2 || minor != 2 || geometry != draco::TRIANGULAR_MESH) {
    return Error{ErrorCode::unsupported, "the Draco data is not a mesh of bitstream version 2.2"};
  }
  if (draco::GeometryMetadata metadata;
      (flags & METADATA_FLAG_MASK) != 0 &&
      !draco::MetadataDecoder().DecodeGeometryMetadata(&stream, &metadata)) {
    return damaged_draco();
  }

  std::uint8_t traversal = 0;
  std::uint32_t vertices = 0, faces = 0;
  const auto read = [&](std::uint32_t& count) { return draco::DecodeVarint(&count, &stream); };
  const bool has_counts = method == draco::MESH_SEQUENTIAL_ENCODING
                              ? read(faces) && read(vertices)
                              : stream.Decode(&traversal) && read(vertices) && read(faces);
  if (!has_counts) return damaged_draco();
  if (faces > most_faces || vertices > 3 * most_faces) {
    return malformed("the Draco data claims a larger mesh than its primitive does");
  }
  return {};
}

std::optional<NumberType> draco_type(draco::DataType type) {
  switch (type) {
    case draco::DT_INT8: return number_type<std::int8_t>;
    case draco::DT_UINT8: return number_type<std::uint8_t>;
    case draco::DT_INT16: return number_type<std::int16_t>;
    case draco::DT_UINT16: return number_type<std::uint16_t>;
    case draco::DT_INT32: return number_type<std::int32_t>;
    case draco::DT_UINT32: return number_type<std::uint32_t>;
    case draco::DT_FLOAT32: return number_type<float>;
    default: return std::nullopt;
  }
}

/// Draco stores each distinct value once; an accessor has one for each vertex.
Result<DracoAttribute> per_vertex(const draco::PointAttribute& source, std::uint32_t vertex_count) {
  const auto type = draco_type(source.data_type());
  if (!type) return damaged_draco();
  DracoAttribute attribute{{}, static_cast<std::size_t>(source.num_components()), *type};
  const std::size_t row_size = attribute.width * type->size;
  attribute.bytes.reserve(vertex_count * row_size);
  for (draco::PointIndex vertex(0); vertex < vertex_count; ++vertex) {
    const draco::AttributeValueIndex value = source.mapped_index(vertex);
    if (value.value() >= source.size()) return damaged_draco();
    attribute.bytes.append(reinterpret_cast<const char*>(source.GetAddress(value)), row_size);
  }
  return attribute;
}

}  // namespace

Result<DracoMesh> decode_draco(std::string_view bytes, std::uint64_t stated_corners) {
  draco::DecoderBuffer stream;
  stream.Init(bytes.data(), bytes.size());
  // Exporters do not all update the JSON's counts, so a face for each byte is believed regardless.
  const std::uint64_t most_faces = std::max<std::uint64_t>(stated_corners / 3, bytes.size());
  if (auto done = check_draco_header(stream, std::min(most_faces, triangle_limit.most)); !done) {
    return done.error();
  }
  const auto decoded = draco::Decoder().DecodeMeshFromBuffer(&stream);
  if (!decoded.ok()) return damaged_draco();
  const draco::Mesh& source = *decoded.value();

  DracoMesh mesh{.vertex_count = source.num_points()};
  mesh.indices.reserve(std::size_t{3} * source.num_faces());
  for (draco::FaceIndex face(0); face < source.num_faces(); ++face) {
    for (const draco::PointIndex& corner : source.face(face))
      mesh.indices.push_back(corner.value());
  }
  for (int i = 0; i < source.num_attributes(); ++i) {
    auto attribute = per_vertex(*source.attribute(i), source.num_points());
    if (!attribute) return attribute.error();
    mesh.attributes.emplace(source.attribute(i)->unique_id(), std::move(*attribute));
  }
  return mesh;
}

}  // namespace nestbox::detail::gltf
