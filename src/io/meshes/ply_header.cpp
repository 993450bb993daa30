#include "io/meshes/ply_header.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "text/errors.hpp"
#include "text/numbers.hpp"

namespace nestbox::detail {
namespace {

Result<NumberType> ply_type(std::string_view word) {
  struct Named {
    std::string_view name, sized_name;
    NumberType type;
  };
  static constexpr std::array<Named, 10> types{{{"char", "int8", number_type<std::int8_t>},
                                                {"uchar", "uint8", number_type<std::uint8_t>},
                                                {"short", "int16", number_type<std::int16_t>},
                                                {"ushort", "uint16", number_type<std::uint16_t>},
                                                {"int", "int32", number_type<std::int32_t>},
                                                {"uint", "uint32", number_type<std::uint32_t>},
                                                {"int64", "int64", number_type<std::int64_t>},
                                                {"uint64", "uint64", number_type<std::uint64_t>},
                                                {"float", "float32", number_type<float>},
                                                {"double", "float64", number_type<double>}}};
  for (const Named& named : types) {
    if (is_keyword(word, named.name) || is_keyword(word, named.sized_name)) return named.type;
  }
  return malformed(in_quotes(word) + " is not a PLY type");
}

PlyRole ply_role(std::string_view element, std::string_view name, bool is_list) {
  if (!is_list && is_keyword(element, "vertex")) {
    if (is_keyword(name, "x")) return PlyRole::x;
    if (is_keyword(name, "y")) return PlyRole::y;
    if (is_keyword(name, "z")) return PlyRole::z;
  }
  if (is_list && (is_keyword(name, "vertex_indices") || is_keyword(name, "vertex_index"))) {
    if (is_keyword(element, "face")) return PlyRole::polygon;
    if (is_keyword(element, "tristrips")) return PlyRole::strips;
  }
  return PlyRole::none;
}

class PlyHeaderReader {
 public:
  Result<void> read_line(std::string_view keyword, std::string_view rest) {
    if (is_keyword(keyword, "format")) return read_format(take_word(rest));
    if (is_keyword(keyword, "element")) return read_element(rest);
    if (is_keyword(keyword, "property")) return read_property(rest);
    if (is_keyword(keyword, "end_header")) return check_whole();
    return {};  // A comment, with or without its keyword.
  }

  PlyHeader header;

 private:
  Result<void> read_format(std::string_view name) {
    if (std::exchange(has_format_, true)) return malformed("a second 'format'");
    if (is_keyword(name, "binary_little_endian")) {
      header.byte_order = std::endian::little;
    } else if (is_keyword(name, "binary_big_endian")) {
      header.byte_order = std::endian::big;
    } else if (!is_keyword(name, "ascii")) {
      return malformed(in_quotes(name) + " is not a PLY format");
    }
    return {};
  }

  Result<void> read_element(std::string_view rest) {
    const std::string_view name = take_word(rest), count_word = take_word(rest);
    const std::int64_t count = parse_integer(count_word).value_or(-1);
    if (count < 0) return malformed(in_quotes(count_word) + " is not a count");
    if (is_keyword(name, "vertex")) {
      if (header.vertex_count > 0) return malformed("a second 'vertex' element");
      header.vertex_count = count;
    }
    header.elements.push_back({std::string(name), static_cast<std::uint64_t>(count)});
    return {};
  }

  Result<void> read_property(std::string_view rest) {
    if (header.elements.empty()) return malformed("a property comes before any element");
    std::optional<NumberType> length_type;
    std::string_view word = take_word(rest);
    if (is_keyword(word, "list")) {
      const auto type = ply_type(take_word(rest));
      if (!type) return type.error();
      length_type = *type;
      word = take_word(rest);
    }
    const auto type = ply_type(word);
    if (!type) return type.error();

    PlyElement& element = header.elements.back();
    const std::string_view name = take_word(rest);
    const PlyRole role = ply_role(element.name, name, length_type.has_value());
    if (role != PlyRole::none && element.has(role)) return malformed("a second " + in_quotes(name));
    element.properties.push_back({role, *type, length_type});
    return {};
  }

  [[nodiscard]] Result<void> check_whole() const {
    if (!has_format_) return malformed("the header has no 'format'");
    for (const PlyElement& element : header.elements) {
      if (element.count == 0) continue;
      if (is_keyword(element.name, "vertex") &&
          !(element.has(PlyRole::x) && element.has(PlyRole::y) && element.has(PlyRole::z))) {
        return malformed("the vertices need the properties x, y and z");
      }
      if (is_keyword(element.name, "face") && !element.has(PlyRole::polygon)) {
        return malformed("the faces need the list 'vertex_indices'");
      }
    }
    return {};
  }

  bool has_format_ = false;
};

}  // namespace

bool PlyElement::has(PlyRole role) const {
  return std::any_of(properties.begin(), properties.end(),
                     [&](const PlyProperty& property) { return property.role == role; });
}

std::optional<std::size_t> binary_ply_body(std::string_view bytes) {
  bool is_binary = false, has_line_feeds = false;
  for (std::size_t start = 0, end = 0; (end = bytes.find_first_of("\r\n", start)) != bytes.npos;
       start = end + 1) {
    std::string_view line = bytes.substr(start, end - start);
    const std::string_view keyword = take_word(line);
    if (is_keyword(keyword, "format")) is_binary = !is_keyword(take_word(line), "ascii");
    if (is_keyword(keyword, "end_header")) {
      if (!is_binary) break;
      // Where lines end in a bare CR, a line feed after the last is already data.
      return end + (has_line_feeds && bytes.substr(end, 2) == "\r\n" ? 2 : 1);
    }
    has_line_feeds = has_line_feeds || bytes[end] == '\n';
  }
  return std::nullopt;
}

Result<PlyHeader> read_ply_header(Lines& lines) {
  PlyHeaderReader reader;
  bool has_begun = false;
  while (const auto line = lines.next()) {
    std::string_view rest = without_comment(*line);
    const std::string_view keyword = take_word(rest);
    if (keyword.empty()) continue;
    if (!std::exchange(has_begun, true) && !is_keyword(keyword, "ply")) {
      return at_line(lines.number(), malformed("expected 'ply', not " + in_quotes(keyword)));
    }
    if (auto done = reader.read_line(keyword, rest); !done) {
      return at_line(lines.number(), done.error());
    }
    if (is_keyword(keyword, "end_header")) return std::move(reader.header);
  }
  return malformed("the file is cut short: 'end_header' is missing");
}

}  // namespace nestbox::detail
