// nestbox check: how well a collider stands in for a mesh.
#include "commands.hpp"
#include "failure.hpp"
#include "loading.hpp"
#include "report.hpp"

namespace nestbox::cli {

ExitStatus check(const CheckCall& call) {
  const Mesh mesh = load_geometry(call.model).mesh;
  if (mesh.triangles.empty()) {
    throw BadInput(call.model + ": holds parts; name the mesh first, and then its collider");
  }
  const std::vector<Part> parts = load_geometry(call.collider).parts;
  if (parts.empty())
    throw BadInput(call.collider + ": holds triangles, not a .json or .nbx's parts");
  const BoxScore score = take(score_parts(mesh, parts, {.hollow = call.hollow}), call.model);

  Report report;
  report.add("Faces", "faces", count_figure(mesh.triangles.size()));
  report.add_parts(parts);
  report.add_score(score, mesh);
  report.add("", "shapes", shapes_figure(parts));
  print_result(report.spelled(call.json));
  if (score.hole) throw BadInput(call.collider + ": leaves a hole in " + call.model);
  return ExitStatus::answer;
}

}  // namespace nestbox::cli
