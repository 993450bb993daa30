// Contacts and pushes in the world: its bodies are the obstacles of query/contact.
#include <nestbox/world.hpp>

#include "query/contact/depenetration.hpp"
#include "query/contact/manifold.hpp"
#include "world/broad_phase/walks.hpp"
#include "world/world_data.hpp"

namespace nestbox {
namespace detail {
namespace {

/// Returns `query(obstacles)` for a valid shape.
template <class Query>
auto with_bodies(const WorldData& world, const Shape& shape, const Filter& filter,
                 const Query& query) {
  const WorldAabb bounds = bounds_of(shape);
  const auto find = [&](const Double3& shift, double reach, Obstacles::Visit visit) {
    const WorldAabb region = WorldAabb{bounds.low + shift, bounds.high + shift}.grown(reach);
    for_each_overlap(world.tree, region, filter.layers, [&](std::uint32_t index) {
      if (!world.passes(index, filter)) return;
      if (const Shape body = world.bodies[index].shape(); valid(body)) visit(Posed(body), index);
    });
  };
  const Posed mover(shape);
  return query(Obstacles(mover, find));
}

}  // namespace
}  // namespace detail

std::size_t World::contacts(const Shape& shape, std::span<BodyContact> found, float margin,
                            const Filter& filter) const {
  using namespace detail;
  if (!valid(shape) || !(margin >= 0)) return 0;
  const bool is_touching = overlaps(shape, {}, filter) > 0;
  if (!is_touching && margin == 0) return 0;
  return with_bodies(*data_, shape, filter, [&](const Obstacles& obstacles) {
    ContactList list;
    gather_contacts(obstacles,
                    is_touching ? std::optional(deepest_contact(obstacles)) : std::nullopt, false,
                    margin, list);
    for (std::size_t i = 0; i < std::min(list.size(), found.size()); ++i) {
      found[i] = {list[i].reported(obstacles.mover, false), data_->id_at(list[i].body)};
    }
    return list.size();
  });
}

std::optional<Vec3> World::push_out(const Shape& shape, const Filter& filter) const {
  using namespace detail;
  if (overlaps(shape, {}, filter) == 0) return std::nullopt;
  return with_bodies(*data_, shape, filter,
                     [](const Obstacles& obstacles) { return detail::push_out(obstacles); });
}

}  // namespace nestbox
