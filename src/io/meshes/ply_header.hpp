// The header of a PLY file, which lays out its body.
#pragma once

#include <bit>
#include <cstdint>
#include <nestbox/result.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/meshes/binary.hpp"
#include "text/text.hpp"

namespace nestbox::detail {

/// What a property means for the mesh. The first three are also the numbers of the axes.
enum class PlyRole { x, y, z, polygon, strips, none };

struct PlyProperty {
  PlyRole role;
  NumberType type;
  std::optional<NumberType> length_type;  ///< Only a list has one.
};

struct PlyElement {
  std::string name;
  std::uint64_t count = 0;
  std::vector<PlyProperty> properties;

  [[nodiscard]] bool has(PlyRole) const;
};

struct PlyHeader {
  std::optional<std::endian> byte_order;  ///< None for ASCII.
  std::vector<PlyElement> elements;
  std::uint64_t vertex_count = 0;
};

/// Where the body of a binary file starts; nothing for any other file.
std::optional<std::size_t> binary_ply_body(std::string_view bytes);

/// Takes the lines up to and including "end_header".
Result<PlyHeader> read_ply_header(Lines&);

}  // namespace nestbox::detail
