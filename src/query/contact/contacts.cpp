// contacts, for two shapes.
#include "query/closest.hpp"
#include "query/contact/manifold.hpp"
#include "query/one_sided.hpp"

namespace nestbox {

std::size_t contacts(const Shape& a, const Shape& b, std::span<Contact> found, float margin) {
  using namespace detail;
  const std::optional<Contact> overlap = margin >= 0 ? contact(a, b) : std::nullopt;
  if (!overlap && !(margin > 0)) return 0;
  return with_culled_pair(a, b, [&](const Pair& pair, bool swapped) -> std::size_t {
    std::optional<MoverContact> deepest;
    if (overlap) {
      deepest = from_contact(*overlap, pair.a, swapped, 0);
    } else if (const auto nearest = nearest_parts(pair, margin)) {
      const auto [gap, normal, on_b, cores_meet] = nearest->between;
      deepest = {
          {-gap, pair.b.rotation * normal},
          pair.b.rotation * (on_b + normal * (gap / 2)) + (pair.b.position - pair.a.position),
          pair.parts(nearest->slots)};
    } else {
      return 0;
    }
    ContactList list;
    with_one_obstacle(pair, [&](const Obstacles& obstacles) {
      gather_contacts(obstacles, deepest, margin, list);
    });
    for (std::size_t i = 0; i < std::min(list.size(), found.size()); ++i)
      found[i] = list[i].reported(pair.a, swapped);
    return list.size();
  });
}

}  // namespace nestbox
