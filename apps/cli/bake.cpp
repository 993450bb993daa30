// nestbox bake: fits parts to each model, scores them and writes them.
#include <fmt/core.h>

#include <chrono>
#include <nestbox/bake.hpp>

#include "advice.hpp"
#include "batch.hpp"
#include "commands.hpp"
#include "failure.hpp"
#include "flags.hpp"
#include "loading.hpp"
#include "math/tessellation.hpp"
#include "outputs.hpp"
#include "report.hpp"
#include "text/part_names.hpp"
#include "text/printing.hpp"

namespace nestbox::cli {
namespace {

using Method = std::variant<PartOptions, FaceCubeOptions>;

bool has_tight_flags(const BakeCall& call) {
  return call.shapes || call.parts || call.boxes || call.hull_vertices || call.mirror ||
         call.tolerance;
}

PartOptions tight_method(const BakeCall& call) {
  if (call.cube_size || call.max_overlaps) {
    throw BadCall("--cube-size and --max-overlaps need --method faces");
  }
  if (call.parts && call.boxes) throw BadCall("--parts and --boxes mean the same: give one");
  PartOptions options{.hollow = call.hollow};
  if (call.shapes) options.shapes = flag_shapes(*call.shapes);
  if (call.parts) options.max_parts = flag_count("--parts", *call.parts, 1);
  if (call.boxes) options.max_parts = flag_count("--boxes", *call.boxes, 1);
  if (call.hull_vertices) {
    if (!options.shapes.hull) throw BadCall("--hull-vertices needs hull among the --shapes");
    options.hull_vertices = flag_count("--hull-vertices", *call.hull_vertices, fewest_hull_vertices,
                                       most_hull_vertices);
  }
  if (call.mirror) options.mirror = flag_mirror(*call.mirror);
  if (call.mirror && options.hull_vertices < 2 * fewest_hull_vertices) {
    throw BadCall(
        fmt::format("--mirror needs --hull-vertices {} or more", 2 * fewest_hull_vertices));
  }
  if (call.tolerance) options.tolerance = flag_length("--tolerance", *call.tolerance);
  return options;
}

FaceCubeOptions faces_method(const BakeCall& call) {
  if (has_tight_flags(call)) {
    throw BadCall(
        "--method faces takes --cube-size and --max-overlaps, not --shapes, --parts, --boxes, "
        "--hull-vertices, --mirror or --tolerance");
  }
  FaceCubeOptions options;
  if (call.cube_size) options.size = flag_length("--cube-size", *call.cube_size);
  if (options.size == 0 || options.size > 1)
    throw BadCall("--cube-size must be above 0 and at most 1");
  if (call.max_overlaps) options.max_overlaps = flag_count("--max-overlaps", *call.max_overlaps, 0);
  return options;
}

Method method_of(const BakeCall& call) {
  if (call.method == "tight") return tight_method(call);
  if (call.method == "faces") return faces_method(call);
  throw BadCall("--method takes tight or faces, not \"" + call.method + '"');
}

struct Fit {
  std::vector<Part> parts;
  std::optional<BoxScore> score{};
  std::optional<std::string> warning{};
};

Fit fit_to_mesh(const BakeCall& call, const Method& method, const std::string& model, MeshView mesh,
                const Progress& progress) {
  const auto score = [&](std::span<const Part> parts) {
    return take(score_parts(mesh, parts, {.hollow = call.hollow}), model);
  };
  if (const auto* const cubes = std::get_if<FaceCubeOptions>(&method)) {
    const std::vector<Box> boxes = take(face_cubes(mesh, *cubes), model);
    const std::vector<Part> parts(boxes.begin(), boxes.end());
    return {parts, score(parts)};
  }
  PartOptions options = std::get<PartOptions>(method);
  options.progress = [&progress](float done) {
    progress(done);
    return true;
  };
  const std::vector<Part> parts = take(bake_parts(mesh, options), model);
  const BoxScore scored = score(parts);
  return {parts, scored, warning_for(mesh, options, parts, scored)};
}

/// It has a score only if the model is a mesh.
Fit fit_to_model(const BakeCall& call, const Method& method, const std::string& model,
                 const Geometry& geometry, const Progress& progress) {
  if (geometry.parts.empty())
    return needs_parts(call) ? fit_to_mesh(call, method, model, geometry.mesh, progress) : Fit{};
  if (call.exact) throw BadInput(model + ": holds parts, so --exact has no triangles to store");
  // Someone may have placed these parts by hand, so they are kept unless a flag asks for others.
  if (!has_tight_flags(call) && !call.hollow && call.method == "tight") return {geometry.parts};
  Fit fit = fit_to_mesh(call, method, model, detail::mesh_of_parts(geometry.parts), progress);
  fit.score.reset();
  return fit;
}

void add_lists(Report& report, const Fit& fit) {
  const bool only_boxes = detail::are_all_boxes(fit.parts);
  std::vector<std::string> boxes, parts;
  for (const Part& part : fit.parts) {
    if (only_boxes) boxes.push_back(detail::json_box(std::get<Box>(part)));
    parts.push_back(detail::json_part(part));
  }
  report.add("", "boxes", list_figure(boxes));
  report.add("", "parts", list_figure(parts));
  report.add("", "shapes", shapes_figure(fit.parts));
  report.add("", "warning", fit.warning ? name_figure(*fit.warning) : Figure{"", "null"});
}

Printout bake_model(const BakeCall& call, const Method& method, const std::string& model,
                    const Progress& progress) {
  const auto start = std::chrono::steady_clock::now();
  Geometry geometry = load_geometry(model);
  const Fit fit = fit_to_model(call, method, model, geometry, progress);
  geometry.parts = fit.parts;
  const std::vector<std::string> written = write_outputs(call, model, geometry);
  const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;

  Report report;
  report.add("Model", "model", name_figure(model));
  report.add(geometry.faces > 0 ? "Faces" : "", "faces", count_figure(geometry.faces));
  report.add_parts(fit.parts);
  if (fit.score) report.add_score(*fit.score, geometry.mesh);
  report.add("Time", "seconds",
             {fmt::format("{:.2f} s", time.count()), fmt::format("{:.3f}", time.count())});
  add_lists(report, fit);
  for (const std::string& path : written) report.add("Wrote", "", name_figure(path));
  return {report.spelled(call.json), fit.warning ? model + ": warning: " + *fit.warning : ""};
}

}  // namespace

ExitStatus bake(const BakeCall& call) {
  const Method method = method_of(call);
  check_outputs(call);

  const std::size_t count = call.models.size();
  const std::size_t failures =
      run_batch(call.models, [&](std::size_t index, const Progress& progress) {
        Printout printout = bake_model(call, method, call.models[index], progress);
        if (index > 0 && !call.json) printout.result.insert(0, 1, '\n');
        return printout;
      });
  if (failures > 0 && count > 1)
    print_error(fmt::format("{} of {} models failed", failures, count));
  return failures > 0 ? ExitStatus::bad_input : ExitStatus::answer;
}

}  // namespace nestbox::cli
