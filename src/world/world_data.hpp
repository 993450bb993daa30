// The private state of a World.
#pragma once

#include <algorithm>
#include <functional>
#include <nestbox/world.hpp>
#include <unordered_map>
#include <vector>

#include "world/body.hpp"
#include "world/broad_phase/octree.hpp"
#include "world/pairs.hpp"

namespace nestbox::detail {

/// The fields that filters and ids need. They are apart from the body, to keep them in the cache.
struct Slot {
  BodyOptions options;
  std::uint32_t generation = 0;  // Odd while the body lives.
  bool has_motion = false, has_touched = false;
};

struct WorldData {
  JobSystem* jobs = nullptr;

  // By a body's index.
  std::vector<Body> bodies;
  std::vector<Slot> slots;
  std::vector<Motion> motions;               // Empty until a body is given one.
  std::vector<std::uint32_t> last_in_batch;  // Scratch for a move in jobs...
  std::vector<std::uint8_t> is_deferred;     // ...and for the moves that it leaves for later.
  Octree tree;                               // Of the swept bounds of the valid bodies.

  std::vector<std::uint32_t> free_indices;
  std::size_t body_count = 0;

  PairList candidates, touching;
  PairScratch pair_scratch;
  std::vector<BodyPair> began, ended;
  // The user data of removed bodies that detect() may have named, or is yet to.
  std::unordered_map<BodyId, std::uint64_t> removed_since_detect, removed_before_detect;

  [[nodiscard]] bool has(BodyId id) const {
    return id.index < slots.size() && slots[id.index].generation == id.generation &&
           id.generation % 2 == 1;
  }
  [[nodiscard]] BodyId id_at(std::uint32_t index) const { return {index, slots[index].generation}; }
  [[nodiscard]] Motion motion_at(std::uint32_t index) const {
    return slots[index].has_motion ? motions[index] : Motion{};
  }
  /// All of the filter but `accept`, which FilteredBody applies.
  [[nodiscard]] bool passes(std::uint32_t index, const Filter& filter) const {
    const BodyOptions& options = slots[index].options;
    return (options.layers & filter.layers) != 0 && id_at(index) != filter.ignore &&
           (filter.ignore_group == 0 || options.group != filter.ignore_group);
  }

  /// Calls work(i) for each i below `count`: in jobs of `job_size`, if there is a job system.
  template <class Work>
  void share_out(std::size_t count, std::size_t job_size, Work work) const {
    const auto job = [&](std::size_t number) {
      const std::size_t first = number * job_size, end = std::min(first + job_size, count);
      for (std::size_t i = first; i < end; ++i) work(i);
    };
    const std::size_t job_count = (count + job_size - 1) / job_size;
    if (jobs != nullptr && job_count > 1) {
      jobs->run(job_count, std::cref(job));  // By reference, so that nothing is allocated.
    } else {
      for (std::size_t number = 0; number < job_count; ++number) job(number);
    }
  }
};

}  // namespace nestbox::detail
