// The tree searches among which candidates.cpp picks. In each, b is a model.
#pragma once

#include "query/midphase/candidates.hpp"

namespace nestbox::detail {

/// For shapes with no radius.
bool search_overlaps(const Pair&, Visit);
bool search_near(const Pair&, const double& max_distance, Visit);
/// For any pair but a sphere and a mesh, which have the next.
bool search_along(const Pair&, const Double3& path, double margin, const double& max_t, Visit);
bool search_along_sphere(const Pair&, const Double3& path, double margin, const double& max_t,
                         Visit);

}  // namespace nestbox::detail
