// Scenes: a mesh with its names and its animation.
#include <pybind11/stl/filesystem.h>

#include <nestbox/read_scene.hpp>

#include "module.hpp"

namespace nestbox::python {

void bind_scene(py::module_& module) {
  py::class_<Scene>(module, "Scene")
      .def("arrays",
           [](const Scene& scene) {
             return py::make_tuple(bytes_of(scene.mesh.vertices), bytes_of(scene.mesh.triangles),
                                   bytes_of(scene.node_of_triangle),
                                   bytes_of(scene.material_of_triangle),
                                   bytes_of(scene.bone_of_vertex));
           })
      .def("nodes",
           [](const Scene& scene) {
             py::list nodes;
             for (const auto& [name, parent, matrix, mesh] : scene.nodes) {
               nodes.append(py::make_tuple(name, parent, bytes_of(matrix), mesh));
             }
             return nodes;
           })
      .def("materials", [](const Scene& scene) { return scene.materials; })
      .def("clips",
           [](const Scene& scene) {
             py::list clips;
             for (const auto& [name, duration] : scene.clips) {
               clips.append(py::make_tuple(name, duration));
             }
             return clips;
           })
      .def("units",
           [](const Scene& scene) {
             return py::make_tuple(scene.meters_per_unit, static_cast<int>(scene.up),
                                   bytes_of(scene.to_y_up));
           })
      .def("pose", [](const Scene& scene, std::size_t clip, float time,
                      const py::buffer& bone_array, const py::buffer& vertex_array) {
        const Packed<Matrix4> bones(bone_array);
        const Packed<Vec3> vertices(vertex_array);
        return without_gil([&] { return scene.pose(clip, time, bones.items, vertices.items); });
      });

  module.def("read_scene", [](const std::filesystem::path& path, bool still) {
    return value_of(without_gil([&] { return read_scene(path, {still}); }));
  });
}

}  // namespace nestbox::python
