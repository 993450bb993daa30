// raycast_through: picks the kernel, and has the one for simple shapes.
#include "query/ray/passages.hpp"

#include "convex/ray_box.hpp"
#include "convex/ray_round.hpp"
#include "query/filtered.hpp"
#include "query/ray/model_chords.hpp"
#include "query/ray/ray_solids.hpp"
#include "query/validity.hpp"

namespace nestbox {
namespace detail {
namespace {

struct Exit {
  double t;
  Double3 normal;
};

// Where a ray that hits a simple shape leaves it. Nothing if it grazes it too finely to tell.

std::optional<Exit> exit_from(const Ray& ray, const Capsule& capsule) {
  const SegmentCore core{{}, (Double3(capsule.b) - capsule.a) * 0.5};
  const Line line{Double3(ray.origin) - capsule.a - core.half, ray.direction};
  const double size = length(core.half) + capsule.radius, beyond = time_beyond(line, {}, size);
  const Line back = reversed(line, beyond);
  const double error = double_error * (l1_norm(line.origin) + 2 * size);
  const RoundEntry met = round_entry(back.origin, back.direction, core, capsule.radius,
                                     touch_tolerance * capsule.radius + error);
  if (met.t == never || capsule.radius <= error) return std::nullopt;
  return Exit{beyond - met.t, back.at(met.t) - met.on_core};
}

std::optional<Exit> exit_from(const Ray& ray, const Sphere& sphere) {
  return exit_from(ray, Capsule{sphere.center, sphere.center, sphere.radius});
}

std::optional<Exit> exit_from(const Ray& ray, const Box& box) {
  const OrientedBox centered(Box{{}, box.half_size, box.rotation});
  const Line line{Double3(ray.origin) - box.center, ray.direction};
  const double beyond = time_beyond(line, {}, l1_norm(centered.half_size));
  const double error = double_error * largest(abs(line.origin));
  const auto met =
      hit_box(reversed(line, beyond), centered, centered.margin() + Double3{error, error, error});
  return met ? std::optional(Exit{beyond - met->t, met->normal}) : std::nullopt;
}

template <class Other>
std::optional<Exit> exit_from(const Ray& /*ray*/, const Other& /*point*/) {
  return std::nullopt;
}

Hit simple_exit(const Ray& ray, const Shape& shape, const Hit& entry) {
  const auto exit =
      std::visit([&](const auto& held) { return exit_from(ray, held); }, Access::held(shape));
  if (exit && static_cast<float>(exit->t) > ray.max_t) return end_inside(ray);
  if (exit && static_cast<float>(exit->t) >= entry.t) return ray_hit(ray, exit->t, exit->normal);
  return {.t = entry.t,
          .point = entry.point,
          .normal = to_vec3(unit_or(exit ? exit->normal : ray.direction, ray.direction))};
}

}  // namespace

void for_each_passage(const Ray& ray, const Shape& shape, const PartFilter* filter,
                      TakePassage take) {
  const Instance* instance = shape.get_if<Instance>();
  const bool has_direction = ray.direction != Vec3{};
  if (instance == nullptr) {
    if (!accepts(filter, no_part)) return;
    if (const auto entry = cast_without_tree(ray, shape))
      take({*entry, has_direction ? simple_exit(ray, shape, *entry) : *entry});
  } else if (valid(*instance) && valid(ray) && has_direction) {
    const bool has_solids = Access::data(*instance).has_solids();
    (has_solids ? pass_through_solids : pass_through_model)(ray, *instance, filter, take);
  } else if (const auto hit = filter != nullptr ? filtered_raycast(ray, shape, false, *filter)
                                                : raycast(ray, shape)) {
    take({*hit, *hit});
  }
}

}  // namespace detail

std::size_t raycast_through(const Ray& ray, const Shape& shape, std::span<Passage> passages) {
  std::size_t count = 0;
  detail::for_each_passage(ray, shape, nullptr, [&](const Passage& passage) {
    if (count < passages.size()) passages[count] = passage;
    ++count;
  });
  return count;
}

}  // namespace nestbox
