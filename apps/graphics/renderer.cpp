#include "graphics/renderer.hpp"

#include <epoxy/gl.h>

#include <cstddef>
#include <stdexcept>
#include <string>

#include "graphics/shaders.hpp"

namespace nestbox::graphics {
namespace {

/// A Copy as the vertex shader reads it.
struct PackedCopy {
  Vec3 position;
  Quat rotation;
  Vec3 scale;
  Color color;
};

void attach_shader(GLuint program, GLenum stage, const char* source) {
  const GLuint shader = glCreateShader(stage);
  glShaderSource(shader, 1, &source, nullptr);
  glCompileShader(shader);
  glAttachShader(program, shader);
  glDeleteShader(shader);
}

GLuint make_program(const char* vertex_source, const char* fragment_source) {
  const GLuint program = glCreateProgram();
  attach_shader(program, GL_VERTEX_SHADER, vertex_source);
  attach_shader(program, GL_FRAGMENT_SHADER, fragment_source);
  glLinkProgram(program);
  GLint is_linked = GL_FALSE;
  glGetProgramiv(program, GL_LINK_STATUS, &is_linked);
  if (is_linked == GL_TRUE) return program;
  std::array<char, 512> log{};
  glGetProgramInfoLog(program, log.size(), nullptr, log.data());
  throw std::runtime_error(std::string("the graphics driver refuses a shader: ") + log.data());
}

void declare_copy_member(GLuint location, int floats, std::size_t offset) {
  glEnableVertexAttribArray(location);
  glVertexAttribDivisor(location, 1);
  // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes offsets as pointers.
  const auto* const start = reinterpret_cast<const void*>(offset);
  glVertexAttribPointer(location, floats, GL_FLOAT, GL_FALSE, sizeof(PackedCopy), start);
}

void draw_backdrop(GLuint program, const Color& top, const Color& bottom) {
  glUseProgram(program);
  glUniform3f(glGetUniformLocation(program, "top"), top.red, top.green, top.blue);
  glUniform3f(glGetUniformLocation(program, "bottom"), bottom.red, bottom.green, bottom.blue);
  glDisable(GL_DEPTH_TEST);
  glDisable(GL_BLEND);
  glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

void use_camera(GLuint program, const Camera& camera, const Vec3& sun) {
  std::array<float, 4> viewport{};
  glGetFloatv(GL_VIEWPORT, viewport.data());
  const auto uniform = [program](const char* name) { return glGetUniformLocation(program, name); };
  const auto& [x, y, z, w] = camera.rotation;
  glUseProgram(program);
  glUniform4f(uniform("to_camera"), -x, -y, -z, w);
  glUniform2f(uniform("zoom"), viewport[3] / viewport[2] / camera.spread, 1 / camera.spread);
  glUniform1f(uniform("nearest"), camera.nearest);
  glUniform1f(uniform("shift"), camera.shift);
  glUniform3f(uniform("sun"), sun.x, sun.y, sun.z);
}

}  // namespace

Renderer::Renderer()
    : backdrop_program_(make_program(shaders::backdrop_vertex, shaders::backdrop_fragment)),
      shape_program_(make_program(shaders::shape_vertex, shaders::shape_fragment)) {
  glGenVertexArrays(1, &backdrop_layout_);
  glGenVertexArrays(1, &shape_layout_);
  glGenBuffers(1, &copy_buffer_);
  glBindVertexArray(shape_layout_);
  glEnableVertexAttribArray(0);
  glBindBuffer(GL_ARRAY_BUFFER, copy_buffer_);
  declare_copy_member(1, 3, offsetof(PackedCopy, position));
  declare_copy_member(2, 4, offsetof(PackedCopy, rotation));
  declare_copy_member(3, 3, offsetof(PackedCopy, scale));
  declare_copy_member(4, 4, offsetof(PackedCopy, color));

  glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
  glLineWidth(1.5F);
  glPointSize(2);
}

Renderer::~Renderer() {
  glDeleteBuffers(1, &copy_buffer_);
  glDeleteVertexArrays(1, &shape_layout_);
  glDeleteVertexArrays(1, &backdrop_layout_);
  glDeleteProgram(shape_program_);
  glDeleteProgram(backdrop_program_);
}

void Renderer::begin(const Camera& camera, const Vec3& sun, const Color& top, const Color& bottom) {
  eye_ = camera.eye;
  glDepthMask(GL_TRUE);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
  glBindVertexArray(backdrop_layout_);
  draw_backdrop(backdrop_program_, top, bottom);

  glBindVertexArray(shape_layout_);
  use_camera(shape_program_, camera, sun);
  glEnable(GL_DEPTH_TEST);
  glEnable(GL_BLEND);
  glEnable(GL_POLYGON_OFFSET_FILL);
}

void Renderer::draw(const Drawable& drawable, std::span<const Copy> copies, Style style) {
  const bool is_shaded = style == Style::shaded;
  glDepthMask(is_shaded ? GL_TRUE : GL_FALSE);
  // What is shaded stands back a little, so that a line or a highlight that lies on it shows.
  glPolygonOffset(is_shaded ? 1 : 0, is_shaded ? 2 : 0);
  if (style == Style::x_ray) {
    glDepthFunc(GL_GREATER);
    submit(drawable, copies, false, palette::hidden_line);
  }
  glDepthFunc(GL_LEQUAL);
  submit(drawable, copies, is_shaded, 1);
}

void Renderer::draw_shadow(const Drawable& surface, const Copy& copy) {
  const GLint is_shadow = glGetUniformLocation(shape_program_, "is_shadow");
  glUniform1f(glGetUniformLocation(shape_program_, "ground"), static_cast<float>(-eye_.y));
  glUniform1i(is_shadow, 1);
  glEnable(GL_STENCIL_TEST);
  glStencilFunc(GL_EQUAL, 0, ~0U);
  glStencilOp(GL_KEEP, GL_KEEP, GL_INCR);
  draw(surface, copy, Style::glowing);
  glDisable(GL_STENCIL_TEST);
  glUniform1i(is_shadow, 0);
}

// As with shadow volumes: a point is in a solid if, behind it, more faces lead out than in.
void Renderer::repaint_outside(const Drawable& surface, const Drawable& solids, const Copy& copy) {
  glEnable(GL_STENCIL_TEST);
  glStencilFunc(GL_ALWAYS, 0, ~0U);
  glStencilOpSeparate(GL_BACK, GL_KEEP, GL_INCR_WRAP, GL_KEEP);
  glStencilOpSeparate(GL_FRONT, GL_KEEP, GL_DECR_WRAP, GL_KEEP);
  draw(solids, {copy.pose, copy.color.faded(0)}, Style::glowing);

  glStencilFunc(GL_EQUAL, 0, ~0U);
  glStencilOp(GL_KEEP, GL_KEEP, GL_KEEP);
  draw(surface, copy, Style::shaded);
  glDisable(GL_STENCIL_TEST);
}

void Renderer::submit(const Drawable& drawable, std::span<const Copy> copies, bool is_lit,
                      float opacity) {
  std::vector<PackedCopy> packed;
  packed.reserve(copies.size());
  for (const auto& [pose, color] : copies) {
    packed.push_back({pose.position - eye_, pose.rotation, pose.scale, color});
  }
  glBindBuffer(GL_ARRAY_BUFFER, copy_buffer_);
  glBufferData(GL_ARRAY_BUFFER, std::ssize(packed) * sizeof(PackedCopy), packed.data(),
               GL_STREAM_DRAW);

  glUniform1i(glGetUniformLocation(shape_program_, "is_lit"), is_lit ? 1 : 0);
  glUniform1f(glGetUniformLocation(shape_program_, "opacity"), opacity);
  glBindBuffer(GL_ARRAY_BUFFER, drawable.vertex_buffer_);
  glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, sizeof(Vec3), nullptr);
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, drawable.index_buffer_);
  glDrawElementsInstanced(drawable.primitive_, drawable.index_count_, GL_UNSIGNED_INT, nullptr,
                          static_cast<GLsizei>(packed.size()));
}

}  // namespace nestbox::graphics
