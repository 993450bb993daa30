// The viewer's 3D scene: orbiting it, shooting at it and drawing it.
#pragma once

#include <nestbox/queries.hpp>

#include "graphics/renderer.hpp"
#include "view/workbench.hpp"

namespace nestbox::view {

/// What a ray met first among the parts, and among the triangles.
struct Shot {
  std::optional<Hit> part, triangle;
  std::string verdict;
};

class Stage {
 public:
  /// Follows the workbench and the mouse, and draws. A panel covers `covered_width` on the left.
  void show(const Workbench&, float covered_width);

  [[nodiscard]] const std::optional<Shot>& shot() const { return shot_; }

  bool spins = false;
  Vec3 stretch{1, 1, 1};

 private:
  struct Surface {
    explicit Surface(std::shared_ptr<const Subject>);
    std::shared_ptr<const Subject> source;
    graphics::Drawable triangles;
  };
  struct Parts {
    explicit Parts(std::shared_ptr<const Baked>);
    std::shared_ptr<const Baked> source;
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
  std::optional<Shot> shot_;
  float yaw_ = 2.5F, pitch_ = -0.42F, distance_ = 3.4F;  // Radians, and the model's radii.
  Quat spin_;
  bool is_dragging_ = false;
};

}  // namespace nestbox::view
