// nestbox bake: fits boxes to each model, scores them and writes them.
#include <fmt/core.h>

#include <chrono>
#include <nestbox/bake.hpp>

#include "batch.hpp"
#include "commands.hpp"
#include "failure.hpp"
#include "flags.hpp"
#include "loading.hpp"
#include "math/box_mesh.hpp"
#include "outputs.hpp"
#include "report.hpp"
#include "text/printing.hpp"

namespace nestbox::cli {
namespace {

using Method = std::function<Result<std::vector<Box>>(MeshView, const Progress&)>;

Method tight_method(const BakeCall& call) {
  if (call.cube_size || call.max_overlaps) {
    throw BadCall("--cube-size and --max-overlaps need --method faces");
  }
  BakeOptions options;
  if (call.boxes) options.max_boxes = flag_count("--boxes", *call.boxes, 1);
  if (call.tolerance) options.tolerance = flag_length("--tolerance", *call.tolerance);
  return [options](MeshView mesh, const Progress& progress) {
    BakeOptions watched = options;
    watched.progress = [&progress](float done) {
      progress(done);
      return true;
    };
    return bake_boxes(mesh, watched);
  };
}

Method faces_method(const BakeCall& call) {
  if (call.boxes || call.tolerance) {
    throw BadCall(
        "--method faces takes --cube-size and --max-overlaps, not --boxes or --tolerance");
  }
  FaceCubeOptions options;
  if (call.cube_size) options.size = flag_length("--cube-size", *call.cube_size);
  if (options.size == 0 || options.size > 1)
    throw BadCall("--cube-size must be above 0 and at most 1");
  if (call.max_overlaps) options.max_overlaps = flag_count("--max-overlaps", *call.max_overlaps, 0);
  return [options](MeshView mesh, const Progress&) { return face_cubes(mesh, options); };
}

Method method_of(const BakeCall& call) {
  if (call.method == "tight") return tight_method(call);
  if (call.method == "faces") return faces_method(call);
  throw BadCall("--method takes tight or faces, not \"" + call.method + '"');
}

/// Gives the geometry its boxes, and scores them if there is a mesh to score them against.
std::optional<BoxScore> fit_boxes(const BakeCall& call, const Method& method,
                                  const std::string& model, Geometry& geometry,
                                  const Progress& progress) {
  if (geometry.boxes.empty()) {
    if (!needs_boxes(call)) return std::nullopt;
    geometry.boxes = take(method(geometry.mesh, progress), model);
    return take(score_boxes(geometry.mesh, geometry.boxes), model);
  }
  if (call.exact) throw BadInput(model + ": holds boxes, so --exact has no triangles to store");
  // Someone may have placed these boxes by hand, so they are kept unless a flag asks for others.
  if (call.boxes || call.tolerance || call.method != "tight") {
    geometry.boxes = take(method(detail::mesh_of_boxes(geometry.boxes), progress), model);
  }
  return std::nullopt;
}

Figure boxes_figure(const std::vector<Box>& boxes) {
  std::string list;
  for (const Box& box : boxes)
    detail::append(list, list.empty() ? "" : ", ", detail::json_box(box));
  return {"", fmt::format("[{}]", list)};
}

Report bake_model(const BakeCall& call, const Method& method, const std::string& model,
                  const Progress& progress) {
  const auto start = std::chrono::steady_clock::now();
  Geometry geometry = load_geometry(model);
  const std::optional<BoxScore> score = fit_boxes(call, method, model, geometry, progress);
  const std::vector<std::string> written = write_outputs(call, model, geometry);
  const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;

  Report report;
  report.add("Model", "model", name_figure(model));
  report.add(geometry.faces > 0 ? "Faces" : "", "faces", count_figure(geometry.faces));
  report.add(geometry.boxes.empty() ? "" : "Colls", "colls", count_figure(geometry.boxes.size()));
  if (score) report.add_score(*score, geometry.mesh);
  report.add("Time", "seconds",
             {fmt::format("{:.2f} s", time.count()), fmt::format("{:.3f}", time.count())});
  report.add("", "boxes", boxes_figure(geometry.boxes));
  for (const std::string& path : written) report.add("Wrote", "", name_figure(path));
  return report;
}

}  // namespace

ExitStatus bake(const BakeCall& call) {
  const Method method = method_of(call);
  check_outputs(call);

  const std::size_t count = call.models.size();
  const std::size_t failures =
      run_batch(call.models, [&](std::size_t index, const Progress& progress) {
        const Report report = bake_model(call, method, call.models[index], progress);
        const std::string gap = index > 0 && !call.json ? "\n" : "";
        return fmt::format("{}{}", gap, report.spelled(call.json));
      });
  if (failures > 0 && count > 1)
    print_error(fmt::format("{} of {} models failed", failures, count));
  return failures > 0 ? ExitStatus::bad_input : ExitStatus::answer;
}

}  // namespace nestbox::cli
