// A world's calls on arrays of bodies, poses and points.
#include <algorithm>
#include <cmath>

#include "poses.hpp"
#include "shared_world.hpp"
#include "solids.hpp"

namespace nestbox::python {
namespace {

std::vector<BodyId> bodies_in(const World& world, std::span<const std::int64_t> numbers) {
  std::vector<BodyId> ids(numbers.size());
  for (std::size_t i = 0; i < ids.size(); ++i) {
    ids[i] = body_of(numbers[i]);
    if (!world.options(ids[i])) throw no_such_body(numbers[i]);
  }
  return ids;
}

/// Moves all the bodies, or none if one is refused.
void move_each(SharedWorld& shared, const py::buffer& bodies, const py::tuple& tables) {
  const Packed<const std::int64_t> numbers(bodies);
  const PoseRows rows(tables, numbers.items.size());
  shared.change([&](World& world) {
    const std::vector<BodyId> ids = bodies_in(world, numbers.items);
    std::vector<Transform> poses;
    poses.reserve(ids.size());
    for (std::size_t i = 0; i < ids.size(); ++i) {
      const Result<Transform> pose = rows[i];
      if (!pose) {
        throw py::value_error("the pose of body " + std::to_string(numbers[i]) +
                              " is invalid: " + pose.error().message);
      }
      poses.push_back(*pose);
    }
    world.move(ids, poses);
  });
}

/// Each solid's center and rotation become its body's transform, for move_batch to replace.
template <class Solid>
void add_each(SharedWorld& shared, const py::tuple& tables, const BodyOptions& options,
              const py::buffer& bodies) {
  const Packed<std::int64_t> numbers(bodies);
  const std::vector<Solid> solids = solids_from<Solid>(tables, numbers.items.size());
  shared.change([&](World& world) {
    for (std::size_t i = 0; i < solids.size(); ++i) {
      Solid own = solids[i];
      Transform pose{std::exchange(own.center, {})};
      if constexpr (std::is_same_v<Solid, Box>) pose.rotation = std::exchange(own.rotation, {});
      numbers[i] = number_of(world.add(own, pose, options));
      if (numbers[i] >= 0) continue;
      for (const std::int64_t added : numbers.items.first(i)) world.remove(body_of(added));
      throw py::value_error("the world is full");
    }
  });
}

void find_bodies_at(const SharedWorld& shared, const py::buffer& array, const py::tuple& seen,
                    const py::buffer& bodies) {
  const Rows points(array, 3);
  const Packed<std::int64_t> numbers(bodies, points.size());
  shared.ask(seen, [&](const World& world, const Filter& filter) {
    for (std::size_t i = 0; i < points.size(); ++i) {
      BodyId lowest;
      world.overlaps(points.point(i), {&lowest, 1}, filter);
      numbers[i] = number_of(lowest);
    }
    return points.size();
  });
}

/// The bodies, pairs and poses of nestbox.World.check_poses.
class PoseSetArrays {
 public:
  PoseSetArrays(const py::tuple& arrays, std::size_t set_count)
      : bodies_(arrays[0]),
        pairs_(arrays[1]),
        rows_(arrays[2], set_count * bodies_.items.size()),
        set_count_(set_count) {
    require(!bodies_.items.empty() && pairs_.items.size() % 2 == 0);
    PythonFilter::refuse_batch();
  }

  /// Calls answer(first, count, sets) for a group of sets at a time, which stays in the cache.
  template <class Answer>
  void for_each_group(const World& world, Answer answer) const {
    const std::vector<BodyId> bodies = bodies_in(world, bodies_.items),
                              paired = bodies_in(world, pairs_.items);
    std::vector<BodyPair> pairs(paired.size() / 2);
    for (std::size_t i = 0; i < pairs.size(); ++i) pairs[i] = {paired[2 * i], paired[2 * i + 1]};

    constexpr std::size_t group_size = 2048;
    std::vector<Transform> poses;
    for (std::size_t first = 0; first < set_count_; first += group_size) {
      const std::size_t count = std::min(group_size, set_count_ - first);
      poses.resize(count * bodies.size());
      for (std::size_t i = 0; i < poses.size(); ++i) poses[i] = rigid(first * bodies.size() + i);
      answer(first, count, PoseSets{bodies, poses, pairs});
    }
  }

 private:
  // An invalid pose would hit nothing, and so pass for a free one.
  [[nodiscard]] Transform rigid(std::size_t row) const {
    constexpr float rounding = 1e-3F;  // Of a rotation that was printed with four decimals.
    const auto is_one = [](float scale) { return std::abs(scale - 1) <= rounding; };
    const Result<Transform> pose = rows_[row];
    if (pose && is_one(pose->scale.x) && is_one(pose->scale.y) && is_one(pose->scale.z))
      return *pose;
    const std::size_t size = bodies_.items.size();
    throw py::value_error(
        "the pose of body " + std::to_string(bodies_[row % size]) + " in set " +
        std::to_string(row / size) + " is invalid: " +
        (pose ? "the matrix scales or mirrors, but each body keeps the scale of its transform"
              : pose.error().message));
  }

  Packed<const std::int64_t> bodies_, pairs_;
  PoseRows rows_;
  std::size_t set_count_;
};

void check_each_set(const SharedWorld& shared, const py::tuple& arrays, float margin,
                    const py::buffer& answers) {
  const Packed<std::uint32_t> first_pairs(answers);  // no_pair is -1.
  const PoseSetArrays all(arrays, first_pairs.items.size());
  shared.ask([&](const World& world) {
    all.for_each_group(world, [&](std::size_t first, std::size_t count, const PoseSets& sets) {
      world.check_poses(sets, first_pairs.items.subspan(first, count), margin);
    });
  });
}

void measure_each_set(const SharedWorld& shared, const py::tuple& arrays, float max_distance,
                      const py::object& answers) {
  const Packed<float> distances(answers.attr("distance"));
  const std::size_t set_count = distances.items.size();
  const Packed<std::uint32_t> pairs(answers.attr("pair"), set_count);
  const Packed<Point> on_a(answers.attr("on_a"), set_count), on_b(answers.attr("on_b"), set_count);
  const PoseSetArrays all(arrays, set_count);
  shared.ask([&](const World& world) {
    std::vector<PairClosest> nearest;
    all.for_each_group(world, [&](std::size_t first, std::size_t count, const PoseSets& sets) {
      nearest.resize(count);
      world.pose_distances(sets, nearest, max_distance);
      for (std::size_t i = 0; i < count; ++i) {
        const bool is_found = nearest[i].pair != no_pair;
        distances[first + i] = nearest[i].distance;
        pairs[first + i] = nearest[i].pair;
        on_a[first + i] = is_found ? nearest[i].on_a : Point(no_vector);
        on_b[first + i] = is_found ? nearest[i].on_b : Point(no_vector);
      }
    });
  });
}

}  // namespace

void bind_world_arrays(py::class_<SharedWorld>& type) {
  type.def("move_batch", move_each).def("bodies_at", find_bodies_at);
  type.def("add_boxes", add_each<Box>).def("add_spheres", add_each<Sphere>);
  type.def("check_poses", check_each_set).def("pose_distances", measure_each_set);
}

}  // namespace nestbox::python
