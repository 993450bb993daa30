// Baking and scoring, of meshes and of scenes.
#include <exception>
#include <nestbox/bake_scene.hpp>

#include "scene_collider.hpp"

namespace nestbox::python {
namespace {

using python::tuple_from;

py::object tuple_from(const std::optional<Hole>& hole) {
  if (!hole) return py::none();
  return py::make_tuple(hole->triangle, hole->point);
}

py::tuple tuple_from(const BoxScore& score) {
  return py::make_tuple(score.coverage, score.phantom_hits, score.slack, tuple_from(score.hole));
}

/// The members of PartOptions, but for `progress`.
using PartOptionsTuple = std::tuple<std::array<bool, 5>, int, int, bool, int, float>;

PartOptions part_options_from(const PartOptionsTuple& given) {
  const auto& [shapes, max_parts, hull_vertices, hollow, mirror, tolerance] = given;
  require(mirror >= 0 && mirror <= static_cast<int>(Mirror::z));
  return {.shapes = {shapes[0], shapes[1], shapes[2], shapes[3], shapes[4]},
          .max_parts = max_parts,
          .hull_vertices = hull_vertices,
          .hollow = hollow,
          .mirror = static_cast<Mirror>(mirror),
          .tolerance = tolerance};
}

/// An exception from `progress`, or from a signal such as Ctrl-C, cancels the bake.
template <class Options, class Bake>
auto run_bake(Options options, const py::object& progress, const Bake& bake) {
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
  auto baked = without_gil([&] { return bake(options); });
  if (interruption) std::rethrow_exception(interruption);
  return value_of(std::move(baked));
}

void bind_mesh_baking(py::module_& module) {
  module.def("bake_boxes", [](const MeshArrays& arrays, int max_boxes, float tolerance,
                              const py::object& progress) {
    const Mesh mesh = mesh_from(arrays);
    return run_bake(BakeOptions{max_boxes, tolerance}, progress,
                    [&](const BakeOptions& options) { return bake_boxes(mesh, options); });
  });
  module.def("bake_parts", [](const MeshArrays& arrays, const PartOptionsTuple& given,
                              const py::object& progress) {
    const Mesh mesh = mesh_from(arrays);
    const auto bake = [&](const PartOptions& options) { return bake_parts(mesh, options); };
    return named_parts(run_bake(part_options_from(given), progress, bake));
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

void bind_scene_baking(py::module_& module) {
  using Clips = std::vector<std::size_t>;
  module.def("bake_per_node", [](const Scene& scene, const PartOptionsTuple& given,
                                 const py::object& progress) {
    const auto bake = [&](const PartOptions& options) { return bake_per_node(scene, options); };
    return tuple_from(run_bake(part_options_from(given), progress, bake));
  });
  module.def("bake_animated", [](const Scene& scene, const PartOptionsTuple& given,
                                 const Clips& clips, const py::object& progress) {
    const auto bake = [&](const PartOptions& options) {
      return bake_animated(scene, options, clips);
    };
    return tuple_from(run_bake(part_options_from(given), progress, bake));
  });
  module.def("score_animated", [](const Scene& scene, const SceneColliderTuple& given,
                                  const Clips& clips) {
    const SceneCollider collider = scene_collider_from(given);
    const auto score = value_without_gil([&] { return score_animated(scene, collider, clips); });
    return py::make_tuple(score.phantom_hits, score.poses, score.poses_with_holes,
                          tuple_from(score.hole), score.clip, score.time);
  });
}

}  // namespace

void bind_baking(py::module_& module) {
  bind_mesh_baking(module);
  bind_scene_baking(module);
}

}  // namespace nestbox::python
