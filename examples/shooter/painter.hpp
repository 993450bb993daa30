// Draws the sky.
#pragma once

#include <list>

#include "game.hpp"
#include "graphics/renderer.hpp"

namespace shooter {

class Painter {
 public:
  explicit Painter(const Designs&);

  void draw(const Game&, const graphics::Camera&, bool shows_colliders);

 private:
  struct Look {
    explicit Look(const Design&);
    const Design* design;
    graphics::Drawable surface, box_edges, triangle_edges;
  };

  void draw_planets(const Game&);
  void draw_colliders(const Game&, const Look&);
  void draw_lit_part(const Thing&, bool is_exact);
  void draw_specks(const Game&);

  graphics::Renderer renderer_;
  std::list<Look> looks_;
  graphics::Drawable seas_, lands_, speck_, stars_;
};

}  // namespace shooter
