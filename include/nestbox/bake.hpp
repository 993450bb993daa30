// Collision boxes and other parts for a mesh, and a score for them. Link nestbox::bake. All of it
// is deterministic and thread-safe. docs/baking.md has the methods and the figures.
#pragma once

#include <nestbox/export.h>

#include <functional>
#include <nestbox/mesh.hpp>
#include <nestbox/model.hpp>
#include <nestbox/parts.hpp>
#include <nestbox/primitives.hpp>
#include <nestbox/result.hpp>
#include <optional>
#include <span>
#include <vector>

namespace nestbox {

/// The box of least volume around the points; if they lie in a plane, of least area. Fails for no
/// points, or one that is not finite.
NESTBOX_API Result<Box> fit_box(std::span<const Vec3> points);

/// The same among the boxes that have an edge along `up`, which may have any length but zero.
NESTBOX_API Result<Box> fit_upright_box(std::span<const Vec3> points, const Vec3& up);

/// The convex hull of the points. If that has more than `max_vertices`, a larger hull that has no
/// more and still holds every point. It is closed and wound outward; flat points get a thin one.
/// Fails for no points, one that is not finite, or a limit below 4.
NESTBOX_API Result<Hull> convex_hull(std::span<const Vec3> points, int max_vertices = 64);

struct BakeOptions {
  /// Time is in proportion to this. Above 1024 it counts as 1024.
  int max_boxes = 32;
  /// Aims at a slack within this, in the mesh's units, and stops adding boxes once it is. The score
  /// tells whether it was met.
  float tolerance = 0;
  /// Called now and then on the baking thread, with a share that rises to 1. Return false to
  /// cancel.
  std::function<bool(float done)> progress{};
};

/// Tight boxes that hold every point of every triangle, and the solid inside. There are fewer than
/// `max_boxes` when more would not help. Takes the meshes that Model::from_mesh takes.
NESTBOX_API Result<std::vector<Box>> bake_boxes(MeshView, const BakeOptions& = {});

/// The kinds of part that a bake may use. None means boxes.
struct PartKinds {
  bool box = false, sphere = false, capsule = false, cylinder = false, hull = false;
};

/// The axis across a plane of symmetry, which goes through the middle of the mesh's extent.
enum class Mirror { none, x, y, z };

struct PartOptions {
  PartKinds shapes{};
  /// Time is in proportion to this. Above 1024 it counts as 1024.
  int max_parts = 32;
  /// At most this many vertices a hull, from 4 to 255. With a mirror, at least 8.
  int hull_vertices = 32;
  /// Covers the surface alone: for rooms and levels.
  bool hollow = false;
  /// Makes the parts exactly symmetric.
  Mirror mirror = Mirror::none;
  /// As in BakeOptions.
  float tolerance = 0;
  std::function<bool(float done)> progress{};
};

/// As bake_boxes, with any kinds of part. Of two that fit about as well, it takes the cheaper.
NESTBOX_API Result<std::vector<Part>> bake_parts(MeshView, const PartOptions& = {});

struct FaceCubeOptions {
  /// A cube's side, as a share of the mesh's longest extent along x, y or z.
  float size = 0.35F;
  /// A cube is dropped if it overlaps more than this many of those kept before it.
  int max_overlaps = 2;
};

/// The classic recipe, for comparison: a cube on the middle of each triangle. It leaves holes.
NESTBOX_API Result<std::vector<Box>> face_cubes(MeshView, const FaceCubeOptions& = {});

/// A place where a shot passes through the mesh without touching a box.
struct Hole {
  std::uint32_t triangle = 0;
  Vec3 point{};
};

struct BoxScore {
  /// The largest hole. Found by clipping, so none means that every triangle is wholly covered.
  std::optional<Hole> hole{};
  /// The share of the triangles' area that is in some box, from 0 to 1.
  double coverage = 0;
  /// Of uniformly random lines that hit a box, the share that miss the mesh.
  double phantom_hits = 0;
  /// The largest distance from the boxes' outer skin to the solid mesh, in the mesh's units.
  double slack = 0;
};

/// How well any boxes stand in for a mesh. Fails where Model::from_mesh or from_boxes would.
NESTBOX_API Result<BoxScore> score_boxes(MeshView, std::span<const Box>);

/// The same for any parts. A hollow mesh has no solid, so parts in its inside count as slack.
NESTBOX_API Result<BoxScore> score_parts(MeshView, std::span<const Part>, const MeshOptions& = {});

}  // namespace nestbox
