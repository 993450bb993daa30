// The .json collider of docs/formats.md.
#pragma once

#include <nestbox/colliders.hpp>
#include <string>

namespace nestbox::detail {

/// Takes a file's bytes, in any encoding. An error names the line.
Result<Collider> parse_json_collider(std::string bytes);

/// One part to a line. Plain boxes get version 1, which every release reads.
std::string print_json_collider(const Collider&);

}  // namespace nestbox::detail
