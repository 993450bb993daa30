// Uniformly random lines: every place and every direction is as likely as any other.
#pragma once

#include <span>

#include "bake/packed.hpp"
#include "bake/random.hpp"
#include "bake/unit_mesh.hpp"

namespace nestbox::detail::baking {

double total_area(std::span<const FitBox> boxes);

/// Lines that cross `box` and none of the boxes `avoided`. Before those are dropped, there are
/// `density` lines for each unit of the box's area.
std::vector<WeightedLine> random_lines(const FitBox& box, std::span<const FitBox> avoided,
                                       double density, Random&);

/// Lines of that density that cross any of the boxes.
std::vector<WeightedLine> random_lines(std::span<const FitBox> boxes, double density, Random&);

bool misses(const WeightedLine&, const UnitMesh&);

/// Of up to about `line_count` lines that cross the parts, the share that miss the mesh.
double phantom_share(const UnitMesh&, std::span<const Fit>, double line_count);

}  // namespace nestbox::detail::baking
