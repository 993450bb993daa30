// The midphase: finds the pairs of parts that need an exact test. It may offer too many pairs, but
// never too few.
#pragma once

#include "math/function_ref.hpp"
#include "query/pair.hpp"

namespace nestbox::detail {

struct Candidate : Slots {
  bool surely_overlaps = false;  // So deeply that float can tell.
  float earliest = 0;            // For a mover, a time before which they do not touch.
};

/// Returns true to end the search.
using Visit = FunctionRef<bool(Candidate)>;

/// Returns `search(visit)`, for a visit that sees only the parts that are not filtered or culled.
template <class Search>
bool with_filters(const Pair& pair, Visit visit, const Search& search) {
  if (pair.a.has_all_parts() && pair.b.has_all_parts()) return search(visit);
  return search(
      [&](Candidate found) { return pair.a.has(found.a) && pair.b.has(found.b) && visit(found); });
}

// Each returns whether a visit ended it. A visit may lower `max_distance` or `max_t`.

bool find_touching(const Pair&, Visit);

/// Roughly nearest first.
bool find_within(const Pair&, const double& max_distance, Visit);

/// Parts that come within `margin` while `a` moves by t * `path`, roughly earliest first.
bool find_swept(const Pair&, const Double3& path, double margin, const double& max_t, Visit);
}  // namespace nestbox::detail
