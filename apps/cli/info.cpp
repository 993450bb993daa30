// nestbox info: what a model is like.
#include <fmt/core.h>

#include "commands.hpp"
#include "loading.hpp"
#include "math/box_mesh.hpp"
#include "mesh_facts.hpp"
#include "report.hpp"
#include "text/printing.hpp"

namespace nestbox::cli {
namespace {

struct Facts {
  double area = 0;
  Extent extent;
  bool closed = true;
  std::size_t parts = 0;
  bool reoriented = false;
};

Facts facts_of(const Model& model) {
  const Mesh mesh = model.mesh();
  return {area_of(mesh), extent_of(mesh), is_closed(mesh), count_parts(mesh),
          is_reoriented(model, mesh)};
}

/// Each box is a closed part of its own.
Facts facts_of(std::span<const Box> boxes) {
  Facts facts{.parts = boxes.size()};
  for (const Box& box : boxes) {
    const auto [x, y, z] = detail::Double3(box.half_size);
    facts.area += 8 * (x * y + y * z + z * x);
    for (const detail::Double3& corner : detail::corners_of(box)) facts.extent.include(corner);
  }
  return facts;
}

Figure box_figure(const Box& box) {
  const auto [x, y, z, w] = box.rotation;
  return {fmt::format("center {}; half size {}; rotation {}, {}", vector_figure(box.center).text,
                      vector_figure(box.half_size).text, vector_figure({x, y, z}).text,
                      number_figure(w).text),
          detail::json_box(box)};
}

}  // namespace

ExitStatus info(const InfoCall& call) {
  const auto [model, faces] = load_model(call.model);
  const std::span<const Box> boxes = model.boxes();
  const Facts facts = boxes.empty() ? facts_of(model) : facts_of(boxes);

  Report report;
  report.add(faces > 0 ? "Faces" : "", "faces", count_figure(faces));
  report.add(boxes.empty() ? "" : "Colls", "colls", count_figure(boxes.size()));
  report.add("Area", "area", number_figure(facts.area));
  report.add("Min", "min", vector_figure(to_point(facts.extent.low)));
  report.add("Max", "max", vector_figure(to_point(facts.extent.high)));
  report.add("Closed", "closed", yes_or_no(facts.closed));
  report.add("Has inside", "has_inside", yes_or_no(model.has_inside()));
  report.add("Parts", "parts", count_figure(facts.parts));
  report.add("Bound", "bound", box_figure(model.bound()));
  report.add("Reoriented", "reoriented", yes_or_no(facts.reoriented));
  print_result(report.spelled(call.json));
  return ExitStatus::answer;
}

}  // namespace nestbox::cli
