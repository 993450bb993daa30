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
/// For a capsule and a mesh, and quickest on a short path. What touches at the start has an
/// `earliest` of 0, and is offered however low `max_t` gets.
bool search_along_capsule(const Pair&, const Double3& path, const double& max_t, Visit);

}  // namespace nestbox::detail
