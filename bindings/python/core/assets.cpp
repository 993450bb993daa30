// Models, baking and files.
#include <pybind11/stl/filesystem.h>

#include <exception>
#include <nestbox/bake.hpp>
#include <nestbox/io.hpp>

#include "module.hpp"
#include "text/part_names.hpp"

namespace nestbox::python {
namespace {

using Path = std::filesystem::path;
using MeshArrays = std::pair<py::buffer, py::buffer>;

/// A copy, since another thread could change an index after it was checked.
Mesh mesh_from(const MeshArrays& arrays) {
  const Packed<const Triangle> triangles(arrays.second);
  return {Rows(arrays.first, 3).vectors(), {triangles.items.begin(), triangles.items.end()}};
}

py::tuple arrays_from(const Mesh& mesh) {
  return py::make_tuple(bytes_of(mesh.vertices), bytes_of(mesh.triangles));
}

/// The name of a part's kind, with its numbers or, for a hull, its arrays.
using NamedPart = std::pair<std::string, py::object>;

Part part_from(const NamedPart& named) {
  const auto& [name, shape] = named;
  const std::optional<detail::PartKind> kind = detail::part_kind_named(name);
  if (!kind) throw py::value_error("there is no such kind of part");
  switch (*kind) {
    case detail::PartKind::box: return shape.cast<Box>();
    case detail::PartKind::sphere: return shape.cast<Sphere>();
    case detail::PartKind::capsule: return shape.cast<Capsule>();
    case detail::PartKind::cylinder: return shape.cast<Cylinder>();
    case detail::PartKind::hull: break;
  }
  return Hull{mesh_from(shape.cast<MeshArrays>())};
}

std::vector<Part> parts_from(const std::vector<NamedPart>& named) {
  std::vector<Part> parts(named.size());
  std::ranges::transform(named, parts.begin(), part_from);
  return parts;
}

py::object object_from(const Hull& hull) { return arrays_from(hull.mesh); }
template <Flat Primitive>
py::object object_from(const Primitive& shape) {
  return py::cast(shape);
}

std::vector<NamedPart> named_parts(std::span<const Part> parts) {
  std::vector<NamedPart> named;
  named.reserve(parts.size());
  for (const Part& part : parts) {
    named.emplace_back(name_of(detail::kind_of(part)),
                       std::visit([](const auto& shape) { return object_from(shape); }, part));
  }
  return named;
}

py::tuple tuple_from(const BoxScore& score) {
  py::object hole = py::none();
  if (score.hole) hole = py::make_tuple(score.hole->triangle, score.hole->point);
  return py::make_tuple(score.coverage, score.phantom_hits, score.slack, hole);
}

template <class Work>
auto value_without_gil(Work work) {
  return value_of(without_gil(work));
}

/// An exception from `progress`, or from a signal such as Ctrl-C, cancels the bake.
template <class Baked, class Options>
Baked run_bake(Result<Baked> (*bake)(MeshView, const Options&), const MeshArrays& arrays,
               Options options, const py::object& progress) {
  const Mesh mesh = mesh_from(arrays);
  std::exception_ptr interruption;
  options.progress = [&](float done) {
    if (interruption) return false;
    const py::gil_scoped_acquire acquire;
    try {
      if (PyErr_CheckSignals() != 0) throw py::error_already_set();
      if (!progress.is_none()) progress(done);
    } catch (const py::error_already_set&) {
      interruption = std::current_exception();
    }
    return !interruption;
  };
  auto baked = without_gil([&] { return bake(mesh, options); });
  if (interruption) std::rethrow_exception(interruption);
  return value_of(std::move(baked));
}

void bind_model(py::module_& module) {
  py::class_<Model>(module, "Model")
      .def("to_bytes",
           [](const Model& model) {
             const std::vector<std::byte> bytes = model.to_bytes();
             return py::bytes(reinterpret_cast<const char*>(bytes.data()), bytes.size());
           })
      .def("bound", &Model::bound)
      .def("parts", [](const Model& model) { return named_parts(model.parts()); })
      .def("boxes",
           [](const Model& model) {
             return std::vector(model.boxes().begin(), model.boxes().end());
           })
      .def("mesh", [](const Model& model) { return arrays_from(model.mesh()); })
      .def("triangle",
           [](const Model& model, std::uint32_t part) {
             const auto corners = model.triangle(part);
             return bytes_of(corners ? std::vector(corners->begin(), corners->end())
                                     : std::vector<Vec3>());
           })
      .def("has_inside", &Model::has_inside);

  module.def("model_from_mesh", [](const MeshArrays& arrays, bool hollow) {
    const Mesh mesh = mesh_from(arrays);
    return value_without_gil([&] { return Model::from_mesh(mesh, {hollow}); });
  });
  module.def("model_from_boxes", [](const std::vector<Box>& boxes) {
    return value_without_gil([&] { return Model::from_boxes(boxes); });
  });
  module.def("model_from_parts", [](const std::vector<NamedPart>& named) {
    const std::vector<Part> parts = parts_from(named);
    return value_without_gil([&] { return Model::from_parts(parts); });
  });
  module.def("model_from_heights", [](const py::buffer& array, std::uint32_t columns) {
    const Packed<const float> heights(array);
    return value_without_gil([&] { return Model::from_heights(heights.items, columns); });
  });
  module.def("model_from_bytes", [](const py::bytes& contents) {
    const Packed<const std::byte> bytes(contents);
    return value_without_gil([&] { return Model::from_bytes(bytes.items); });
  });
}

void bind_baking(py::module_& module) {
  module.def("bake_boxes", [](const MeshArrays& arrays, int max_boxes, float tolerance,
                              const py::object& progress) {
    return run_bake(bake_boxes, arrays, {max_boxes, tolerance}, progress);
  });
  module.def("bake_parts", [](const MeshArrays& arrays, const std::array<bool, 5>& shapes,
                              int max_parts, int hull_vertices, bool hollow, int mirror,
                              float tolerance, const py::object& progress) {
    require(mirror >= 0 && mirror <= static_cast<int>(Mirror::z));
    const PartOptions options{.shapes = {shapes[0], shapes[1], shapes[2], shapes[3], shapes[4]},
                              .max_parts = max_parts,
                              .hull_vertices = hull_vertices,
                              .hollow = hollow,
                              .mirror = static_cast<Mirror>(mirror),
                              .tolerance = tolerance};
    return named_parts(run_bake(bake_parts, arrays, options, progress));
  });
  module.def("convex_hull", [](const py::buffer& array, int max_vertices) {
    const std::vector<Vec3> points = Rows(array, 3).vectors();
    return arrays_from(value_without_gil([&] { return convex_hull(points, max_vertices); }).mesh);
  });
  module.def("fit_box", [](const py::buffer& array, const std::optional<Vec3>& up) {
    const std::vector<Vec3> points = Rows(array, 3).vectors();
    return value_without_gil([&] { return up ? fit_upright_box(points, *up) : fit_box(points); });
  });
  module.def("score_boxes", [](const MeshArrays& arrays, const std::vector<Box>& boxes) {
    const Mesh mesh = mesh_from(arrays);
    return tuple_from(value_without_gil([&] { return score_boxes(mesh, boxes); }));
  });
  module.def("score_parts", [](const MeshArrays& arrays, const std::vector<NamedPart>& named,
                               bool hollow) {
    const Mesh mesh = mesh_from(arrays);
    const std::vector<Part> parts = parts_from(named);
    return tuple_from(value_without_gil([&] { return score_parts(mesh, parts, {hollow}); }));
  });
}

void bind_files(py::module_& module) {
  module.def("read_mesh", [](const Path& path) {
    return arrays_from(value_without_gil([&] { return read_mesh(path); }));
  });
  module.def("read_collider", [](const Path& path) {
    return value_without_gil([&] { return read_collider(path); }).model;
  });
  module.def("write_collider", [](const Path& path, const Model& model, std::size_t faces,
                                  const std::string& name, const std::optional<MeshArrays>& visible,
                                  bool unreal) {
    const Mesh mesh = visible ? mesh_from(*visible) : Mesh{};
    value_without_gil([&] { return write_collider(path, {model, faces}, {name, mesh, unreal}); });
  });
}

}  // namespace

void bind_assets(py::module_& module) {
  bind_model(module);
  bind_baking(module);
  bind_files(module);
}

}  // namespace nestbox::python
