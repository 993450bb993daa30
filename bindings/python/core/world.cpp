#include <string>
#include <variant>

#include "shared_world.hpp"

namespace nestbox::python {
namespace {

using Numbers = std::vector<std::int64_t>;
using BodyHits = std::span<std::optional<BodyHit>>;

template <class T>
T of_body(std::optional<T> found, BodyId id) {
  if (!found) throw no_such_body(number_of(id));
  return *found;
}

void check_body(const World& world, BodyId id) { of_body(world.options(id), id); }

void check_move(const World& world, BodyId id, const Transform& transform) {
  check_body(world, id);
  if (!is_valid(transform))
    throw py::value_error("the transform of body " + std::to_string(number_of(id)) +
                          " has NaN, infinity, an all-zero rotation or a zero scale");
}

/// Returns `use(geometry)`, for the model or primitive that a body can be made of.
template <class Use>
auto with_geometry(const OwnedShape& held, const Use& use) {
  if (held.model) return use(*held.model);
  if (held.animated) return use(*held.animated);
  if (const auto* sphere = held.shape.get_if<Sphere>()) return use(*sphere);
  if (const auto* capsule = held.shape.get_if<Capsule>()) return use(*capsule);
  if (const auto* box = held.shape.get_if<Box>()) return use(*box);
  throw py::type_error("a point cannot be a body");
}

BodyId add_to(SharedWorld& shared, const OwnedShape& held, const Transform& transform,
              const BodyOptions& options) {
  const BodyId id = shared.change([&](World& world) {
    return with_geometry(held,
                         [&](const auto& each) { return world.add(each, transform, options); });
  });
  if (id == BodyId{}) throw py::value_error("the world is full");
  return id;
}

/// The posed primitive, or else the pose of a body that is or acts as a model.
std::pair<std::string, std::variant<Transform, Sphere, Capsule, Box>> posed(const World& world,
                                                                            BodyId id) {
  const Shape shape = of_body(world.shape(id), id);
  if (const auto* sphere = shape.get_if<Sphere>()) return {"sphere", *sphere};
  if (const auto* capsule = shape.get_if<Capsule>()) return {"capsule", *capsule};
  if (const auto* box = shape.get_if<Box>()) return {"box", *box};
  return {"instance", shape.get_if<Instance>()->transform()};
}

Numbers numbers_of(std::span<const BodyPair> pairs) {
  Numbers numbers;
  for (const auto& [a, b] : pairs) numbers.insert(numbers.end(), {number_of(a), number_of(b)});
  return numbers;
}

/// Has `answer(world, first, filters, hits)` answer a group at a time, which stays in the cache.
template <class Answer>
void answer_batch(const SharedWorld& shared, std::size_t count, const py::buffer& filter_rows,
                  const py::tuple& common, const py::object& answers, Answer answer) {
  PythonFilter::refuse_batch();
  const Packed<const std::array<std::int64_t, 3>> layers_and_ignored(filter_rows);
  const bool has_one_filter = layers_and_ignored.items.size() == 1;
  require(has_one_filter || layers_and_ignored.items.size() == count);
  const HitArrays hits(answers, count);
  const Packed<std::int64_t> bodies(answers.attr("body"), count);
  shared.ask(common, [&](const World& world, const Filter& filter) {
    constexpr std::size_t group_size = 16384;
    std::vector<std::optional<BodyHit>> found;
    std::vector<Filter> filters;
    for (std::size_t first = 0; first < count; first += group_size) {
      found.resize(std::min(group_size, count - first));
      filters.resize(found.size(), filter);
      for (std::size_t i = 0; i < found.size(); ++i) {
        const auto [layers, ignored, group] = layers_and_ignored[has_one_filter ? 0 : first + i];
        filters[i].layers = static_cast<std::uint32_t>(layers);
        filters[i].ignore = body_of(ignored);
        filters[i].ignore_group = static_cast<std::uint32_t>(group);
      }
      answer(world, first, std::span<const Filter>(filters), BodyHits(found));
      for (std::size_t i = 0; i < found.size(); ++i) {
        hits.set(first + i, found[i]);
        bodies[first + i] = number_of(found[i] ? found[i]->body : BodyId{});
      }
    }
    return count;
  });
}

void cast_rays(const SharedWorld& shared, const py::buffer& origins, const py::buffer& directions,
               const py::buffer& max_t, const py::buffer& filter_rows, const py::tuple& common,
               const py::object& answers) {
  const RayRows rows(origins, directions, max_t);
  std::vector<Ray> rays;
  answer_batch(shared, rows.size(), filter_rows, common, answers,
               [&](const World& world, std::size_t first, auto filters, BodyHits hits) {
                 rays.resize(hits.size());
                 for (std::size_t i = 0; i < hits.size(); ++i) rays[i] = rows[first + i];
                 world.raycast(rays, hits, filters);
               });
}

void sweep_spheres(const SharedWorld& shared, const py::buffer& center,
                   const py::buffer& translation, const py::buffer& radius,
                   const py::buffer& filter_rows, const py::tuple& common,
                   const py::object& answers) {
  const Rows centers(center, 3), steps(translation, 3, centers.size()),
      radii(radius, 1, centers.size());
  std::vector<Shape> movers;
  std::vector<Motion> motions;
  answer_batch(shared, centers.size(), filter_rows, common, answers,
               [&](const World& world, std::size_t first, auto filters, BodyHits hits) {
                 movers.clear();
                 motions.clear();
                 for (std::size_t i = first; i < first + hits.size(); ++i) {
                   movers.emplace_back(Sphere{centers.point(i), radii.number(i)});
                   motions.push_back({steps.vector(i)});
                 }
                 world.sweep(movers, motions, hits, filters);
               });
}

void bind_bodies(py::class_<SharedWorld>& type) {
  type.def(py::init<unsigned>()).def("add", add_to);
  type.def("clone",
           [](const SharedWorld& shared) { return std::make_unique<SharedWorld>(shared); });
  type.def("reserve", [](SharedWorld& shared, std::size_t count) {
    shared.change([&](World& world) {
      try {
        world.reserve(count);
      } catch (const std::bad_alloc&) {  // The world is still whole.
        throw py::value_error("there is no room for " + std::to_string(count) + " bodies");
      }
    });
  });
  type.def("set_shape", [](SharedWorld& shared, BodyId id, const OwnedShape& held) {
    shared.change([&](World& world) {
      check_body(world, id);
      with_geometry(held, [&](const auto& each) { return world.set_shape(id, each); });
    });
  });
  type.def("set_bones", [](SharedWorld& shared, BodyId id, const py::buffer& array) {
    const Packed<const Matrix4> bones(array);
    return shared.change([&](World& world) { return world.set_bones(id, bones.items); });
  });
  type.def("set_vertices", [](SharedWorld& shared, BodyId id, const py::buffer& array) {
    const Packed<const Vec3> vertices(array);
    return shared.change([&](World& world) {
      return world.set_vertices(id, {vertices.items.data(), vertices.items.size(), sizeof(Vec3)});
    });
  });
  type.def("set_next_pose", [](SharedWorld& shared, BodyId id, const Transform& transform) {
    shared.change([&](World& world) {
      check_body(world, id);
      if (!world.set_next_pose(id, transform))
        throw py::value_error("the next pose is too far from the present one for a motion");
    });
  });
  type.def("remove", [](SharedWorld& shared, BodyId id) {
    shared.change([&](World& world) { check_body(world, id), world.remove(id); });
  });
  type.def("move", [](SharedWorld& shared, BodyId id, const Transform& transform) {
    shared.change(
        [&](World& world) { check_move(world, id, transform), world.move(id, transform); });
  });
  type.def("set_motion", [](SharedWorld& shared, BodyId id, const Motion& motion) {
    shared.change([&](World& world) { check_body(world, id), world.set_motion(id, motion); });
  });
  type.def("set_options", [](SharedWorld& shared, BodyId id, const BodyOptions& options) {
    shared.change([&](World& world) { check_body(world, id), world.set_options(id, options); });
  });
  type.def("state", [](const SharedWorld& shared, BodyId id) {
    return shared.ask([&](const World& world) {
      return std::tuple(of_body(world.transform(id), id), of_body(world.motion(id), id),
                        of_body(world.options(id), id));
    });
  });
  type.def("shape", [](const SharedWorld& shared, BodyId id) {
    return shared.ask([&](const World& world) { return posed(world, id); });
  });
  type.def("detect", [](SharedWorld& shared) {
    const auto [touching, began, ended] = shared.change([](World& world) {
      const Touches lists = world.detect();
      return std::array{numbers_of(lists.touching), numbers_of(lists.began),
                        numbers_of(lists.ended)};
    });
    return py::make_tuple(bytes_of(touching), bytes_of(began), bytes_of(ended));
  });
  type.def("candidate_pairs", [](SharedWorld& shared) {
    return bytes_of(
        shared.change([](World& world) { return numbers_of(world.candidate_pairs()); }));
  });
}

}  // namespace

void bind_world(py::module_& module) {
  using Asked = const SharedWorld&;
  py::class_<SharedWorld> type(module, "World");
  bind_bodies(type);
  bind_world_arrays(type);
  type.def("raycast_batch", cast_rays).def("sweep_spheres", sweep_spheres);
  type.def("raycast", [](Asked shared, const Ray& ray, const py::tuple& seen) {
    return shared.ask(
        seen, [&](const World& world, const Filter& filter) { return world.raycast(ray, filter); });
  });
  type.def("raycast_any", [](Asked shared, const Ray& ray, const py::tuple& seen) {
    return shared.ask(seen, [&](const World& world, const Filter& filter) {
      return world.raycast_any(ray, filter);
    });
  });
  type.def("raycast_all", [](Asked shared, const Ray& ray, const py::tuple& seen) {
    return shared.ask(seen, [&](const World& world, const Filter& filter) {
      return all_of<BodyHit>([&](auto& hits) { return world.raycast_all(ray, hits, filter); });
    });
  });
  type.def("raycast_through", [](Asked shared, const Ray& ray, const py::tuple& seen) {
    return shared.ask(seen, [&](const World& world, const Filter& filter) {
      return all_of<BodyPassage>(
          [&](auto& found) { return world.raycast_through(ray, found, filter); });
    });
  });
  type.def("ray_from", [](Asked shared, const Ray& ray, const BodyHit& hit, const py::tuple& seen) {
    return shared.ask(seen, [&](const World& world, const Filter& filter) {
      return world.ray_from(ray, hit, {}, infinity, filter).origin;
    });
  });
  type.def("sweep",
           [](Asked shared, const OwnedShape& mover, const Motion& motion, const py::tuple& seen) {
             return shared.ask(seen, [&](const World& world, const Filter& filter) {
               return world.sweep(mover.shape, motion, filter);
             });
           });
  type.def("sweep_all",
           [](Asked shared, const OwnedShape& mover, const Motion& motion, const py::tuple& seen) {
             return shared.ask(seen, [&](const World& world, const Filter& filter) {
               return all_of<BodyHit>(
                   [&](auto& hits) { return world.sweep_all(mover.shape, motion, hits, filter); });
             });
           });
  type.def("overlaps", [](Asked shared, const OwnedShape& held, const py::tuple& seen) {
    return shared.ask(seen, [&](const World& world, const Filter& filter) {
      return all_of<BodyId>([&](auto& ids) { return world.overlaps(held.shape, ids, filter); });
    });
  });
  type.def("contacts",
           [](Asked shared, const OwnedShape& held, float margin, const py::tuple& seen) {
             return shared.ask(seen, [&](const World& world, const Filter& filter) {
               return all_of<BodyContact>(
                   [&](auto& found) { return world.contacts(held.shape, found, margin, filter); });
             });
           });
  type.def("push_out", [](Asked shared, const OwnedShape& held, const py::tuple& seen) {
    return shared.ask(seen, [&](const World& world, const Filter& filter) {
      return world.push_out(held.shape, filter);
    });
  });
  type.def("slide", [](Asked shared, const OwnedShape& held, const Vec3& wanted,
                       const SlideOptions& options, const py::tuple& seen) {
    return shared.ask(seen, [&](const World& world, const Filter& filter) {
      const Slide slide = world.slide(held.shape, wanted, options, filter);
      return std::pair(slide.moved, slide.ground);
    });
  });
  type.def("closest", [](Asked shared, const OwnedShape& held, float limit, const py::tuple& seen) {
    return shared.ask(seen, [&](const World& world, const Filter& filter) {
      return world.closest(held.shape, limit, filter);
    });
  });
}

}  // namespace nestbox::python
