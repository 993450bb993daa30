// Beam tracing: eight rays that run side by side, as a camera's or a lidar's do, are culled as one
// thick ray.
#if defined(NESTBOX_BVH_BEAM_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NESTBOX_BVH_BEAM_INL
#undef NESTBOX_BVH_BEAM_INL
#else
#define NESTBOX_BVH_BEAM_INL
#endif

#include "bvh/ray_walk-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nestbox::detail::HWY_NAMESPACE {

/// The coordinates of `v`, starting with the one along which `direction` is largest.
SIMD_INLINE Vec8 from_main_axis(const Vec8& v, const Vec8& direction) {
  const Vec8 speeds = abs(direction);
  return select(speeds.x >= largest(speeds), v,
                select(speeds.y >= speeds.z, Vec8{v.y, v.z, v.x}, Vec8{v.z, v.x, v.y}));
}

/// The slab test of CullingRay, for a caller that has not sorted a node's sides by the ray's signs.
SIMD_INLINE Passed pass_slabs(const Aabb8& boxes, const Vec8& inverse, const Vec8& low_offset,
                              const Vec8& high_offset, Float8 limit) {
  Float8 enter = 0, exit = limit;
  const auto clip = [&](Float8 least, Float8 most, Float8 slowness, Float8 at_low,
                        Float8 at_high) SIMD_LAMBDA {
    const Float8 low = fused(least, slowness, at_low), high = fused(most, slowness, at_high);
    enter = later(enter, earlier(low, high)), exit = earlier(exit, later(low, high));
  };
  clip(boxes.low.x, boxes.high.x, inverse.x, low_offset.x, high_offset.x);
  clip(boxes.low.y, boxes.high.y, inverse.y, low_offset.y, high_offset.y);
  clip(boxes.low.z, boxes.high.z, inverse.z, low_offset.z, high_offset.z);
  return {enter <= exit, enter};
}

/// The triangles of a leaf that a beam may touch. Seen along its middle ray, it is a segment grown
/// by a square. The separating axes are the normals of that segment and of the three edges.
SIMD_INLINE LaneSet meet_segment(Float8 x0, Float8 y0, Float8 x2, Float8 y2, Float8 span_x,
                                 Float8 span_y, Float8 radius, float pad) {
  const Float8 x1 = swap_pairs(x0), y1 = swap_pairs(y0);
  Float8 least = infinity, most = -infinity;
  const auto edge = [&](Float8 from_x, Float8 from_y, Float8 to_x, Float8 to_y) SIMD_LAMBDA {
    const Float8 x = to_x - from_x, y = to_y - from_y,
                 side = fused_minus(from_x, to_y, from_y * to_x);
    const Float8 slack = fused(abs(x) + abs(y), radius, abs(fused_minus(x, span_y, y * span_x)));
    least = min(least, side + slack), most = max(most, side - slack);
  };
  edge(x0, y0, x1, y1), edge(x1, y1, x2, y2), edge(x2, y2, x0, y0);

  const Float8 base = fused_minus(x0, span_y, y0 * span_x),
               apex = fused_minus(x2, span_y, y2 * span_x);
  const Float8 aside = max(min(base, swap_pairs(base), apex), -max(base, swap_pairs(base), apex));
  const Float8 room =
      fused(abs(span_x) + abs(span_y), radius + pad, std::numeric_limits<float>::min());
  return lanes_of((min(-least, most) <= side_error(x0, y0, x2, y2, pad)) & (aside <= room));
}

/// Inside the model's bounds, each of a beam's rays is at any t within `radius`, along each axis,
/// of the segment that reaches `span` either way from its middle ray.
class Beam {
 public:
  /// Each argument is the same in all lanes.
  SIMD_INLINE Beam(const Vec8& origin, const Vec8& direction, const Vec8& span, Float8 radius,
                   float pad)
      : inverse_{inverse_of(direction.x), inverse_of(direction.y), inverse_of(direction.z)},
        radius_(radius * 2),  // No slope is above 1.
        leaf_pad_(4 * pad) {
    const Vec8 reach = abs(span) + Vec8{radius + pad, radius + pad, radius + pad};
    low_offset_ = times(Vec8(Vec3{}) - (origin + reach), inverse_);
    high_offset_ = times(reach - origin, inverse_);

    const Vec8 start = from_main_axis(origin, direction), across = from_main_axis(span, direction);
    const Vec8 slope =
        from_main_axis(direction, direction) * -from_main_axis(inverse_, direction).x;
    sides_ = {{{slope.y, fused(slope.y, start.x, start.y), fused(slope.y, across.x, across.y)},
               {slope.z, fused(slope.z, start.x, start.z), fused(slope.z, across.x, across.z)}}};
    main_axis_ =
        static_cast<std::size_t>(hn::GetLane(from_main_axis(Vec3{0, 1, 2}, direction).x.in[0]));
  }

  /// Calls `visit(part)` for each triangle that a ray may touch by `limit`, and then `next_limit()`
  /// once the leaf is done.
  template <class Visit, class NextLimit>
  SIMD_INLINE void walk(const TriangleBvh& tree, float limit, const Visit& visit,
                        const NextLimit& next_limit) const {
    const auto test = [&](const Node& node) SIMD_LAMBDA {
      return pass_slabs({node.low(), node.high()}, inverse_, low_offset_, high_offset_, limit);
    };
    const std::size_t across = (1 << main_axis_) & 3, up = (1 << across) & 3;
    walk_nodes(tree, limit, test, [&](const TriangleLeaf& leaf, NodeRef /*ref*/) SIMD_LAMBDA {
      const auto seen = [&](const Vectors& points, std::size_t axis, const Side& side) SIMD_LAMBDA {
        return fused(points[main_axis_], side.slope, points[axis] - side.shift);
      };
      const auto& [x, y] = sides_;
      const LaneSet met = meet_segment(seen(leaf.base, across, x), seen(leaf.base, up, y),
                                       seen(leaf.apex, across, x), seen(leaf.apex, up, y), x.span,
                                       y.span, radius_, leaf_pad_) &
                          used_lanes(leaf.parts);
      for (const int lane : met) visit(TriangleView(leaf, lane));
      if (met) limit = std::min(limit, next_limit());
      return false;
    });
  }

 private:
  /// One coordinate of the view along the middle ray.
  struct Side {
    Float8 slope, shift, span;
  };

  Vec8 inverse_, low_offset_, high_offset_;
  std::array<Side, 2> sides_;
  Float8 radius_;
  float leaf_pad_;
  std::size_t main_axis_;
};

class BeamMaker {
 public:
  /// `reach` is the model's largest coordinate.
  BeamMaker(const Aabb& bounds, double reach, std::size_t parts)
      : pad_(static_cast<float>(ray_pad * reach)),
        middle_(to_vec3(bounds.center())),
        half_size_(to_vec3(bounds.half_size() + Double3{2 * pad_, 2 * pad_, 2 * pad_})),
        widest_(static_cast<float>(length(bounds.half_size()) *
                                   std::min(widest_in_model, widest_in_parts / std::sqrt(parts)))) {
  }

  /// Takes plain rays. Calls `use(beam, limit)` unless they all miss the model's bounds, or else
  /// returns false if they do not run side by side.
  template <class Use>
  SIMD_INLINE bool make(const Vec8& origin, const Vec8& direction, Float8 limit,
                        const Use& use) const {
    const auto pick = [](const Vec8& v, int i) SIMD_LAMBDA {
      return Vec8{spread(v.x, i), spread(v.y, i), spread(v.z, i)};
    };
    const Vec8 start = pick(origin, 0), heading = pick(direction, 0);
    const Vec8 start_step = (pick(origin, width - 1) - start) * 0.5F,
               turn = (pick(direction, width - 1) - heading) * 0.5F;
    if (lanes_of(l1_norm(turn) > l1_norm(heading) * float{widest_in_model})) return false;

    const Vec8 inverse{inverse_of(direction.x), inverse_of(direction.y), inverse_of(direction.z)};
    const Vec8 to_middle = times(Vec8(middle_) - origin, inverse),
               half = times(half_size_, abs(inverse));
    const Vec8 exits = to_middle + half;
    const Float8 enter = max(largest(to_middle - half), 0);
    const Float8 exit = min(min(exits.x, exits.y), min(exits.z, limit));
    const Mask8 is_in = enter <= exit;
    if (!lanes_of(is_in)) return true;

    // A ray's offset from the middle one is linear in t, so its ends bound it.
    const Float8 last = greatest_lane(select(is_in, exit, 0));
    const Vec8 axis = start_step + turn * last;
    const Vec8 measure = axis * (1 / max(dot(axis, axis), tiny));
    const Vec8 own_start = start + start_step, own_heading = heading + turn;
    Float8 share = 0, rest = 0;
    const auto cover = [&](Float8 t) SIMD_LAMBDA {
      const Vec8 offset = (origin - own_start) + (direction - own_heading) * select(is_in, t, 0);
      const Float8 along = dot(offset, measure);
      share = max(share, abs(along)), rest = max(rest, largest(abs(offset - axis * along)));
    };
    cover(enter), cover(exit);
    const Vec8 span = axis * greatest_lane(select(is_in, share, 0));
    const Float8 radius = greatest_lane(select(is_in, rest, 0)) + pad_;
    if (!lanes_of(fused(radius, thickness_cost, largest(abs(span))) <= widest_)) return false;

    use(Beam(own_start, own_heading, span, radius, pad_), plain_limit_for(hn::GetLane(last.in[0])));
    return true;
  }

 private:
  /// A wider beam meets more triangles than its rays do between them. This is half its width, as a
  /// share of the model's radius, and in sides of a square that has one part's share of the model.
  static constexpr double widest_in_model = 0.125, widest_in_parts = 10;
  /// A beam that is thick meets more triangles than one that is flat.
  static constexpr float thickness_cost = 3;

  float pad_;
  Vec3 middle_, half_size_;
  float widest_;
};

}  // namespace nestbox::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
