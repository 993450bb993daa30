// The boxes, parts and nodes of the .json collider.
#pragma once

#include <span>

#include "io/colliders/json_value.hpp"
#include "io/colliders/node_frames.hpp"

namespace nestbox::detail {

Result<Box> box_from_json(const JsonValue&);

/// True of an object with a key that names a kind of part.
bool is_json_part(const JsonValue&);

/// In model space.
Result<Part> part_from_json(const JsonValue&, std::span<const NodeFrame> nodes);

/// Empty if the collider has none.
Result<std::vector<NodeFrame>> nodes_from_json(const JsonValue& root);

}  // namespace nestbox::detail
