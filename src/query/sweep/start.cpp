#include "query/sweep/start.hpp"

#include "convex/sat.hpp"
#include "convex/separation.hpp"
#include "query/containment.hpp"
#include "query/midphase/candidates.hpp"
#include "query/shared_volume.hpp"

namespace nestbox::detail {
namespace {

bool is_thin(const Convex& part, double depth) {
  const auto has_thin_span = [&](const Double3& span) {
    return length(span) + part.radius <= depth;
  };
  if (std::any_of(part.spans.begin(), part.spans.begin() + 3, has_thin_span)) return true;
  if (part.hull == nullptr) return false;
  // If a hull is flat, it is so across its largest facet.
  const auto [low, high] =
      part.project(unit_or(part.normals_from_cube() * part.hull->facets[0].normal, {}));
  return high - low <= 2 * depth;
}

/// A line or a sheet can run through a solid mesh exactly along its edges, and so be deep in no
/// triangle. From where it touches one, the way toward some corner then leads inside.
bool runs_through(const Pair& pair, const Convex& a, const Double3& touch, double depth) {
  if (!pair.b.is_solid_mesh() || a.corner_count > 1 || a.is_point() || !is_thin(a, depth))
    return false;
  bool is_inside = false;
  a.each_vertex([&](const Double3& corner) {
    for (const double share : {0.01, 0.2}) {
      const double step = std::min(length(corner - touch), share * pair.smaller().size);
      is_inside =
          is_inside || is_deep_inside(pair.b, touch + unit_or(corner - touch, {}) * step, depth);
    }
  });
  return is_inside;
}

struct Touch {
  double depth = 0;  // With the skin's margin.
  Slots slots;
};

/// Nothing if the shapes themselves overlap by more than the skin.
std::optional<Touch> deepest_touch(const Pair& pair, const Skin& skin) {
  const double inside_depth = sure_depth(pair, skin);
  SharedVolumeSearch shared_volume(pair, inside_depth);
  Touch deepest;
  const auto is_too_deep = [&](Candidate candidate) {
    const Convex a = pair.convex_a(candidate);
    const Separation between = separation(a, pair.convex_b(candidate));
    const double depth = skin.margin - between.gap;
    if (depth > deepest.depth ||
        (depth == deepest.depth && pair.parts(candidate) < pair.parts(deepest.slots))) {
      deepest = {depth, candidate};
    }
    if (between.gap > pair.tolerance()) return false;
    return between.gap < -skin.depth || shared_volume.find(candidate) ||
           runs_through(pair, a, between.on_b, inside_depth);
  };
  const bool overlaps = skin.margin > 0 ? find_within(pair, skin.margin, is_too_deep)
                                        : find_touching(pair, is_too_deep);
  if (overlaps || find_contained(pair, inside_depth)) return std::nullopt;
  return deepest;
}

/// Steps off one surface after another, and backs out of steps that lead inside. In a seam they
/// all do. The steps have a fixed length, so that a mover cannot sink a little with every sweep.
std::optional<Start> step_clear(const Pair& pair, const Skin& skin, const Double3& shift,
                                int steps_left, int& tries_left) {
  if (--tries_left < 0) return std::nullopt;
  const Pair moved = pair.moved(shift);
  const auto touch = deepest_touch(moved, skin);
  if (!touch) return std::nullopt;
  if (touch->depth <= skin.depth) return Start{shift, touch->depth};
  if (steps_left == 0) return std::nullopt;

  const Convex a = moved.convex_a(touch->slots), b = moved.convex_b(touch->slots);
  std::optional<Start> start;
  const auto frees = [&](const Double3& normal) {
    if (normal == Double3{} || gap_along(a, b, normal) < -skin.depth) return false;
    start = step_clear(pair, skin, shift + normal * (step_off_share * skin.margin), steps_left - 1,
                       tries_left);
    return start.has_value();
  };
  // What is too near to a triangle to have a side is in front of it.
  const Separation between = distance_between(a, b);
  if (between.gap + a.radius + b.radius > sure_side_skins * skin.depth && frees(between.normal))
    return start;
  const double front = pair.b.is_mirrored() ? -1 : 1;
  for (const Double3& axis : SeparatingAxes(a, b)) {
    if (frees(axis * front) || frees(axis * -front)) return start;
  }
  return std::nullopt;
}

}  // namespace

std::optional<Start> find_start(const Pair& pair, const Skin& skin) {
  if (pair.least_gap() > skin.margin) return Start{};
  constexpr int max_steps = 4;  // Off three faces of a corner, and one to spare.
  int tries_left = 64;
  return step_clear(pair, skin, {}, max_steps, tries_left);
}

}  // namespace nestbox::detail
