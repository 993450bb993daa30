// A bullet that goes through thin walls and bounces off steel.
#pragma once

#include "level.hpp"

namespace walk {

struct Impact {
  enum class Kind { pierced, bounced, stopped };
  Kind kind;
  nestbox::BodyId body;
  nestbox::Hit hit;
};

struct Shot {
  std::vector<Impact> impacts;
  std::vector<Point> path;  ///< Where it starts, turns and ends.
};

/// The ray's direction has unit length, and its `max_t` is the range.
Shot shoot(const World&, const Level&, const nestbox::Ray&);

}  // namespace walk
