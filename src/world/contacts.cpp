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
  BodyId first;
  const std::size_t touching = overlaps(shape, {&first, 1}, filter);
  if (touching == 0 && margin == 0) return 0;
  return with_bodies(*data_, shape, filter, [&](const Obstacles& obstacles) {
    ContactList list;
    std::optional<MoverContact> deepest;
    if (touching > 1) deepest = deepest_contact(obstacles);
    if (const auto only =
            touching == 1 ? contact(shape, data_->bodies[first.index].shape()) : std::nullopt) {
      deepest = from_contact(*only, obstacles.mover, false, first.index);
    }
    gather_contacts(obstacles, deepest, margin, list);
    for (std::size_t i = 0; i < std::min(list.size(), found.size()); ++i) {
      found[i] = {list[i].reported(obstacles.mover, false), data_->id_at(list[i].body)};
    }
    return list.size();
  });
}

std::optional<Vec3> World::push_out(const Shape& shape, const Filter& filter) const {
  using namespace detail;
  BodyId first;
  const std::size_t touching = overlaps(shape, {&first, 1}, filter);
  if (touching == 0) return std::nullopt;
  // Mostly there is one body, whose own push leads into no other.
  const auto own =
      touching == 1 ? nestbox::push_out(shape, data_->bodies[first.index].shape()) : std::nullopt;
  return with_bodies(*data_, shape, filter, [&](const Obstacles& obstacles) {
    return own && obstacles.is_free_at(*own) ? *own : detail::push_out(obstacles);
  });
}

}  // namespace nestbox
