// An FBX file, binary or ASCII, is a tree of named records, each with a list of values.
#include <algorithm>
#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "io/meshes/assimp/guards.hpp"
#include "io/meshes/binary.hpp"
#include "io/meshes/limits.hpp"
#include "io/meshes/scene_graph.hpp"
#include "text/errors.hpp"
#include "text/numbers.hpp"
#include "text/text.hpp"

namespace nestbox::detail {
namespace {

Error fbx_claims_too_much() {
  return malformed("cut short or damaged: a record claims more than the file holds");
}

struct FbxRecord {
  std::string_view name;
  std::vector<std::int64_t> numbers;  ///< An array counts as its length.
  bool links_objects = false;         ///< Has the value "OO", unlike a link to a property.
};

/// Which models hold which models and meshes.
class FbxOutline {
 public:
  void note(std::size_t depth, const FbxRecord& record) {
    const auto& [name, numbers, links_objects] = record;
    if (numbers.empty()) return;
    if (depth == 1 && name == "Model") models_.try_emplace(numbers[0], models_.size());
    if (name == "C" && links_objects && numbers.size() > 1)
      links_.emplace_back(numbers[0], numbers[1]);
    if (depth == 1) object_ = numbers[0];
    if (depth == 2 && name == "PolygonVertexIndex") corners_[object_] = numbers[0];
  }

  /// Assimp makes a vertex for each corner.
  [[nodiscard]] Result<SceneSize> measure() const {
    std::vector<GraphNode> graph(models_.size());
    for (const auto& [child, parent] : links_) {
      const auto owner = models_.find(parent);
      if (owner == models_.end()) continue;
      GraphNode& node = graph[owner->second];
      if (models_.contains(child)) node.children.push_back(models_.at(child));
      if (corners_.contains(child)) node.own.vertices += static_cast<double>(corners_.at(child));
    }
    return measure_scene(graph, std::array<std::size_t, 1>{0});
  }

 private:
  std::map<std::int64_t, std::size_t> models_{{0, 0}};  // The scene's root has the id 0.
  std::map<std::int64_t, std::int64_t> corners_;
  std::vector<std::pair<std::int64_t, std::int64_t>> links_;
  std::int64_t object_ = 0;
};

class BinaryFbxScanner {
 public:
  BinaryFbxScanner(std::string_view bytes, FbxOutline& outline)
      : bytes_(bytes), outline_(outline) {}

  Result<void> scan() && {
    constexpr std::size_t signature_size = 23;
    take(signature_size);
    wide_ = take_number<std::uint32_t>() >= 7500;
    return scan_records(bytes_.size(), 0);
  }

 private:
  Result<void> scan_records(std::uint64_t end, std::size_t depth) {
    if (depth > nesting_limit.most) return nesting_limit.exceeded();
    do {
      const std::uint64_t record_end = take_offset(), value_count = take_offset();
      take_offset();  // The size of the values.
      FbxRecord record{take(take_number<std::uint8_t>())};
      if (overran_) return fbx_claims_too_much();
      if (record_end == 0) break;  // The list's terminator.

      for (std::uint64_t i = 0; i < value_count && !overran_; ++i) scan_value(record);
      if (overran_ || record_end < at_ || record_end > end) return fbx_claims_too_much();
      outline_.note(depth, record);
      if (at_ < record_end) {
        if (auto done = scan_records(record_end, depth + 1); !done) return done;
      }
      at_ = record_end;
    } while (at_ < end || depth == 0);
    return {};
  }

  void scan_value(FbxRecord& record) {
    switch (take_number<char>()) {
      case 'C': take(1); break;
      case 'Y': take(2); break;
      case 'I':
      case 'F': take(4); break;
      case 'D': take(8); break;
      case 'L': record.numbers.push_back(take_number<std::int64_t>()); break;
      case 'R': take(take_number<std::uint32_t>()); break;
      case 'S': record.links_objects |= take(take_number<std::uint32_t>()) == "OO"; break;
      case 'd':
      case 'l': record.numbers.push_back(take_array(8)); break;
      case 'f':
      case 'i': record.numbers.push_back(take_array(4)); break;
      default: record.numbers.push_back(take_array(1));
    }
  }

  /// Returns its length.
  std::uint32_t take_array(std::uint64_t item_size) {
    constexpr std::uint64_t best_deflate_ratio = 1032;
    const std::uint32_t length = take_number<std::uint32_t>();
    const bool is_deflated = take_number<std::uint32_t>() != 0;
    const std::uint64_t stored = take(take_number<std::uint32_t>()).size();
    if (length * item_size > stored * (is_deflated ? best_deflate_ratio : 1)) overran_ = true;
    return length;
  }

  std::string_view take(std::size_t size) {
    if (size > bytes_.size() - at_) overran_ = true;
    return overran_ ? std::string_view() : bytes_.substr(std::exchange(at_, at_ + size), size);
  }

  template <class T>
  T take_number() {
    const std::string_view bytes = take(sizeof(T));
    return overran_ ? 0 : load_number<T>(bytes.data());
  }

  std::uint64_t take_offset() {
    return wide_ ? take_number<std::uint64_t>() : take_number<std::uint32_t>();
  }

  std::string_view bytes_;
  FbxOutline& outline_;
  std::size_t at_ = 0;
  bool wide_ = false, overran_ = false;
};

/// Removes a token from the text: a word, a string, a comment or a single mark.
std::string_view take_fbx_token(std::string_view& text) {
  std::size_t size = std::max<std::size_t>(text.find_first_of(" \t\n,:;{}\""), 1);
  if (text.front() == ';') size = text.find('\n');
  if (text.front() == '"') size = std::min(text.find('"', 1), text.size()) + 1;
  const std::string_view token = text.substr(0, size);
  text.remove_prefix(token.size());
  return token;
}

Result<void> scan_ascii_fbx(std::string_view text, FbxOutline& outline) {
  std::size_t depth = 0;
  FbxRecord record;
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view token = take_fbx_token(rest);
    const auto fail = [&](const Error& error) {
      return at_line(line_at(text, text.size() - rest.size()), error);
    };
    if (token == "{" || token == "}" || rest.starts_with(':')) {
      outline.note(depth, std::exchange(record, {token}));
      if (token == "{" && ++depth > nesting_limit.most) return fail(nesting_limit.exceeded());
      if (token == "}" && depth-- == 0) return fail(malformed("a '}' closes nothing"));
    } else if (record.numbers.size() < 2) {
      record.links_objects |= token == "\"OO\"";
      const bool is_length = token.starts_with('*');
      const auto number = parse_integer(token.substr(is_length ? 1 : 0));
      if (!number) continue;
      if (is_length && static_cast<std::uint64_t>(*number) > rest.size()) {
        return fail(fbx_claims_too_much());
      }
      record.numbers.push_back(*number);
    }
  }
  return depth == 0 ? Result<void>() : malformed("the file is cut short: a '}' is missing");
}

}  // namespace

Result<double> check_fbx(std::string_view bytes) {
  FbxOutline outline;
  const auto scanned = is_binary_fbx(bytes) ? BinaryFbxScanner(bytes, outline).scan()
                                            : scan_ascii_fbx(bytes, outline);
  if (!scanned) return scanned.error();
  const auto size = outline.measure();
  if (!size) return size.error();
  return size->vertices;
}

}  // namespace nestbox::detail
