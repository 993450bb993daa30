// Triangles, lines or dots on the graphics card.
#pragma once

#include <cstdint>
#include <nestbox/mesh.hpp>
#include <nestbox/parts.hpp>
#include <span>

namespace nestbox::graphics {

/// It must not outlive the Window.
class Drawable {
 public:
  static Drawable surface(MeshView);
  static Drawable surface(std::span<const Part>);
  static Drawable edges(MeshView);
  static Drawable edges(std::span<const Part>);
  static Drawable dots(std::span<const Vec3>);

  Drawable(const Drawable&) = delete;
  Drawable& operator=(const Drawable&) = delete;
  ~Drawable();

 private:
  friend class Renderer;
  Drawable(unsigned primitive, std::span<const Vec3> vertices, std::span<const std::byte> indices);
  /// Uses each vertex once.
  static Drawable in_order(unsigned primitive, std::span<const Vec3>);

  unsigned primitive_;
  int index_count_;
  unsigned vertex_buffer_, index_buffer_;
};

}  // namespace nestbox::graphics
