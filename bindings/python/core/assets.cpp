// Models, baking and files.
#include <pybind11/stl/filesystem.h>

#include <exception>
#include <nestbox/bake.hpp>
#include <nestbox/io.hpp>

#include "module.hpp"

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

template <class Work>
auto value_without_gil(Work work) {
  return value_of(without_gil(work));
}

/// An exception from `progress`, or from a signal such as Ctrl-C, cancels the bake.
std::vector<Box> bake(const MeshArrays& arrays, int max_boxes, float tolerance,
                      const py::object& progress) {
  const Mesh mesh = mesh_from(arrays);
  std::exception_ptr interruption;
  const auto goes_on = [&](float done) {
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
  auto boxes = without_gil([&] { return bake_boxes(mesh, {max_boxes, tolerance, goes_on}); });
  if (interruption) std::rethrow_exception(interruption);
  return value_of(std::move(boxes));
}

void bind_model(py::module_& module) {
  py::class_<Model>(module, "Model")
      .def("to_bytes",
           [](const Model& model) {
             const std::vector<std::byte> bytes = model.to_bytes();
             return py::bytes(reinterpret_cast<const char*>(bytes.data()), bytes.size());
           })
      .def("bound", &Model::bound)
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
  module.def("bake_boxes", bake);
  module.def("fit_box", [](const py::buffer& array, const std::optional<Vec3>& up) {
    const std::vector<Vec3> points = Rows(array, 3).vectors();
    return value_without_gil([&] { return up ? fit_upright_box(points, *up) : fit_box(points); });
  });
  module.def("score_boxes", [](const MeshArrays& arrays, const std::vector<Box>& boxes) {
    const Mesh mesh = mesh_from(arrays);
    const BoxScore score = value_without_gil([&] { return score_boxes(mesh, boxes); });
    py::object hole = py::none();
    if (score.hole) hole = py::make_tuple(score.hole->triangle, score.hole->point);
    return py::make_tuple(score.coverage, score.phantom_hits, score.slack, hole);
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
