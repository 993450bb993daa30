// The boxes and parts of the .json collider.
#pragma once

#include <nestbox/parts.hpp>

#include "io/colliders/json_value.hpp"

namespace nestbox::detail {

Result<Box> box_from_json(const JsonValue&);

/// True of an object with a key that names a kind of part.
bool is_json_part(const JsonValue&);

/// In the frame of its node, if it has one.
Result<Part> part_from_json(const JsonValue&);

}  // namespace nestbox::detail
