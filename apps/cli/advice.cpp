#include "advice.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "mesh_facts.hpp"

namespace nestbox::cli {
namespace {

/// Players notice when one hit in ten is on air. Most models are well under this at 32 boxes, and
/// round ones are over it.
constexpr double poor_phantom_hits = 0.1;
/// As a share of the diagonal. It finds air that lines do not, such as that above a wide floor.
constexpr double poor_slack = 0.1;

std::optional<std::string> shortfall(MeshView mesh, const PartOptions& options,
                                     const BoxScore& score) {
  // A tolerance says what is good enough, and one part is asked for as a mere bound.
  if (options.tolerance > 0) {
    if (score.slack <= options.tolerance) return std::nullopt;
    return fmt::format("the tolerance of {} is not met: the slack is {:.3g}", options.tolerance,
                       score.slack);
  }
  if (options.max_parts == 1) return std::nullopt;
  if (score.phantom_hits > poor_phantom_hits)
    return fmt::format("a poor fit: {:.0f}% of hits are phantom hits", 100 * score.phantom_hits);
  if (const double diagonal = extent_of(mesh).diagonal();
      diagonal > 0 && score.slack > poor_slack * diagonal) {
    return fmt::format("a poor fit: the slack is {:.0f}% of the diagonal",
                       100 * score.slack / diagonal);
  }
  return std::nullopt;
}

/// The limits that the bake ran into.
std::vector<std::string> remedies(const PartOptions& options, std::span<const Part> parts,
                                  const BoxScore& score) {
  std::vector<std::string> flags;
  // Air that few lines go through is most likely enclosed.
  if (!options.hollow && options.tolerance == 0 && score.phantom_hits <= poor_phantom_hits)
    flags.emplace_back("--hollow if it is a room");
  if (!options.shapes.hull) flags.emplace_back("--shapes hull");
  // Mirrored parts come in pairs, and so may leave one of the limit unused.
  if (options.max_parts < most_parts && std::ssize(parts) + 1 >= options.max_parts)
    flags.push_back(fmt::format("--parts {}", std::min(2 * options.max_parts, most_parts)));
  const auto is_full = [&options](const Part& part) {
    const Hull* const hull = std::get_if<Hull>(&part);
    return hull != nullptr && std::ssize(hull->mesh.vertices) + 1 >= options.hull_vertices;
  };
  if (options.hull_vertices < most_hull_vertices && std::ranges::any_of(parts, is_full)) {
    flags.push_back(
        fmt::format("--hull-vertices {}", std::min(2 * options.hull_vertices, most_hull_vertices)));
  }
  if (options.mirror != Mirror::none) flags.emplace_back("no --mirror if it is not symmetric");
  if (flags.empty()) flags.emplace_back("--exact, which keeps the triangles");
  return flags;
}

}  // namespace

std::optional<std::string> warning_for(MeshView mesh, const PartOptions& options,
                                       std::span<const Part> parts, const BoxScore& score) {
  const std::optional<std::string> fault = shortfall(mesh, options, score);
  if (!fault) return std::nullopt;
  return fmt::format("{}; try {}", *fault, fmt::join(remedies(options, parts, score), ", or "));
}

}  // namespace nestbox::cli
