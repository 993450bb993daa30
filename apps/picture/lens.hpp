// The camera of a picture: from points to pixels, and from pixels to rays.
#pragma once

#include <nestbox/primitives.hpp>
#include <span>

#include "math/matrix.hpp"

namespace nestbox::picture {

using detail::Double3;

/// A part of an image, in pixels.
struct Frame {
  double left, top, width, height;
};

class Lens {
 public:
  /// Looks at the points from the direction `side`, with y up, so that they just fill the frame.
  Lens(std::span<const Double3> points, const Double3& side, const Frame&);

  /// Where the point is in the image, with 1 / depth as z: all three are linear along a line.
  [[nodiscard]] Double3 project(const Double3& point) const;
  /// The ray through a place in the image. Its t is depth.
  [[nodiscard]] Ray ray(double x, double y) const;

  /// A direction given as right, up and toward the viewer.
  [[nodiscard]] Double3 to_world(const Double3& direction) const { return axes_ * direction; }
  /// Of the sphere around the points.
  [[nodiscard]] double radius() const { return radius_; }

 private:
  Double3 eye_;
  detail::Matrix axes_;
  double radius_;
  double zoom_ = 1;
  Double3 shift_;
};

}  // namespace nestbox::picture
