// Wavefront OBJ. Only `v` and `f` statements shape the mesh.
#include <charconv>
#include <utility>
#include <vector>

#include "io/meshes/limits.hpp"
#include "io/meshes/mesh_builder.hpp"
#include "io/meshes/obj_groups.hpp"
#include "io/meshes/readers.hpp"
#include "text/errors.hpp"
#include "text/numbers.hpp"
#include "text/text.hpp"

namespace nestbox::detail {
namespace {

/// Unknown statements are skipped, since exporters invent their own. But to skip a damaged `v` or
/// `f`, or numbers that have lost their keyword, would give another mesh without a word.
bool is_stray_geometry(std::string_view keyword) {
  const auto letters = std::find_if(keyword.begin(), keyword.end(), is_letter);
  const std::string_view name(letters, std::find_if_not(letters, keyword.end(), is_letter));
  return is_keyword(name, "v") || is_keyword(name, "f") ||
         (!is_letter(keyword.front()) &&
          parse_float(keyword.substr(0, keyword.find_first_of("/,"))));
}

class ObjReader {
 public:
  ObjReader(std::string_view text, Wanted wanted) : lines_(text) {
    if (wanted != Wanted::mesh) groups_.emplace();
  }

  Result<Scene> read() && {
    while (const auto line = lines_.next()) {
      if (auto done = read_statement(with_continuations(*line), *line); !done) {
        return at_line(lines_.number(), done.error());
      }
    }
    if (highest_index_ > builder_.vertex_count()) {
      return at_line(highest_index_line_,
                     malformed("a face names vertex " + std::to_string(highest_index_) +
                               ", but the file has " + std::to_string(builder_.vertex_count())));
    }
    if (auto done = coordinates_.finish(); !done) return done.error();
    auto mesh = std::move(builder_).finish();
    if (!mesh) return mesh.error();
    return groups_ ? std::move(*groups_).finish(std::move(*mesh)) : Scene{std::move(*mesh)};
  }

 private:
  /// A backslash joins the next line on, unless that starts a statement: a name may end in one.
  std::string_view with_continuations(std::string_view line) {
    line = trimmed(without_comment(line));
    if (!line.ends_with('\\')) return line;
    joined_ = line;
    while (joined_.ends_with('\\')) {
      Lines ahead = lines_;
      const auto more = ahead.next();
      if (!more) break;
      joined_.back() = ' ';
      line = trimmed(without_comment(*more));
      if (!line.empty() && is_letter(line.front())) break;
      joined_ += line;
      lines_ = ahead;
    }
    return joined_;
  }

  Result<void> read_statement(std::string_view line, std::string_view as_written) {
    const std::string_view keyword = take_word(line);
    if (is_keyword(keyword, "v")) return read_vertex(line);
    if (is_keyword(keyword, "f") || is_keyword(keyword, "fo")) return read_face(line);
    if (keyword == "surf") {
      return Error{ErrorCode::unsupported,
                   "free-form surfaces ('surf') are not supported: export polygons instead"};
    }
    if (keyword == "call") {
      return Error{ErrorCode::unsupported, "including another file ('call') is not supported"};
    }
    if (!keyword.empty() && is_stray_geometry(keyword)) {
      return malformed(in_quotes(keyword) + " is not an OBJ statement");
    }
    if (groups_) groups_->note(keyword, name_in(line, as_written), builder_.triangle_count());
    return {};
  }

  /// A name may hold a '#', as 3ds Max's "Material #25" does, so it is the whole rest of its line.
  static std::string_view name_in(std::string_view joined, std::string_view as_written) {
    take_word(as_written);
    return trimmed(as_written.find('#') != as_written.npos ? as_written : joined);
  }

  Result<void> read_vertex(std::string_view line) {
    const auto vertex = coordinates_.take_vertex(line);
    if (!vertex) return vertex.error();
    // A weight or a color may follow.
    for (auto word = take_word(line); !word.empty(); word = take_word(line)) {
      if (!parse_float(word) && !parse_float(word, ',')) {
        return malformed(in_quotes(word) + " is not a number");
      }
    }
    return builder_.add_vertex(*vertex);
  }

  Result<void> read_face(std::string_view line) {
    corners_.clear();
    for (auto word = take_word(line); !word.empty(); word = take_word(line)) {
      const std::int64_t index = vertex_index(word).value_or(0);
      const std::int64_t from_one = index < 0 ? builder_.vertex_count() + 1 + index : index;
      if (from_one < 1) return explain_corner(word);
      // A vertex may come after its face, so this end of the range is checked last.
      if (from_one > highest_index_) {
        highest_index_ = from_one;
        highest_index_line_ = lines_.number();
      }
      if (corners_.size() == corner_limit.most) return corner_limit.exceeded();
      corners_.push_back(static_cast<std::uint32_t>(from_one - 1));
    }
    return builder_.add_face(corners_);
  }

  /// The first number of "7", "7/2", "7//3" or "7/2/3".
  static std::optional<std::int64_t> vertex_index(std::string_view corner) {
    if (corner.starts_with('+')) corner.remove_prefix(1);
    const char* end = corner.data() + corner.size();
    std::int64_t index = 0;
    const auto [rest, failure] = std::from_chars(corner.data(), end, index);
    const auto is_index_text = [](char c) {
      return is_digit(c) || c == '/' || c == '-' || c == '+';
    };
    if (failure != std::errc() || (rest != end && *rest != '/') ||
        !std::all_of(rest, end, is_index_text)) {
      return std::nullopt;
    }
    return index;
  }

  [[nodiscard]] Error explain_corner(std::string_view corner) const {
    const auto index = vertex_index(corner);
    if (!index) return malformed(in_quotes(corner) + " is not a vertex index");
    if (*index == 0) return malformed("a face names vertex 0, but OBJ counts from 1");
    return malformed("a face names vertex " + std::to_string(*index) + ", but only " +
                     std::to_string(builder_.vertex_count()) + " come before it");
  }

  Lines lines_;
  CoordinateReader coordinates_;
  MeshBuilder builder_;
  std::optional<ObjGroups> groups_;
  std::string joined_;
  std::vector<std::uint32_t> corners_;
  std::int64_t highest_index_ = 0;
  std::size_t highest_index_line_ = 0;
};

}  // namespace

Result<Scene> read_obj(std::string bytes, Wanted wanted) {
  const auto text = decode_text(std::move(bytes));
  if (!text) return text.error();
  return ObjReader(*text, wanted).read();
}

}  // namespace nestbox::detail
