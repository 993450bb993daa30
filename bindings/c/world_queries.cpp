#include <algorithm>
#include <array>
#include <atomic>

#include "shapes.hpp"
#include "world.hpp"

namespace nestbox::c_api {
namespace {

using MaybeHits = std::span<std::optional<BodyHit>>;

struct Batch {
  std::size_t count;
  std::span<const nestbox_filter> filters;
  nestbox_body_hit* hits;

  [[nodiscard]] bool has_filter_each() const { return filters.size() == count; }
  [[nodiscard]] Filter filter(std::size_t i) const {
    return filters.empty() ? Filter{} : or_default(&filters[has_filter_each() ? i : 0]);
  }
};

/// Has `answer(first, hits)` answer the batch a group at a time, on the stack, so that nothing is
/// allocated. No group is more than one job to the World, so the job system is not entered twice.
template <std::size_t group_size, class Answer>
std::size_t answer_in_groups(const nestbox_world* handle, const Batch& batch, bool has_inputs,
                             Answer answer) {
  const bool is_sound = nestbox_world_is_valid(handle) && has_inputs &&
                        (batch.filters.size() <= 1 || batch.has_filter_each());
  std::atomic<std::size_t> total = 0;
  const auto job = [&](std::size_t group) {
    std::array<std::optional<BodyHit>, group_size> room;
    const std::size_t first = group * group_size;
    const MaybeHits found(room.data(), std::min(group_size, batch.count - first));
    if (is_sound) answer(first, found);
    total += std::ranges::count_if(found, [](const auto& hit) { return hit.has_value(); });
    for (std::size_t i = 0; batch.hits != nullptr && i < found.size(); ++i)
      batch.hits[first + i] = to_c(found[i].value_or(BodyHit{no_hit}));
  };
  const std::size_t group_count = (batch.count + group_size - 1) / group_size;
  if (is_sound && handle->jobs != nullptr && group_count > 1) {
    handle->jobs->run(group_count, std::cref(job));
  } else {
    for (std::size_t group = 0; group < group_count; ++group) job(group);
  }
  return total;
}

PoseSets pose_sets_of(const nestbox_pose_sets& sets) {
  return {span_of(sets.bodies, sets.body_count),
          span_of(sets.poses, sets.set_count * sets.body_count),
          span_of(sets.pairs, sets.pair_count)};
}

}  // namespace

extern "C" {

NESTBOX_API bool nestbox_world_raycast(const nestbox_world* world, const nestbox_ray* ray,
                                       const nestbox_filter* filter, nestbox_body_hit* hit) {
  return ask(world, [&](const World& self) {
    return deliver(self.raycast(ray_of(ray), or_default(filter)), hit);
  });
}

NESTBOX_API bool nestbox_world_raycast_any(const nestbox_world* world, const nestbox_ray* ray,
                                           const nestbox_filter* filter) {
  return ask(world,
             [&](const World& self) { return self.raycast_any(ray_of(ray), or_default(filter)); });
}

NESTBOX_API size_t nestbox_world_raycast_all(const nestbox_world* world, const nestbox_ray* ray,
                                             const nestbox_filter* filter, nestbox_body_hit* hits,
                                             size_t capacity) {
  return ask(world, [&](const World& self) {
    return self.raycast_all(ray_of(ray), span_of(hits, capacity), or_default(filter));
  });
}

NESTBOX_API size_t nestbox_world_raycast_through(const nestbox_world* world, const nestbox_ray* ray,
                                                 const nestbox_filter* filter,
                                                 nestbox_body_passage* passages, size_t capacity) {
  return ask(world, [&](const World& self) {
    return self.raycast_through(ray_of(ray), span_of(passages, capacity), or_default(filter));
  });
}

NESTBOX_API nestbox_ray nestbox_world_ray_from(const nestbox_world* world,
                                               const nestbox_ray* incoming,
                                               const nestbox_body_hit* hit, nestbox_vec3 direction,
                                               float max_t, const nestbox_filter* filter) {
  if (!nestbox_world_is_valid(world) || hit == nullptr) return to_c(ray_of(nullptr));
  return to_c(world->world.ray_from(ray_of(incoming), to_cpp(*hit), to_cpp(direction), max_t,
                                    or_default(filter)));
}

NESTBOX_API bool nestbox_world_sweep(const nestbox_world* world, const nestbox_shape* mover,
                                     const nestbox_motion* motion, const nestbox_filter* filter,
                                     nestbox_body_hit* hit) {
  return ask(world, [&](const World& self) {
    return deliver(self.sweep(unpack(mover), or_default(motion), or_default(filter)), hit);
  });
}

NESTBOX_API size_t nestbox_world_sweep_all(const nestbox_world* world, const nestbox_shape* mover,
                                           const nestbox_motion* motion,
                                           const nestbox_filter* filter, nestbox_body_hit* hits,
                                           size_t capacity) {
  return ask(world, [&](const World& self) {
    return self.sweep_all(unpack(mover), or_default(motion), span_of(hits, capacity),
                          or_default(filter));
  });
}

NESTBOX_API size_t nestbox_world_raycast_batch(const nestbox_world* world, const nestbox_ray* rays,
                                               size_t count, const nestbox_filter* filters,
                                               size_t filter_count, nestbox_body_hit* hits) {
  const Batch batch{count, {filters, filters != nullptr ? filter_count : 0}, hits};
  constexpr std::size_t group_size = 256;
  return answer_in_groups<group_size>(
      world, batch, rays != nullptr, [&](std::size_t first, MaybeHits found) {
        const std::span<const Ray> group = span_of(rays + first, found.size());
        if (batch.has_filter_each()) {
          std::array<Filter, group_size> each;
          for (std::size_t i = 0; i < found.size(); ++i) each[i] = batch.filter(first + i);
          world->world.raycast(group, found, std::span<const Filter>(each));
        } else {
          world->world.raycast(group, found, batch.filter(0));
        }
      });
}

NESTBOX_API size_t nestbox_world_sweep_batch(const nestbox_world* world,
                                             const nestbox_shape* movers,
                                             const nestbox_motion* motions, size_t count,
                                             const nestbox_filter* filters, size_t filter_count,
                                             nestbox_body_hit* hits) {
  const Batch batch{count, {filters, filters != nullptr ? filter_count : 0}, hits};
  const bool has_inputs = movers != nullptr && motions != nullptr;
  return answer_in_groups<64>(world, batch, has_inputs, [&](std::size_t first, MaybeHits found) {
    for (std::size_t i = first; i < first + found.size(); ++i)
      found[i - first] =
          world->world.sweep(unpack(&movers[i]), to_cpp(motions[i]), batch.filter(i));
  });
}

NESTBOX_API size_t nestbox_world_overlaps(const nestbox_world* world, const nestbox_shape* shape,
                                          const nestbox_filter* filter, nestbox_body_id* bodies,
                                          size_t capacity) {
  return ask(world, [&](const World& self) {
    return self.overlaps(unpack(shape), span_of(bodies, capacity), or_default(filter));
  });
}

NESTBOX_API bool nestbox_world_closest(const nestbox_world* world, const nestbox_shape* shape,
                                       float max_distance, const nestbox_filter* filter,
                                       nestbox_body_gap* gap) {
  return ask(world, [&](const World& self) {
    return deliver(self.closest(unpack(shape), max_distance, or_default(filter)), gap);
  });
}

NESTBOX_API size_t nestbox_world_contacts(const nestbox_world* world, const nestbox_shape* shape,
                                          float margin, const nestbox_filter* filter,
                                          nestbox_body_penetration* contacts, size_t capacity) {
  return ask(world, [&](const World& self) {
    return self.contacts(unpack(shape), span_of(contacts, capacity), margin, or_default(filter));
  });
}

NESTBOX_API bool nestbox_world_push_out(const nestbox_world* world, const nestbox_shape* shape,
                                        const nestbox_filter* filter, nestbox_vec3* push) {
  return ask(world, [&](const World& self) {
    return deliver(self.push_out(unpack(shape), or_default(filter)), push);
  });
}

NESTBOX_API size_t nestbox_world_check_poses(const nestbox_world* world,
                                             const nestbox_pose_sets* sets, float margin,
                                             uint32_t* first_pairs) {
  if (sets == nullptr || first_pairs == nullptr) return 0;
  return ask(world, [&](const World& self) {
    return self.check_poses(pose_sets_of(*sets), {first_pairs, sets->set_count}, margin);
  });
}

NESTBOX_API size_t nestbox_world_pose_distances(const nestbox_world* world,
                                                const nestbox_pose_sets* sets, float max_distance,
                                                nestbox_pair_gap* nearest) {
  if (sets == nullptr) return 0;
  return ask(world, [&](const World& self) {
    return self.pose_distances(pose_sets_of(*sets), span_of(nearest, sets->set_count),
                               max_distance);
  });
}

}  // extern "C"
}  // namespace nestbox::c_api
