// Seeded pairs of shapes of which one or both are models with deep trees, and what the reference
// says about them.
#pragma once

#include <memory>

#include "pairs/ball_tree.hpp"
#include "pairs/specimens.hpp"

namespace pairs {

/// A shape in its own space, in both the library's form and the reference's.
struct Form {
  Form(const char* form_name, Specimen shape, std::size_t parts_per_component = SIZE_MAX);

  const char* name;
  Specimen specimen;
  BallTree tree;
  std::size_t component_size;  ///< The parts come in connected runs of this many.
  /// Of an open solid mesh: a sphere around the hole, in which the inside is approximate.
  std::optional<BallTree> opening;

  [[nodiscard]] bool is_solid_mesh() const { return specimen.is_closed_mesh || opening; }
  [[nodiscard]] bool is_round() const { return specimen.kind <= Kind::capsule; }
};

struct Body {
  std::shared_ptr<const Form> form;
  nestbox::Transform pose;
  nestbox::Point origin;  ///< The reference sees everything from here.

  [[nodiscard]] nestbox::Shape shape() const;
  [[nodiscard]] Placed placed() const;
  [[nodiscard]] Body moved(Vector offset) const;
  /// What the library calls the reference's part with this index.
  [[nodiscard]] std::uint32_t part_name(std::uint32_t index) const {
    return form->specimen.model ? index : nestbox::no_part;
  }
  /// A random point on a part, or on the core of a round one.
  [[nodiscard]] Vector random_spot(support::Random&) const;
};

/// True if a component of `inner` is in the solid mesh `outer`. Their parts must be apart. Nothing
/// if `inner` is at the hole of an open mesh.
std::optional<bool> encloses(const Body& outer, const Body& inner);

struct Scene {
  Body a, b;
  support::Random random;  ///< For whatever more a test needs.

  /// Bounds on what docs/queries.md allows: the gap that is a touch, and the depth of the skin.
  double touch =
      0x1p-20 * std::max(a.placed().size(), b.placed().size()) + 0x1p-48 * length(a.origin);
  double skin = 1e-4 * std::min(a.placed().size(), b.placed().size()) + touch;

  [[nodiscard]] Hull seen(const nestbox::Point& point) const {
    return {.points = {Vector(point) - a.origin}};
  }
  /// The least gap of any two parts, or `limit` if that is less.
  [[nodiscard]] double part_gap(double limit) const {
    return least_gap(a.placed(), {}, b.placed(), limit);
  }
  /// True if either shape encloses a component of the other.
  [[nodiscard]] std::optional<bool> is_enclosed() const;
  /// Moves `a` to the nearest point of `b`, and `step` further. False if they overlap already.
  bool close_in(double step);
};

using SceneCheck = std::function<void(Scene&)>;

/// Checks about `count` scenes: every model against every shape, in either order, crossing, apart
/// and one inside the other, under any scale, and far from the origin too.
void for_each_scene(int count, const SceneCheck&);
/// The same for a convex mesh against a convex shape.
void for_each_convex_scene(int count, const SceneCheck&);
/// Shapes on a lattice, so that faces, edges and corners meet exactly.
void for_each_lattice_scene(int count, const SceneCheck&);

}  // namespace pairs
