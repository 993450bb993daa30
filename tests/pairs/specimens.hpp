// Shapes of every kind, in both the library's form and the reference's, and seeded pairs of them.
#pragma once

#include <functional>
#include <optional>

#include "pairs/reference.hpp"
#include "support/parts.hpp"

namespace pairs {

enum class Kind { point, sphere, capsule, box, box_model, mesh, part_model };

struct Specimen {
  Kind kind = Kind::point;
  nestbox::Transform pose;  ///< Only a model is scaled.
  nestbox::Vec3 half_size;  ///< Of a box, or half the axis of a capsule.
  float radius = 0;
  std::optional<nestbox::Model> model;
  nestbox::Mesh mesh;
  bool is_closed_mesh = false;
  bool is_convex = true;

  [[nodiscard]] nestbox::Shape shape() const;
  /// As seen from `origin`.
  [[nodiscard]] Solid solid(const nestbox::Point& origin = {}) const;
  /// How far its surface may be outside that of `solid`, in which a cylinder is a prism.
  [[nodiscard]] double vagueness() const;
  [[nodiscard]] Specimen at(const nestbox::Point& position, const nestbox::Quat& = {}) const;
  [[nodiscard]] Specimen after(const nestbox::Motion&, float t = 1) const;
};

Specimen a_sphere(float radius);
Specimen a_capsule(const nestbox::Vec3& half_axis, float radius);
Specimen a_box(const nestbox::Vec3& half_size);
Specimen a_box_model(const std::vector<nestbox::Box>&);
Specimen a_part_model(const std::vector<nestbox::Part>&);
Specimen a_solid(const nestbox::Mesh&);
Specimen a_surface(const nestbox::Mesh&);
/// The same box four times: as a Box, a model of one box, a hull, and twelve triangles.
std::vector<Specimen> box_forms(const nestbox::Vec3& half_size = {1, 1, 1});

enum class Layout {
  general,  ///< Any rotation and scale, mirrored too.
  exact,    ///< On a lattice, so that faces, edges and corners meet exactly.
  distant,  ///< A billion units from the origin.
  unequal,  ///< One is up to 4,000 times smaller, and near the other's surface.
};

struct Trial {
  Layout layout;
  Specimen a, b;
  nestbox::Motion motion_a, motion_b;  ///< Straight, and likely to lead to a hit.
  support::Random random;              ///< For whatever more a test needs.

  // The reference sees everything from b's position.
  Solid solid_a = a.solid(b.pose.position), solid_b = b.solid(b.pose.position);
  [[nodiscard]] Solid seen(const nestbox::Point& point) const {
    return dot_at(Vector(point) - b.pose.position);
  }

  /// Bounds on what docs/queries.md allows: the gap that is a touch, and the depth of the skin.
  double touch = 0x1p-20 * std::max(solid_a.reach(), solid_b.reach()) +
                 0x1p-48 * (1 + length(b.pose.position)) + a.vagueness() + b.vagueness();
  double skin = 1e-4 * std::min(solid_a.reach(), solid_b.reach()) + touch;
};

/// The environment variable NESTBOX_TRIALS, for a longer run, or else `usual`.
int trial_count(int usual);

/// Calls `check(seed)` for `trial_count(usual)` seeds, up to a few failures. The environment
/// variable NESTBOX_FIRST_SEED says where to begin.
void for_each_seed(int usual, const std::function<void(int)>& check);

/// Checks `rounds` trials of each ordered pair of kinds in each layout. A seed that has a model of
/// boxes is used again with a model of other parts.
void for_each_trial(int rounds, const std::function<void(Trial&)>& check);

}  // namespace pairs
