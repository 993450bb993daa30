// The convex pieces that a model can be made of. All are solid.
#pragma once

#include <nestbox/mesh.hpp>
#include <nestbox/primitives.hpp>
#include <variant>

namespace nestbox {

/// Flat at both ends, whose centers are `a` and `b`. It is a part only, not a Shape.
struct Cylinder {
  Point a{}, b{};
  float radius = 0;
};

/// A mesh that is convex and closed. It is a part only, not a Shape.
struct Hull {
  Mesh mesh;
};

using Part = std::variant<Box, Sphere, Capsule, Cylinder, Hull>;

}  // namespace nestbox
