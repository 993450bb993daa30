#include "query/sweep/separating_plane.hpp"

namespace nestbox::detail {
namespace {

/// A slanted, flat mesh has all of its parts at the same height, and boxes that tell nothing. The
/// search gives up on such a one after this many.
constexpr int max_parts_at_top = 256;

double top_of(const Convex& part, const Double3& up) {
  return dot(part.support(up), up) + (part.radius > 0 ? part.radius * length(up) : 0);
}

/// The radius of a simple shape is counted once for all, in `rounding_`.
Convex unrounded(const Posed& shape, PartSlot slot) {
  return shape.convex(slot).grown(-shape.radius);
}

/// False if the core of the shape may reach above `level`.
bool stays_below(const Posed& shape, const Double3& up, double level) {
  if (shape.model == nullptr) return top_of(unrounded(shape, 0), up) <= level;
  double floor = level - shape.swell * length(up);
  int parts_left = max_parts_at_top;
  const auto visit = [&](PartSlot slot) {
    if (--parts_left < 0 || top_of(shape.convex(slot), up) > level) floor = infinity;
  };
  shape.model->with_tree(
      [&](const auto& tree) { tree.walk_highest(times(up, shape.scale), floor, visit); });
  return floor < infinity;
}

}  // namespace

SeparatingPlane::SeparatingPlane(const Pair& pair, const MovingPart& a, const MovingPart& b,
                                 const Double3& normal, double horizon, double margin)
    : a_moves_(&pair.smaller() == &pair.a),
      mover_(pair.smaller()),
      base_(pair.larger()),
      base_up_(transposed_times(base_.rotation, a_moves_ ? normal : -normal)),
      heights_(a_moves_ ? height_bound(a, b, normal, mover_.reach, horizon)
                        : height_bound(b, a, -normal, mover_.reach, horizon)),
      rounding_(pair.a.radius + pair.b.radius + margin) {
  heights_.up_at_start = transposed_times(mover_.rotation, heights_.up_at_start);
  heights_.up_at_end = transposed_times(mover_.rotation, heights_.up_at_end);
}

bool SeparatingPlane::parts(Slots slots, double depth, double flat) const {
  const Convex mover = unrounded(mover_, a_moves_ ? slots.a : slots.b);
  const Convex base = unrounded(base_, base_slot(slots));
  const auto& [up_at_start, up_at_end, at_start, at_end, slack] = heights_;
  const double lowest =
      std::min(at_start - top_of(mover, -up_at_start), at_end - top_of(mover, -up_at_end) - slack);
  if (lowest - rounding_ < top_of(base, base_up_) - depth) return false;

  const double beyond = rounding_ + top_of(base, -base_up_);
  const double first = at_start + top_of(mover, up_at_start) + beyond;
  return first > flat ||
         std::max(first, at_end + top_of(mover, up_at_end) + slack + beyond) <= depth;
}

bool SeparatingPlane::parts_shapes(Slots slots, double depth) const {
  // The larger shape gets a small share of the depth, for parts that were meant to be level.
  constexpr double base_share = 0.25;
  const double top = top_of(unrounded(base_, base_slot(slots)), base_up_) + base_share * depth;
  const double floor = top + rounding_ - depth;
  const auto& [up_at_start, up_at_end, at_start, at_end, slack] = heights_;
  return stays_below(base_, base_up_, top) &&
         stays_below(mover_, -up_at_end, at_end - slack - floor) &&
         stays_below(mover_, -up_at_start, at_start - floor);
}

}  // namespace nestbox::detail
