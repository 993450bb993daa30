// raycast for a batch. Rays are culled as a stream, or as beams where they run side by side, and
// decided several at a time. A ray that is at all unusual is cast by itself.
#include <nestbox/queries.hpp>

#include "query/validity.hpp"

#define HWY_TARGET_INCLUDE "query/ray/raycast_batch.cpp"
#include <hwy/foreach_target.h>  // Compiles this file once for each SIMD target.

#include "query/ray/ray_lanes-inl.hpp"
#include "query/ray/ray_model-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nestbox::detail::HWY_NAMESPACE {
namespace {

struct TriangleHits {
  Columns<double> t_u_v, normal;
  PerRay<HitKey> keys;

  [[nodiscard]] SIMD_INLINE TriangleHitLanes lanes(std::size_t first) const {
    return {hn::Load(HitKeyTag(), &keys[first]), t_u_v.lanes(first), normal.lanes(first)};
  }
  SIMD_INLINE void set_lanes(std::size_t first, const TriangleHitLanes& hits) {
    hn::Store(hits.keys, HitKeyTag(), &keys[first]);
    t_u_v.set_lanes(first, hits.t_u_v), normal.set_lanes(first, hits.normal);
  }
};

std::size_t cast_one_by_one(std::span<const Ray> rays, const Shape& shape,
                            std::optional<Hit>* hits) {
  std::size_t count = 0;
  for (const Ray& ray : rays) count += (*hits++ = raycast(ray, shape)).has_value() ? 1 : 0;
  return count;
}

/// A set of the rays of a stream.
using RaySet = std::uint64_t;

class RayBatch {
 public:
  explicit RayBatch(const Shape& shape)
      : shape_(shape),
        instance_(*shape.get_if<Instance>()),
        model_(Access::data(instance_)),
        stream_(model_.reach),
        beam_maker_(model_.aabb, model_.reach, model_.part_count) {}

  /// Takes a stream's worth at most. Returns false, and writes nothing, if the stream gave up.
  SIMD_INLINE bool cast(std::span<const Ray> rays, std::optional<Hit>* hits) {
    const RaySet all = ~RaySet{0} >> (stream_size - rays.size());
    const RaySet usual = read(rays) & all;
    unusual_ = all & ~usual;
    const RaySet scattered = cast_beams(usual);
    if (scattered != 0 && !cast_scattered(scattered)) return false;
    report(rays, hits);
    return true;
  }

  [[nodiscard]] std::size_t hit_count() const { return hit_count_; }

 private:
  /// Carries the rays into model space. Returns those that the stream can take.
  HWY_NOINLINE SIMD_FLATTEN RaySet read(std::span<const Ray> rays) {
    const std::size_t count = (rays.size() + width - 1) / width * width;
    PerRay<float> max_t;
    for (std::size_t i = 0; i < count; ++i) {
      const Ray& ray = rays[std::min(i, rays.size() - 1)];
      origin_.set(i, ray.origin), rough_direction_.set(i, ray.direction), max_t[i] = ray.max_t;
    }
    const Matrix map = Access::normal_map(instance_);
    const Doubles3 position = Double3(instance_.transform().position);
    const auto mapped = [&](const Doubles3& v) SIMD_LAMBDA {
      return Doubles3{dot(map[0], v), dot(map[1], v), dot(map[2], v)};
    };
    for (std::size_t i = 0; i < count; i += doubles_per_register) {
      const Doubles3 origin = mapped(origin_.lanes(i) - position),
                     direction = mapped(rough_direction_.lanes(i));
      origin_.set_lanes(i, origin), direction_.set_lanes(i, direction);
      rough_origin_.set_lanes(i, origin), rough_direction_.set_lanes(i, direction);
    }
    for (std::size_t i = 0; i < count; ++i) {
      const float last = std::min(std::abs(max_t[i]), std::numeric_limits<float>::max());
      first_.keys[i] = key_of(last, no_part), limit_[i] = plain_limit_for(last);
    }
    RaySet usual = 0;
    for (int i = 0; i < static_cast<int>(count); i += width) {
      const LaneSet plain = stream_.plain(rough_origin_.eight(i), rough_direction_.eight(i));
      usual |= RaySet{(plain & lanes_of(max_t.eight(i) >= 0)).bits} << i;
    }
    for (RaySet rest = model_.interior ? usual : 0; rest != 0; rest &= rest - 1) {
      const int i = std::countr_zero(rest);
      if (model_contains(model_, origin_[i])) usual &= ~(RaySet{1} << i);
    }
    return usual;
  }

  /// Casts each eight rays that make a beam. Returns the rays that are left.
  HWY_NOINLINE SIMD_FLATTEN RaySet cast_beams(RaySet rays) {
    Beams beams{};
    RaySet left = rays, made = 0;
    for (int beam = 0; beam < stream_size / width; ++beam) {
      const int i = beam * width;
      const RaySet eight = RaySet{LaneSet::first(width).bits} << i;
      if ((rays & eight) != eight) continue;
      const auto outcome = beam_maker_.make(rough_origin_.eight(i), rough_direction_.eight(i),
                                            limit_.eight(i), beams, beam);
      if (outcome != BeamMaker::Outcome::scattered) left &= ~eight;
      made |= RaySet{outcome == BeamMaker::Outcome::made} << beam;
    }
    if (made == 0) return left;
    stream_.aim(beams);
    const auto decide = [&](const std::uint32_t* beam, const PartSlot* slots, std::size_t count) {
      decide_beams(beam, slots, count);
    };
    return stream_.walk<true>(model_.triangles, made, decide) ? left : rays;
  }

  HWY_NOINLINE SIMD_FLATTEN void decide_beams(const std::uint32_t* beams, const PartSlot* slots,
                                              std::size_t count) {
    const double reach = model_.reach;
    for (std::size_t next = 0; next < count; ++next) {
      const auto [a, b, c] = model_.triangles.triangle(slots[next]);
      const Doubles3 corner = a, ab = Doubles3(b) - corner, ac = Doubles3(c) - corner;
      const HitKeys part = hn::Set(HitKeyTag(), model_.triangles.part(slots[next]));
      const std::size_t start = std::size_t{beams[next]} * width;
      for (std::size_t lane = 0; lane < width; lane += doubles_per_register) {
        const std::size_t i = start + lane;
        const TriangleHitLanes met =
            hit_triangles(origin_.lanes(i), direction_.lanes(i), corner, ab, ac, part, reach);
        const TriangleHitLanes old = first_.lanes(i);
        const auto is_earlier = met.keys < old.keys;
        const auto mask = hn::RebindMask(DoubleTag(), is_earlier);
        first_.set_lanes(
            i, {hn::IfThenElse(is_earlier, met.keys, old.keys), select(mask, met.t_u_v, old.t_u_v),
                select(mask, met.normal, old.normal)});
      }
    }
  }

  HWY_NOINLINE SIMD_FLATTEN bool cast_scattered(RaySet rays) {
    for (int i = 0; i < stream_size; i += width) {
      if ((rays >> i & LaneSet::first(width).bits) == 0) continue;
      stream_.aim(i, rough_origin_.eight(i), rough_direction_.eight(i));
      stream_.limit.set_eight(i, limit_.eight(i));
    }
    const auto decide = [&](const std::uint32_t* ray, const PartSlot* slots, std::size_t count) {
      for (std::size_t i = 0; i < count; i += stream_size) {
        decide_rays(ray + i, slots + i, std::min<std::size_t>(count - i, stream_size));
      }
    };
    return stream_.walk<false>(model_.triangles, rays, decide);
  }

  HWY_NOINLINE SIMD_FLATTEN void decide_rays(const std::uint32_t* rays, const PartSlot* slots,
                                             std::size_t count) {
    std::array<Columns<float>, 3> corners;
    Columns<double> origin, direction;
    TriangleHits met;
    const std::size_t padded =
        (count + doubles_per_register - 1) / doubles_per_register * doubles_per_register;
    for (std::size_t i = 0; i < padded; ++i) {
      const std::size_t own = std::min(i, count - 1);
      const Corners triangle = model_.triangles.triangle(slots[own]);
      for (int corner = 0; corner < 3; ++corner) corners[corner].set(i, triangle[corner]);
      origin.set(i, origin_[rays[own]]), direction.set(i, direction_[rays[own]]);
      met.keys[i] = model_.triangles.part(slots[own]);
    }
    for (std::size_t i = 0; i < padded; i += doubles_per_register) {
      const Doubles3 a = corners[0].lanes(i);
      met.set_lanes(i, hit_triangles(origin.lanes(i), direction.lanes(i), a,
                                     corners[1].lanes(i) - a, corners[2].lanes(i) - a,
                                     hn::Load(HitKeyTag(), &met.keys[i]), model_.reach));
    }

    RaySet earlier = 0;
    for (std::size_t i = 0; i < count; ++i) {
      HitKey& first = first_.keys[rays[i]];
      earlier |= RaySet{met.keys[i] < first} << i, first = std::min(first, met.keys[i]);
    }
    for (; earlier != 0; earlier &= earlier - 1) {
      const int i = std::countr_zero(earlier);
      first_.t_u_v.set(rays[i], met.t_u_v[i]), first_.normal.set(rays[i], met.normal[i]);
      stream_.limit[rays[i]] = plain_limit_for(t_of(met.keys[i]));
    }
  }

  HWY_NOINLINE SIMD_FLATTEN void report(std::span<const Ray> rays, std::optional<Hit>* hits) {
    RaySet found = 0, alone = unusual_;
    for (std::size_t i = 0; i < rays.size(); ++i) {
      found |= RaySet{part_in(first_.keys[i]) != no_part} << i;
      alone |= RaySet{first_.keys[i] == edge_on_key} << i;
    }
    for (std::size_t i = 0; i < rays.size(); ++i) std::construct_at(&hits[i], std::nullopt);
    found &= ~alone;
    hit_count_ += std::popcount(found);
    for (; found != 0; found &= found - 1) {
      const int i = std::countr_zero(found);
      const auto [t, u, v] = first_.t_u_v[i];
      std::construct_at(&hits[i], hit_in_world(rays[i], instance_, {t, u, v, first_.normal[i]},
                                               part_in(first_.keys[i])));
    }
    for (; alone != 0; alone &= alone - 1) {
      const int i = std::countr_zero(alone);
      hit_count_ += cast_one_by_one(rays.subspan(i, 1), shape_, hits + i);
    }
  }

  const Shape& shape_;
  const Instance& instance_;
  const ModelData& model_;
  RayStream stream_;
  BeamMaker beam_maker_;
  Columns<double> origin_, direction_;  // In model space.
  Columns<float> rough_origin_, rough_direction_;
  PerRay<float> limit_;
  TriangleHits first_{};
  std::size_t hit_count_ = 0;
  RaySet unusual_ = 0;
};

std::size_t cast_streams(std::span<const Ray> rays, const Shape& shape, std::optional<Hit>* hits) {
  // After a stream has given up, this many go ray by ray, since they are likely to be like it.
  constexpr int pause = 32;
  RayBatch batch(shape);
  std::size_t count = 0;
  int paused = 0;
  for (std::size_t first = 0; first < rays.size(); first += stream_size) {
    const auto some = rays.subspan(first, std::min<std::size_t>(rays.size() - first, stream_size));
    if (paused == 0 && batch.cast(some, hits + first)) continue;
    paused = paused == 0 ? pause : paused - 1;
    count += cast_one_by_one(some, shape, hits + first);
  }
  return count + batch.hit_count();
}

std::size_t cast_batch(std::span<const Ray> rays, const Shape& shape, std::optional<Hit>* hits) {
  const Instance* instance = shape.get_if<Instance>();
  // Fewer rays than a beam's do not repay the set-up.
  const bool suits_stream = rays.size() >= width && instance != nullptr && valid(*instance) &&
                            Access::data(*instance).is_mesh();
  return suits_stream ? cast_streams(rays, shape, hits) : cast_one_by_one(rays, shape, hits);
}

}  // namespace
}  // namespace nestbox::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nestbox {
namespace detail {
namespace {

HWY_EXPORT(cast_batch);

}  // namespace
}  // namespace detail

std::size_t raycast(std::span<const Ray> rays, const Shape& shape,
                    std::span<std::optional<Hit>> hits) {
  using namespace detail;
  return HWY_DYNAMIC_DISPATCH(cast_batch)(rays.first(std::min(rays.size(), hits.size())), shape,
                                          hits.data());
}

}  // namespace nestbox
#endif
