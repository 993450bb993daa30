// The fast winding number of Barill and others (2018): a sum of solid angles, in which each
// distant subtree counts as one dipole.
#pragma once

#include <span>

#include "bvh/bvh.hpp"

namespace nestbox::detail {

/// For the eight children of a node. Lengths but the centers are in units of the model's radius.
struct Dipoles {
  Vectors center;
  Vectors area;  // The sum of the triangles' normals, each as long as its triangle is large.
  Floats radius;
};

/// How often each triangle counts, by the caller's index. If it is empty, each counts once.
using PartWeights = std::span<const std::int8_t>;

inline std::size_t dipole_count(const TriangleBvh& tree) { return tree.nodes.size(); }
void fit_dipoles(const TriangleBvh&, double radius, PartWeights, std::span<Dipoles>);

/// To within a few hundredths.
float fast_winding_number(const TriangleBvh&, double radius, PartWeights, std::span<const Dipoles>,
                          const Double3& point);

}  // namespace nestbox::detail
