// Models, baking and files.
#include "assets.hpp"

#include <exception>
#include <nestbox/bake.hpp>
#include <nestbox/io.hpp>

#include "scene_collider.hpp"
#include "solids.hpp"

namespace nestbox::python {
namespace {

using python::tuple_from;

py::tuple tuple_from(const BoxScore& score) {
  py::object hole = py::none();
  if (score.hole) hole = py::make_tuple(score.hole->triangle, score.hole->point);
  return py::make_tuple(score.coverage, score.phantom_hits, score.slack, hole);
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

  module.def("model_from_mesh", [](const MeshArrays& arrays, bool hollow, bool one_sided) {
    const Mesh mesh = mesh_from(arrays);
    return value_without_gil([&] { return Model::from_mesh(mesh, {hollow, one_sided}); });
  });
  module.def("model_from_boxes", [](const std::vector<Box>& boxes) {
    return value_without_gil([&] { return Model::from_boxes(boxes); });
  });
  module.def("model_from_box_rows", [](const py::tuple& tables, std::size_t count) {
    const std::vector<Box> boxes = solids_from<Box>(tables, count);
    return value_without_gil([&] { return Model::from_boxes(boxes); });
  });
  module.def("model_from_sphere_rows", [](const py::tuple& tables, std::size_t count) {
    const std::vector<Sphere> spheres = solids_from<Sphere>(tables, count);
    const std::vector<Part> parts(spheres.begin(), spheres.end());
    return value_without_gil([&] { return Model::from_parts(parts); });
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

/// The members of ExportOptions.
using ExportTuple = std::tuple<std::string, std::optional<MeshArrays>, bool, std::optional<Path>>;

class OwnedExportOptions {
 public:
  explicit OwnedExportOptions(const ExportTuple& given) {
    const auto& [name, visible, unreal, attach_to] = given;
    if (visible) mesh_ = mesh_from(*visible);
    options_ = {name, {}, unreal, attach_to.value_or(Path())};
  }

  [[nodiscard]] ExportOptions options() const {
    ExportOptions options = options_;
    options.visible_mesh = mesh_;
    return options;
  }

 private:
  Mesh mesh_;
  ExportOptions options_;
};

void bind_files(py::module_& module) {
  module.def("read_mesh", [](const Path& path) {
    return arrays_from(value_without_gil([&] { return read_mesh(path); }));
  });
  module.def("read_collider", [](const Path& path) {
    return value_without_gil([&] { return read_collider(path); }).model;
  });
  module.def("read_scene_collider", [](const Path& path) {
    return tuple_from(value_without_gil([&] { return read_scene_collider(path); }));
  });
  module.def("write_collider", [](const Path& path, const Model& model, std::size_t faces,
                                  const ExportTuple& given) {
    const OwnedExportOptions owned(given);
    value_without_gil([&] { return write_collider(path, {model, faces}, owned.options()); });
  });
  module.def("write_scene_collider", [](const Path& path, const SceneColliderTuple& parts,
                                        const ExportTuple& given) {
    const SceneCollider collider = scene_collider_from(parts);
    const OwnedExportOptions owned(given);
    value_without_gil([&] { return write_scene_collider(path, collider, owned.options()); });
  });
}

}  // namespace

void bind_assets(py::module_& module) {
  bind_model(module);
  bind_baking(module);
  bind_files(module);
}

}  // namespace nestbox::python
