// The nodes of the .json collider.
#pragma once

#include <span>

#include "io/colliders/json_value.hpp"
#include "math/node_frames.hpp"

namespace nestbox::detail {

/// Fails unless the matrix is affine, and can be undone or hides its node with a scale of zero.
Result<void> check_node_matrix(const std::array<double, 16>&);

/// Empty if the collider has no nodes.
Result<std::vector<NodeFrame>> frames_from_json(const JsonValue& root);

/// The same with names and numbers.
Result<std::vector<SceneCollider::Node>> nodes_from_json(const JsonValue& root,
                                                         std::span<const NodeFrame> frames);

/// A place in `frames`, or their count if the part, which was read from `object`, has no node.
Result<std::uint32_t> node_of_json_part(const JsonValue& object, const Part&,
                                        std::span<const NodeFrame> frames);

// Each on one line.
std::string json_node(const SceneCollider::Node&);
std::string json_part_on(const Part&, std::uint32_t node, const NodeFrame&);

}  // namespace nestbox::detail
