// nestbox collide: whether two models overlap, and how deeply or how far apart.
#include <nestbox/queries.hpp>

#include "commands.hpp"
#include "flags.hpp"
#include "loading.hpp"
#include "report.hpp"

namespace nestbox::cli {
namespace {

template <class Answer>
void add_parts(Report& report, const Answer& answer) {
  const auto add = [&report](const char* label, const char* key, std::uint32_t part) {
    report.add(label, key, part != no_part ? count_figure(part) : Figure{"none", "null"});
  };
  add("Part of A", "part_a", answer.part_a);
  add("Part of B", "part_b", answer.part_b);
}

void add_contact(Report& report, const Contact& deepest) {
  report.add("", "distance", number_figure(0));
  report.add("Depth", "depth", number_figure(deepest.depth));
  report.add("Point", "point", vector_figure(deepest.point));
  report.add("Normal", "normal", vector_figure(deepest.normal));
  add_parts(report, deepest);
}

void add_gap(Report& report, const Closest& gap) {
  report.add("Distance", "distance", number_figure(gap.distance));
  report.add("On A", "on_a", vector_figure(gap.on_a));
  report.add("On B", "on_b", vector_figure(gap.on_b));
  add_parts(report, gap);
}

}  // namespace

ExitStatus collide(const CollideCall& call) {
  const Transform pose = flag_pose(call.pose);
  const Model model_a = load_model(call.model_a).model;
  const Model model_b = load_model(call.model_b, {.hollow = call.pose.hollow}).model;
  const Instance a = model_a.at({}), b = model_b.at(pose);

  Report report;
  const bool they_overlap = overlaps(a, b);
  report.add("Overlaps", "overlaps", yes_or_no(they_overlap));
  if (const std::optional<Contact> deepest = they_overlap ? contact(a, b) : std::nullopt) {
    add_contact(report, *deepest);
  } else if (const std::optional<Closest> gap = closest(a, b)) {
    add_gap(report, *gap);
  }
  print_result(report.spelled(call.json));
  return ExitStatus::answer;
}

}  // namespace nestbox::cli
