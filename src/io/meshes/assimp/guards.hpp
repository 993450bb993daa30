// Assimp trusts its input: it recurses through cycles, takes the memory that a header claims, and
// drops or patches what it finds damaged. So the outline of each file is checked first.
#pragma once

#include <nestbox/result.hpp>
#include <string>
#include <string_view>

#include "math/vector.hpp"

namespace nestbox::detail {

Result<void> check_3ds(std::string_view bytes);
Result<void> check_b3d(std::string_view bytes);

struct Collada {
  /// With only its geometry, its nodes and the names of its materials.
  std::string document;
  double meters_per_unit;
  Double3 up;
};
Result<Collada> checked_collada(std::string_view text);

/// A node of one of these names in that document holds a skin's bind shape. Its matrix places the
/// mesh in the scene, or within the parent.
inline constexpr std::string_view bind_shape_in_scene = "$bind shape in scene$",
                                  bind_shape_in_parent = "$bind shape in parent$";

/// What Assimp calls the material of faces that have none. The document has one such.
inline constexpr std::string_view no_material = "DefaultMaterial";

}  // namespace nestbox::detail
