#include "query/contact/depenetration.hpp"

#include <algorithm>

#include "convex/half_spaces.hpp"
#include "query/sweep/linear_cast.hpp"

namespace nestbox::detail {

namespace {

// The budget of a search, in queries. Ordinary overlaps take two to six. A query beyond the range
// in which the least push is promised counts as several, and so does one in which the mover is
// buried or two models cross.
constexpr int query_budget = 40, far_query_cost = 5, crossings_per_query = 4;
constexpr int diving_budget =
    query_budget / 3;  // The last of it, in which one branch is followed down.
// A search that has spent this much first tests the parts that it has met, for up to so many steps.
constexpr int recalling_from = 8, recall_budget = 24;
constexpr int max_rounds = 6, shortening_budget = 20, cut_cost = 2;

class Depenetrator {
 public:
  explicit Depenetrator(const Obstacles& obstacles) : obstacles_(obstacles) {}

  Depenetration run(const Overlap& start) {
    if (!branch_and_bound(start)) {
      jump(start);
      cast_back();
    }
    shorten();
    const TwoParts* touching = tightest();
    if (touching == nullptr && cast_back()) touching = tightest();
    return {rounded_outward(), touching != nullptr ? std::optional(*touching) : std::nullopt};
  }

 private:
  static constexpr int no_source = -1;

  struct Branch : ActiveSet {
    int age;  // The expansion that made it.
  };

  void charge(const Overlap& overlap, int cost) {
    budget_ -=
        cost + (obstacles_.mover.model != nullptr ? overlap.crossings / crossings_per_query : 0);
  }

  int remember(const TwoParts& parts) {
    range_ = parts.range;
    sources_.push_back(parts);
    slack_ = std::min(slack_, parts.slack / 2);
    return static_cast<int>(sources_.size()) - 1;
  }

  [[nodiscard]] HalfSpace plane_of(int source, const Double3& normal) const {
    const TwoParts& parts = sources_[source];
    return {normal,
            parts.other.reach_along(normal) + parts.mover.reach_along(-normal) + parts.margin,
            source};
  }

  /// Two convex parts are apart exactly when some separating plane holds. So the least push is the
  /// least over all choices of a plane for each pair in the way, and this tries those nearest
  /// first.
  bool branch_and_bound(const Overlap& start) {
    budget_ = query_budget;
    charge(start, 0);
    if (budget_ > 0) expand({}, start);
    while (budget_ > 0 && !open_.empty()) {
      ++expansions_;
      // By then any free place beats none.
      const bool dives = budget_ <= diving_budget;
      const auto* next =
          std::min_element(open_.begin(), open_.end(), [&](const Branch& a, const Branch& b) {
            return dives && a.age != b.age ? a.age > b.age : is_nearer(a, b);
          });
      const ActiveSet node = *next;
      open_.remove(next - open_.begin());
      if (!dives) lower_bound_ = length(node.point);
      if (expand_by_known_parts(node)) continue;
      const Overlap overlap = obstacles_.overlap_at(node.point, Ask::deepest);
      charge(overlap, length(node.point) > range_ || overlap.kind == Overlap::Kind::buried
                          ? far_query_cost
                          : 1);
      if (overlap.kind == Overlap::Kind::none) {
        free_ = node;
        return true;
      }
      expand(node, overlap);
    }
    return false;
  }

  static bool is_nearer(const ActiveSet& a, const ActiveSet& b) {
    return length_squared(a.point) < length_squared(b.point);
  }

  /// Many branches run into the same parts, and each would spend a query to learn so. The
  /// deepest of them moves the branch farthest, and so ends it soonest.
  bool expand_by_known_parts(const ActiveSet& node) {
    if (query_budget - budget_ < recalling_from || recalls_ == recall_budget ||
        length(node.point) > range_)
      return false;
    ++recalls_;
    int deepest = no_source;
    Overlap overlap{.kind = Overlap::Kind::parts};
    for (int source = 0; source < std::ssize(sources_); ++source) {
      const TwoParts& parts = sources_[source];
      const Convex mover = parts.mover.convex.moved(node.point), &other = parts.other.convex;
      const double floor = std::max(parts.slack, overlap.way_out.depth);
      const bool is_sharp = mover.radius + other.radius + parts.margin == 0;
      if (is_sharp && !penetration_over(mover, other, floor)) continue;
      const Separation between = separation(mover, other);
      const double depth = parts.margin - between.gap;
      if (depth <= floor) continue;
      deepest = source;
      overlap.way_out = {depth, between.normal}, overlap.cores_meet = between.cores_meet;
    }
    if (deepest != no_source) expand(node, deepest, overlap);
    return deepest != no_source;
  }

  void expand(const ActiveSet& node, const Overlap& overlap) {
    if (overlap.parts) expand(node, remember(*overlap.parts), overlap);
  }

  void expand(const ActiveSet& node, int source, const Overlap& overlap) {
    const TwoParts& parts = sources_[source];
    const double range = parts.range;
    if (const auto& opening = overlap.opening) {
      add_child(node,
                {opening->normal, opening->depth + dot(opening->normal, node.point), no_source},
                infinity);
    }
    // Where cores cross, their least translation mostly leads over an edge and into the next part.
    const PosedPart& larger = parts.mover_is_larger ? parts.mover : parts.other;
    const bool is_lateral = overlap.cores_meet && larger.convex.is_triangle();
    add_child(node, plane_of(source, overlap.way_out.normal), is_lateral ? range : infinity);
    if (overlap.kind == Overlap::Kind::buried) return;

    const Convex moved = parts.mover.convex.moved(node.point);
    for (const Double3& face : parts.mover_is_larger ? FaceAxes(moved, parts.other.convex)
                                                     : FaceAxes(parts.other.convex, moved)) {
      for (const Double3& normal : {face, -face}) {
        const bool leads_inside =
            dot(normal, larger.outward) * (parts.mover_is_larger ? -1 : 1) < 0;
        add_child(node, plane_of(source, normal), leads_inside ? range : infinity);
      }
    }
    if (std::max(length(node.point), overlap.way_out.depth) > range) return;
    for (const Double3& axis : SeparatingAxes(parts.mover.convex, parts.other.convex, node.point)) {
      for (const Double3& normal : {axis, -axis}) add_child(node, plane_of(source, normal), range);
    }
  }

  void add_child(const ActiveSet& node, const HalfSpace& plane, double range) {
    if (plane.depth > range || dot(plane.normal, node.point) >= plane.depth) return;
    const auto child = node.with(plane, slack_);
    if (!child || length(child->point) > range) return;
    const auto is_same = [&](const ActiveSet& other) {
      return length_squared(other.point - child->point) <= slack_ * slack_;
    };
    if (std::any_of(open_.begin(), open_.end(), is_same)) return;
    if (!open_.is_full()) {
      open_.push_back({*child, expansions_});
    } else if (Branch& farthest = *std::max_element(open_.begin(), open_.end(), is_nearer);
               is_nearer(*child, farthest)) {
      farthest = {*child, expansions_};
    }
  }

  /// The last resort: ever longer jumps in a few directions. One of them must end in the open.
  void jump(const Overlap& start) {
    Matrix axes;
    double distance = lower_bound_;
    obstacles_.for_each({}, 0, [&](const Encounter& encounter) {
      axes = encounter.pair.larger().rotation;
      distance = std::max({distance, encounter.pair.smaller().size / 2,
                           probe_size * encounter.pair.larger().size, encounter.skin.margin});
    });
    const Double3 first = unit_or(start.way_out.normal, {0, 1, 0});
    const Double3 directions[] = {first,    axes[1], -axes[1], axes[0],
                                  -axes[0], axes[2], -axes[2], -first};
    // A later direction must beat an earlier one by `shorter`. Half the distance was not enough.
    constexpr double shorter = 0.7, shortest = 0.3;
    for (distance += tiny; free_.point == Double3{} && distance < infinity; distance *= 2) {
      double next = distance;
      for (const Double3& direction : directions) {
        for (; next > distance * shortest && obstacles_.is_free_at(direction * next);
             next *= shorter) {
          free_ = {.point = direction * next};
        }
      }
    }
  }

  /// Moves back toward no push at all, up to the first touch.
  bool cast_back() {
    const Double3 from = free_.point;
    std::optional<TwoParts> first;
    double t = 1;
    obstacles_.for_each(from, length(from), [&](const Encounter& encounter) {
      const auto impact = linear_cast(encounter.pair, encounter.to_pair(-from), encounter.skin);
      if (impact && impact->t < t) t = impact->t, first = encounter.parts(impact->slots);
    });
    // On the way it may have entered a solid mesh by a hole, and be inside.
    if (!first || !obstacles_.is_free_at(from * (1 - t))) return false;
    free_ = {{HalfSpace{.source = remember(*first)}}, 1, from * (1 - t)};
    free_.planes[0] = separating_plane(free_.planes[0].source);
    return true;
  }

  /// The plane between the nearest points of two parts, where the mover is free.
  [[nodiscard]] HalfSpace separating_plane(int source) const {
    const TwoParts& parts = sources_[source];
    const Double3 normal =
        separation(parts.mover.convex.moved(free_.point), parts.other.convex).normal;
    return {normal, parts.depth_along(normal), source};
  }

  /// Keeps two parts apart at the target, by the best of the planes that hold where the mover is
  /// free.
  [[nodiscard]] std::optional<ActiveSet> cut(const ActiveSet& target, int source) const {
    std::optional<ActiveSet> best = target.with(separating_plane(source), slack_);
    const TwoParts& parts = sources_[source];
    if (parts.mover.convex.is_point()) return best;
    for (const Double3& axis :
         SeparatingAxes(parts.mover.convex, parts.other.convex, free_.point)) {
      for (const Double3& normal : {axis, -axis}) {
        const HalfSpace plane{normal, parts.depth_along(normal), source};
        if (dot(normal, free_.point) < plane.depth - slack_) continue;
        const auto other = target.with(plane, slack_);
        if (other && (!best || is_nearer(*other, *best))) best = other;
      }
    }
    return best;
  }

  /// A plane that was chosen on the way may belong to a part that is left behind in the end.
  bool drop_a_plane() {
    for (int dropped = 0; dropped < free_.count && free_.count > 1; ++dropped) {
      std::optional<ActiveSet> rest = ActiveSet{};
      for (int i = 0; i < free_.count && rest; ++i) {
        if (i != dropped) rest = rest->with(free_.planes[i], slack_);
      }
      if (rest && rest->count > 0 && obstacles_.is_free_at(rest->point)) return free_ = *rest, true;
    }
    return false;
  }

  /// Planes that hold at a free place bound a convex region that is all free. This goes to its
  /// nearest point, finding the planes as they get in the way, and takes new planes from there.
  void shorten() {
    budget_ = shortening_budget;
    for (int round = 0; round < max_rounds; ++round) {
      while (drop_a_plane()) {
      }
      std::optional<ActiveSet> target = ActiveSet{};
      // A second pass takes back any plane that the first dropped too soon.
      for (int pass = 0; pass < 2; ++pass) {
        for (int i = 0; i < free_.count && target; ++i) {
          const HalfSpace& plane = free_.planes[i];
          target =
              plane.source == no_source ? target->with(plane, slack_) : cut(*target, plane.source);
        }
      }
      for (;;) {
        if (!target || length(target->point) > (1 - push_gain) * length(free_.point) ||
            budget_ <= 0)
          return;
        const Overlap overlap = obstacles_.overlap_at(target->point, Ask::deepest);
        charge(overlap, overlap.kind == Overlap::Kind::buried ? far_query_cost : cut_cost);
        if (overlap.kind == Overlap::Kind::none) break;
        if (overlap.kind == Overlap::Kind::parts) {
          target = cut(*target, remember(*overlap.parts));
        } else {  // With no plane to go by, it tries half as far.
          const Double3 normal = unit_or(free_.point - target->point, {});
          target = target->with({normal, dot(normal, free_.point + target->point) / 2, no_source},
                                slack_);
        }
      }
      free_ = *target;
    }
  }

  [[nodiscard]] const TwoParts* tightest() const {
    for (int i = 0; i < free_.count; ++i) {
      if (free_.planes[i].source == no_source) continue;
      const TwoParts& parts = sources_[free_.planes[i].source];
      if (distance_between(parts.mover.convex.moved(free_.point), parts.other.convex).gap <=
          parts.margin + 2 * parts.slack)
        return &parts;
    }
    return nullptr;
  }

  /// A long push of a small shape needs room for its own rounding to float.
  [[nodiscard]] Double3 rounded_outward() const {
    const double rounding = touch_tolerance / 2 * l1_norm(free_.point);
    if (rounding < 2 * slack_) return free_.point;
    std::optional<ActiveSet> padded = ActiveSet{};
    for (int i = 0; i < 2 * free_.count && padded; ++i) {
      const Double3& normal = free_.planes[i % free_.count].normal;
      padded = padded->with({normal, dot(normal, free_.point) + rounding}, 0);
    }
    const bool is_near =
        padded && length(padded->point - free_.point) < push_gain * length(free_.point);
    return is_near ? padded->point : free_.point * (1 + touch_tolerance);
  }

  const Obstacles& obstacles_;
  // One for each query, one for the start, and two for casts.
  FixedVector<TwoParts, query_budget + shortening_budget / cut_cost + 3> sources_;
  FixedVector<Branch, query_budget> open_;
  ActiveSet free_;
  int expansions_ = 0, budget_ = 0, recalls_ = 0;
  double lower_bound_ = 0, range_ = 0, slack_ = infinity;
};

}  // namespace

Depenetration depenetrate(const Obstacles& obstacles, const Overlap& start) {
  return Depenetrator(obstacles).run(start);
}

Vec3 push_out(const Obstacles& obstacles) {
  const Overlap start = obstacles.overlap_at({}, Ask::deepest);
  return start.kind == Overlap::Kind::none ? Vec3{}
                                           : to_vec3(depenetrate(obstacles, start).translation);
}

}  // namespace nestbox::detail
