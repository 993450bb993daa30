// Back-face culling for sweeps and contacts. A triangle of a one-sided mesh is there for a shape
// only while the shape's center is in front of it. A convex shape that comes at a surface from the
// front always has its center in front of one of the faces that it meets, so none slips through.
#pragma once

#include "query/overlap.hpp"
#include "query/skin.hpp"

namespace nestbox::detail {

inline bool is_one_sided(const Shape& shape) {
  const auto* instance = shape.get_if<Instance>();
  return instance != nullptr && Access::data(*instance).one_sided;
}

inline bool has_one_side(const Posed& a, const Posed& b) {
  return a.is_one_sided() || b.is_one_sided();
}

/// Hides the triangles of each that are turned away from the other, as the two are posed now.
inline void cull_back_faces(Posed& a, Posed& b) {
  if (!has_one_side(a, b)) return;
  const Pair pair{a, b};
  const double slack = Skin(pair).depth;
  if (a.is_one_sided()) a.viewpoint = {pair.to_a(b.middle()), slack};
  if (b.is_one_sided()) b.viewpoint = {pair.from_a(a.middle()), slack};
}

/// As with_pair, for the verbs that mind the sides of a mesh.
template <class Query>
auto with_culled_pair(const Shape& first, const Shape& second, const Query& query,
                      const PartFilter* filter = nullptr) {
  const auto culled = [&](const Pair& pair, bool swapped) {
    if (!has_one_side(pair.a, pair.b)) [[likely]]
      return query(pair, swapped);
    Posed a = pair.a, b = pair.b;
    cull_back_faces(a, b);
    return query(Pair{a, b}, swapped);
  };
  return with_pair(first, second, culled, filter);
}

/// For a culled pair whose shapes overlap: true if they do so only at faces that are hidden.
inline bool touches_only_backs(const Pair& pair) {
  return has_one_side(pair.a, pair.b) && !pair_overlaps(pair);
}

}  // namespace nestbox::detail
