// The C structs that are laid out as C++ ones are, so that arrays of them cross without a copy.
#pragma once

#include <nestbox/nestbox.h>

#include <bit>
#include <cstddef>
#include <nestbox/nestbox.hpp>
#include <type_traits>

namespace nestbox::c_api {

template <class C>
struct TwinOf;
template <class C>
using Twin = typename TwinOf<std::remove_const_t<C>>::Type;

// NOLINTBEGIN(bugprone-macro-parentheses)
#define NESTBOX_TWINS(C, Cpp)                                         \
  template <>                                                         \
  struct TwinOf<C> {                                                  \
    using Type = Cpp;                                                 \
  };                                                                  \
  inline C to_c(const Cpp& value) { return std::bit_cast<C>(value); } \
  static_assert(sizeof(C) == sizeof(Cpp) && alignof(C) == alignof(Cpp))
#define NESTBOX_SAME(C, member) static_assert(offsetof(C, member) == offsetof(Twin<C>, member))
// NOLINTEND(bugprone-macro-parentheses)

NESTBOX_TWINS(nestbox_vec3, Vec3);
NESTBOX_SAME(nestbox_vec3, y);
NESTBOX_SAME(nestbox_vec3, z);
NESTBOX_TWINS(nestbox_point, Point);
NESTBOX_SAME(nestbox_point, y);
NESTBOX_SAME(nestbox_point, z);
NESTBOX_TWINS(nestbox_quat, Quat);
NESTBOX_SAME(nestbox_quat, y);
NESTBOX_SAME(nestbox_quat, z);
NESTBOX_SAME(nestbox_quat, w);
NESTBOX_TWINS(nestbox_transform, Transform);
NESTBOX_SAME(nestbox_transform, rotation);
NESTBOX_SAME(nestbox_transform, scale);
NESTBOX_TWINS(nestbox_motion, Motion);
NESTBOX_SAME(nestbox_motion, rotation);
NESTBOX_TWINS(nestbox_box, Box);
NESTBOX_SAME(nestbox_box, half_size);
NESTBOX_SAME(nestbox_box, rotation);
NESTBOX_TWINS(nestbox_sphere, Sphere);
NESTBOX_SAME(nestbox_sphere, radius);
NESTBOX_TWINS(nestbox_capsule, Capsule);
NESTBOX_SAME(nestbox_capsule, b);
NESTBOX_SAME(nestbox_capsule, radius);
NESTBOX_TWINS(nestbox_cylinder, Cylinder);
NESTBOX_SAME(nestbox_cylinder, b);
NESTBOX_SAME(nestbox_cylinder, radius);
NESTBOX_TWINS(nestbox_ray, Ray);
NESTBOX_SAME(nestbox_ray, direction);
NESTBOX_SAME(nestbox_ray, max_t);
NESTBOX_TWINS(nestbox_hit, Hit);
NESTBOX_SAME(nestbox_hit, point);
NESTBOX_SAME(nestbox_hit, normal);
NESTBOX_SAME(nestbox_hit, part);
NESTBOX_SAME(nestbox_hit, mover_part);
NESTBOX_SAME(nestbox_hit, started_inside);
NESTBOX_SAME(nestbox_hit, u);
NESTBOX_SAME(nestbox_hit, v);
NESTBOX_TWINS(nestbox_passage, Passage);
NESTBOX_SAME(nestbox_passage, out);
NESTBOX_TWINS(nestbox_gap, Closest);
NESTBOX_SAME(nestbox_gap, on_a);
NESTBOX_SAME(nestbox_gap, on_b);
NESTBOX_SAME(nestbox_gap, part_a);
NESTBOX_SAME(nestbox_gap, part_b);
NESTBOX_TWINS(nestbox_penetration, Contact);
NESTBOX_SAME(nestbox_penetration, point);
NESTBOX_SAME(nestbox_penetration, normal);
NESTBOX_SAME(nestbox_penetration, part_a);
NESTBOX_SAME(nestbox_penetration, part_b);
NESTBOX_TWINS(nestbox_signed_gap, SignedDistance);
NESTBOX_SAME(nestbox_signed_gap, point);
NESTBOX_SAME(nestbox_signed_gap, normal);
NESTBOX_SAME(nestbox_signed_gap, part);
NESTBOX_TWINS(nestbox_part_pair, PartPair);
NESTBOX_SAME(nestbox_part_pair, b);
NESTBOX_TWINS(nestbox_body_id, BodyId);
NESTBOX_SAME(nestbox_body_id, generation);
NESTBOX_TWINS(nestbox_body_options, BodyOptions);
NESTBOX_SAME(nestbox_body_options, collides_with);
NESTBOX_SAME(nestbox_body_options, user_data);
NESTBOX_SAME(nestbox_body_options, group);
NESTBOX_TWINS(nestbox_body_pair, BodyPair);
NESTBOX_SAME(nestbox_body_pair, b);
// These add a BodyId to a base class. With no room to spare, it can only follow the base.
NESTBOX_TWINS(nestbox_body_hit, BodyHit);
static_assert(offsetof(Hit, v) + sizeof(float) + sizeof(BodyId) == sizeof(BodyHit));
NESTBOX_TWINS(nestbox_body_passage, BodyPassage);
static_assert(sizeof(Passage) + sizeof(BodyId) == sizeof(BodyPassage));
NESTBOX_TWINS(nestbox_body_gap, BodyClosest);
static_assert(offsetof(Closest, part_b) + sizeof(no_part) + sizeof(BodyId) == sizeof(BodyClosest));
NESTBOX_TWINS(nestbox_body_penetration, BodyContact);
static_assert(sizeof(Contact) + sizeof(BodyId) == sizeof(BodyContact));
// Closest has no padding at its end, so this member follows it too.
NESTBOX_TWINS(nestbox_pair_gap, PairClosest);
static_assert(NESTBOX_NO_PART == no_part && NESTBOX_NO_PAIR == no_pair);

#undef NESTBOX_TWINS
#undef NESTBOX_SAME

template <class C>
Twin<C> to_cpp(const C& value) {
  return std::bit_cast<Twin<C>>(value);
}

template <class C>
Twin<C> or_default(const C* value) {
  return value != nullptr ? to_cpp(*value) : Twin<C>{};
}

/// A filter has no twin, since the two `accept`s are functions of different types. The result
/// refers to the caller's.
inline Filter or_default(const nestbox_filter* filter) {
  if (filter == nullptr) return {};
  const auto accept = [](void* held, BodyId body, std::uint32_t part) {
    const auto& own = *static_cast<const nestbox_filter*>(held);
    return own.accept(own.context, to_c(body), part);
  };
  return {filter->layers,
          to_cpp(filter->ignore),
          filter->ignore_group,
          filter->accept != nullptr ? +accept : nullptr,
          const_cast<nestbox_filter*>(filter),
          filter->ignore_motion};
}

/// A null array is empty.
template <class C>
auto span_of(C* first, std::size_t count) {
  using Element = std::conditional_t<std::is_const_v<C>, const Twin<C>, Twin<C>>;
  return std::span(reinterpret_cast<Element*>(first), first != nullptr ? count : 0);
}

/// Writes the answer if there is one and it is wanted. Returns whether there is one.
template <class C, class Answer>
bool deliver(const Answer& answer, C* output) {
  if (answer && output != nullptr) *output = to_c(*answer);
  return answer.has_value();
}

}  // namespace nestbox::c_api
