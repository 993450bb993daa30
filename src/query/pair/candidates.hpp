// Finds the pairs of parts that deserve an exact look. These three are all the SIMD that the verbs
// on two shapes need. They may offer too many pairs, but never too few.
#pragma once

#include "query/pair/pair.hpp"

namespace nestbox::detail {

struct Candidate : Slots {
  bool surely_overlaps = false;  // So deeply that float can tell.
};

/// A reference to a callable that takes a Candidate, and returns true to end the search.
class Visit {
 public:
  template <class F>
  Visit(const F& callable)
      : callable_(&callable), call_([](const void* context, Candidate candidate) -> bool {
          return (*static_cast<const F*>(context))(candidate);
        }) {}

  bool operator()(Candidate candidate) const { return call_(callable_, candidate); }

 private:
  const void* callable_;
  bool (*call_)(const void*, Candidate);
};

// Each returns whether a visit ended it. A visit may lower `max_distance` or `max_t`.

bool find_touching(const Pair&, Visit);

/// Roughly nearest first.
bool find_within(const Pair&, const double& max_distance, Visit);

/// Parts that come within `margin` while `a` moves by t * `path`, roughly earliest first.
bool find_swept(const Pair&, const Double3& path, double margin, const double& max_t, Visit);
/// Its short cut for a ball and a mesh.
bool find_swept_ball(const Pair&, const Double3& path, double margin, const double& max_t, Visit);

}  // namespace nestbox::detail
