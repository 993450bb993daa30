// World::slide: a kinematic character controller, by collide and slide. docs/characters.md is the
// guide. It uses only the public API, so that a game can copy this file and change it.
//
// A frame has three phases:
//   1. Push out of whatever the character overlaps, and look for the ground.
//   2. Walk, in short strides, with every body held still: sideways, up a step, and down again.
//   3. Let the bodies move: ride the ground, and give way to whatever comes.
// It is played with shortcuts first, and again with more care if that ends inside a body: see Care.
#include <algorithm>
#include <array>
#include <cmath>
#include <nestbox/math.hpp>
#include <nestbox/world.hpp>

namespace nestbox {
namespace character {
namespace {

using math::cross;
using math::dot;
using math::length;
using math::normalize;

// Shares of the character's size. A gap or a ledge below `slack_share` is not noticed; that is
// twenty times a sweep's skin. A stride is too short to cross a whole stair.
constexpr float slack_share = 2e-3F, stride_share = 0.25F;
// A share of the size, too. A drop of no more than this seldom passes the edge of a ledge.
constexpr float guess_share = 0.02F;
// A hole's surface is curved and rough, so a move that meets it turns away by this slope at least.
constexpr float hole_deflection = 0.25F;
// Steps and snaps are cut to this many sizes, so that they may be given as infinite.
constexpr float most_sizes = 1e4F;
// Ground that is nearly upright would turn a small stride into a huge climb.
constexpr float steepest_ground = 1.55F;
// Shares of a move. The first covers float's rounding, and a move below the second is dropped, so
// that a character in a corner is exactly still.
constexpr float rounding = 2e-6F, negligible = 1e-4F;
// A share of a stride. For less, a foot on a steep edge would creep up it by turns left and right.
constexpr float least_perched_gain = 0.02F;
// Between surfaces that close like scissors, it is crushed rather than shot out this much faster.
constexpr float max_squirt = 4;
// The budgets: of hits in one leg of a move, of strides in a frame, of bodies that crush, and of a
// bisection.
constexpr int max_bumps = 8, max_strides = 64, max_crushers = 4, max_halvings = 12;

/// What a query wrote, given the full count.
template <class T, std::size_t size>
std::span<const T> first_of(const std::array<T, size>& found, std::size_t count) {
  return {found.data(), std::min(count, size)};
}

Point shifted(const Point& p, const Point& by) { return {p.x + by.x, p.y + by.y, p.z + by.z}; }

Shape shifted(const Shape& shape, const Point& by) {
  if (const auto* capsule = shape.get_if<Capsule>())
    return Capsule{shifted(capsule->a, by), shifted(capsule->b, by), capsule->radius};
  if (const auto* sphere = shape.get_if<Sphere>())
    return Sphere{shifted(sphere->center, by), sphere->radius};
  if (const auto* box = shape.get_if<Box>())
    return Box{shifted(box->center, by), box->half_size, box->rotation};
  if (const auto* instance = shape.get_if<Instance>()) {
    Transform pose = instance->transform();
    pose.position = shifted(pose.position, by);
    return instance->at(pose);
  }
  return shifted(*shape.get_if<Point>(), by);
}

Sphere bounding_sphere(const Shape& shape) {
  if (const auto* capsule = shape.get_if<Capsule>()) {
    const Vec3 half = (capsule->b - capsule->a) * 0.5F;
    return {capsule->a + half, length(half) + capsule->radius};
  }
  if (const auto* sphere = shape.get_if<Sphere>()) return *sphere;
  if (const auto* point = shape.get_if<Point>()) return {*point, 0};
  const auto* instance = shape.get_if<Instance>();
  const Box box = instance != nullptr ? instance->bound() : *shape.get_if<Box>();
  return {box.center, length(box.half_size)};
}

/// The lowest ball of a sphere or a capsule.
std::optional<Sphere> round_foot(const Shape& shape, const Vec3& up) {
  if (const auto* capsule = shape.get_if<Capsule>())
    return Sphere{dot(capsule->b - capsule->a, up) > 0 ? capsule->a : capsule->b, capsule->radius};
  if (const auto* sphere = shape.get_if<Sphere>()) return *sphere;
  return std::nullopt;
}

/// How far a point on a body goes from time `t` to the end of the body's motion.
Vec3 travel(const Shape& body, const Motion& motion, const Point& point, float t) {
  const Vec3 straight = motion.translation * (1 - t);
  if (motion.rotation == Vec3{}) return straight;
  const auto* instance = body.get_if<Instance>();
  const Point pivot =
      instance != nullptr ? instance->transform().position : bounding_sphere(body).center;
  const Vec3 arm = point - (pivot + motion.translation * t);
  const Quat turn = math::rotation_about(motion.rotation, length(motion.rotation) * (1 - t));
  return straight + (math::rotate(turn, arm) - arm);
}

/// A body at the end of its motion.
Shape advanced(const Shape& body, const Motion& motion) {
  const auto end = [&](const Point& point) { return point + travel(body, motion, point, 0); };
  if (const auto* instance = body.get_if<Instance>())
    return instance->at(nestbox::advance(instance->transform(), motion, 1));
  if (const auto* box = body.get_if<Box>()) {
    const Transform pose = nestbox::advance({box->center, box->rotation}, motion, 1);
    return Box{pose.position, box->half_size, pose.rotation};
  }
  if (const auto* capsule = body.get_if<Capsule>())
    return Capsule{end(capsule->a), end(capsule->b), capsule->radius};
  return shifted(body, motion.translation);
}

/// Asks that dot(normal, move) be at least `least`.
struct Plane {
  Vec3 normal;
  float least = 0;

  [[nodiscard]] float lack(const Vec3& move) const { return least - dot(normal, move); }
};

/// The planes that a move has met.
class Planes {
 public:
  /// Adds a plane, and returns the move nearest to `wish` that lies in it and obeys the others:
  /// along the plane, along a crease, or into a corner. Nothing if there is none.
  std::optional<Vec3> add(const Plane& plane, const Vec3& wish) {
    const Vec3& normal = plane.normal;
    const auto onto = [&](const Vec3& v) { return v + normal * plane.lack(v); };
    const Vec3 in_plane = onto(onto(wish));  // The second time takes away the first's rounding.
    const float tolerance = rounding * (length(wish) + std::abs(plane.least));
    // Seidel's method: if the best move so far breaks a plane, the next best lies in that plane.
    Vec3 move = in_plane;
    for (int i = 0; i < count_; ++i) {
      if (planes_[i].lack(move) <= tolerance) continue;
      const Vec3 crease = cross(normal, planes_[i].normal);
      move = in_plane;
      if (!meet(planes_[i], cross(crease, normal), move)) return std::nullopt;
      for (int j = 0; j < i; ++j) {
        if (planes_[j].lack(move) > tolerance && !meet(planes_[j], crease, move))
          return std::nullopt;
      }
    }
    planes_[count_++] = plane;
    return move;
  }

 private:
  static bool meet(const Plane& plane, const Vec3& along, Vec3& move) {
    const float rate = dot(plane.normal, along);
    if (std::abs(rate) <= negligible * length(along) || along == Vec3{}) return false;
    move = move + along * (plane.lack(move) / rate);
    return true;
  }

  std::array<Plane, max_bumps> planes_;
  int count_ = 0;
};

/// What holds the character up. On the edge of a stair, a round foot touches at a slant, and the
/// ground is the tread.
struct Footing {
  BodyHit touch, ground;
  bool has_true_normal = false;  // A sweep's leans where it meets an edge.
};

/// Each is slower than the one before, and seldom needed.
enum class Care {
  guess,  // Rays find the ground under a round foot. They can miss what is beside it.
  sweep,  // Only sweeps move the character.
  holes,  // Each sweep also checks that it did not enter an open mesh through a hole.
};

struct Stance {
  Point offset{};  // From where the frame began. In double, so that the legs of a move add up.
  std::optional<Footing> footing{};
  bool is_stuck = false;
  bool is_at_hole = false;  // Whether a hole stopped the last leg.
};

class Controller {
 public:
  Controller(const World& world, const Shape& shape, const Vec3& wanted,
             const SlideOptions& options, const Filter& filter)
      : world_(world),
        shape_(shape),
        wanted_(wanted),
        users_filter_(filter),
        filter_(filter),
        bound_(bounding_sphere(shape)),
        size_(bound_.radius > 0 ? bound_.radius : length(wanted)),
        slack_(slack_share * size_),
        step_height_(std::min(options.step_height, most_sizes * size_)),
        snap_distance_(std::min(options.snap_distance, most_sizes * size_)),
        up_(normalize(options.up)),
        foot_(round_foot(shape, up_)),
        // A cosine that, unlike std::cos, has the same bits everywhere.
        least_upness_(
            math::rotation_about(up_, 2 * std::min(options.max_slope, steepest_ground)).w -
            rounding) {}
  Controller(const Controller&) = delete;  // The filter may point to it.
  Controller& operator=(const Controller&) = delete;

  Slide run() {
    // A foot with no thickness must stop short of the ground, as only a sweep does.
    Stance end = play_frame(foot_ && foot_->radius > slack_ ? Care::guess : Care::sweep);
    if (end.is_stuck && care_ == Care::guess) end = play_frame(Care::sweep);
    if (end.is_stuck) end = play_frame(Care::holes);
    Slide slide{.moved = end.offset - Point{}};
    if (end.footing) slide.ground = ground_of(*end.footing);
    return slide;
  }

 private:
  Stance play_frame(Care care) {
    care_ = care;
    filter_.ignore_motion = true;
    Stance start = feel_ground({});
    if (start.is_stuck) start = feel_ground({.offset = way_out()});
    Stance end = walk(start);
    // A hole's normal is rough, so its ground is judged as the next frame will judge it.
    if (care == Care::holes) end = feel_ground(clear_of_holes({end.offset}));
    filter_.ignore_motion = users_filter_.ignore_motion;
    const std::optional<Footing>& carrier = end.footing ? end.footing : start.footing;
    give_way(end, carrier ? ride(end, carrier->touch) : Vec3{});
    return end;
  }

  // Phase 1.

  /// Looks for the ground without moving, unless there is a gap to close.
  [[nodiscard]] Stance feel_ground(const Stance& from) const {
    const float no_gap = slack_ / 8;
    if (const auto guess = guess_landing(from, face_below(from, no_gap), no_gap))
      return {from.offset, guess->footing};
    Stance below = move_vertically(from, -slack_);
    // Closing the gap to a hole would undo clear_of_holes.
    if (!below.footing || below.is_at_hole || height(below.offset, from.offset) > -no_gap)
      below.offset = from.offset;
    return below;
  }

  /// The face under the center of a round foot, if the foot could meet it within `reach`.
  [[nodiscard]] std::optional<BodyHit> face_below(const Stance& from, float reach) const {
    if (care_ != Care::guess || !foot_) return std::nullopt;
    return ground_below(shifted(foot_->center, from.offset), foot_->radius / least_upness_ + reach);
  }

  /// Where a round foot lands on a face that is within `reach` below. Two rays cost far less than a
  /// sweep: one finds the face's plane, and the other checks that the foot touches the face itself.
  [[nodiscard]] std::optional<Stance> guess_landing(const Stance& from,
                                                    const std::optional<BodyHit>& below,
                                                    float reach) const {
    if (!foot_ || !below) return std::nullopt;
    const Point center = shifted(foot_->center, from.offset);
    const float drop = below->t - foot_->radius / dot(below->normal, up_);
    if (drop < -slack_ / 8 || drop > reach) return std::nullopt;
    const auto touch =
        below->normal == up_
            ? below
            : world_.raycast({center - up_ * drop, -below->normal, foot_->radius + slack_},
                             filter_);
    if (!touch || touch->normal != below->normal || touch->t > foot_->radius + slack_ / 8)
      return std::nullopt;
    return Stance{from.offset - up_ * drop, Footing{*touch, *touch, true}};
  }

  /// The shortest way out of a squeeze may be through the floor or a wall. The character then stays
  /// in the body that presses on it.
  Vec3 way_out() {
    for (;;) {
      const Vec3 push = world_.push_out(shape_, filter_).value_or(Vec3{});
      std::array<BodyHit, max_crushers> crossed;
      const std::size_t count = world_.raycast_all({bound_.center, push, 1}, crossed, filter_);
      if (count == 0) return push;
      const BodyId presser = deepest_body();
      const auto is_barrier = [&](const BodyHit& hit) {
        return !hit.started_inside && hit.body != presser;
      };
      if (std::ranges::none_of(first_of(crossed, count), is_barrier)) return push;
      if (!let_pass(presser)) return {};
    }
  }

  [[nodiscard]] BodyId deepest_body() const {
    std::array<BodyId, 16> touched;
    BodyId deepest;
    float most_depth = 0;
    for (const BodyId id : first_of(touched, world_.overlaps(shape_, touched, filter_))) {
      const float depth = length(push_out(shape_, body(id)).value_or(Vec3{}));
      if (depth > most_depth) deepest = id, most_depth = depth;
    }
    return deepest;
  }

  // Phase 2.

  [[nodiscard]] Stance walk(const Stance& start) const {
    if (Stance flown{start.offset}; !start.footing && !advance(flown, wanted_)) return flown;
    Stance stance = start;
    const float noise = rounding * length(wanted_);
    const float rise = std::abs(dot(wanted_, up_)) > noise ? dot(wanted_, up_) : 0;
    const Vec3 sideways = length(level(wanted_)) > noise ? level(level(wanted_)) : Vec3{};
    const float distance = length(sideways);
    const float strides = distance > 0 ? std::clamp(std::ceil(distance / (stride_share * size_)),
                                                    1.0F, float{max_strides})
                                       : 1;
    for (int i = 0; i < static_cast<int>(strides); ++i) {
      if (rise > 0) stance = move_vertically(stance, rise / strides);
      if (distance > 0) stance = stride(stance, sideways * (1 / strides));
      if (rise <= 0 && !stance.footing) stance = move_vertically(stance, rise / strides);
    }
    if (rise > 0 && !gains(stance, start, wanted_)) return start;  // As in a stride.
    return stance.footing ? stance : feel_ground(stance);
  }

  /// A move sideways. From the ground it takes steps, and comes back down to the ground.
  [[nodiscard]] Stance stride(const Stance& from, const Vec3& wish) const {
    std::optional<BodyHit> obstacle;
    const Stance moved = move_sideways(from, wish, obstacle);
    if (!from.footing) return moved;
    if (obstacle) {
      const auto stepped = step_up(from, wish, *obstacle, moved);
      if (stepped && gains(*stepped, from, wish, least_perched_gain)) return *stepped;
    }
    if (moved.offset == from.offset) return from;
    const float climbed = std::max(height(moved.offset, from.offset), 0.0F);
    const Stance snapped = snap(moved, climbed + snap_distance_ + slack_);
    if (snapped.footing) return is_headway(from, snapped, wish) ? snapped : from;
    // It does not leave the ground for a slope that would send it straight back.
    return snapped.offset == moved.offset || gains(snapped, from, wish) ? moved : from;
  }

  /// Comes down to the ground, if that is within `reach`.
  [[nodiscard]] Stance snap(const Stance& from, float reach) const {
    const float guess_reach = std::min(reach, guess_share * size_);
    const auto below = face_below(from, guess_reach);
    if (const auto guess = guess_landing(from, below, guess_reach)) return *guess;
    if (foot_ && below) {
      // The foot stops by the time that it reaches this face, and a short sweep is quicker.
      const float drop = std::max(below->t - foot_->radius, 0.0F) + 2 * slack_;
      if (const Stance landed = move_vertically(from, -std::min(drop, reach)); landed.footing)
        return landed;
    }
    return move_vertically(from, -reach);
  }

  /// A slide along flat walls is the wish's projection, so it gains the square of its length. One
  /// that gains under half of that has passed the end of a rounded corner, and would come back.
  [[nodiscard]] bool is_headway(const Stance& from, const Stance& to, const Vec3& wish) const {
    const Vec3 move = level(to.offset - from.offset);
    const bool is_perched = !is_walkable(from.footing->touch.normal);
    return gains(to, from, wish, is_perched ? least_perched_gain : negligible) &&
           2 * dot(move, wish) >= std::min(dot(move, move), dot(wish, wish));
  }

  /// Follows walkable slopes with no loss of speed over the ground. Anything steeper counts as an
  /// upright wall, so that it cannot lift the character. `obstacle` is the lowest of those.
  Stance move_sideways(const Stance& from, Vec3 wish, std::optional<BodyHit>& obstacle) const {
    Stance stance{from.offset};
    const float least_move = negligible * length(wish);
    // The normal of the floor that the move follows, or in the air, of the ceiling.
    Vec3 guide = from.footing && is_walkable(from.footing->touch.normal)
                     ? from.footing->touch.normal
                     : Vec3{};
    Planes walls;
    Vec3 move = wish;
    for (int bump = 0; bump < max_bumps && length(move) > least_move; ++bump) {
      const bool is_guided = from.footing ? guide != Vec3{} : dot(guide, move) < 0;
      const Vec3 lift = is_guided ? up_ * (-dot(guide, move) / dot(guide, up_)) : Vec3{};
      const auto hit = advance(stance, move + lift);
      if (!hit || stance.is_stuck) break;
      wish = wish * (1 - hit->t), move = move * (1 - hit->t);
      const bool is_in_air = !from.footing && dot(guide, up_) <= 0;
      if (is_walkable(hit->normal) || (is_in_air && is_walkable(-hit->normal))) {
        guide = hit->normal;
        continue;
      }
      if (!obstacle || height(hit->point, obstacle->point) < 0) obstacle = hit;
      // The wall is along the line where the surface meets the guide.
      Vec3 wall = hit->normal;
      if (is_guided) wall = wall - guide * (dot(wall, up_) / dot(guide, up_));
      move = walls.add({normalize(level(wall))}, wish).value_or(Vec3{});
    }
    return stance;
  }

  /// Up, forward and down again, if that ends on ground that is low enough, and beyond `blocked`.
  [[nodiscard]] std::optional<Stance> step_up(const Stance& from, const Vec3& wish,
                                              const BodyHit& obstacle,
                                              const Stance& blocked) const {
    // Heights are from the lowest point of the character.
    const Point feet = feet_at(from);
    const float limit =
        std::max(height(from.footing->ground.point, feet), 0.0F) + step_height_ + slack_;
    if (height(obstacle.point, feet) > limit) return std::nullopt;
    const auto ledge = ledge_behind(obstacle);
    if (!ledge || top_of({obstacle, *ledge}, feet) > limit) return std::nullopt;

    const auto attempt = [&](float lift, const Vec3& move) -> std::optional<Stance> {
      std::optional<BodyHit> unused;
      Stance stance{from.offset};
      advance(stance, up_ * lift);
      stance = move_sideways(stance, move, unused);
      if (!gains(stance, blocked, wish)) return std::nullopt;
      stance = move_vertically(stance, -(height(stance.offset, from.offset) + slack_));
      if (!stance.footing || !gains(stance, blocked, wish) || top_of(*stance.footing, feet) > limit)
        return std::nullopt;
      return stance;
    };
    if (const auto stance = attempt(limit, wish)) return stance;
    // Under a lintel only the least lift will do, and on narrow treads only a short stride.
    const float least_lift = top_of({obstacle, *ledge}, feet) + slack_;
    if (const auto stance = attempt(least_lift, wish)) return stance;
    return attempt(least_lift, wish * 0.25F);
  }

  /// Rises or falls, and slides along what it meets. A fall ends on the first ground.
  [[nodiscard]] Stance move_vertically(const Stance& from, float rise) const {
    Stance stance{from.offset};
    Planes planes;
    Vec3 wish = up_ * rise, move = wish;
    std::optional<BodyHit> first;
    bool has_met_hole = false;
    for (int bump = 0; bump < max_bumps && length(move) > negligible * length(wish); ++bump) {
      const auto hit = advance(stance, move);
      if (!hit || stance.is_stuck) return stance;
      if (rise < 0) stance.footing = footing_on(*hit, stance);
      if (stance.footing || hit->t == 1) return stance;
      if (!first) first = hit;
      wish = wish * (1 - hit->t);
      move = planes.add({hit->normal}, wish).value_or(Vec3{});
      // A hole's normal is too rough to tell which way a gentle crease runs down.
      has_met_hole = has_met_hole || stance.is_at_hole;
      if (has_met_hole && rise < 0 && length(level(move)) >= least_upness_ * length(move)) break;
    }
    // A wedge of steep surfaces counts as level ground, or the character could never jump out. Only
    // in a short fall are all the planes still in touch.
    if (first && rise < 0 && rise >= -slack_) {
      stance.footing = Footing{*first, *first, true};
      stance.footing->ground.normal = up_;
    }
    return stance;
  }

  /// Moves as far as it can in a straight line.
  std::optional<BodyHit> advance(Stance& stance, const Vec3& move) const {
    auto hit = world_.sweep(shifted(shape_, stance.offset), {move}, filter_);
    stance.is_stuck = hit && hit->started_inside;
    if (care_ == Care::holes && !stance.is_stuck) {
      const auto hole = hit_on_hole(stance.offset, move, hit ? hit->t : 1);
      stance.is_at_hole = hole.has_value();
      if (hole) hit = hole;
    }
    stance.offset = stance.offset + move * (hit ? hit->t : 1);
    return hit;
  }

  /// An open mesh has an inside, but no face stops a sweep that enters it through a hole. If the
  /// move is inside by the time `end`, this finds by bisection where it went in.
  [[nodiscard]] std::optional<BodyHit> hit_on_hole(const Point& from, const Vec3& move,
                                                   float end) const {
    const auto at = [&](float t) { return shifted(shape_, from + move * t); };
    const auto inside = world_.sweep(at(end), {}, filter_);
    if (!inside) return std::nullopt;
    const Shape mesh = body(inside->body);
    float t = 0;
    for (int i = 0; i < max_halvings && (end - t) * length(move) > slack_ / 2; ++i) {
      const float middle = (t + end) / 2;
      (sweep(at(middle), {}, mesh) ? end : t) = middle;
    }
    // What comes through a one-sided mesh from behind may go on, and is then pushed out in front.
    if (overlaps(at(t), mesh) && !contact(at(t), mesh)) return std::nullopt;
    const Vec3 back = -normalize(move);
    Vec3 normal = contact(at(end), mesh).value_or(Contact{.normal = back}).normal;
    normal = normalize(normal + back * std::max(hole_deflection - dot(normal, back), 0.0F));
    return BodyHit{{.t = t, .point = feet_at({from + move * t}), .normal = normal}, inside->body};
  }

  /// A hole has no skin, and a slide along it ends right on it. There, rounding would decide
  /// whether the character's center is inside.
  [[nodiscard]] Stance clear_of_holes(Stance stance) const {
    for (const Vec3& axis : {Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}}) {
      for (const float skin : {-slack_ / 32, slack_ / 32}) {
        if (world_.overlaps(shifted(bound_.center, stance.offset + axis * skin), {}, filter_) > 0)
          advance(stance, axis * -skin);
      }
    }
    return stance;
  }

  // What counts as ground.

  /// A steep touch holds the character only partway up a step that it may take.
  [[nodiscard]] std::optional<Footing> footing_on(const BodyHit& touch, const Stance& at) const {
    if (is_walkable(touch.normal)) return Footing{touch, touch};
    const auto ledge = dot(touch.normal, up_) > 0 ? ledge_behind(touch) : std::nullopt;
    if (!ledge) return std::nullopt;
    const Footing footing{touch, *ledge, true};
    const Point feet = feet_at(at);
    const float limit = step_height_ + slack_;
    if (top_of(footing, feet) <= limit) return footing;
    // On a stair, a round foot meets the next edge while it still hangs below the last tread.
    const Point over_tread = touch.point + level(feet - touch.point) * 0.25F;
    if (ground_below(over_tread, limit - top_of(footing, touch.point))) return footing;
    return std::nullopt;
  }

  /// Walkable ground within a step of what was touched: just behind the point, or past a bevel, a
  /// slanted riser or a rail.
  [[nodiscard]] std::optional<BodyHit> ledge_behind(const BodyHit& touch) const {
    const Vec3 inward = -normalize(level(touch.normal));
    const float headroom = step_height_ + 2 * slack_;
    const Point above = touch.point + up_ * headroom;
    const auto wall = world_.raycast({above, inward, step_height_ + slack_}, filter_);
    for (const float share : {0.0F, 0.125F, 0.25F, 0.5F, 1.0F}) {
      const float reach = slack_ + share * step_height_;
      if (wall && wall->t <= reach) break;
      if (const auto top = ground_below(above + inward * reach, 2 * headroom)) return top;
    }
    return std::nullopt;
  }

  [[nodiscard]] std::optional<BodyHit> ground_below(const Point& point, float reach) const {
    const auto hit = world_.raycast({point, -up_, reach}, filter_);
    return hit && !hit->started_inside && is_walkable(hit->normal) ? hit : std::nullopt;
  }

  /// The ground, with its face's normal.
  [[nodiscard]] BodyHit ground_of(const Footing& footing) const {
    BodyHit ground = footing.ground;
    if (!footing.has_true_normal) {
      const Point above = ground.point + (up_ * 2 - normalize(level(ground.normal))) * slack_;
      if (const auto face = ground_below(above, 4 * slack_); face && face->body == ground.body)
        ground.normal = face->normal, ground.part = face->part;
    }
    ground.t = ground.u = ground.v = 0;
    return ground;
  }

  // Phase 3.

  /// How the body underfoot carries the character, which does not turn with it.
  [[nodiscard]] Vec3 ride(const Stance& stance, const BodyHit& touch) const {
    const Motion motion = motion_of(touch.body);
    if (motion.rotation == Vec3{}) return motion.translation;
    const Point center = shifted(bound_.center, stance.offset);
    const Vec3 of_axis = travel_of(touch.body, center + up_ * height(touch.point, center), 0);
    const Vec3 of_touch = travel_of(touch.body, touch.point, 0);
    return of_axis + touch.normal * dot(touch.normal, of_touch - of_axis);
  }

  /// Finds the move nearest to `carried` that no body meets while they all move, and makes it.
  void give_way(Stance& stance, const Vec3& carried) {
    const Shape shape = shifted(shape_, stance.offset);
    Planes planes;
    Vec3 move = carried;
    BodyId pusher = stance.footing ? stance.footing->touch.body : BodyId{};
    std::optional<BodyHit> hit;
    for (int bump = 0; (hit = world_.sweep(shape, {move}, filter_)); ++bump) {
      if (hit->started_inside || bump == max_bumps) break;
      const Vec3 onward = travel_of(hit->body, hit->point, hit->t);
      if (dot(hit->normal, onward) > 0) {
        pusher = hit->body;
        if (!stance.footing && is_walkable(hit->normal) && dot(wanted_, up_) <= 0)
          stance.footing = Footing{*hit, *hit};
      }
      const std::optional<Plane> plane = plane_at_end(*hit, shape, move, onward);
      if (!plane) {
        if (let_pass(hit->body)) continue;
        break;
      }
      const auto next = planes.add(*plane, carried);
      if (next && length(*next - move) <= size_ + max_squirt * length(move - onward)) {
        move = *next;
        continue;
      }
      // The character is crushed. It stays on its side of what stands still.
      if (!let_pass(pusher)) break;
      planes = {};
      move = move * hit->t;
    }
    stance.is_stuck = hit && hit->started_inside;
    stance.offset = stance.offset + move * (hit ? hit->t : 1);
  }

  /// What a body that was hit asks of the move, by where it is at the end of the frame. Nothing if
  /// it only grazes the straight path, as it turns.
  [[nodiscard]] std::optional<Plane> plane_at_end(const BodyHit& hit, const Shape& shape,
                                                  const Vec3& move, const Vec3& onward) const {
    const Motion motion = motion_of(hit.body);
    const float least = dot(hit.normal, move * hit.t + onward);
    if (motion.rotation == Vec3{})
      return Plane{hit.normal, least + 4 * rounding * length(motion.translation)};
    const float room = slack_ / 4;
    if (least > dot(hit.normal, move) + room) return Plane{hit.normal, least + room};
    // The point that was hit is out of the way, but the surface has turned about it.
    const auto overlap = contact(shifted(shape, move), advanced(body(hit.body), motion));
    if (!overlap || overlap->depth < room / 8 || !users_filter_accepts(hit.body, overlap->part_b))
      return std::nullopt;
    return Plane{overlap->normal, dot(overlap->normal, move) + overlap->depth};
  }

  [[nodiscard]] Shape body(BodyId id) const { return world_.shape(id).value_or(Point{}); }
  [[nodiscard]] Motion motion_of(BodyId id) const {
    return filter_.ignore_motion ? Motion{} : world_.motion(id).value_or(Motion{});
  }
  [[nodiscard]] Vec3 travel_of(BodyId id, const Point& point, float t) const {
    return travel(body(id), motion_of(id), point, t);
  }

  /// Hides a body for the rest of the frame. False if too many are hidden already.
  bool let_pass(BodyId passer) {
    if (passing_count_ == max_crushers) return false;
    passing_[passing_count_++] = passer;
    filter_.context = this;
    filter_.accept = [](void* context, BodyId id, std::uint32_t part) {
      const auto& self = *static_cast<const Controller*>(context);
      return std::ranges::find(self.passing_, id) == self.passing_.end() &&
             self.users_filter_accepts(id, part);
    };
    return true;
  }

  [[nodiscard]] bool users_filter_accepts(BodyId id, std::uint32_t part) const {
    return users_filter_.accept == nullptr || users_filter_.accept(users_filter_.context, id, part);
  }

  // Geometry.

  [[nodiscard]] bool is_walkable(const Vec3& normal) const {
    return dot(normal, up_) >= least_upness_;
  }
  [[nodiscard]] float height(const Point& point, const Point& over) const {
    return dot(point - over, up_);
  }
  [[nodiscard]] Vec3 level(const Vec3& v) const { return v - up_ * dot(v, up_); }

  [[nodiscard]] float top_of(const Footing& footing, const Point& over) const {
    return std::max(height(footing.touch.point, over), height(footing.ground.point, over));
  }
  [[nodiscard]] bool gains(const Stance& stance, const Stance& on, const Vec3& wish,
                           float share = negligible) const {
    return dot(stance.offset - on.offset, normalize(wish)) > share * std::min(length(wish), size_);
  }

  /// The lowest point of any shape is the one nearest to a point far below it.
  [[nodiscard]] Point feet_at(const Stance& stance) const {
    const auto lowest = closest(shape_, bound_.center - up_ * (size_ / slack_share * 4));
    return shifted(lowest ? lowest->on_a : bound_.center, stance.offset);
  }

  const World& world_;
  const Shape& shape_;
  Vec3 wanted_;
  const Filter& users_filter_;
  Filter filter_;
  Sphere bound_;
  float size_, slack_, step_height_, snap_distance_;
  Vec3 up_;
  std::optional<Sphere> foot_;
  float least_upness_;  // Of a walkable normal.
  std::array<BodyId, max_crushers> passing_{};
  int passing_count_ = 0;
  Care care_ = Care::sweep;
};

bool is_usable(const Vec3& wanted, const SlideOptions& options) {
  return std::isfinite(length(wanted)) && std::isfinite(length(options.up)) &&
         options.up != Vec3{} && options.max_slope >= 0 && options.step_height >= 0 &&
         options.snap_distance >= 0;
}

}  // namespace
}  // namespace character

Slide World::slide(const Shape& shape, const Vec3& wanted, const SlideOptions& options,
                   const Filter& filter) const {
  if (!is_valid(shape) || !character::is_usable(wanted, options)) return {};
  return character::Controller(*this, shape, wanted, options, filter).run();
}

}  // namespace nestbox
