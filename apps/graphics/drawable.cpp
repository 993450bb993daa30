#include "graphics/drawable.hpp"

#include <epoxy/gl.h>

#include <numeric>

#include "math/box_mesh.hpp"
#include "picture/box_edges.hpp"

namespace nestbox::graphics {
namespace {

GLuint make_buffer(std::span<const std::byte> contents) {
  GLuint buffer = 0;
  glGenBuffers(1, &buffer);
  glBindBuffer(GL_ARRAY_BUFFER, buffer);
  glBufferData(GL_ARRAY_BUFFER, std::ssize(contents), contents.data(), GL_STATIC_DRAW);
  return buffer;
}

}  // namespace

Drawable::Drawable(unsigned primitive, std::span<const Vec3> vertices,
                   std::span<const std::byte> indices)
    : primitive_(primitive),
      index_count_(static_cast<int>(indices.size() / sizeof(std::uint32_t))),
      vertex_buffer_(make_buffer(std::as_bytes(vertices))),
      index_buffer_(make_buffer(indices)) {}

Drawable::~Drawable() {
  glDeleteBuffers(1, &vertex_buffer_);
  glDeleteBuffers(1, &index_buffer_);
}

Drawable Drawable::surface(MeshView mesh) {
  return {GL_TRIANGLES, mesh.vertices, std::as_bytes(mesh.triangles)};
}

Drawable Drawable::surface(std::span<const Box> boxes) {
  return surface(detail::mesh_of_boxes(boxes));
}

Drawable Drawable::edges(MeshView mesh) {
  std::vector<std::uint32_t> ends;
  for (const auto& [a, b, c] : mesh.triangles) ends.insert(ends.end(), {a, b, b, c, c, a});
  return {GL_LINES, mesh.vertices, std::as_bytes(std::span(ends))};
}

Drawable Drawable::edges(std::span<const Box> boxes) {
  const std::vector<Vec3> corners = detail::mesh_of_boxes(boxes).vertices;
  std::vector<std::uint32_t> ends;
  for (std::uint32_t first = 0; first < corners.size(); first += 8) {
    for (const auto& [from, to] : box_edges) ends.insert(ends.end(), {first + from, first + to});
  }
  return {GL_LINES, corners, std::as_bytes(std::span(ends))};
}

Drawable Drawable::dots(std::span<const Vec3> places) {
  std::vector<std::uint32_t> each(places.size());
  std::iota(each.begin(), each.end(), 0U);
  return {GL_POINTS, places, std::as_bytes(std::span(each))};
}

}  // namespace nestbox::graphics
