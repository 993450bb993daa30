// Picks the search for two kinds of shape. Two simple shapes are their own one candidate.
#include "query/midphase/candidates.hpp"

#include "convex/portal_filter.hpp"
#include "query/midphase/kernels.hpp"

namespace nestbox::detail {

namespace {

bool search_sharp_parts(const Pair& pair, Visit visit) {
  if (!pair.a.has_solids() && !pair.b.has_solids()) return search_overlaps(pair, visit);
  // The search sees only the boxes around solids.
  const double tolerance = pair.tolerance();
  return search_overlaps(pair, [&](Slots slots) {
    const Verdict verdict = parts_overlap(pair.convex_a(slots), pair.convex_b(slots), tolerance);
    return verdict != Verdict::no && visit({slots, verdict == Verdict::yes});
  });
}

}  // namespace

bool find_touching(const Pair& pair, Visit visit) {
  if (pair.a.is_round() || pair.b.model == nullptr) return find_within(pair, 0, visit);
  return with_filters(pair, visit, [&](Visit kept) { return search_sharp_parts(pair, kept); });
}

bool find_within(const Pair& pair, const double& max_distance, Visit visit) {
  if (pair.b.model != nullptr) {
    return with_filters(pair, visit,
                        [&](Visit kept) { return search_near(pair, max_distance, kept); });
  }
  const double reach = (pair.a.reach + pair.b.reach + max_distance) * (1 + culling_pad);
  return length_squared(pair.offset) <= reach * reach && visit({});
}

bool find_swept(const Pair& pair, const Double3& path, double margin, const double& max_t,
                Visit visit) {
  if (pair.b.model == nullptr) return visit({});
  const bool is_sphere_at_mesh = pair.a.kind == Posed::Kind::sphere && pair.b.model->is_mesh();
  const auto search = is_sphere_at_mesh ? search_along_sphere : search_along;
  return with_filters(pair, visit,
                      [&](Visit kept) { return search(pair, path, margin, max_t, kept); });
}

}  // namespace nestbox::detail
