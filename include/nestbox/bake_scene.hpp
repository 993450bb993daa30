// Parts for the nodes and bones of a scene, and a score for them. Part of nestbox::bake.
#pragma once

#include <nestbox/export.h>

#include <cstddef>
#include <nestbox/bake.hpp>
#include <nestbox/scene.hpp>
#include <optional>
#include <span>

namespace nestbox {

/// Bakes each node's triangles by themselves, with up to `max_parts` each.
NESTBOX_API Result<SceneCollider> bake_per_node(const Scene&, const PartOptions& = {});

/// Parts on bones, which cover every triangle at rest and at every 1/30 s of the clips. No clips
/// means all. `max_parts` is for the whole model.
NESTBOX_API Result<SceneCollider> bake_animated(const Scene&, const PartOptions& = {},
                                                std::span<const std::size_t> clips = {});

struct AnimatedScore {
  /// The first hole, found by clipping in every pose.
  std::optional<Hole> hole{};
  /// When that hole is open. No clip means at rest.
  std::optional<std::size_t> clip{};
  float time = 0;
  /// How many poses there are, and how many of them have a hole.
  std::size_t poses = 0, poses_with_holes = 0;
  /// As in BoxScore: the mean of some poses, spread over the clips.
  double phantom_hits = 0;
};

/// How well parts on bones stand in for the scene, in the poses that bake_animated covers.
NESTBOX_API Result<AnimatedScore> score_animated(const Scene&, const SceneCollider&,
                                                 std::span<const std::size_t> clips = {});

}  // namespace nestbox
