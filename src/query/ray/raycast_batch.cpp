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

  SIMD_INLINE void set_lanes(std::size_t first, const TriangleHitLanes& hits) {
    hn::Store(hits.keys, HitKeyTag(), &keys[first]);
    t_u_v.set_lanes(first, hits.t_u_v), normal.set_lanes(first, hits.normal);
  }
};

/// Rays and triangles that are to be decided.
struct Candidates {
  PerRay<std::uint32_t> rays;
  PerRay<HitKey> parts;
  std::array<Columns<float>, 3> corners;
  Columns<double> origin, direction;

  SIMD_INLINE void set(std::size_t i, std::uint32_t ray, std::uint32_t part,
                       const Corners& triangle, const Double3& from, const Double3& along) {
    rays[i] = ray, parts[i] = part;
    corners[0].set(i, triangle[0]), corners[1].set(i, triangle[1]), corners[2].set(i, triangle[2]);
    origin.set(i, from), direction.set(i, along);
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
    const auto take = [&](std::size_t i, const Ray& ray) SIMD_LAMBDA {
      origin_.set(i, ray.origin), rough_direction_.set(i, ray.direction), max_t[i] = ray.max_t;
    };
    for (std::size_t i = 0; i < rays.size(); ++i) take(i, rays[i]);
    for (std::size_t i = rays.size(); i < count; ++i) take(i, rays[0]);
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
    RaySet usual = 0;
    for (int i = 0; i < static_cast<int>(count); i += width) {
      const LaneSet plain = stream_.plain(rough_origin_.eight(i), rough_direction_.eight(i));
      const Floats last = stored(min(abs(max_t.eight(i)), std::numeric_limits<float>::max()));
      limit_.set_eight(i, Float8(last) * plain_limit_for(1));
      for (int lane = 0; lane < width; lane += doubles_per_register) {
        hn::Store(keys_of(hn::Load(NarrowTag(), &last[lane]), hn::Set(HitKeyTag(), no_part)),
                  HitKeyTag(), &first_.keys[i + lane]);
      }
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
    for (int i = 0; i < stream_size; i += width) {
      const RaySet eight = RaySet{LaneSet::first(width).bits} << i;
      if ((rays & eight) != eight) continue;
      const auto cast_beam = [&](const Beam& beam, float limit) SIMD_LAMBDA {
        beam.walk(
            model_.triangles, limit, [&](TriangleView found) { decide_beam(i, found); },
            [&] {
              return plain_limit_for(t_of(std::ranges::max(std::span(&first_.keys[i], width))));
            });
      };
      if (beam_maker_.make(rough_origin_.eight(i), rough_direction_.eight(i), limit_.eight(i),
                           cast_beam))
        rays &= ~eight;
    }
    return rays;
  }

  HWY_NOINLINE SIMD_FLATTEN void decide_beam(std::size_t start, TriangleView found) {
    const auto [a, b, c] = found.triangle();
    const Doubles3 corner = a, ab = Doubles3(b) - corner, ac = Doubles3(c) - corner;
    const HitKeys part = hn::Set(HitKeyTag(), found.index());
    for (std::size_t lane = 0; lane < width; lane += doubles_per_register) {
      const std::size_t i = start + lane;
      const TriangleHitLanes met =
          hit_triangles(origin_.lanes(i), direction_.lanes(i), corner, ab, ac, part, model_);
      const HitKeys old = hn::Load(HitKeyTag(), &first_.keys[i]);
      const auto is_earlier = met.keys < old;
      const auto mask = hn::RebindMask(DoubleTag(), is_earlier);
      hn::Store(hn::IfThenElse(is_earlier, met.keys, old), HitKeyTag(), &first_.keys[i]);
      first_.t_u_v.set_lanes(i, select(mask, met.t_u_v, first_.t_u_v.lanes(i)));
      first_.normal.set_lanes(i, select(mask, met.normal, first_.normal.lanes(i)));
    }
  }

  HWY_NOINLINE SIMD_FLATTEN bool cast_scattered(RaySet rays) {
    for (int i = 0; i < stream_size; i += width) {
      if ((rays >> i & LaneSet::first(width).bits) == 0) continue;
      stream_.aim(i, rough_origin_.eight(i), rough_direction_.eight(i));
      stream_.limit.set_eight(i, limit_.eight(i));
    }
    Candidates waiting;
    std::size_t count = 0;
    const auto decide = [&]() SIMD_LAMBDA { decide_rays(waiting, count), count = 0; };
    const auto take = [&](std::uint32_t ray, TriangleView found) SIMD_LAMBDA {
      waiting.set(count, ray, found.index(), found.triangle(), origin_[ray], direction_[ray]);
      if (++count == stream_size) [[unlikely]]
        decide();
    };
    const TriangleBvh& tree = model_.triangles;
    return tree.is_field() ? stream_.walk<true>(tree, rays, take, decide)
                           : stream_.walk<false>(tree, rays, take, decide);
  }

  HWY_NOINLINE SIMD_FLATTEN void decide_rays(Candidates& waiting, std::size_t count) {
    const auto& [rays, parts, corners, origin, direction] = waiting;
    for (std::size_t i = count; i % doubles_per_register != 0; ++i)
      waiting.set(i, 0, 0, {}, {}, {});
    TriangleHits met;
    for (std::size_t i = 0; i < count; i += doubles_per_register) {
      const Doubles3 a = corners[0].lanes(i);
      met.set_lanes(
          i, hit_triangles(origin.lanes(i), direction.lanes(i), a, corners[1].lanes(i) - a,
                           corners[2].lanes(i) - a, hn::Load(HitKeyTag(), &parts[i]), model_));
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
