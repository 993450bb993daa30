// Draws the level, the robot and the last shot.
#pragma once

#include <list>

#include "game.hpp"
#include "graphics/renderer.hpp"

namespace walk {

namespace graphics = nestbox::graphics;

class Painter {
 public:
  explicit Painter(const Game&);

  void draw(const Game&, bool shows_hit_boxes);

 private:
  struct Look {
    explicit Look(std::span<const nestbox::Part>);
    graphics::Drawable surface, edges;
  };

  void draw_robot(const Robot&);
  void draw_hit_boxes(const Game&);
  void draw_shot(const Game&);

  graphics::Renderer renderer_;
  graphics::Drawable light_grass_, dark_grass_, cliffs_;
  std::list<Look> pieces_, hit_boxes_;
  Look cube_;
};

}  // namespace walk
