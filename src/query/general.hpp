// The general kernel of each verb: any two shapes, decided in double by GJK and SAT. The quick
// kernels hand over to these, and tests compare them with these. An invalid shape hits nothing.
#pragma once

#include <nestbox/queries.hpp>

namespace nestbox::detail {

[[gnu::noinline]] bool general_contains(const Box&, const Point&);
[[gnu::noinline]] std::optional<Hit> general_raycast(const Ray&, const Box&);
[[gnu::noinline]] bool general_overlaps(const Shape& a, const Shape& b);
[[gnu::noinline]] std::optional<Closest> general_closest(const Shape& a, const Shape& b,
                                                         float max_distance);
[[gnu::noinline]] std::optional<Contact> general_contact(const Shape& a, const Shape& b);
[[gnu::noinline]] std::optional<Hit> general_sweep(const Shape& mover, const Motion&,
                                                   const Shape& target,
                                                   const Motion& target_motion);

}  // namespace nestbox::detail
