// The body of a PLY file: one reader, over either ASCII or binary rows of values.
#include <cmath>
#include <utility>

#include "io/meshes/limits.hpp"
#include "io/meshes/mesh_builder.hpp"
#include "io/meshes/ply_header.hpp"
#include "io/meshes/readers.hpp"
#include "math/vector.hpp"
#include "text/errors.hpp"
#include "text/numbers.hpp"

namespace nestbox::detail {
namespace {

Error ply_cut_short() { return malformed("the file is cut short"); }
Error ply_runs_on() { return malformed("the file holds more than its header claims"); }

/// A row is a line.
class AsciiRows {
 public:
  explicit AsciiRows(const Lines& lines) : lines_(lines) {}

  static std::size_t least_size(const NumberType&) { return 1; }
  [[nodiscard]] std::size_t bytes_left() const { return lines_.rest().size(); }

  Result<void> begin_row() { return next_line() ? Result<void>() : ply_cut_short(); }

  Result<void> end_row() {
    if (!take_word(line_).empty()) return malformed("more values than the header lays out");
    return {};
  }

  Result<double> coordinate(const NumberType&) {
    const std::string_view word = take_word(line_);
    if (word.empty()) return too_few_values();
    const auto value = coordinates_.read(word);
    if (!value) return value.error();
    return *value;
  }

  Result<double> number(const NumberType&) {
    const std::string_view word = take_word(line_);
    if (word.empty()) return too_few_values();
    if (const auto value = parse_double(word)) return *value;
    return malformed(in_quotes(word) + " is not a number");
  }

  Result<void> skip(const NumberType&) {
    return take_word(line_).empty() ? too_few_values() : Result<void>();
  }

  Result<void> finish() {
    if (next_line()) return at_line(lines_.number(), ply_runs_on());
    return coordinates_.finish();
  }

  [[nodiscard]] Error locate(const Error& error) const { return at_line(lines_.number(), error); }

 private:
  static Error too_few_values() { return malformed("fewer values than the header lays out"); }

  bool next_line() {
    while (const auto line = lines_.next()) {
      line_ = trimmed(without_comment(*line));
      if (!line_.empty()) return true;
    }
    return false;
  }

  Lines lines_;
  std::string_view line_;
  CoordinateReader coordinates_;
};

class BinaryRows {
 public:
  BinaryRows(std::string_view body, std::endian order) : rest_(body), order_(order) {}

  static std::size_t least_size(const NumberType& type) { return type.size; }
  [[nodiscard]] std::size_t bytes_left() const { return rest_.size(); }

  static Result<void> begin_row() { return {}; }
  static Result<void> end_row() { return {}; }

  Result<double> coordinate(const NumberType& type) { return number(type); }

  Result<double> number(const NumberType& type) {
    const char* source = rest_.data();
    if (auto done = skip(type); !done) return done.error();
    return type.load(source, order_);
  }

  Result<void> skip(const NumberType& type) {
    if (rest_.size() < type.size) return ply_cut_short();
    rest_.remove_prefix(type.size);
    return {};
  }

  [[nodiscard]] Result<void> finish() const {
    const auto is_padding = [](char c) { return c == '\0' || is_space(c); };
    return std::all_of(rest_.begin(), rest_.end(), is_padding) ? Result<void>() : ply_runs_on();
  }

  static Error locate(const Error& error) { return error; }

 private:
  std::string_view rest_;
  std::endian order_;
};

template <class Rows>
class PlyReader {
 public:
  PlyReader(const PlyHeader& header, Rows rows) : header_(header), rows_(std::move(rows)) {}

  Result<Mesh> read() && {
    if (auto done = check_counts(); !done) return done.error();
    for (const PlyElement& element : header_.elements) {
      if (auto done = read_element(element); !done) return rows_.locate(done.error());
    }
    if (auto done = rows_.finish(); !done) return done.error();
    return std::move(builder_).finish();
  }

 private:
  Result<void> check_counts() {
    std::uint64_t left = rows_.bytes_left(), faces = 0;
    for (const PlyElement& element : header_.elements) {
      std::uint64_t row_size = 0;
      for (const PlyProperty& property : element.properties) {
        row_size += Rows::least_size(property.length_type.value_or(property.type));
      }
      if (row_size > 0 && element.count > left / row_size) {
        return malformed("cut short: the header claims " + std::to_string(element.count) + " of " +
                         in_quotes(element.name) + ", which is more than the file holds");
      }
      left -= row_size * element.count;
      if (element.has(PlyRole::polygon)) faces += element.count;
    }
    return builder_.reserve(header_.vertex_count, faces);
  }

  Result<void> read_element(const PlyElement& element) {
    if (element.properties.empty()) return {};
    const bool is_vertex = element.has(PlyRole::x);
    for (std::uint64_t row = 0; row < element.count; ++row) {
      auto done = read_row(element);
      if (done && is_vertex) done = builder_.add_vertex(to_vec3(position_));
      if (!done) {
        return located(in_quotes(element.name) + " " + std::to_string(row + 1) + " of " +
                           std::to_string(element.count),
                       done.error());
      }
    }
    return {};
  }

  Result<void> read_row(const PlyElement& element) {
    if (auto done = rows_.begin_row(); !done) return done;
    for (const PlyProperty& property : element.properties) {
      if (auto done = property.length_type ? read_list(property) : read_scalar(property); !done) {
        return done;
      }
    }
    return rows_.end_row();
  }

  Result<void> read_scalar(const PlyProperty& property) {
    if (property.role == PlyRole::none) return rows_.skip(property.type);
    const auto value = rows_.coordinate(property.type);
    if (!value) return value.error();
    position_[static_cast<int>(property.role)] = *value;
    return {};
  }

  Result<void> read_list(const PlyProperty& property) {
    const auto length = read_whole_number(*property.length_type);
    if (!length) return length.error();
    if (*length < 0) return malformed("a list has a negative length");
    if (property.role == PlyRole::polygon && *length > std::int64_t{corner_limit.most}) {
      return corner_limit.exceeded();
    }
    corners_.clear();
    for (std::int64_t i = 0; i < *length; ++i) {
      auto done =
          property.role == PlyRole::none ? rows_.skip(property.type) : read_corner(property);
      if (!done) return done;
    }
    return property.role == PlyRole::polygon ? builder_.add_face(corners_) : Result<void>();
  }

  Result<void> read_corner(const PlyProperty& property) {
    const auto index = read_whole_number(property.type);
    if (!index) return index.error();
    const bool in_strip = property.role == PlyRole::strips;
    if (in_strip && *index == -1) {
      corners_.clear();
      return {};
    }
    if (static_cast<std::uint64_t>(*index) >= header_.vertex_count) {
      return malformed("there is no vertex " + std::to_string(*index) + ": the file has " +
                       std::to_string(header_.vertex_count) + ", counted from 0");
    }
    corners_.push_back(static_cast<std::uint32_t>(*index));
    if (!in_strip || corners_.size() < 3) return {};
    return builder_.add_face(strip_triangle(corners_, corners_.size() - 3));
  }

  Result<std::int64_t> read_whole_number(const NumberType& type) {
    const auto value = rows_.number(type);
    if (!value) return value.error();
    if (!(std::abs(*value) < 0x1p53) || *value != std::trunc(*value)) {
      return malformed("a length or an index is not a whole number");
    }
    return static_cast<std::int64_t>(*value);
  }

  const PlyHeader& header_;
  Rows rows_;
  MeshBuilder builder_;
  Double3 position_;
  std::vector<std::uint32_t> corners_;
};

}  // namespace

Result<Mesh> read_ply(std::string bytes) {
  const auto body = binary_ply_body(bytes);
  std::string binary;
  if (body) binary = std::exchange(bytes, bytes.substr(0, *body));
  const auto text = decode_text(std::move(bytes));
  if (!text) return text.error();

  Lines lines(*text);
  const auto header = read_ply_header(lines);
  if (!header) return header.error();
  if (!header->byte_order) return PlyReader(*header, AsciiRows(lines)).read();
  const BinaryRows rows(std::string_view(binary).substr(body.value_or(0)), *header->byte_order);
  return PlyReader(*header, rows).read();
}

}  // namespace nestbox::detail
