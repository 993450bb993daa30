// A body as one query sees it: without the parts that Filter::accept refuses.
#pragma once

#include "query/filtered.hpp"
#include "query/ray/passages.hpp"
#include "world/world_data.hpp"

namespace nestbox::detail {

/// The body must pass the rest of the filter.
class FilteredBody {
 public:
  FilteredBody(const WorldData& world, std::uint32_t index, const Filter& filter)
      : shape(world.bodies[index].shape()), id(world.id_at(index)), filter_(filter) {}

  const Shape shape;
  const BodyId id;

  /// As a PartFilter, if `accept` is set.
  bool operator()(std::uint32_t part) const { return filter_.accept(filter_.context, id, part); }
  [[nodiscard]] bool is_whole() const { return filter_.accept == nullptr; }

  [[nodiscard]] std::optional<Hit> raycast(const Ray& ray) const {
    return is_whole() ? nestbox::raycast(ray, shape)
                      : filtered_raycast(ray, shape, /*any=*/false, *this);
  }
  [[nodiscard]] bool raycast_any(const Ray& ray) const {
    return is_whole() ? nestbox::raycast_any(ray, shape)
                      : filtered_raycast(ray, shape, /*any=*/true, *this).has_value();
  }
  void for_each_passage(const Ray& ray, TakePassage take) const {
    const PartFilter parts = *this;
    detail::for_each_passage(ray, shape, is_whole() ? nullptr : &parts, take);
  }
  [[nodiscard]] bool overlaps(const Shape& other) const {
    return is_whole() ? nestbox::overlaps(other, shape) : filtered_overlaps(other, shape, *this);
  }
  [[nodiscard]] std::optional<Closest> closest(const Shape& other, float max_distance) const {
    return is_whole() ? nestbox::closest(other, shape, max_distance)
                      : filtered_closest(other, shape, max_distance, *this);
  }
  [[nodiscard]] std::optional<Hit> sweep(const Shape& mover, const Motion& motion,
                                         const Motion& own_motion) const {
    return is_whole() ? nestbox::sweep(mover, motion, shape, own_motion)
                      : filtered_sweep(mover, motion, shape, own_motion, *this);
  }

 private:
  const Filter& filter_;
};

}  // namespace nestbox::detail
