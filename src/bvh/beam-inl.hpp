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

/// Inside the model's bounds, each ray is at any t within `radius`, along each axis, of the segment
/// from the middle ray's point minus `span` to that point plus `span`.
struct Beams {
  Vectors origin, direction, span;
  Floats radius, limit;
};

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

class BeamMaker {
 public:
  enum class Outcome { scattered, missed, made };

  /// `reach` is the model's largest coordinate.
  BeamMaker(const Aabb& bounds, double reach, std::size_t parts)
      : pad_(static_cast<float>(ray_pad * reach)),
        middle_(to_vec3(bounds.center())),
        half_size_(to_vec3(bounds.half_size() + Double3{2 * pad_, 2 * pad_, 2 * pad_})),
        widest_(static_cast<float>(length(bounds.half_size()) *
                                   std::min(widest_in_model, widest_in_parts / std::sqrt(parts)))) {
  }

  /// Takes plain rays, and may set one lane of `beams`.
  SIMD_INLINE Outcome make(const Vec8& origin, const Vec8& direction, Float8 limit, Beams& beams,
                           int lane) const {
    const auto pick = [](const Vec8& v, int i) SIMD_LAMBDA {
      return Vec8{spread(v.x, i), spread(v.y, i), spread(v.z, i)};
    };
    const Vec8 start = pick(origin, 0), heading = pick(direction, 0);
    const Vec8 start_step = (pick(origin, width - 1) - start) * 0.5F,
               turn = (pick(direction, width - 1) - heading) * 0.5F;
    if (lanes_of(l1_norm(turn) > l1_norm(heading) * float{widest_in_model}))
      return Outcome::scattered;

    const Vec8 inverse{inverse_of(direction.x), inverse_of(direction.y), inverse_of(direction.z)};
    const Vec8 to_middle = times(Vec8(middle_) - origin, inverse),
               half = times(half_size_, abs(inverse));
    const Vec8 exits = to_middle + half;
    const Float8 enter = max(largest(to_middle - half), 0);
    const Float8 exit = min(min(exits.x, exits.y), min(exits.z, limit));
    const Mask8 is_in = enter <= exit;
    if (!lanes_of(is_in)) return Outcome::missed;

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
    if (!lanes_of(fused(radius, thickness_cost, largest(abs(span))) <= widest_))
      return Outcome::scattered;

    const auto first = [](Float8 a) SIMD_LAMBDA { return hn::GetLane(a.in[0]); };
    const auto set = [&](Vectors& all, const Vec8& v) SIMD_LAMBDA {
      all.set(lane, {first(v.x), first(v.y), first(v.z)});
    };
    set(beams.origin, own_start), set(beams.direction, own_heading), set(beams.span, span);
    beams.radius[lane] = first(radius), beams.limit[lane] = first(last);
    return Outcome::made;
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
