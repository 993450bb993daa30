// STL, binary and ASCII. Each facet has its own vertices, and its stored normal is not used.
#include <utility>
#include <vector>

#include "io/meshes/binary.hpp"
#include "io/meshes/mesh_builder.hpp"
#include "io/meshes/readers.hpp"
#include "text/errors.hpp"
#include "text/numbers.hpp"
#include "text/text.hpp"

namespace nestbox::detail {
namespace {

constexpr std::size_t stl_header_size = 84;  // A title, then the number of facets.
constexpr std::size_t stl_facet_size = 50;   // A normal, three vertices, and two spare bytes.

std::uint64_t stated_facets(std::string_view bytes) {
  return load_number<std::uint32_t>(bytes.data() + stl_header_size - 4);
}

/// The word "solid" is no sign of text: many binary files begin with it too.
bool is_binary_stl(std::string_view bytes) {
  const bool size_fits = bytes.size() >= stl_header_size &&
                         bytes.size() == stl_header_size + stl_facet_size * stated_facets(bytes);
  const std::string start(bytes.substr(0, 512));
  return size_fits || (start.find("outer loop") == std::string::npos && !decode_text(start));
}

Result<void> check_stl_size(std::string_view bytes) {
  if (bytes.size() < stl_header_size) return malformed("the file is cut short in its header");
  const std::uint64_t stated = stated_facets(bytes);
  const std::uint64_t held = (bytes.size() - stl_header_size) / stl_facet_size;
  const std::string counts = "the header claims " + std::to_string(stated) +
                             " triangles, but the file holds " + std::to_string(held);
  if (held < stated) return malformed("cut short: " + counts);
  const std::string_view rest = bytes.substr(stl_header_size + stl_facet_size * stated);
  const bool is_padding = held == stated || rest.find_first_not_of(rest[0]) == rest.npos;
  if (!is_padding) return malformed(counts);
  return {};
}

Result<Mesh> read_binary_stl(std::string_view bytes) {
  if (auto done = check_stl_size(bytes); !done) return done.error();
  const std::uint64_t count = stated_facets(bytes);
  MeshBuilder builder;
  if (auto done = builder.reserve(3 * count, count); !done) return done.error();

  for (std::uint32_t facet = 0; facet < count; ++facet) {
    for (std::size_t corner = 1; corner <= 3; ++corner) {
      const char* at = bytes.data() + stl_header_size + stl_facet_size * facet + 12 * corner;
      const Vec3 vertex{load_number<float>(at), load_number<float>(at + 4),
                        load_number<float>(at + 8)};
      if (auto done = builder.add_vertex(vertex); !done) {
        return located("triangle " + std::to_string(facet + 1), done.error());
      }
    }
    const Triangle corners{3 * facet, 3 * facet + 1, 3 * facet + 2};
    if (auto done = builder.add_face(corners); !done) return done.error();
  }
  return std::move(builder).finish();
}

class AsciiStlReader {
 public:
  explicit AsciiStlReader(std::string_view text) : lines_(text) {}

  Result<Mesh> read() && {
    for (auto word = next_word(); !word.empty(); word = next_word()) {
      if (auto done = read_statement(word); !done) return at_line(lines_.number(), done.error());
    }
    if (in_solid_) return at_line(lines_.number(), unexpected("", "endsolid"));
    if (auto done = coordinates_.finish(); !done) return done.error();
    return std::move(builder_).finish();
  }

 private:
  /// Empty at the end of the file.
  std::string_view next_word() {
    while (true) {
      if (const auto word = take_word(line_); !word.empty()) return word;
      const auto line = lines_.next();
      if (!line) return {};
      line_ = without_comment(*line);
    }
  }

  /// Also takes "end loop" for "endloop", and so on.
  bool is_end_of(std::string_view block, std::string_view word) {
    return is_keyword(word.substr(0, 3), "end") &&
           is_keyword(word.size() > 3 ? word.substr(3) : next_word(), block);
  }

  static Error unexpected(std::string_view word, const std::string& wanted) {
    if (word.empty()) return malformed("the file is cut short: '" + wanted + "' is missing");
    return malformed("expected '" + wanted + "', not " + in_quotes(word));
  }

  Result<void> read_statement(std::string_view word) {
    if (in_solid_ && is_keyword(word, "facet")) return read_facet();
    if (is_keyword(word.substr(0, 5), "solid")) {
      in_solid_ = true;
    } else if (is_end_of("solid", word.substr(0, 8))) {
      in_solid_ = false;
    } else if (!is_keyword(word, "color")) {
      return unexpected(word, in_solid_ ? "facet" : "solid");
    }
    skip_name();
    return {};
  }

  /// A name runs to the end of its line, unless the whole file is on one line.
  void skip_name() {
    while (!line_.empty()) {
      std::string_view rest = line_;
      const std::string_view word = take_word(rest);
      std::string_view ahead = rest;
      if (is_keyword(word, "facet") && is_keyword(take_word(ahead), "normal")) return;
      line_ = rest;
    }
  }

  Result<void> read_facet() {
    std::string_view word = next_word();
    if (is_keyword(word, "normal")) {
      word = next_word();
      for (int i = 0; i < 3 && !is_keyword(word, "outer"); ++i) word = next_word();
    }
    if (!is_keyword(word, "outer") || !is_keyword(next_word(), "loop")) {
      return unexpected(word, "outer loop");
    }

    corners_.clear();
    for (word = next_word(); is_keyword(word, "vertex"); word = next_word()) {
      const auto vertex = coordinates_.take_vertex(line_);
      if (!vertex) return vertex.error();
      corners_.push_back(builder_.vertex_count());
      if (auto done = builder_.add_vertex(*vertex); !done) return done;
    }
    if (!is_end_of("loop", word))
      return unexpected(word, corners_.size() < 3 ? "vertex" : "endloop");
    if (auto done = builder_.add_face(corners_); !done) return done;
    word = next_word();
    if (!is_end_of("facet", word)) return unexpected(word, "endfacet");
    return {};
  }

  Lines lines_;
  std::string_view line_;  // What is left of the current one.
  CoordinateReader coordinates_;
  MeshBuilder builder_;
  std::vector<std::uint32_t> corners_;
  bool in_solid_ = false;
};

}  // namespace

Result<Mesh> read_stl(std::string bytes) {
  if (is_binary_stl(bytes)) return read_binary_stl(bytes);
  const auto text = decode_text(std::move(bytes));
  if (!text) return text.error();
  return AsciiStlReader(*text).read();
}

}  // namespace nestbox::detail
