// Draws many copies of a Drawable in one call, flat shaded, with OpenGL 3.3.
#pragma once

#include "graphics/camera.hpp"
#include "graphics/drawable.hpp"
#include "picture/palette.hpp"

namespace nestbox::graphics {

struct Copy {
  Transform pose;
  Color color;
};

/// Draw what is shaded first, since the other styles hide nothing.
enum class Style {
  shaded,   ///< Lit and opaque; for surfaces.
  glowing,  ///< Unlit, and as clear as its color.
  x_ray,    ///< The same, and shows dimly through whatever is in front of it.
};

/// It must not outlive the Window.
class Renderer {
 public:
  Renderer();
  Renderer(const Renderer&) = delete;
  Renderer& operator=(const Renderer&) = delete;
  ~Renderer();

  /// Starts a frame with a backdrop. `sun` is the unit vector toward the light.
  void begin(const Camera&, const Vec3& sun, const Color& top, const Color& bottom);

  void draw(const Drawable&, std::span<const Copy>, Style);
  void draw(const Drawable& drawable, const Copy& copy, Style style) {
    draw(drawable, {&copy, 1}, style);
  }

  /// Draws the shadow that a surface casts on the plane y = 0. Shadows that overlap are no darker.
  void draw_shadow(const Drawable& surface, const Copy&);

  /// Repaints those parts of a surface, drawn already, that are in none of the closed `solids`.
  void repaint_outside(const Drawable& surface, const Drawable& solids, const Copy&);

 private:
  void submit(const Drawable&, std::span<const Copy>, bool is_lit, float opacity);

  unsigned backdrop_program_, shape_program_;
  unsigned backdrop_layout_ = 0, shape_layout_ = 0, copy_buffer_ = 0;
  Point eye_;
};

}  // namespace nestbox::graphics
