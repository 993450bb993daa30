// Poses, shapes and the verbs.
#include "module.hpp"

namespace nestbox::python {
namespace {

using Held = const OwnedShape&;

template <class Primitive>
OwnedShape primitive_shape(const Primitive& primitive) {
  return {primitive};
}

void contains_each(Held held, const py::buffer& array, const py::buffer& answers) {
  const Rows points(array, 3);
  const Packed<std::uint8_t> inside(answers, points.size());
  const py::gil_scoped_release release;
  if (const auto floats = points.as<Vec3>()) {
    contains(held.shape, *floats, inside.items);
  } else if (const auto doubles = points.as<Point>()) {
    contains(held.shape, *doubles, inside.items);
  } else {
    std::array<Point, 512> group;
    for (std::size_t first = 0; first < points.size(); first += group.size()) {
      const std::size_t count = std::min(group.size(), points.size() - first);
      for (std::size_t i = 0; i < count; ++i) group[i] = points.point(first + i);
      contains(held.shape, group, inside.items.subspan(first, count));
    }
  }
}

void distance_to_each(Held held, const py::buffer& array, float max_distance,
                      const py::buffer& answers) {
  const Rows points(array, 3);
  const Packed<float> distances(answers, points.size());
  const py::gil_scoped_release release;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const std::optional<Closest> gap = closest(points.point(i), held.shape, max_distance);
    distances[i] = gap ? gap->distance : infinity;
  }
}

void signed_distance_to_each(Held held, const py::buffer& array, float max_distance,
                             const py::object& answers) {
  const Rows points(array, 3);
  const Packed<float> distances(answers.attr("distance"), points.size());
  const Packed<Point> nearest(answers.attr("point"), points.size());
  const Packed<Vec3> normals(answers.attr("normal"), points.size());
  const Packed<std::uint32_t> parts(answers.attr("part"), points.size());  // no_part is -1.
  const py::gil_scoped_release release;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const SignedDistance found = signed_distance(points.point(i), held.shape, max_distance)
                                     .value_or(SignedDistance{infinity, no_vector, no_vector});
    distances[i] = found.distance;
    nearest[i] = found.point;
    normals[i] = found.normal;
    parts[i] = found.part;
  }
}

void cast_each(Held held, const py::buffer& origins, const py::buffer& directions,
               const py::buffer& max_t, const py::object& answers) {
  const RayRows rays(origins, directions, max_t);
  const HitArrays hits(answers, rays.size());
  const py::gil_scoped_release release;
  std::array<Ray, 256> group;
  std::array<std::optional<Hit>, group.size()> found;
  for (std::size_t first = 0; first < rays.size(); first += group.size()) {
    const std::size_t count = std::min(group.size(), rays.size() - first);
    for (std::size_t i = 0; i < count; ++i) group[i] = rays[first + i];
    raycast(std::span(group).first(count), held.shape, found);
    for (std::size_t i = 0; i < count; ++i) hits.set(first + i, found[i]);
  }
}

void bind_shapes(py::module_& module) {
  module.def("motion_between", motion_between);
  module.def("advance", [](const Transform& start, const Motion& motion, float t) {
    return advance(start, motion, t);
  });
  module.def("transform_from_matrix", [](const py::buffer& columns) {
    return value_of(transform_from_matrix(Packed<const double>(columns, 16).items.data()));
  });

  py::class_<OwnedShape>(module, "Shape").def("bound", [](Held held) {
    const auto* instance = held.shape.get_if<Instance>();
    return instance != nullptr ? std::optional(instance->bound()) : std::nullopt;
  });
  module.def("point", primitive_shape<Point>);
  module.def("sphere", primitive_shape<Sphere>);
  module.def("capsule", primitive_shape<Capsule>);
  module.def("box", primitive_shape<Box>);
  module.def("instance", [](const Model& model, const Transform& transform) {
    return OwnedShape{model.at(transform), model};
  });
}

}  // namespace

void bind_queries(py::module_& module) {
  bind_shapes(module);
  module.def("contains", contains_each);
  module.def("distances", distance_to_each);
  module.def("signed_distances", signed_distance_to_each);
  module.def("raycast_batch", cast_each);
  module.def("raycast", [](const Ray& ray, Held held) { return raycast(ray, held.shape); });
  module.def("raycast_any", [](const Ray& ray, Held held) { return raycast_any(ray, held.shape); });
  module.def("raycast_all", [](const Ray& ray, Held held) {
    return all_of<Hit>([&](std::span<Hit> hits) { return raycast_all(ray, held.shape, hits); });
  });
  module.def("raycast_through", [](const Ray& ray, Held held) {
    return all_of<Passage>([&](auto& found) { return raycast_through(ray, held.shape, found); });
  });
  module.def("ray_from", [](const Ray& incoming, const Hit& hit, Held held) {
    return ray_from(incoming, hit, held.shape, {}).origin;
  });
  module.def(
      "overlaps", [](Held a, Held b) { return overlaps(a.shape, b.shape); }, Unlocked());
  module.def("overlapping_parts", [](Held a, Held b) {
    const auto fill = [&](std::span<PartPair> pairs) {
      return overlapping_parts(a.shape, b.shape, pairs);
    };
    return bytes_of(without_gil([&] { return all_of<PartPair>(fill); }));
  });
  module.def(
      "closest", [](Held a, Held b, float limit) { return closest(a.shape, b.shape, limit); },
      Unlocked());
  module.def(
      "contact", [](Held a, Held b) { return contact(a.shape, b.shape); }, Unlocked());
  module.def(
      "contacts",
      [](Held a, Held b, float margin) {
        return all_of<Contact>(
            [&](auto& found) { return contacts(a.shape, b.shape, found, margin); });
      },
      Unlocked());
  module.def(
      "push_out", [](Held a, Held b) { return push_out(a.shape, b.shape); }, Unlocked());
  module.def(
      "sweep",
      [](Held mover, const Motion& motion, Held target, const Motion& target_motion) {
        return sweep(mover.shape, motion, target.shape, target_motion);
      },
      Unlocked());
}

}  // namespace nestbox::python
