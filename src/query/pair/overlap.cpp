#include "query/pair/overlap.hpp"

#include "query/convex/separation.hpp"
#include "query/first_few.hpp"
#include "query/pair/enclosure.hpp"

namespace nestbox {
namespace detail {

bool parts_touch(const Pair& pair, Candidate candidate) {
  return candidate.surely_overlaps ||
         distance_between(pair.piece_a(candidate), pair.piece_b(candidate)).gap <= pair.tolerance();
}

bool shapes_overlap(const Pair& pair) {
  return find_touching(pair, [&](Candidate candidate) { return parts_touch(pair, candidate); }) ||
         find_enclosed(pair);
}

}  // namespace detail

bool overlaps(const Shape& a, const Shape& b) {
  if (const auto* point = a.get_if<Point>()) return contains(b, *point);
  if (const auto* point = b.get_if<Point>()) return contains(a, *point);
  return detail::with_pair(a, b, [](const detail::Pair& pair, bool /*swapped*/) {
    return detail::shapes_overlap(pair);
  });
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
