// The viewer's 3D scene: playing its clips, orbiting it, shooting at it and drawing it.
#pragma once

#include "graphics/renderer.hpp"
#include "view/shot.hpp"

namespace nestbox::view {

class Stage {
 public:
  /// Follows the workbench and the mouse, and draws. A panel covers `covered_width` on the left.
  void show(const Workbench&, float covered_width);

  [[nodiscard]] const std::optional<Shot>& shot() const { return shot_; }

  bool spins = false, plays = true;
  Moment moment;
  Vec3 stretch{1, 1, 1};

 private:
  struct Surface {
    Surface(std::shared_ptr<const Subject>, const Moment&);
    std::shared_ptr<const Subject> source;
    Mesh mesh;
    graphics::Drawable triangles;
  };
  struct Parts {
    Parts(std::shared_ptr<const Baked>, const Moment&);
    std::shared_ptr<const Baked> source;
    std::vector<Part> posed;
    bool may_have_hole;
    graphics::Drawable edges, sides, bound;
  };

  void follow(const Workbench&);
  void follow_mouse();
  void shoot(const Ray&);
  void draw();
  void draw_shot(const Shot&, const Transform&);
  [[nodiscard]] Transform pose() const;

  graphics::Renderer renderer_;
  graphics::Camera camera_{.nearest = 0.02F};
  std::unique_ptr<Surface> surface_;
  std::unique_ptr<Parts> parts_;
  Moment shown_;  // That of the surface and the parts.
  std::optional<Shot> shot_;
  float yaw_ = 2.5F, pitch_ = -0.42F, distance_ = 3.4F;  // Radians, and the model's radii.
  Quat spin_;
  bool is_dragging_ = false;
};

}  // namespace nestbox::view
