// nestbox info: what a model is like.
#include <fmt/format.h>

#include <numbers>

#include "commands.hpp"
#include "conversion.hpp"
#include "failure.hpp"
#include "loading.hpp"
#include "math/box_mesh.hpp"
#include "mesh_facts.hpp"
#include "report.hpp"
#include "scenes.hpp"
#include "text/printing.hpp"

namespace nestbox::cli {
namespace {

using detail::Double3;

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

void include(Facts& facts, const Box& box) {
  const auto [x, y, z] = Double3(box.half_size);
  facts.area += 8 * (x * y + y * z + z * x);
  for (const Double3& corner : detail::corners_of(box)) facts.extent.include(corner);
}

/// A tube with two ends, which together have `end_area` and reach out by `reach`.
void include_rod(Facts& facts, const Double3& a, const Double3& b, double radius, double end_area,
                 const Double3& reach) {
  facts.area += 2 * std::numbers::pi * radius * length(b - a) + end_area;
  facts.extent.include(min(a, b) - reach);
  facts.extent.include(max(a, b) + reach);
}

void include(Facts& facts, const Capsule& capsule) {
  const double r = capsule.radius;
  include_rod(facts, capsule.a, capsule.b, r, 4 * std::numbers::pi * r * r, {r, r, r});
}

void include(Facts& facts, const Sphere& sphere) {
  include(facts, Capsule{sphere.center, sphere.center, sphere.radius});
}

void include(Facts& facts, const Cylinder& cylinder) {
  const double r = cylinder.radius;
  const auto [x, y, z] = unit_or(Double3(cylinder.b) - cylinder.a, {1, 0, 0});
  include_rod(facts, cylinder.a, cylinder.b, r, 2 * std::numbers::pi * r * r,
              Double3{std::hypot(y, z), std::hypot(z, x), std::hypot(x, y)} * r);
}

void include(Facts& facts, const Hull& hull) {
  facts.area += area_of(hull.mesh);
  const auto [low, high] = extent_of(hull.mesh);
  facts.extent.include(low);
  facts.extent.include(high);
}

Facts facts_of(std::span<const Part> parts) {
  Facts facts{.parts = parts.size()};
  for (const Part& part : parts)
    std::visit([&](const auto& shape) { include(facts, shape); }, part);
  return facts;
}

Figure box_figure(const Box& box) {
  const auto [x, y, z, w] = box.rotation;
  return {fmt::format("center {}; half size {}; rotation {}, {}", vector_figure(box.center).text,
                      vector_figure(box.half_size).text, vector_figure({x, y, z}).text,
                      number_figure(w).text),
          detail::json_box(box)};
}

/// A model whose clips are damaged can still be described.
Source load_with_clips(const std::string& path) {
  try {
    return load_source(path);
  } catch (const BadInput& error) {
    Source still = load_source(path, {.still = true});
    print_error(std::string(error.what()) + "; its clips are left out");
    return still;
  }
}

void add_declarations(Report& report, const Source& source) {
  const Scene& scene = source.scene;
  const Figure missing{"", "null"}, unit = number_figure(scene.meters_per_unit);
  const bool has_unit = scene.meters_per_unit > 0, has_up = scene.up != Scene::Up::unknown;
  report.add(has_unit ? "Unit" : "", "meters_per_unit",
             has_unit ? Figure{unit.text + " m", unit.json} : missing);
  report.add(has_up ? "Up axis" : "", "up", has_up ? name_figure(name_of(scene.up)) : missing);
  const std::size_t nodes = source.on_nodes ? source.on_nodes->nodes.size() : scene.nodes.size();
  report.add(nodes > 1 || source.on_nodes ? "Nodes" : "", "nodes", count_figure(nodes));
  report.add(scene.materials.empty() ? "" : "Materials", "materials",
             count_figure(scene.materials.size()));
  std::vector<std::string> clips;
  for (const auto& [name, duration] : scene.clips) {
    report.add("Clip", "",
               {fmt::format("{}, {:.3g} s", clip_label(scene, clips.size()), duration), ""});
    clips.push_back(
        fmt::format(R"({{"name": {}, "duration": {}}})", detail::json_string(name), duration));
  }
  report.add("", "clips", list_figure(clips));
}

}  // namespace

ExitStatus info(const InfoCall& call) {
  const Source source = load_with_clips(call.model);
  const Model model = source.model();
  const std::span<const Part> parts = model.parts();
  const Facts facts = parts.empty() ? facts_of(model) : facts_of(parts);

  Report report;
  report.add(source.faces > 0 ? "Faces" : "", "faces", count_figure(source.faces));
  report.add_parts(parts);
  report.add("Area", "area", number_figure(facts.area));
  report.add("Min", "min", vector_figure(to_point(facts.extent.low)));
  report.add("Max", "max", vector_figure(to_point(facts.extent.high)));
  report.add("Closed", "closed", yes_or_no(facts.closed));
  report.add("Has inside", "has_inside", yes_or_no(model.has_inside()));
  report.add("Parts", "parts", count_figure(facts.parts));
  report.add("Bound", "bound", box_figure(model.bound()));
  report.add("Reoriented", "reoriented", yes_or_no(facts.reoriented));
  report.add("", "shapes", shapes_figure(parts));
  add_declarations(report, source);
  print_result(report.spelled(call.json));
  return ExitStatus::answer;
}

}  // namespace nestbox::cli
