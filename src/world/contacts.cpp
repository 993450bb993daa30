// Contacts and pushes in the world: its bodies are the obstacles of query/contact.
#include <nestbox/world.hpp>

#include "query/contact/depenetration.hpp"
#include "query/contact/manifold.hpp"
#include "query/first_few.hpp"
#include "world/broad_phase/walks.hpp"
#include "world/filtered_body.hpp"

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
      const FilteredBody body(world, index, filter);
      if (!valid(body.shape)) return;
      Posed posed(body.shape);
      const PartFilter parts = body;
      if (!body.is_whole()) {
        if (posed.model == nullptr && !parts(no_part)) return;
        if (posed.model != nullptr) posed.filter = &parts;
      }
      visit(posed, index);
    });
  };
  const Posed mover(shape);
  return query(Obstacles(mover, find));
}

bool touches_from_behind(const Shape& shape, const FilteredBody& body) {
  if (!is_one_sided(shape) && !is_one_sided(body.shape)) return false;
  const PartFilter parts = body;
  const bool is_filtered = !body.is_whole() && body.shape.get_if<Instance>() != nullptr;
  return with_culled_pair(
      shape, body.shape, [](const Pair& pair, bool) { return touches_only_backs(pair); },
      is_filtered ? &parts : nullptr);
}

/// Counts the bodies in touch, and gives the lowest. The back of a one-sided mesh is no touch.
std::size_t count_touching(const WorldData& world, const Shape& shape, const Filter& filter,
                           BodyId& first) {
  const WorldAabb bounds = bounds_of(shape);
  if (!bounds.is_finite()) return 0;
  FirstFew<BodyId> lowest({&first, 1});
  for_each_overlap(world.tree, bounds, filter.layers, [&](std::uint32_t index) {
    if (!world.passes(index, filter)) return;
    const FilteredBody body(world, index, filter);
    if (body.overlaps(shape) && !touches_from_behind(shape, body)) lowest.add(body.id);
  });
  return lowest.finish();
}

/// The one body that is in touch, if the verbs for two shapes can answer for it.
std::optional<Shape> lone_body(const WorldData& world, std::size_t touching, BodyId first,
                               const Filter& filter) {
  if (touching != 1) return std::nullopt;
  const FilteredBody body(world, first.index, filter);
  if (!body.is_whole() && body.shape.get_if<Instance>() != nullptr) return std::nullopt;
  return body.shape;
}

}  // namespace
}  // namespace detail

std::size_t World::contacts(const Shape& shape, std::span<BodyContact> found, float margin,
                            const Filter& filter) const {
  using namespace detail;
  if (!valid(shape) || !(margin >= 0)) return 0;
  BodyId first;
  const std::size_t touching = count_touching(*data_, shape, filter, first);
  if (touching == 0 && margin == 0) return 0;
  return with_bodies(*data_, shape, filter, [&](const Obstacles& obstacles) {
    ContactList list;
    std::optional<MoverContact> deepest;
    if (const std::optional<Shape> body = lone_body(*data_, touching, first, filter)) {
      if (const auto only = contact(shape, *body))
        deepest = from_contact(*only, obstacles.mover, false, first.index);
    } else if (touching > 0) {
      deepest = deepest_contact(obstacles);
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
  const std::size_t touching = count_touching(*data_, shape, filter, first);
  if (touching == 0) return std::nullopt;
  // Mostly there is one body, whose own push leads into no other.
  const std::optional<Shape> body = lone_body(*data_, touching, first, filter);
  const auto own = body ? nestbox::push_out(shape, *body) : std::nullopt;
  return with_bodies(*data_, shape, filter, [&](const Obstacles& obstacles) {
    return own && obstacles.is_free_at(*own) ? *own : detail::push_out(obstacles);
  });
}

}  // namespace nestbox
