// contact and push_out, for two shapes.
#include "convex/box_filters.hpp"
#include "query/contact/deepest_contact.hpp"
#include "query/contact/depenetration.hpp"
#include "query/dispatch.hpp"
#include "query/general.hpp"
#include "query/one_sided.hpp"

namespace nestbox {
namespace detail {
namespace {

constexpr int most_one_sided_pushes = 4;

bool is_convex(const Shape& shape) {
  const auto* instance = shape.get_if<Instance>();
  return instance == nullptr || Access::data(*instance).is_convex;
}

struct DeepestContact {
  using Answer = std::optional<Contact>;
  static constexpr bool is_ordered = true;
  const Shape &first, &second;

  [[nodiscard]] Answer general() const { return general_contact(first, second); }

  template <class A, class B>
  [[nodiscard]] static bool rules_out(const SimplePair<A, B>& pair, bool /*swapped*/) {
    return pair.is_beyond(0);
  }

  template <class A, class B>
  [[nodiscard]] Answer simple(const SimplePair<A, B>& pair, bool swapped) const {
    if constexpr (SimplePair<A, B>::is_two_boxes) {
      if (boxes_overlap(pair.shape_a, pair.shape_b) == Verdict::no) return std::nullopt;
    }
    const auto a = pair.core_a();
    const auto b = pair.core_b();
    if constexpr (std::is_same_v<A, Capsule> && std::is_same_v<B, Box>) {
      if (largest(abs(a.center) - abs(a.half) - b.half_size) > pair.radius + pair.band)
        return std::nullopt;
    }
    const Separation touch = pair.separation(a, b);
    if (touch.gap > pair.band) return std::nullopt;
    if (!(touch.gap < -pair.band) || touch.normal == Double3{}) return general();
    const auto on_core = pair.touching_point(a, b, touch);
    if (!on_core) return general();
    return Contact{
        static_cast<float>(-touch.gap),
        pair.point_to_world(*on_core + touch.normal * (pair.of_b.radius + touch.gap / 2)),
        to_vec3(pair.normal_to_world(touch.normal) * (swapped ? -1 : 1))};
  }

  /// Most shapes that are asked about are apart, which the test for overlap tells quickest.
  template <class A>
  requires(rank<A> < rank<Instance>) [[nodiscard]] Answer
      with_mesh(const A& /*shape*/, const Instance& /*mesh*/, bool /*swapped*/) const {
    return overlaps(first, second) ? general() : std::nullopt;
  }

  /// Two points have no depth, and no direction but the default.
  [[nodiscard]] static Answer simple(const SimplePair<Point, Point>& pair, bool /*swapped*/) {
    if (pair.shape_a != pair.shape_b) return std::nullopt;
    return Contact{0, pair.shape_a, {0, 1, 0}};
  }
};

std::optional<Vec3> push_once(const Shape& a, const Shape& b) {
  if (is_convex(a) && is_convex(b)) {
    const auto found = contact(a, b);
    // Two roundings to float must not leave it short.
    return found ? std::optional(
                       to_vec3(Double3(found->normal) * (found->depth * (1 + touch_tolerance))))
                 : std::nullopt;
  }
  if (!overlaps(a, b)) return std::nullopt;
  return with_culled_pair(a, b, [](const Pair& pair, bool swapped) -> std::optional<Vec3> {
    if (touches_only_backs(pair)) return std::nullopt;
    const Vec3 push = with_one_obstacle(
        pair, [](const Obstacles& obstacles) { return detail::push_out(obstacles); });
    return swapped ? -push : push;
  });
}

}  // namespace

std::optional<Contact> general_contact(const Shape& a, const Shape& b) {
  return with_culled_pair(a, b, [&](const Pair& pair, bool swapped) -> std::optional<Contact> {
    const bool is_at_mesh = pair.b.kind == Posed::Kind::mesh_model;
    if (is_at_mesh ? pair.a.is_convex() && pair.b.is_convex() : pair.is_of_two_parts()) {
      const auto [is_apart, found] = is_at_mesh ? convex_contact(pair) : two_part_contact(pair);
      if (is_apart) return std::nullopt;
      if (found) return found->reported(pair.a, swapped);
    }
    if (!overlaps(a, b) || touches_only_backs(pair)) return std::nullopt;
    return with_one_obstacle(pair, deepest_contact).reported(pair.a, swapped);
  });
}

}  // namespace detail

std::optional<Contact> contact(const Shape& a, const Shape& b) {
  return detail::dispatch(detail::DeepestContact{a, b}, a, b);
}

std::optional<Vec3> push_out(const Shape& a, const Shape& b) {
  using namespace detail;
  std::optional<Vec3> push = push_once(a, b);
  const bool moves_a = is_one_sided(a);
  if (!push || !(moves_a || is_one_sided(b))) return push;

  // A push can bring the shape in front of faces that it was behind.
  const Instance& mesh = *(moves_a ? a : b).get_if<Instance>();
  for (int round = 1; round < most_one_sided_pushes; ++round) {
    Transform pose = mesh.transform();
    pose.position = pose.position + (moves_a ? *push : -*push);
    const auto more = moves_a ? push_once(mesh.at(pose), b) : push_once(a, mesh.at(pose));
    if (!more || *more == Vec3{}) break;
    push = *push + *more;
  }
  return push;
}

}  // namespace nestbox
