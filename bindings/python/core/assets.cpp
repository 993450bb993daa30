// Models and files.
#include "assets.hpp"

#include <nestbox/io.hpp>

#include "scene_collider.hpp"
#include "solids.hpp"

namespace nestbox::python {
namespace {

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
  bind_files(module);
}

}  // namespace nestbox::python
