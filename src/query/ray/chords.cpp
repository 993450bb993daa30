#include "query/ray/chords.hpp"

#include <algorithm>
#include <limits>
#include <optional>
#include <tuple>

#include "math/fixed_vector.hpp"
#include "query/ray/ray_primitives.hpp"

namespace nestbox::detail {
namespace {

/// Chords are sorted this many at a time. A ray that has more walks the tree again from the last.
constexpr std::size_t chords_at_once = 128;

using ChordKey = std::tuple<double, bool, std::uint32_t>;

ChordKey chord_key(const Chord& chord) { return {chord.in.t, !chord.holds_origin, chord.part}; }

template <class Visit>
void for_each_chord(const Chords& chords, float max_t, const Visit& visit) {
  FixedVector<Chord, chords_at_once> block;
  const auto sort = [&] { std::ranges::sort(block, {}, chord_key); };
  for (std::optional<ChordKey> done;;) {
    std::optional<ChordKey> last;
    double limit = max_t;
    chords.find(done ? std::get<0>(*done) : 0, limit, [&](const Chord& chord) {
      const ChordKey key = chord_key(chord);
      if (static_cast<float>(chord.in.t) > max_t || key <= done || (last && key > *last)) return;
      block.push_back(chord);
      if (!block.is_full()) return;
      sort();
      while (block.size() > chords_at_once / 2) block.remove(block.size() - 1);
      last = chord_key(block[block.size() - 1]);
      limit = std::get<0>(*last);
    });
    sort();
    for (const Chord& chord : block) visit(chord);
    if (!last) return;
    block.clear();
    done = last;
  }
}

class PassageBuilder {
 public:
  PassageBuilder(const Ray& ray, const Chords& chords, TakePassage take)
      : ray_(ray), chords_(chords), take_(take) {}

  /// They must come in order.
  void add(const Chord& chord) {
    if (is_open_ && chord.in.t > touches_until_) {
      const double until = chords_.inside_until(last_, winding_, chord.in.t, chord.turns);
      if (until < chord.in.t) close(until);
    }
    winding_ += chord.turns;
    if (is_open_) {
      extend(chord);
    } else if (!chord.is_refused) {
      first_ = last_ = chord, touches_until_ = chord.touches_until, is_open_ = true;
    }
  }

  void finish(float max_t) {
    if (!is_open_) return;
    if (static_cast<float>(last_.out.t) > max_t) return take_({entry(), end_inside(ray_)});
    const double until = chords_.inside_until(last_, winding_, max_t, 0);
    if (until <= last_.out.t || until < max_t) return close(until);
    take_({entry(), end_inside(ray_)});
  }

 private:
  /// As for raycast, times tie as floats, and then the lowest part wins.
  void extend(const Chord& chord) {
    const auto wins_tie = [&](double t, double other_t, const Chord& other) {
      return static_cast<float>(t) == static_cast<float>(other_t) && !chord.is_refused &&
             chord.part < other.part;
    };
    if (!first_.holds_origin && wins_tie(chord.in.t, first_.in.t, first_)) first_ = chord;
    if (static_cast<float>(chord.out.t) > static_cast<float>(last_.out.t) ||
        chord.in.t > touches_until_ || wins_tie(chord.out.t, last_.out.t, last_)) {
      last_ = chord;
    }
    touches_until_ = std::max(touches_until_, chord.touches_until);
  }

  [[nodiscard]] Hit entry() const {
    return first_.holds_origin ? inside_hit(ray_.origin, ray_.direction) : chords_.entry(first_);
  }

  void close(double t) {
    const bool has_face = t <= last_.out.t && last_.part != no_part && !last_.is_refused;
    take_({entry(), has_face ? chords_.exit(last_) : faceless_exit(ray_, t)});
    is_open_ = false;
  }

  const Ray& ray_;
  const Chords& chords_;
  TakePassage take_;
  int winding_ = 0;
  // Of the passage that the ray is in.
  bool is_open_ = false;
  Chord first_{}, last_{};
  double touches_until_ = 0;
};

}  // namespace

void join_chords(const Ray& ray, const Chords& chords, TakePassage take) {
  const float max_t = std::min(ray.max_t, std::numeric_limits<float>::max());
  PassageBuilder builder(ray, chords, take);
  for_each_chord(chords, max_t, [&](const Chord& chord) { builder.add(chord); });
  builder.finish(max_t);
}

Hit faceless_exit(const Ray& ray, double t) { return ray_hit(ray, t, ray.direction); }

Hit end_inside(const Ray& ray) {
  Hit hit = faceless_exit(ray, std::min(ray.max_t, std::numeric_limits<float>::max()));
  hit.started_inside = true;
  return hit;
}

}  // namespace nestbox::detail
