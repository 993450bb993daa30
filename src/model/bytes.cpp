// A model as bytes: the .nbx format of docs/formats.md. Only geometry is stored, and it is read
// back through from_mesh and its like, so no bytes can make a model that those would refuse.
#include <array>
#include <limits>
#include <nestbox/model.hpp>
#include <string>
#include <string_view>

#include "model/little_endian.hpp"
#include "model/model_data.hpp"
#include "model/part_lists.hpp"

namespace nestbox {
namespace detail::nbx {
namespace {

using Bytes = std::span<const std::byte>;

// As in PNG, a transfer that takes the file for text spoils the signature.
constexpr std::string_view signature = "\x89NBX\r\n\x1A\n";
constexpr std::uint32_t version = 1;
constexpr std::uint32_t hollow_flag = 1, heights_flag = 2, parts_flag = 4, one_sided_flag = 8;
constexpr std::size_t header_size = 24, tag_size = 8, section_header_size = 16, checksum_size = 4;

struct Section {
  std::string_view tag;
  std::size_t record_size;
};
constexpr Section box_section{"boxes   ", 52};
constexpr Section kind_section{"kinds   ", 4};
constexpr Section sphere_section{"spheres ", 28};
constexpr Section capsule_section{"capsules", 52};
constexpr Section cylinder_section{"cylinder", 52};
constexpr Section hull_section{"hulls   ", 8};
constexpr Section vertex_section{"vertices", 12};
constexpr Section triangle_section{"indices ", 12};
constexpr Section column_section{"columns ", 4};
constexpr Section height_section{"heights ", 4};

/// CRC-32, as in zlib and PNG.
std::uint32_t checksum_of(Bytes bytes) {
  static constexpr auto remainders = [] {
    std::array<std::uint32_t, 256> table{};
    for (std::uint32_t byte = 0; byte < table.size(); ++byte) {
      table[byte] = byte;
      for (int bit = 0; bit < 8; ++bit)
        table[byte] = table[byte] >> 1 ^ (table[byte] & 1) * 0xEDB88320;
    }
    return table;
  }();
  std::uint32_t sum = ~0U;
  for (const std::byte byte : bytes) {
    sum = sum >> 8 ^ remainders[(sum ^ std::to_integer<std::uint32_t>(byte)) & 0xFF];
  }
  return ~sum;
}

// Each record's fields in their stored order, for writing and reading alike.
constexpr auto box_fields = [](auto& box, auto use) {
  use(box.center.x, box.center.y, box.center.z, box.half_size.x, box.half_size.y, box.half_size.z,
      box.rotation.x, box.rotation.y, box.rotation.z, box.rotation.w);
};
constexpr auto sphere_fields = [](auto& sphere, auto use) {
  use(sphere.center.x, sphere.center.y, sphere.center.z, sphere.radius);
};
constexpr auto rod_fields = [](auto& rod, auto use) {
  use(rod.a.x, rod.a.y, rod.a.z, rod.b.x, rod.b.y, rod.b.z, rod.radius);
};
constexpr auto hull_fields = [](auto& hull, auto use) { use(hull.vertices, hull.triangles); };
constexpr auto vertex_fields = [](auto& vertex, auto use) { use(vertex.x, vertex.y, vertex.z); };
constexpr auto number_fields = [](auto& number, auto use) { use(number); };
constexpr auto triangle_fields = [](auto& corners, auto use) {
  use(corners[0], corners[1], corners[2]);
};

void append_tag(std::vector<std::byte>& bytes, std::string_view tag) {
  for (const char letter : tag) bytes.push_back(static_cast<std::byte>(letter));
}

template <class Records, class Fields>
void append_section(std::vector<std::byte>& bytes, const Section& section, const Records& records,
                    Fields fields) {
  if (records.empty()) return;
  append_tag(bytes, section.tag);
  append_little_endian(bytes, std::uint64_t{records.size() * section.record_size});
  for (const auto& record : records) {
    fields(record, [&bytes](auto... numbers) { append_little_endian(bytes, numbers...); });
  }
}

std::vector<std::byte> sealed(Bytes sections, std::uint32_t flags) {
  const std::size_t size = header_size + sections.size() + checksum_size;
  std::vector<std::byte> bytes;
  bytes.reserve(size);
  append_tag(bytes, signature);
  append_little_endian(bytes, version, flags, std::uint64_t{size});
  bytes.insert(bytes.end(), sections.begin(), sections.end());
  append_little_endian(bytes, checksum_of(bytes));
  return bytes;
}

Error damaged(const std::string& cause) {
  return {ErrorCode::invalid_input, "the .nbx data is damaged: " + cause};
}

std::string_view take_tag(Bytes& bytes) {
  const std::string_view tag(reinterpret_cast<const char*>(bytes.data()), tag_size);
  bytes = bytes.subspan(tag_size);
  return tag;
}

struct Contents {
  Bytes sections;
  std::uint32_t flags;
};

/// Checks the header and the checksum, and gives what lies between them.
Result<Contents> unsealed(Bytes bytes) {
  Bytes rest = bytes;
  if (rest.size() < tag_size || take_tag(rest) != signature) {
    return Error{ErrorCode::invalid_input, "this is not .nbx data: it lacks the signature"};
  }
  if (bytes.size() < header_size + checksum_size) return damaged("it is cut short");

  std::uint32_t stored_version = 0, flags = 0, checksum = 0;
  std::uint64_t size = 0;
  take_little_endian(rest, stored_version, flags, size);
  if (stored_version != version) {
    return Error{ErrorCode::unsupported, "the .nbx data has version " +
                                             std::to_string(stored_version) +
                                             ", and this Nestbox reads version 1"};
  }
  if (size != bytes.size()) {
    return damaged("it has " + std::to_string(bytes.size()) + " bytes, and should have " +
                   std::to_string(size));
  }
  Bytes end = bytes.last(checksum_size);
  take_little_endian(end, checksum);
  if (checksum != checksum_of(bytes.first(bytes.size() - checksum_size))) {
    return damaged("its checksum is wrong");
  }
  if ((flags & ~(hollow_flag | heights_flag | parts_flag | one_sided_flag)) != 0) {
    return Error{ErrorCode::unsupported, "the .nbx data has a flag that needs a newer Nestbox"};
  }
  return Contents{rest.first(rest.size() - checksum_size), flags};
}

template <class Record, class Fields>
Result<void> read_records(Bytes bytes, const Section& section, std::vector<Record>& records,
                          Fields fields) {
  if (!records.empty()) return damaged("a section is repeated");
  if (bytes.size() % section.record_size != 0) return damaged("a section ends inside a record");
  records.resize(bytes.size() / section.record_size);
  for (Record& record : records) {
    fields(record, [&bytes](auto&... numbers) { take_little_endian(bytes, numbers...); });
  }
  return {};
}

struct Geometry : PartLists {
  std::vector<std::uint32_t> columns;
  std::vector<float> heights;
};

/// Calls `visit(section, records, fields)` for each section, in the order of writing.
template <class AnyGeometry, class Visit>
void for_each_section(AnyGeometry& geometry, const Visit& visit) {
  visit(kind_section, geometry.kinds, number_fields);
  visit(box_section, geometry.boxes, box_fields);
  visit(sphere_section, geometry.spheres, sphere_fields);
  visit(capsule_section, geometry.capsules, rod_fields);
  visit(cylinder_section, geometry.cylinders, rod_fields);
  visit(hull_section, geometry.hulls, hull_fields);
  visit(vertex_section, geometry.mesh.vertices, vertex_fields);
  visit(triangle_section, geometry.mesh.triangles, triangle_fields);
  visit(column_section, geometry.columns, number_fields);
  visit(height_section, geometry.heights, number_fields);
}

std::vector<std::byte> bytes_of(const Geometry& geometry, std::uint32_t flags) {
  std::vector<std::byte> sections;
  for_each_section(geometry, [&](const Section& section, const auto& records, auto fields) {
    append_section(sections, section, records, fields);
  });
  return sealed(sections, flags);
}

Result<Geometry> read_sections(Bytes rest) {
  Geometry geometry;
  while (!rest.empty()) {
    if (rest.size() < section_header_size) return damaged("a section's header is cut short");
    const std::string_view tag = take_tag(rest);
    std::uint64_t size = 0;
    take_little_endian(rest, size);
    if (size > rest.size()) return damaged("a section claims more bytes than there are");
    // A section that is not known is skipped: a later release may store a tree there.
    Result<void> read;
    for_each_section(geometry, [&](const Section& section, auto& records, auto fields) {
      if (tag == section.tag) read = read_records(rest.first(size), section, records, fields);
    });
    if (!read) return read.error();
    rest = rest.subspan(size);
  }
  return geometry;
}

std::vector<std::byte> bytes_of(const HeightField& field) {
  std::vector<float> heights;
  for (std::uint32_t row = 0; row < field.rows(); ++row) {
    for (std::uint32_t column = 0; column < field.columns(); ++column) {
      const float height = field.height(row, column);
      heights.push_back(height == HeightField::no_height ? std::numeric_limits<float>::quiet_NaN()
                                                         : height);
    }
  }
  return bytes_of({{}, {field.columns()}, std::move(heights)}, heights_flag);
}

Result<Model> height_field_of(const Geometry& geometry, std::uint32_t flags) {
  if (flags != heights_flag || !geometry.boxes.empty() || !geometry.mesh.triangles.empty()) {
    return damaged("it mixes a height field with another kind of model");
  }
  if (geometry.columns.size() != 1) return damaged("its height field needs one count of columns");
  return Model::from_heights(geometry.heights, geometry.columns[0]);
}

Result<Model> parts_model_of(const Geometry& geometry, std::uint32_t flags) {
  if (flags != parts_flag || !geometry.heights.empty())
    return damaged("it mixes parts with another kind of model");
  if (!geometry.knows_all_kinds())
    return Error{ErrorCode::unsupported,
                 "the .nbx data has a kind of part that needs a newer Nestbox"};
  const std::optional<std::vector<Part>> parts = geometry.joined();
  if (!parts) return damaged("its lists of parts do not match its list of kinds");
  return Model::from_parts(*parts);
}

}  // namespace
}  // namespace detail::nbx

std::vector<std::byte> Model::to_bytes() const {
  using namespace detail::nbx;
  if (data_->triangles.is_field()) return bytes_of(data_->triangles.field);
  if (data_->has_solids()) return bytes_of({detail::PartLists::of(parts())}, parts_flag);
  return bytes_of({{.boxes = data_->given_boxes, .mesh = mesh()}},
                  (data_->hollow ? hollow_flag : 0) | (data_->one_sided ? one_sided_flag : 0));
}

Result<Model> Model::from_bytes(std::span<const std::byte> bytes) {
  using namespace detail::nbx;
  const Result<Contents> contents = unsealed(bytes);
  if (!contents) return contents.error();
  const Result<Geometry> geometry = read_sections(contents->sections);
  if (!geometry) return geometry.error();

  if ((contents->flags & parts_flag) != 0 || geometry->has_more_than_boxes())
    return parts_model_of(*geometry, contents->flags);
  if ((contents->flags & heights_flag) != 0 || !geometry->heights.empty())
    return height_field_of(*geometry, contents->flags);
  const MeshOptions options{.hollow = (contents->flags & hollow_flag) != 0,
                            .one_sided = (contents->flags & one_sided_flag) != 0};
  if (geometry->boxes.empty()) return from_mesh(geometry->mesh, options);
  if (contents->flags != 0 || !geometry->mesh.triangles.empty()) {
    return damaged("it holds boxes, yet has triangles or is hollow");
  }
  return from_boxes(geometry->boxes);
}

}  // namespace nestbox
