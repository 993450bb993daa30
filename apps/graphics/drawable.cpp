#include "graphics/drawable.hpp"

#include <epoxy/gl.h>

#include <numeric>

#include "math/tessellation.hpp"
#include "picture/wireframe.hpp"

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

Drawable Drawable::surface(std::span<const Part> parts) {
  return surface(detail::mesh_of_parts(parts));
}

Drawable Drawable::edges(MeshView mesh) {
  std::vector<std::uint32_t> ends;
  for (const auto& [a, b, c] : mesh.triangles) ends.insert(ends.end(), {a, b, b, c, c, a});
  return {GL_LINES, mesh.vertices, std::as_bytes(std::span(ends))};
}

Drawable Drawable::edges(std::span<const Part> parts) {
  const picture::Wireframe wireframe(parts);
  std::vector<Vec3> ends;
  for (const auto& [from, to] : wireframe.lines)
    ends.insert(ends.end(), {detail::to_vec3(from), detail::to_vec3(to)});
  return in_order(GL_LINES, ends);
}

Drawable Drawable::dots(std::span<const Vec3> places) { return in_order(GL_POINTS, places); }

Drawable Drawable::in_order(unsigned primitive, std::span<const Vec3> places) {
  std::vector<std::uint32_t> each(places.size());
  std::iota(each.begin(), each.end(), 0U);
  return {primitive, places, std::as_bytes(std::span(each))};
}

}  // namespace nestbox::graphics
