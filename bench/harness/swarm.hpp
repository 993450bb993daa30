// The moving scene of `frame` and `broad`.
#pragma once

#include <cstddef>
#include <vector>

#include "harness/geometry.hpp"

namespace bench {

struct Body {
  Pose pose;
  float scale;
};
using Bodies = std::vector<Body>;

// Bodies that drift and spin, 10,000 to a cube of side 200, and the bullets fired among them.
class Swarm {
 public:
  explicit Swarm(std::size_t count);
  const Bodies& bodies() const { return bodies_; }
  void step();
  std::vector<Ray> bullets() const;  // New ones after each step.

 private:
  struct Motion {
    Vec3 velocity;
    Quat spin;
  };
  Bodies bodies_;
  std::vector<Motion> motions_;
  float half_side_;
  unsigned frame_ = 0;
};

}  // namespace bench
