// Triangles are met as raycast meets them, so a ray through an edge gets a chord from each side,
// and those join. Whether it is then inside is counted apart from that, by an exact rule.
#include "query/ray/model_chords.hpp"

#include "math/rotation.hpp"

#define HWY_TARGET_INCLUDE "query/ray/model_chords.cpp"
#include <hwy/foreach_target.h>  // Compiles this file once for each SIMD target.

#include "query/ray/ray_seams-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nestbox::detail::HWY_NAMESPACE {
namespace {

/// The winding number of an open mesh is an estimate, which more of these would not make better.
constexpr int max_opening_halvings = 12;

class MeshChords final : public Chords {
 public:
  MeshChords(const Ray& ray, const Instance& instance, const PartFilter* filter)
      : ray_{ray, instance},
        filter_(filter),
        winding_(has_interior(model_, filter) ? &model_.interior->winding : nullptr),
        starts_inside_(winding_ != nullptr && model_contains(model_, ray_.line.origin, filter)) {
    if (!starts_inside_ || !winding_->closed) return;
    // The winding number is 0 at the far end of the line.
    int ahead = 0;
    find_triangles(0, infinity, [&](const Chord& chord) { ahead += chord.turns; });
    start_turns_ = -ahead;
  }

  void find(double from, const double& limit, TakeChord take) const override {
    if (starts_inside_) take({{}, {}, touch_time_, no_part, start_turns_, true});
    find_triangles(from, limit, take);
  }

  [[nodiscard]] Hit entry(const Chord& chord) const override {
    return ray_.in_world(chord.in, chord.part);
  }
  [[nodiscard]] Hit exit(const Chord& chord) const override {
    Hit hit = ray_.in_world(chord.out, chord.part);
    if (chord.out.normal == Double3{}) hit.normal = -hit.normal;
    return hit;
  }

  [[nodiscard]] double inside_until(const Chord& last, int winding, double end,
                                    int next_turns) const override {
    if (winding_ == nullptr || winding_->closed)
      return Chords::inside_until(last, winding, end, next_turns);
    return inside_open_mesh_until(last, std::min(end, beyond_), next_turns);
  }

 private:
  void find_triangles(double from, const double& limit, TakeChord take) const {
    walk_between(model_.triangles, ray_.line, model_.reach, from, limit, [&](TriangleView found) {
      ray_.meet(found, [&](const TriangleHit& met) {
        const bool is_refused = !accepts(filter_, found.index());
        if (!is_refused || winding_ != nullptr) take(chord_of(found, met, is_refused));
      });
    });
  }

  [[nodiscard]] Chord chord_of(TriangleView found, const TriangleHit& met, bool is_refused) const {
    const Corners triangle = found.triangle();
    Chord chord{met, {met.t, met.u, met.v, -met.normal}, 0, found.index()};
    chord.is_refused = is_refused;
    if (met.normal == Double3{}) {  // The ray runs in the triangle's plane.
      hit_triangle(reversed(ray_.line, beyond_), triangle, ray_.error(),
                   [&](const TriangleHit& back) {
                     chord.out = {std::max(met.t, beyond_ - back.t), back.u, back.v, {}};
                   });
    }
    chord.touches_until = chord.out.t + touch_time_;
    if (winding_ == nullptr) return chord;
    const int weight = winding_->weights.empty() ? 1 : winding_->weights[chord.part];
    chord.turns = -weight * turns_about_line(triangle);
    // A ray that starts on a face is inside from there, however slowly it sinks in.
    if (starts_inside_ && distance_to_triangle(ray_.line.origin, triangle) <= model_.tolerance())
      chord.in.t = 0;
    return chord;
  }

  /// +1 if the line passes through the triangle from back to front, and -1 the other way.
  [[nodiscard]] int turns_about_line(Corners triangle) const {
    for (Double3& corner : triangle) {
      const Double3 offset = corner - ray_.line.origin;
      corner = {0, dot(offset, across_[0]), dot(offset, across_[1])};
    }
    return turns_about_x(triangle);
  }

  /// A ray can leave an open mesh by a hole, which only the inside test shows. That is slow, so it
  /// is asked once where it agrees with the way that the faces are turned.
  [[nodiscard]] double inside_open_mesh_until(const Chord& last, double end, int next_turns) const {
    const double begin = last.out.t, middle = (begin + end) / 2;
    if (!(begin < end)) return begin;
    const auto is_inside = [&](double t) { return encloses(model_, ray_.line.at(t)); };
    const double step = std::min(probe_offset(model_, *winding_) / speed_, (end - begin) / 4);
    const bool middle_is_inside = is_inside(middle), has_entered = last.turns > 0;
    if (!(middle_is_inside == has_entered ? has_entered : is_inside(begin + step))) return begin;
    if (middle_is_inside && (next_turns < 0 || is_inside(end - step))) return end;
    double inside = middle_is_inside ? middle : begin, outside = middle_is_inside ? end : middle;
    for (int i = 0; i < max_opening_halvings && outside - inside > step; ++i) {
      const double t = (inside + outside) / 2;
      (is_inside(t) ? inside : outside) = t;
    }
    return inside;
  }

  ModelRay ray_;
  const ModelData& model_ = ray_.model;
  const PartFilter* filter_;
  const Winding* winding_;  // Null if there is no inside.
  bool starts_inside_;
  int start_turns_ = 1;
  double speed_ = length(ray_.line.direction), touch_time_ = model_.tolerance() / speed_;
  double beyond_ = time_beyond(ray_.line, model_.middle, model_.radius);
  Matrix across_ = frame_around(ray_.line.direction / speed_);
};

class BoxChords final : public Chords {
 public:
  BoxChords(const Ray& ray, const Instance& instance, const PartFilter* filter)
      : forward_{ray, instance, filter} {}

  void find(double from, const double& limit, TakeChord take) const override {
    walk_between(model_.box_tree, forward_.line, model_.reach, from, limit, [&](BoxView found) {
      forward_.meet(found, [&](const BoxHit& met) { take(chord_of(found, met)); });
    });
  }

  [[nodiscard]] Hit entry(const Chord& chord) const override {
    return forward_.in_world(BoxHit{chord.in.t, 0, chord.in.normal}, chord.part);
  }
  [[nodiscard]] Hit exit(const Chord& chord) const override {
    return exit_at(
        forward_.ray, chord.out.t,
        backward_.in_world(BoxHit{beyond_ - chord.out.t, 0, chord.out.normal}, chord.part));
  }

 private:
  [[nodiscard]] Chord chord_of(BoxView found, const BoxHit& met) const {
    Chord chord{{met.t, 0, 0, met.normal}, {met.t, 0, 0, {}}, met.exit, found.index()};
    const OrientedBox& box = model_.boxes[chord.part];
    chord.holds_origin = smallest(depths_in(box, forward_.line.origin) + model_.margin(box)) >= 0;
    if (chord.holds_origin) chord.in.t = 0;
    backward_.meet(found, [&](const BoxHit& back) {
      chord.out = {std::max(chord.in.t, beyond_ - back.t), 0, 0, back.normal};
    });
    return chord;
  }

  ModelRay forward_;
  const ModelData& model_ = forward_.model;
  double beyond_ = time_beyond(forward_.line, model_.middle, model_.radius);
  Ray turned_{forward_.ray.origin, -forward_.ray.direction};
  ModelRay backward_{.ray = turned_,
                     .instance = forward_.instance,
                     .filter = forward_.filter,
                     .line = reversed(forward_.line, beyond_)};
};

void join_model_chords(const Ray& ray, const Instance& instance, const PartFilter* filter,
                       TakePassage take) {
  if (Access::data(instance).is_mesh()) {
    join_chords(ray, MeshChords(ray, instance, filter), take);
  } else {
    join_chords(ray, BoxChords(ray, instance, filter), take);
  }
}

}  // namespace
}  // namespace nestbox::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nestbox::detail {

HWY_EXPORT(join_model_chords);

void pass_through_model(const Ray& ray, const Instance& instance, const PartFilter* filter,
                        TakePassage take) {
  HWY_DYNAMIC_DISPATCH(join_model_chords)(ray, instance, filter, take);
}

}  // namespace nestbox::detail
#endif
