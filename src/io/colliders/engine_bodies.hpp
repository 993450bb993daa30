// A collider's nodes as engines take them: rigid bodies, each with a name of its own.
#pragma once

#include <map>
#include <nestbox/scene.hpp>

#include "text/engine_parts.hpp"

namespace nestbox::detail {

struct EngineBody {
  std::string name;  ///< As in the model, and never empty.
  std::uint32_t index = Scene::none;
  Point position{};
  Quat rotation{};
  std::vector<EnginePart> parts{};
};

struct EngineCollider {
  std::vector<EnginePart> loose;  ///< Those in the model's own frame.
  std::vector<EngineBody> bodies;
};

/// "node_7" for one that has none.
std::string name_of_node(const SceneCollider::Node&);

/// A body for each node that has parts. Engines scale no body, so a node's scale goes into its
/// parts. Each part keeps its number in the collider.
EngineCollider collider_for_engines(const SceneCollider&, const Double3& axis);

/// Gives out names that differ.
class UniqueNames {
 public:
  /// `wanted`, or else that with "_2", "_3" and so on.
  std::string take(const std::string& wanted);

 private:
  std::map<std::string, std::size_t> uses_;
};

}  // namespace nestbox::detail
