// nestbox bake: fits parts to each model, scores them and writes them.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <chrono>
#include <nestbox/bake_scene.hpp>

#include "advice.hpp"
#include "bake_method.hpp"
#include "batch.hpp"
#include "commands.hpp"
#include "conversion.hpp"
#include "failure.hpp"
#include "outputs.hpp"
#include "report.hpp"
#include "robot/bake_robot.hpp"
#include "scenes.hpp"
#include "text/part_names.hpp"
#include "text/printing.hpp"

namespace nestbox::cli {
namespace {

/// The baking of one model.
class Baking {
 public:
  Baking(const BakeCall& call, Method method, const std::string& model, const Progress& progress)
      : call_(call),
        conversion_(call.conversion),
        method_(std::move(method)),
        source_(load_source(model, {.still = !call.animated})) {
    if (auto* const options = std::get_if<PartOptions>(&method_)) {
      options->progress = [&progress](float done) {
        progress(done);
        return true;
      };
    }
  }

  Printout run() && {
    // These put parts under a node, where they seem to follow the model.
    if ((call_.per_node || call_.attach) && !call_.animated && is_skinned(source_.scene))
      warn("is skinned, and the parts cover it at rest alone; --animated puts them on its bones");
    look_for_helpers();
    conversion_.to_world(source_);
    if (!source_.parts.empty()) {
      fit_to_parts();
    } else if (needs_parts(call_)) {
      fit_to_scene();
    }
    warn_of_outputs();
    const Geometry geometry{source_.scene.mesh, source_.parts, source_.faces, source_.on_nodes};
    const std::vector<std::string> written = write_outputs(
        call_, source_.path, geometry,
        call_.attach && !source_.on_nodes ? on_common_node(source_.scene, source_.parts)
                                          : std::nullopt);

    Printout printout{report(written).spelled(call_.json)};
    for (const std::string& warning : warnings_)
      printout.warnings.push_back(source_.path + ": warning: " + warning);
    return printout;
  }

 private:
  void warn(std::optional<std::string> warning) {
    if (warning) warnings_.push_back(*std::move(warning));
  }

  void look_for_helpers() {
    Scene& scene = source_.scene;
    const std::vector<std::uint32_t> helpers = collision_helpers(scene);
    if (helpers.empty()) return;
    const bool leaves_out = call_.attach || conversion_.has_program();
    warn(helpers_found(scene, helpers) +
         (leaves_out ? ", and left them out"
                     : ", and baked them with the model; --for or --attach leaves them out") +
         (call_.attach ? "; they stay in the .glb, beside the new colliders" : ""));
    if (!leaves_out) return;
    remove_triangles_of(scene, helpers);
    source_.faces = scene.mesh.triangles.size();
  }

  [[nodiscard]] std::vector<Part> parts_around(MeshView mesh) const {
    if (const auto* const options = std::get_if<PartOptions>(&method_))
      return take(bake_parts(mesh, *options), source_.path);
    const std::vector<Box> boxes =
        take(face_cubes(mesh, std::get<FaceCubeOptions>(method_)), source_.path);
    return {boxes.begin(), boxes.end()};
  }

  void judge(MeshView mesh, const BoxScore& score) {
    // Parts that hold every pose are looser than those of a still model, and rightly so.
    const auto* const options = std::get_if<PartOptions>(&method_);
    if (options != nullptr && !call_.animated)
      warn(warning_for(mesh, *options, source_.parts, score));
  }

  void fit_to_parts() {
    if (call_.exact)
      throw BadInput(source_.path + ": holds parts, so --exact has no triangles to store");
    if (call_.animated || call_.per_node)
      throw BadInput(source_.path + ": holds parts; --animated and --per-node need the mesh");
    // Someone may have placed these parts by hand, so they are kept unless a flag asks for others.
    if (!asks_for_a_fit(call_)) return;
    const Mesh mesh = detail::mesh_of_parts(source_.parts);
    source_.parts = parts_around(mesh);
    if (source_.on_nodes)
      warn(
          "the new parts are on no nodes; to keep those, bake the mesh with --animated or "
          "--per-node");
    source_.on_nodes.reset();
    judge(mesh, take(score_parts(mesh, source_.parts, {.hollow = call_.hollow}), source_.path));
  }

  void fit_to_scene() {
    const Scene& scene = source_.scene;
    if (call_.animated) {
      const std::vector<std::size_t> clips = clips_named(scene, call_.clips, source_.path);
      if (scene.clips.empty())
        warn("has no clips (only glTF's are read), so the parts cover it at rest alone");
      source_.on_nodes =
          take(bake_animated(scene, std::get<PartOptions>(method_), clips), source_.path);
      posed_score_ = take(score_animated(scene, *source_.on_nodes, clips), source_.path);
    } else if (call_.per_node) {
      source_.on_nodes = take(bake_per_node(scene, std::get<PartOptions>(method_)), source_.path);
      for (const std::uint32_t node : unpin_flat_nodes(*source_.on_nodes)) {
        warn(fmt::format(R"(node {} ("{}") is scaled flat, so its parts stay where it is at rest)",
                         node, detail::plain_name(scene.nodes[node].name)));
      }
    }
    source_.parts =
        source_.on_nodes ? detail::parts_at_rest(*source_.on_nodes) : parts_around(scene.mesh);
    score_ =
        take(score_at_rest(scene, source_.parts, source_.on_nodes, call_.hollow), source_.path);
    judge(scene.mesh, *score_);
  }

  void warn_of_outputs() {
    for (const std::string& output : output_paths(call_, source_.path)) {
      warn(conversion_.warning_for(source_, output));
      if (source_.on_nodes && !call_.exact && ending_of(output) == ".nbx")
        warn(output + " holds no bones or nodes, and gets the parts at rest; a .json keeps them");
    }
  }

  void add_lists(Report& report) const {
    const bool only_boxes = detail::are_all_boxes(source_.parts);
    std::vector<std::string> boxes, parts;
    for (const Part& part : source_.parts) {
      if (only_boxes) boxes.push_back(detail::json_box(std::get<Box>(part)));
      parts.push_back(detail::json_part(part));
    }
    report.add("", "boxes", list_figure(boxes));
    report.add("", "parts", list_figure(parts));
    report.add("", "shapes", shapes_figure(source_.parts));
    report.add("", "warning",
               warnings_.empty() ? Figure{"", "null"}
                                 : name_figure(fmt::format("{}", fmt::join(warnings_, "\n"))));
  }

  [[nodiscard]] Report report(const std::vector<std::string>& written) const {
    const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start_;
    Report report;
    report.add("Model", "model", name_figure(source_.path));
    report.add(source_.faces > 0 ? "Faces" : "", "faces", count_figure(source_.faces));
    report.add_parts(source_.parts);
    if (source_.on_nodes)
      report.add("Nodes", "nodes", count_figure(source_.on_nodes->nodes.size()));
    if (score_ && posed_score_) {
      report.add_score(*score_, *posed_score_, source_.scene);
    } else if (score_) {
      report.add_score(*score_, source_.scene.mesh);
    }
    report.add("Time", "seconds",
               {fmt::format("{:.2f} s", time.count()), fmt::format("{:.3f}", time.count())});
    add_lists(report);
    for (const std::string& path : written) report.add("Wrote", "", name_figure(path));
    return report;
  }

  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  const BakeCall& call_;
  Conversion conversion_;
  Method method_;
  Source source_;  // It gets the new parts.
  std::optional<BoxScore> score_;
  std::optional<AnimatedScore> posed_score_;
  std::vector<std::string> warnings_;
};

}  // namespace

ExitStatus bake(const BakeCall& call) {
  if (std::ranges::any_of(call.models, is_robot)) return bake_robot(call);
  if (call.visuals || !call.package_paths.empty())
    throw BadCall("--visuals and --package-path are for a .urdf");
  const Method method = method_of(call);
  check_outputs(call);

  const std::size_t count = call.models.size();
  const std::size_t failures =
      run_batch(call.models, [&](std::size_t index, const Progress& progress) {
        Printout printout = Baking(call, method, call.models[index], progress).run();
        if (index > 0 && !call.json) printout.result.insert(0, 1, '\n');
        return printout;
      });
  if (failures > 0 && count > 1)
    print_error(fmt::format("{} of {} models failed", failures, count));
  return failures > 0 ? ExitStatus::bad_input : ExitStatus::answer;
}

}  // namespace nestbox::cli
