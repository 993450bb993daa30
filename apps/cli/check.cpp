// nestbox check: how well a file of boxes stands in for a mesh.
#include "commands.hpp"
#include "failure.hpp"
#include "loading.hpp"
#include "report.hpp"

namespace nestbox::cli {

ExitStatus check(const CheckCall& call) {
  const Mesh mesh = load_geometry(call.model).mesh;
  if (mesh.triangles.empty()) {
    throw BadInput(call.model + ": holds boxes; name the mesh first, and then its boxes");
  }
  const std::vector<Box> boxes = load_geometry(call.boxes).boxes;
  if (boxes.empty()) throw BadInput(call.boxes + ": holds triangles, not a .json or .nbx's boxes");
  const BoxScore score = take(score_boxes(mesh, boxes), call.model);

  Report report;
  report.add("Faces", "faces", count_figure(mesh.triangles.size()));
  report.add("Colls", "colls", count_figure(boxes.size()));
  report.add_score(score, mesh);
  print_result(report.spelled(call.json));
  if (score.hole) throw BadInput(call.boxes + ": leaves a hole in " + call.model);
  return ExitStatus::answer;
}

}  // namespace nestbox::cli
