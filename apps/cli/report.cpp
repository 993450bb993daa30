#include "report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>

#include "failure.hpp"
#include "mesh_facts.hpp"
#include "scenes.hpp"
#include "text/part_names.hpp"
#include "text/printing.hpp"

namespace nestbox::cli {
namespace {

Figure share_figure(double share) {
  return {fmt::format("{:.1f}%", 100 * share), number_figure(share).json};
}

/// Only a proof earns "100%", however small the hole.
Figure coverage_figure(const BoxScore& score) {
  if (!score.hole) return {"100%", "1"};
  return {fmt::format("{:.2f}%", std::min(100 * score.coverage, 99.99)),
          number_figure(std::min(score.coverage, 1 - 1e-9)).json};
}

Figure slack_figure(double slack, MeshView mesh) {
  const double diagonal = extent_of(mesh).diagonal();
  return {fmt::format("{:.3g} ({:.1f}% of the diagonal)", slack,
                      diagonal > 0 ? 100 * slack / diagonal : 0),
          number_figure(slack).json};
}

/// `more` has what each spelling says of the time.
Figure hole_figure(const std::optional<Hole>& hole, const Figure& more = {}) {
  if (!hole) return {"", "null"};
  const Figure point = vector_figure(hole->point);
  return {
      fmt::format("at {}, on triangle {}{}", point.text, hole->triangle, more.text),
      fmt::format(R"({{"triangle": {}, "point": {}{}}})", hole->triangle, point.json, more.json)};
}

}  // namespace

Figure count_figure(std::size_t count) { return {std::to_string(count), std::to_string(count)}; }

Figure number_figure(double value) {
  value += 0.0;  // Turns -0 into 0.
  return {fmt::format("{:.6g}", value), std::isfinite(value) ? fmt::format("{}", value) : "null"};
}

Figure yes_or_no(bool yes) { return yes ? Figure{"yes", "true"} : Figure{"no", "false"}; }

Figure name_figure(const std::string& name) { return {name, detail::json_string(name)}; }

Figure vector_figure(const Point& vector) {
  const Figure x = number_figure(vector.x), y = number_figure(vector.y),
               z = number_figure(vector.z);
  return {fmt::format("{}, {}, {}", x.text, y.text, z.text),
          fmt::format("[{}, {}, {}]", x.json, y.json, z.json)};
}

Figure shapes_figure(std::span<const Part> parts) {
  Figure figure;
  for (std::size_t kind = 0; kind < detail::part_kind_names.size(); ++kind) {
    const std::string_view name = detail::part_kind_names[kind];
    const auto count = std::ranges::count(parts, kind, &Part::index);
    figure.json += fmt::format(R"({}"{}": {})", kind == 0 ? "{" : ", ", name, count);
    if (count == 0) continue;
    const char* const plural = name == "box" ? "es" : "s";
    figure.text += fmt::format("{}{} {}{}", figure.text.empty() ? "" : ", ", count, name,
                               count == 1 ? "" : plural);
  }
  figure.json += '}';
  return figure;
}

Figure list_figure(const std::vector<std::string>& json_items) {
  std::string list;
  for (const std::string& item : json_items) detail::append(list, list.empty() ? "" : ", ", item);
  return {"", fmt::format("[{}]", list)};
}

std::string moment_of(const AnimatedScore& score, const Scene& scene) {
  if (!score.clip) return "at rest";
  return fmt::format("in clip {} at {:.3f} s", clip_label(scene, *score.clip), score.time);
}

void Report::add(std::string label, std::string key, Figure figure) {
  rows_.push_back({std::move(label), std::move(key), std::move(figure)});
}

void Report::add_parts(std::span<const Part> parts) {
  add(parts.empty() ? "" : "Colls", "colls", count_figure(parts.size()));
  if (!detail::are_all_boxes(parts)) add("Shapes", "", shapes_figure(parts));
}

void Report::add_fit(const BoxScore& score, MeshView mesh) {
  add("Coverage", "coverage", coverage_figure(score));
  add("Phantom hits", "phantom_hits", share_figure(score.phantom_hits));
  add("Slack", "slack", slack_figure(score.slack, mesh));
}

void Report::add_score(const BoxScore& score, MeshView mesh) {
  add_fit(score, mesh);
  add(score.hole ? "Largest hole" : "", "hole", hole_figure(score.hole));
}

void Report::add_score(const BoxScore& at_rest, const AnimatedScore& posed, const Scene& scene) {
  // At rest the collider's own matrices place the parts, which may have been edited.
  const AnimatedScore first = at_rest.hole ? AnimatedScore{.hole = at_rest.hole} : posed;
  add_fit({first.hole, at_rest.coverage, posed.phantom_hits, at_rest.slack}, scene.mesh);
  add("Poses", "poses", count_figure(posed.poses));
  add(posed.hole ? "With holes" : "", "poses_with_holes", count_figure(posed.poses_with_holes));
  const Figure moment{
      ", " + moment_of(first, scene),
      fmt::format(R"(, "clip": {}, "clip_index": {}, "time": {})",
                  first.clip ? detail::json_string(scene.clips[*first.clip].name) : "null",
                  first.clip ? std::to_string(*first.clip) : "null", first.time)};
  add(first.hole ? "First hole" : "", "hole", hole_figure(first.hole, moment));
}

std::string Report::spelled(bool as_json) const {
  std::string text;
  for (const auto& [label, key, figure] : rows_) {
    if (as_json && !key.empty()) {
      text += fmt::format(R"({}"{}": {})", text.empty() ? "" : ", ", key, figure.json);
    } else if (!as_json && !label.empty()) {
      text += fmt::format("{:<{}}{}\n", label + ":", label_width, figure.text);
    }
  }
  return as_json ? "{" + text + "}\n" : text;
}

void print_result(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stdout); }

void flush_results() {
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
    throw BadInput("standard output cannot be written");
  }
}

void print_error(const std::string& message) {
  std::fflush(stdout);  // Keeps the order where both go to one place.
  std::fprintf(stderr, "nestbox: %s\n", message.c_str());
}

}  // namespace nestbox::cli
