// bake_parts and bake_boxes: run the search once, or with a tolerance at rising counts of parts.
#include <algorithm>
#include <nestbox/bake.hpp>

#include "bake/options.hpp"
#include "bake/search.hpp"
#include "bake/slack.hpp"
#include "bake/smallest_box.hpp"
#include "bake/stored.hpp"

namespace nestbox {
namespace detail::baking {
namespace {

// The searches that look for the fewest parts within a tolerance are many, so each is short.
constexpr double tolerance_effort = 0.4;

// In unit space. A hollow bake with no more slack than this needs no second search.
constexpr double settled_slack = 0.005;

// Of more vertices than this, the smallest box's axes are found from one in each cell of a grid.
constexpr std::size_t most_bound_vertices = 200'000, thinning_cells = 128;

/// With a tolerance, counts that rise by about a third each time. The limit always comes last.
std::vector<Goal> plan_goals(const UnitMesh& mesh, const PartOptions& options) {
  const auto limit = part_limit(options);
  const double tolerance = mesh.length_from_model(options.tolerance);
  std::vector<Goal> goals;
  for (std::size_t count = 1; tolerance > 0 && count < limit; count += (count + 2) / 3) {
    goals.push_back({palette_of(options), count, tolerance, tolerance_effort});
  }
  goals.push_back({palette_of(options), limit, tolerance, 1});
  return goals;
}

std::vector<Double3> thinned(std::span<const Double3> points, const FitBox& bound) {
  std::vector<bool> taken(thinning_cells * thinning_cells * thinning_cells);
  std::vector<Double3> kept;
  for (const Double3& point : points) {
    std::size_t cell = 0;
    for (int axis = 0; axis < 3; ++axis) {
      const double share = (point[axis] - bound.low[axis]) / (bound.size()[axis] + tiny);
      cell = cell * thinning_cells + static_cast<std::size_t>(share * (thinning_cells - 1));
    }
    if (!taken[cell]) kept.push_back(point);
    taken[cell] = true;
  }
  return kept;
}

Result<FitBox> smallest_bound(const UnitMesh& mesh) {
  const std::vector<Double3> vertices = mesh.vertices();
  const bool is_dense = vertices.size() > most_bound_vertices;
  const auto axes = smallest_box_axes(is_dense ? thinned(vertices, mesh.bound()) : vertices);
  if (!axes) return axes.error();
  return bounding_box(vertices, is_dense ? own_axes_if_as_good(vertices, *axes) : *axes);
}

/// Peeling finds the walls of a room if they are sheets, and halving if they are thick.
std::optional<Sealed> search_hollow(const UnitMesh& mesh, const FitBox& bound, const Goal& goal,
                                    const Progress& progress) {
  Goal peeling = goal;
  peeling.peels = true;
  auto peeled =
      search_parts(mesh, bound, peeling, [&](double share) { return progress(share / 2); });
  if (!peeled) return std::nullopt;
  const double slack = measure_slack(mesh, peeled->fits);
  if (slack <= std::max(goal.tolerance, settled_slack)) return peeled;
  auto halved =
      search_parts(mesh, bound, goal, [&](double share) { return progress((1 + share) / 2); });
  return halved && measure_slack(mesh, halved->fits) > slack ? peeled : halved;
}

/// Gives nothing if the caller cancels.
std::optional<Sealed> find_parts(const UnitMesh& mesh, const FitBox& bound, const Goal& goal,
                                 const Progress& progress) {
  if (!progress(0)) return std::nullopt;
  const Sealed smallest_box{{Fit{bound}}, {{}}};
  const bool has_mirror = mesh.rounding().axis >= 0;
  if (goal.max_parts == 1 && goal.palette.kinds == std::vector{Kind::box} && !has_mirror) {
    return smallest_box;
  }
  const bool may_peel =
      mesh.is_hollow() && goal.max_parts > 1 && !is_round(goal.palette.most_general());
  std::optional<Sealed> sealed =
      (may_peel ? search_hollow : search_parts)(mesh, bound, goal, progress);
  if (sealed && sealed->fits.size() == 1 && sealed->fits[0].kind == Kind::box && !has_mirror) {
    return smallest_box;
  }
  return sealed;
}

Result<std::vector<Part>> bake(const UnitMesh& mesh, const FitBox& bound,
                               const PartOptions& options) {
  const auto report = [&](double done) {
    return !options.progress || options.progress(static_cast<float>(done));
  };
  const std::vector<Goal> goals = plan_goals(mesh, options);
  double total = 0, done = 0;
  for (const Goal& goal : goals) total += work_for(goal);

  for (const Goal& goal : goals) {
    const std::optional<Sealed> sealed = find_parts(mesh, bound, goal, [&](double share) {
      return report((done + share * work_for(goal)) / total);
    });
    if (!sealed) break;
    Result<std::vector<Part>> parts = stored_parts(mesh, *sealed, goal.palette.hull_vertices);
    if (!parts) return parts;
    if (&goal == &goals.back() || measure_slack(mesh, fits_of(mesh, *parts)) <= goal.tolerance) {
      if (report(1)) return parts;
      break;
    }
    done += work_for(goal);
  }
  return bake_canceled();
}

}  // namespace
}  // namespace detail::baking

Result<std::vector<Part>> bake_parts(MeshView source, const PartOptions& options) {
  using namespace detail::baking;
  if (const auto checked = check_options(options); !checked) return checked.error();
  const auto mesh =
      UnitMesh::from(source, {.hollow = options.hollow}, static_cast<int>(options.mirror) - 1);
  if (!mesh) return mesh.error();
  const Result<FitBox> bound = smallest_bound(*mesh);
  if (!bound) return bound.error();
  return bake(*mesh, *bound, options);
}

Result<std::vector<Box>> bake_boxes(MeshView source, const BakeOptions& options) {
  if (options.max_boxes < 1) return Error{ErrorCode::invalid_input, "max_boxes must be at least 1"};
  const auto parts = bake_parts(source, {.max_parts = options.max_boxes,
                                         .tolerance = options.tolerance,
                                         .progress = options.progress});
  if (!parts) return parts.error();
  std::vector<Box> boxes;
  boxes.reserve(parts->size());
  for (const Part& part : *parts) boxes.push_back(*std::get_if<Box>(&part));
  return boxes;
}

}  // namespace nestbox
