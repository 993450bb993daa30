#include <nestbox/math.hpp>

#include "module.hpp"

namespace nestbox::python {

void bind_math(py::module_& module) {
  module.def("rotation_about", math::rotation_about);
  module.def("compose_rotations", py::overload_cast<const Quat&, const Quat&>(math::compose));
  module.def("compose", py::overload_cast<const Transform&, const Transform&>(math::compose));
  module.def("inverse", py::overload_cast<const Transform&>(math::inverse));
  module.def("map_points", [](const Transform& pose, bool to_world, const py::buffer& points,
                              const py::buffer& answers) {
    const Rows given(points, 3);
    const Packed<Point> mapped(answers, given.size());
    const auto map = to_world ? math::to_world : math::to_local;
    const py::gil_scoped_release release;
    for (std::size_t i = 0; i < given.size(); ++i) mapped[i] = map(pose, given.point(i));
  });
}

}  // namespace nestbox::python
