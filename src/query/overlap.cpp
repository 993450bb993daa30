#include "query/overlap.hpp"

#include "convex/box_filters.hpp"
#include "convex/gjk.hpp"
#include "convex/portal_filter.hpp"
#include "convex/separation.hpp"
#include "model/inside.hpp"
#include "query/containment.hpp"
#include "query/dispatch.hpp"
#include "query/filtered.hpp"
#include "query/first_few.hpp"
#include "query/midphase/shape_mesh.hpp"
#include "query/point/holds.hpp"

namespace nestbox {
namespace detail {

bool parts_touch(const Pair& pair, Candidate candidate) {
  if (candidate.surely_overlaps) return true;
  const Convex a = pair.convex_a(candidate), b = pair.convex_b(candidate);
  if (a.hull == nullptr && b.hull == nullptr) return distance_between(a, b).gap <= pair.tolerance();
  const Verdict verdict = parts_overlap(a, b, pair.tolerance());
  if (verdict != Verdict::unsure) return verdict == Verdict::yes;
  return are_within(a, b, a.radius + b.radius + pair.tolerance());
}

bool pair_overlaps(const Pair& pair) {
  if (pair.is_of_two_parts())
    return pair.least_gap() <= 2 * pair.tolerance() && parts_touch(pair, {});
  return find_touching(pair, [&](Candidate candidate) { return parts_touch(pair, candidate); }) ||
         find_contained(pair);
}

namespace {

bool either_way_overlaps(const Pair& pair, bool /*swapped*/) { return pair_overlaps(pair); }

[[gnu::noinline]] bool touches_triangle(const Shape& simple, const Shape& mesh, PartSlot slot) {
  const Posed a(simple), b(mesh);
  return parts_touch({a, b}, {{0, slot}});
}

struct Overlaps {
  using Answer = bool;
  static constexpr bool is_ordered = false;
  const Shape &first, &second;

  [[nodiscard]] bool general() const { return general_overlaps(first, second); }

  template <class A, class B>
  [[nodiscard]] static bool rules_out(const SimplePair<A, B>& pair, bool /*swapped*/) {
    return pair.is_beyond(0);
  }

  /// A point has the tolerance of `contains`.
  template <std::same_as<Point> A, class B>
  [[nodiscard]] bool with_point(const A& point, const B& b) const {
    return holds(b, point);
  }

  template <class A, class B>
  [[nodiscard]] bool simple(const SimplePair<A, B>& pair, bool /*swapped*/) const {
    const double square = nearest_points(pair.core_a(), pair.core_b()).distance_squared();
    const double inner = pair.radius * pair.radius,
                 outer = (pair.radius + pair.band) * (pair.radius + pair.band);
    // One test for both sure answers, since which of them it is cannot be predicted.
    return std::max(inner - square, square - outer) >= 0 ? square <= inner : general();
  }

  [[nodiscard]] bool simple(const SimplePair<Box, Box>& pair, bool /*swapped*/) const {
    const Verdict verdict = boxes_overlap(pair.shape_a, pair.shape_b);
    return verdict != Verdict::unsure ? verdict == Verdict::yes : general();
  }

  template <class A>
  requires(rank<A> > rank<Point> && rank<A> < rank<Instance>)
      [[nodiscard]] bool with_mesh(const A& shape, const Instance& mesh, bool swapped) const {
    const ModelData& model = Access::data(mesh);
    const Double3 center = Access::point_to_model(mesh, position_of(shape));
    const Side side = model.interior ? rough_side(model, center) : Side::outside;
    const auto decide = [&](PartSlot slot) {
      return touches_triangle(swapped ? second : first, swapped ? first : second, slot);
    };
    return side == Side::inside || meets_triangles(shape, mesh, center, decide) ||
           (side == Side::mixed && encloses(model, center));
  }
};

}  // namespace

bool general_overlaps(const Shape& a, const Shape& b) {
  return with_pair(a, b, either_way_overlaps);
}

bool filtered_overlaps(const Shape& a, const Shape& b, PartFilter filter) {
  const auto* model = b.get_if<Instance>();
  if (!overlaps(a, b)) return false;
  if (model == nullptr) return filter(no_part);
  if (const auto* point = a.get_if<Point>()) return holds(*model, *point, &filter);
  return with_pair(a, b, either_way_overlaps, &filter);
}

}  // namespace detail

bool overlaps(const Shape& a, const Shape& b) {
  return detail::dispatch(detail::Overlaps{a, b}, a, b);
}

std::size_t overlapping_parts(const Shape& a, const Shape& b, std::span<PartPair> pairs) {
  using namespace detail;
  return with_pair(a, b, [&](const Pair& pair, bool swapped) {
    FirstFew<PartPair> list(pairs);
    find_touching(pair, [&](Candidate candidate) {
      if (parts_touch(pair, candidate)) list.add(in_order(pair.parts(candidate), swapped));
      return false;
    });
    return list.finish();
  });
}

}  // namespace nestbox
