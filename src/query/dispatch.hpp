// The one place that picks the kernel for a verb and two kinds of shape.
//
// A verb is a struct with an Answer, and these kernels:
// - rules_out(pair, swapped): a cheap test that two simple shapes, valid or not, have no answer.
// - simple(pair, swapped): two simple shapes, in closed form.
// - with_mesh(a, mesh, swapped), if it has one: a simple shape against a mesh.
// - with_point(point, b), if it has one: a point against any shape.
// - general(): any two shapes, as the caller gave them.
//
// `swapped` says that a is the caller's second shape. A quick kernel answers only when it is sure,
// and otherwise returns general().
#pragma once

#include <tuple>

#include "query/simple_pair.hpp"
#include "query/validity.hpp"

namespace nestbox::detail {

/// Of two shapes, the one of lower rank is a.
template <class Kind>
inline constexpr int rank = -1;
template <>
inline constexpr int rank<Point> = 0;
template <>
inline constexpr int rank<Sphere> = 1;
template <>
inline constexpr int rank<Capsule> = 2;
template <>
inline constexpr int rank<Box> = 3;
template <>
inline constexpr int rank<Instance> = 4;

template <class Verb, class A, class B>
typename Verb::Answer pick_kernel(const Verb& verb, const A& a, const B& b, bool swapped) {
  static_assert(rank<A> >= 0 && rank<B> >= rank<A>, "every kind of shape needs a rank");
  const auto is_valid = [&] { return valid(a) && valid(b); };
  if constexpr (requires { verb.with_point(a, b); }) {
    return is_valid() && verb.with_point(a, b);
  } else if constexpr (!std::is_same_v<B, Instance>) {
    const SimplePair pair(a, b);
    if (verb.rules_out(pair, swapped) || !is_valid()) return {};
    return verb.simple(pair, swapped);
  } else if constexpr (requires { verb.with_mesh(a, b, swapped); }) {
    if (!is_valid()) return {};
    switch (Access::data(b).kind) {
      case ModelKind::mesh: return verb.with_mesh(a, b, swapped);
      case ModelKind::boxes:
      case ModelKind::solids: break;
    }
    return verb.general();
  } else {
    return verb.general();
  }
}

template <class Verb, class A, class B>
[[gnu::flatten]] typename Verb::Answer dispatch_kinds(const Verb& verb, const A& a, const B& b) {
  if constexpr (rank<B> < rank<A>) {
    return pick_kernel(verb, b, a, true);
  } else if constexpr (std::is_same_v<A, B> && !std::is_same_v<A, Instance> && Verb::is_ordered) {
    // The order of comes_first, so that swapping the arguments mirrors the answer exactly.
    const Double3 p = position_of(a), q = position_of(b);
    const bool swapped = p.x != q.x ? q.x < p.x : std::tie(q.y, q.z) < std::tie(p.y, p.z);
    if (!is_centered<A> && p == q) return verb.general();
    const A* const shapes[] = {&a, &b};
    return pick_kernel(verb, *shapes[int{swapped}], *shapes[int{!swapped}], swapped);
  } else {
    return pick_kernel(verb, a, b, false);
  }
}

template <class Verb>
typename Verb::Answer dispatch(const Verb& verb, const Shape& first, const Shape& second) {
  return std::visit([&](const auto& a, const auto& b) { return dispatch_kinds(verb, a, b); },
                    Access::held(first), Access::held(second));
}

}  // namespace nestbox::detail
