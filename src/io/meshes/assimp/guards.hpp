// Assimp trusts its input: it recurses through cycles, takes the memory that a header claims, and
// drops or patches what it finds damaged. So the outline of each file is checked first.
#pragma once

#include <nestbox/result.hpp>
#include <string>
#include <string_view>

namespace nestbox::detail {

Result<void> check_3ds(std::string_view bytes);
Result<void> check_b3d(std::string_view bytes);

/// Returns the number of vertices that Assimp's scene must have if nothing was dropped.
Result<double> check_fbx(std::string_view bytes);

/// Returns the document with only its geometry and its nodes.
Result<std::string> checked_collada(std::string_view text);

inline bool is_binary_fbx(std::string_view bytes) {
  return bytes.starts_with("Kaydara FBX Binary");
}

}  // namespace nestbox::detail
