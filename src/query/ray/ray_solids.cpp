// The boxes around the parts cull, and each part's planes or radius decide. Where parts meet, a
// face that is buried gives way to one in the open.
#include "query/ray/ray_solids.hpp"

#include <numbers>

#include "convex/ray_round.hpp"
#include "math/rotation.hpp"
#include "query/validity.hpp"

#define HWY_TARGET_INCLUDE "query/ray/ray_solids.cpp"
#include <hwy/foreach_target.h>  // Compiles this file once for each SIMD target.

#include "convex/polytope-inl.hpp"
#include "query/ray/ray_model-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nestbox::detail::HWY_NAMESPACE {
namespace {

/// In model space.
struct SolidHit {
  double t = never;  // 0 if the ray starts inside.
  Double3 normal;
  std::uint32_t part = no_part;
  double leaves_margin = 0;  // When the ray does, for a polytope.

  /// Times tie as floats, and then the lowest part wins.
  [[nodiscard]] auto order() const { return std::pair(static_cast<float>(t), part); }
};

class SolidsRay {
 public:
  SIMD_INLINE SolidsRay(const Ray& ray, const Instance& instance,
                        const PartFilter* filter = nullptr)
      : ray_(ray),
        instance_(instance),
        filter_(filter),
        model_(Access::data(instance)),
        stretch_(model_.stretch_under(instance.transform().scale)),
        reach_(culling_reach(model_, stretch_)),
        line_(line_in_model(ray, instance)) {}

  [[nodiscard]] SIMD_INLINE std::optional<Hit> first_hit(bool any) const {
    if (!valid(ray_) || ray_.direction == Vec3{}) [[unlikely]]
      return cast_without_tree(ray_, instance_);
    if (starts_inside()) return inside_hit(ray_.origin, ray_.direction);

    SolidHit first, second;
    float max_t = std::min(ray_.max_t, std::numeric_limits<float>::max());
    const CullingRay culling(line_, reach_, CullingRay::OftenFar{});
    walk_along_boxes(model_.box_tree, culling, max_t, [&](BoxView found) {
      SolidHit hit = meet(found.index());
      if (hit.order() < first.order()) std::swap(first, hit);
      if (hit.t < second.t) second = hit;
      max_t = std::min(max_t, static_cast<float>(first.t));
      return any && first.order().first <= max_t;
    });
    if (!(first.order().first <= max_t)) return std::nullopt;
    if (any) return Hit{};
    const bool is_at_seam =
        second.order().first == max_t ||
        (second.t - first.t) * largest(abs(line_.direction)) <= seam_steps * step();
    return in_world(is_at_seam ? with_open_face(first, std::min(first.t, second.t)) : first);
  }

  void add_all_hits(HitList& hits) const {
    if (starts_inside()) hits.add(inside_hit(ray_.origin, ray_.direction));
    const float max_t = std::min(ray_.max_t, std::numeric_limits<float>::max());
    walk_along(model_.box_tree, {line_, reach_}, max_t, [&](BoxView found) {
      const SolidHit hit = meet(found.index());
      if (!(hit.t > 0 && hit.order().first <= max_t)) return false;
      bool is_buried = false, is_at_seam = false;
      double earliest = hit.t;
      for_each_near(line_.at(hit.t), [&](std::uint32_t part) {
        if (part == hit.part || !padded(part).holds(line_.at(hit.t))) return;
        const SolidHit other = meet(part);
        is_at_seam = true, earliest = std::min(earliest, other.t);
        is_buried = is_buried || other.order() < hit.order();
      });
      if (!is_buried) hits.add(in_world(is_at_seam ? with_open_face(hit, earliest) : hit));
      return false;
    });
  }

 private:
  friend class SolidChords;

  /// The same line, from beyond the model and backward. `turned` has the opposite direction.
  SolidsRay(const SolidsRay& forward, const Ray& turned, double beyond)
      : ray_(turned),
        instance_(forward.instance_),
        filter_(forward.filter_),
        model_(forward.model_),
        stretch_(forward.stretch_),
        reach_(forward.reach_),
        line_(reversed(forward.line_, beyond)) {}

  [[nodiscard]] SIMD_INLINE double error() const {
    return double_error * (largest(abs(line_.origin)) + model_.reach);
  }
  /// A length that is well beyond the margins, and yet only just beside a point.
  [[nodiscard]] double step() const { return 8 * (model_.tolerance() + error()); }

  [[nodiscard]] SIMD_INLINE PaddedSolid padded(std::uint32_t part) const {
    return {model_.solids[part], stretch_, model_.half_size, error()};
  }
  [[nodiscard]] SIMD_INLINE bool starts_inside() const {
    return solids_contain(model_, stretch_, line_.origin, filter_);
  }

  [[nodiscard]] HWY_NOINLINE SIMD_FLATTEN SolidHit meet(std::uint32_t part) const {
    if (!accepts(filter_, part)) return {};
    const PaddedSolid solid = padded(part);
    if (solid.solid().polytope == nullptr) return meet_round(solid, part);
    if (solid.thin_margin() > 0) [[unlikely]]
      return meet_thin(solid, part);
    const auto met = hit_polytope(*solid.solid().polytope, solid.point_to_cube(line_.origin),
                                  solid.direction_to_cube(line_.direction), solid.cube_margin());
    return met ? SolidHit{met->t, solid.normal_from_cube(met->normal), part, met->exit}
               : SolidHit{};
  }

  [[nodiscard]] HWY_NOINLINE SolidHit meet_thin(const PaddedSolid& solid,
                                                std::uint32_t part) const {
    const auto met = first_within(solid.solid(), line_, solid.thin_margin());
    return met ? SolidHit{met->t, met->normal, part} : SolidHit{};
  }

  [[nodiscard]] SIMD_INLINE SolidHit meet_round(const PaddedSolid& solid,
                                                std::uint32_t part) const {
    const Double3 &stretch = solid.stretch(), origin = times(line_.origin, stretch),
                  path = times(line_.direction, stretch);
    const double radius = solid.solid().radius, margin = solid.round_margin();
    // Most misses end here, since a line that passes the corner of a box is far from its capsule.
    if (passes_by(origin - solid.solid().frame.center, path, solid.solid().axis(),
                  radius * (1 + culling_pad) + 4 * margin))
      return {};
    const RoundEntry entry = round_entry(origin, path, solid.solid().axis(), radius, margin);
    if (!(entry.t > 0)) return solid.holds(line_.origin) ? SolidHit{0, {}, part} : SolidHit{};
    if (entry.t == never) return {};
    const Double3 outward = origin + path * entry.t - entry.on_core;
    return {entry.t, radius > error() ? times(outward, stretch) : Double3{}, part};
  }

  HWY_NOINLINE void for_each_near(const Double3& point,
                                  FunctionRef<void(std::uint32_t)> visit) const {
    walk_at(model_.box_tree, reach_, point, [&](BoxView nearby) {
      if (accepts(filter_, nearby.index())) visit(nearby.index());
      return false;
    });
  }

  /// Calls `visit(normal, inward)` for each face of the part that is at the point. The first is of
  /// unit length, and the second leads from the point to the middle of the face.
  template <class Visit>
  void for_each_face_at(std::uint32_t part, const Double3& point, const Visit& visit) const {
    const PaddedSolid solid(model_.solids[part], stretch_, model_.half_size, step() / 2);
    if (!solid.holds(point)) return;
    if (solid.solid().polytope == nullptr)
      return visit(unit_or(times(solid.from_core(point), solid.stretch()), {}), Double3{});
    const Double3 local = solid.point_to_cube(point);
    for (const Polytope::Facet& facet : solid.solid().polytope->facets) {
      const Double3 normal = solid.normal_from_cube(facet.normal);
      if (facet.offset - dot(facet.normal, local) < step() / 2 * length(normal))
        visit(normal / length(normal), solid.point_from_cube(facet.middle) - point);
    }
  }

  /// Whether a face is in the open anywhere just beside the point: toward its middle, or in one of
  /// eight directions that stays on it.
  [[nodiscard]] bool is_exposed(std::uint32_t part, const Double3& point, const Double3& normal,
                                const Double3& inward) const {
    const auto is_open_at = [&](const Double3& on_face) {
      return !solids_contain(model_, stretch_, on_face + normal * step(), filter_);
    };
    const double aside = seam_steps * step();
    if (is_open_at(point + unit_or(inward, {}) * std::min(length(inward), aside))) return true;
    const PaddedSolid solid = padded(part);
    const Matrix frame = frame_around(normal);
    Double3 offset =
        (frame[0] * 2 + frame[1]) * (aside / 2);  // Off the axes, along which seams run.
    for (int turn = 0; turn < 8; ++turn) {
      if (solid.holds(point + offset) && is_open_at(point + offset)) return true;
      offset = (offset + cross(normal, offset)) / std::numbers::sqrt2;
    }
    return false;
  }

  /// The hit itself if its face is in the open where the ray first meets the parts, at `t`.
  /// Otherwise it takes the lowest part that has such a face there.
  [[nodiscard]] HWY_NOINLINE SolidHit with_open_face(const SolidHit& hit, double t) const {
    const Double3 point = line_.at(t), own = unit_or(hit.normal, {});
    SolidHit lowest;
    bool is_open = false;
    for_each_near(point, [&](std::uint32_t part) {
      for_each_face_at(part, point, [&](const Double3& normal, const Double3& inward) {
        if (dot(normal, line_.direction) >= 0 || !is_exposed(part, point, normal, inward)) return;
        is_open = is_open || (part == hit.part && dot(normal, own) > face_normal_cosine);
        if (part < lowest.part) lowest = {hit.t, normal, part};
      });
    });
    return is_open || lowest.part == no_part ? hit : lowest;
  }

  [[nodiscard]] SIMD_INLINE Hit in_world(const SolidHit& met) const {
    Hit hit = ray_hit(ray_, met.t, Access::normal_map(instance_) * met.normal);
    hit.part = met.part;
    return hit;
  }

  const Ray& ray_;
  const Instance& instance_;
  const PartFilter* filter_;
  const ModelData& model_;
  Double3 stretch_;
  double reach_;
  Line line_;
};

class SolidChords final : public Chords {
 public:
  SolidChords(const Ray& ray, const Instance& instance, const PartFilter* filter)
      : forward_(ray, instance, filter) {}

  void find(double from, const double& limit, TakeChord take) const override {
    walk_between(model_.box_tree, forward_.line_, forward_.reach_, from, limit, [&](BoxView found) {
      const SolidHit met = forward_.meet(found.index());
      if (met.t != never) take(chord_of(met));
    });
  }

  [[nodiscard]] Hit entry(const Chord& chord) const override {
    return in_the_open(forward_, {chord.in.t, chord.in.normal, chord.part});
  }
  [[nodiscard]] Hit exit(const Chord& chord) const override {
    return exit_at(forward_.ray_, chord.out.t,
                   in_the_open(backward_, {beyond_ - chord.out.t, chord.out.normal, chord.part}));
  }

 private:
  [[nodiscard]] Chord chord_of(const SolidHit& met) const {
    const PaddedSolid solid = forward_.padded(met.part);
    const bool holds_origin = solid.holds(forward_.line_.origin);
    const SolidHit back = backward_.meet(met.part);
    const double in = holds_origin ? 0 : met.t, out = std::max(in, beyond_ - back.t);
    const double margin = solid.thin_margin() > 0 ? solid.thin_margin() : solid.round_margin();
    const double touches_until =
        solid.solid().polytope != nullptr && solid.thin_margin() == 0
            ? met.leaves_margin
            : out + margin / length(times(forward_.line_.direction, solid.stretch()));
    return {
        {in, 0, 0, met.normal}, {out, 0, 0, back.normal}, touches_until, met.part, 0, holds_origin};
  }

  static Hit in_the_open(const SolidsRay& ray, const SolidHit& hit) {
    const Double3 point = ray.line_.at(hit.t);
    bool is_at_seam = false;
    ray.for_each_near(point, [&](std::uint32_t part) {
      is_at_seam = is_at_seam || (part != hit.part && ray.padded(part).holds(point));
    });
    return ray.in_world(is_at_seam ? ray.with_open_face(hit, hit.t) : hit);
  }

  SolidsRay forward_;
  const ModelData& model_ = forward_.model_;
  double beyond_ =
      time_beyond(forward_.line_, model_.middle,
                  model_.radius + model_.swell(forward_.stretch_) / smallest(forward_.stretch_));
  Ray turned_{forward_.ray_.origin, -forward_.ray_.direction};
  SolidsRay backward_{forward_, turned_, beyond_};
};

void join_solid_chords(const Ray& ray, const Instance& instance, const PartFilter* filter,
                       TakePassage take) {
  join_chords(ray, SolidChords(ray, instance, filter), take);
}

SIMD_FLATTEN std::optional<Hit> first_solid(const Ray& ray, const Instance& instance, bool any,
                                            const PartFilter* filter) {
  return SolidsRay(ray, instance, filter).first_hit(any);
}

void all_solids(const Ray& ray, const Instance& instance, HitList& hits) {
  SolidsRay(ray, instance).add_all_hits(hits);
}

}  // namespace
}  // namespace nestbox::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nestbox::detail {

HWY_EXPORT(first_solid);
HWY_EXPORT(all_solids);
HWY_EXPORT(join_solid_chords);

std::optional<Hit> cast_at_solids(const Ray& ray, const Instance& instance, bool any,
                                  const PartFilter* filter) {
  return HWY_DYNAMIC_DISPATCH(first_solid)(ray, instance, any, filter);
}

void cast_through_solids(const Ray& ray, const Instance& instance, HitList& hits) {
  HWY_DYNAMIC_DISPATCH(all_solids)(ray, instance, hits);
}

void pass_through_solids(const Ray& ray, const Instance& instance, const PartFilter* filter,
                         TakePassage take) {
  HWY_DYNAMIC_DISPATCH(join_solid_chords)(ray, instance, filter, take);
}

}  // namespace nestbox::detail
#endif
