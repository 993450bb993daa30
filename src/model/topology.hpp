// The connectivity of a mesh.
#pragma once

#include <cstdint>
#include <nestbox/mesh.hpp>
#include <vector>

#include "math/nearest.hpp"

namespace nestbox::detail {

/// The finalizer of SplitMix64: each bit in changes about half of the bits out.
constexpr std::uint64_t mixed_bits(std::uint64_t bits) {
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
  return bits ^ bits >> 31;
}

/// That of the reverse edge is its negative, so the hashes of a closed surface add up to zero.
/// Those of an open one do so once in 2^64.
constexpr std::uint64_t edge_hash(std::uint64_t from, std::uint64_t to) {
  return mixed_bits(from << 32 | to) - mixed_bits(to << 32 | from);
}

inline Corners corners_of(const MeshView& mesh, const Triangle& triangle) {
  return {mesh.vertices[triangle[0]], mesh.vertices[triangle[1]], mesh.vertices[triangle[2]]};
}

/// The same triangles over one vertex for each position in use, in the order of first use.
Mesh welded(MeshView);

/// For each triangle of a welded mesh, whether it is the first of a connected component.
std::vector<bool> component_starts(const Mesh&);

}  // namespace nestbox::detail
