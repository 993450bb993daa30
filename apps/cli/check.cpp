// nestbox check: how well a collider stands in for a mesh, at rest and in every pose.
#include "commands.hpp"
#include "conversion.hpp"
#include "failure.hpp"
#include "loading.hpp"
#include "report.hpp"
#include "scenes.hpp"

namespace nestbox::cli {
namespace {

/// Says what else may be behind a hole, if the collider was baked for another model or place.
std::string likely_cause(const CheckCall& call, const Geometry& collider, const Scene& scene,
                         const BoxScore& at_rest) {
  if (const auto node =
          collider.on_nodes ? renumbered_node(*collider.on_nodes, scene) : std::nullopt)
    return "; " + *node + ", so bake it again";
  constexpr double far_off = 0.75;  // An edit leaves a small hole, and a wrong frame a large one.
  const auto& [program, scale, up] = call.conversion;
  if (at_rest.coverage < far_off && !program && !scale && !up)
    return "; if it was baked with --for, --scale or --up, give the same here";
  return "";
}

void look_for_helpers(Source& model, const Conversion& conversion) {
  const std::vector<std::uint32_t> helpers = collision_helpers(model.scene);
  if (conversion.has_program()) {
    remove_triangles_of(model.scene, helpers);
  } else if (!helpers.empty()) {
    print_error(model.path + ": warning: " + helpers_found(model.scene, helpers) +
                ", and counted them with the model; --for leaves them out");
  }
}

}  // namespace

ExitStatus check(const CheckCall& call) {
  const Conversion conversion(call.conversion);
  if (call.rest && !call.clips.empty()) throw BadCall("give --rest or --clip, not both");
  const Geometry collider = load_geometry(call.collider);
  const bool moves = !call.rest && collider.on_nodes && follows_nodes(*collider.on_nodes);
  Source model = load_source(call.model, {.still = !moves});
  Scene& scene = model.scene;
  if (scene.mesh.triangles.empty())
    throw BadInput(call.model + ": holds parts; name the mesh first, and then its collider");
  if (collider.parts.empty())
    throw BadInput(call.collider + ": holds triangles, not a .json or .nbx's parts");
  if (!moves && !call.clips.empty())
    throw BadInput(call.collider + ": has no bones, so --clip cannot pose it; bake --animated");
  const std::vector<std::size_t> clips = clips_named(scene, call.clips, call.model);
  look_for_helpers(model, conversion);
  conversion.to_world(model);

  Report report;
  report.add("Faces", "faces", count_figure(scene.mesh.triangles.size()));
  report.add_parts(collider.parts);
  const BoxScore score =
      take(score_at_rest(scene, collider.parts, collider.on_nodes, call.hollow), call.model);
  bool has_hole = score.hole.has_value();
  std::string when;
  if (moves && !scene.clips.empty()) {
    const AnimatedScore posed =
        take(score_animated(scene, *collider.on_nodes, clips), call.collider + " on " + call.model);
    report.add_score(score, posed, scene);
    if (!has_hole && posed.hole) when = ", " + moment_of(posed, scene);
    has_hole = has_hole || posed.hole;
  } else {
    report.add_score(score, scene.mesh);
  }
  report.add("", "shapes", shapes_figure(collider.parts));
  print_result(report.spelled(call.json));
  if (has_hole)
    throw BadInput(call.collider + ": leaves a hole in " + call.model + when +
                   likely_cause(call, collider, scene, score));
  return ExitStatus::answer;
}

}  // namespace nestbox::cli
