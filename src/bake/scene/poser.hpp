// Checks a scene, lists the moments at which it must be covered, and poses it at each.
#pragma once

#include <nestbox/result.hpp>
#include <nestbox/scene.hpp>
#include <optional>

namespace nestbox::detail::baking {

struct Moment {
  std::optional<std::size_t> clip;  // None at rest.
  float time = 0;
};

/// Fails if the scene's lists do not fit one another, or a number at rest is not finite.
Result<void> check_scene(const Scene&);

/// The rest pose, and then every 1/30 s of each clip. No clips means all.
Result<std::vector<Moment>> moments_of(const Scene&, std::span<const std::size_t> clips);

/// As Scene::pose. Fails if a vertex that is used is not finite.
Result<void> pose_at(const Scene&, const Moment&, std::span<Matrix4> nodes,
                     std::span<Vec3> vertices);

// For messages.
std::string describe(const Scene&, const Moment&);
std::string describe_node(const Scene&, std::size_t node);

/// The parts of a node must be added one after another.
void add_part(SceneCollider&, Part, const Scene&, std::uint32_t node);

}  // namespace nestbox::detail::baking
