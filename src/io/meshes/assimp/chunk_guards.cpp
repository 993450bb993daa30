// 3DS and B3D are both trees of chunks, each with a tag and a size.
#include <algorithm>
#include <cstdint>
#include <vector>

#include "io/meshes/assimp/guards.hpp"
#include "io/meshes/binary.hpp"
#include "io/meshes/limits.hpp"
#include "io/meshes/scene_graph.hpp"
#include "text/errors.hpp"

namespace nestbox::detail {
namespace {

Error chunk_too_long() {
  return malformed("cut short or damaged: a chunk claims more than the file holds");
}

/// What follows a zero-terminated name and `more` bytes; empty if that is past the end.
std::string_view after_name(std::string_view body, std::size_t more) {
  const std::size_t name_size = std::min(body.find('\0'), body.size()) + 1;
  return body.substr(std::min(name_size + more, body.size()));
}

class Guard3ds {
 public:
  enum Tag : std::uint16_t {
    file = 0x4D4D,
    editor = 0x3D3D,
    object = 0x4000,
    mesh = 0x4100,
    vertices = 0x4110,
    faces = 0x4120,
    keyframes = 0xB000,
    object_node = 0xB002,
    node_header = 0xB010,
  };

  Result<void> check(std::string_view bytes) && {
    if (bytes.size() < header_size || load_number<std::uint16_t>(bytes.data()) != file) {
      return malformed("this is not a 3DS file");
    }
    // Whatever follows the first chunk is padding.
    const std::size_t size = load_number<std::uint32_t>(&bytes[2]);
    if (auto done = check_chunks(bytes.substr(0, size), 0); !done) return done.error();
    if (const auto scene = measure_scene(graph_, {}); !scene) return scene.error();
    return {};
  }

 private:
  static constexpr std::size_t header_size = 6;

  Result<void> check_chunks(std::string_view rest, std::size_t depth) {
    if (depth > nesting_limit.most) return nesting_limit.exceeded();
    while (rest.size() >= header_size) {
      const std::size_t size = load_number<std::uint32_t>(&rest[2]);
      if (size < header_size || size > rest.size()) return chunk_too_long();
      const std::string_view body = rest.substr(header_size, size - header_size);
      if (auto done = check_body(load_number<std::uint16_t>(rest.data()), body, depth); !done) {
        return done;
      }
      rest.remove_prefix(size);
    }
    return {};
  }

  Result<void> check_body(std::uint16_t tag, std::string_view body, std::size_t depth) {
    switch (tag) {
      case file:
      case editor:
      case keyframes:
      case object_node: return check_chunks(body, depth + 1);
      case object: return check_chunks(after_name(body, 0), depth + 1);
      case mesh: return check_mesh(body, depth);
      case vertices: vertex_count_ = word_at(body, 0); return check_list(body, 12);
      case faces: note_corners(body); return check_list(body, 8);
      case node_header: add_node(word_at(after_name(body, 4), 0)); return {};
      default: return {};
    }
  }

  /// Assimp would move a corner that is out of range to the last vertex.
  Result<void> check_mesh(std::string_view body, std::size_t depth) {
    vertex_count_ = vertices_needed_ = 0;
    if (auto done = check_chunks(body, depth + 1); !done) return done;
    if (vertices_needed_ > vertex_count_)
      return malformed("a face names a vertex that is not there");
    return {};
  }

  static Result<void> check_list(std::string_view body, std::size_t item_size) {
    return 2 + word_at(body, 0) * item_size > body.size() ? chunk_too_long() : Result<void>();
  }

  void note_corners(std::string_view body) {
    // After their count, faces are three corners and a word of flags.
    for (std::size_t i = 0; i < std::min(4 * word_at(body, 0), body.size() / 2); ++i) {
      if (i % 4 != 3) vertices_needed_ = std::max(vertices_needed_, word_at(body, i + 1) + 1);
    }
  }

  void add_node(std::size_t parent) {
    if (parent < graph_.size()) graph_[parent].children.push_back(graph_.size());
    graph_.emplace_back();
  }

  static std::size_t word_at(std::string_view body, std::size_t index) {
    return 2 * index + 2 <= body.size() ? load_number<std::uint16_t>(&body[2 * index]) : 0;
  }

  std::size_t vertex_count_ = 0, vertices_needed_ = 0;
  std::vector<GraphNode> graph_;
};

Result<void> check_b3d_chunks(std::string_view rest, std::size_t depth) {
  constexpr std::size_t header_size = 8, number_size = 4, transform_size = 40;
  if (depth > nesting_limit.most) return nesting_limit.exceeded();
  while (!rest.empty()) {
    if (rest.size() < header_size) return chunk_too_long();
    const std::size_t size = load_number<std::uint32_t>(&rest[4]);
    if (size > rest.size() - header_size) return chunk_too_long();
    const std::string_view tag = rest.substr(0, 4), body = rest.substr(header_size, size);

    std::string_view children;
    if (tag == "NODE") children = after_name(body, transform_size);
    if (tag == "BB3D" || tag == "MESH") children = body.substr(std::min(number_size, size));
    if (auto done = check_b3d_chunks(children, depth + 1); !done) return done;
    if (depth == 0) break;  // Whatever follows the first chunk is padding.
    rest.remove_prefix(header_size + size);
  }
  return {};
}

}  // namespace

Result<void> check_3ds(std::string_view bytes) { return Guard3ds().check(bytes); }

Result<void> check_b3d(std::string_view bytes) {
  if (!bytes.starts_with("BB3D")) return malformed("this is not a B3D file");
  return check_b3d_chunks(bytes, 0);
}

}  // namespace nestbox::detail
