// bake_boxes: runs the search once, or with a tolerance at rising counts of boxes.
#include <algorithm>
#include <nestbox/bake.hpp>

#include "bake/search.hpp"
#include "bake/slack.hpp"
#include "bake/smallest_box.hpp"

namespace nestbox {
namespace detail::baking {
namespace {

// More would take minutes, and be slower to query than the triangles themselves.
constexpr int most_boxes = 1024;

// The searches that look for the fewest boxes within a tolerance are many, so each is short.
constexpr double tolerance_effort = 0.4;

struct Attempt {
  std::size_t max_boxes;
  double effort;

  double duration() const { return static_cast<double>(max_boxes) * effort; }
};

/// With a tolerance, counts that rise by about a third each time. The limit always comes last.
std::vector<Attempt> plan_attempts(const BakeOptions& options) {
  const auto limit = static_cast<std::size_t>(std::min(options.max_boxes, most_boxes));
  std::vector<Attempt> attempts;
  for (std::size_t count = 1; options.tolerance > 0 && count < limit; count += (count + 2) / 3) {
    attempts.push_back({count, tolerance_effort});
  }
  attempts.push_back({limit, 1});
  return attempts;
}

Result<void> check_options(const BakeOptions& options) {
  if (options.max_boxes < 1) return Error{ErrorCode::invalid_input, "max_boxes must be at least 1"};
  if (options.tolerance >= 0) return {};
  return Error{ErrorCode::invalid_input, "tolerance must not be negative or NaN"};
}

/// Gives nothing if the caller cancels.
std::optional<std::vector<FitBox>> find_boxes(const UnitMesh& mesh, const FitBox& bound,
                                              const BakeOptions& options) {
  const auto report = [&](double done) {
    return !options.progress || options.progress(static_cast<float>(done));
  };
  const std::vector<Attempt> attempts = plan_attempts(options);
  double duration = 0, elapsed = 0;
  for (const Attempt& attempt : attempts) duration += attempt.duration();

  std::optional<std::vector<FitBox>> boxes = std::vector{bound};
  for (const Attempt& attempt : attempts) {
    const auto report_attempt = [&](double done) {
      return report((elapsed + done * attempt.duration()) / duration);
    };
    if (!report_attempt(0)) return std::nullopt;
    if (attempt.max_boxes > 1) {
      boxes = search_boxes(mesh, bound, attempt.max_boxes, attempt.effort, report_attempt);
      if (!boxes) return std::nullopt;
      if (boxes->size() == 1) boxes->front() = bound;
    }
    if (&attempt == &attempts.back()) break;
    if (mesh.length_in_model(measure_slack(mesh, *boxes)) <= options.tolerance) break;
    elapsed += attempt.duration();
  }
  return report(1) ? boxes : std::nullopt;
}

}  // namespace
}  // namespace detail::baking

Result<std::vector<Box>> bake_boxes(MeshView source, const BakeOptions& options) {
  using namespace detail;
  using namespace detail::baking;
  if (const auto checked = check_options(options); !checked) return checked.error();
  const auto mesh = UnitMesh::from(source);
  if (!mesh) return mesh.error();
  const std::vector<Double3> vertices = mesh->vertices();
  const auto axes = smallest_box_axes(vertices);
  if (!axes) return axes.error();

  const FitBox bound = bounding_box(vertices, *axes);
  auto found = find_boxes(*mesh, bound, options);
  if (!found) return Error{ErrorCode::canceled, "the bake was canceled"};
  std::ranges::stable_sort(*found, std::greater{}, &FitBox::area);

  std::vector<Box> boxes;
  for (const FitBox& fitted : *found) {
    const Result<Box> box = mesh->box_in_model(corners_of(fitted), fitted.axes);
    if (!box) return box.error();
    boxes.push_back(*box);
  }
  return boxes;
}

}  // namespace nestbox
