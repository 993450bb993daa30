#include "bake/scene/hitbox_pair.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace nestbox::detail::baking {
namespace {

// If all the skin followed other bones than its own. This is what keeps the head's part on the head
// even if no clip turns it.
constexpr double stray_skin_price = 0.1;
// As a share of the lines that a part's area would meet. It stands for those that were not drawn.
constexpr double hitbox_area_price = 0.02;
// For a whole budget of parts of each kind. Ties go to fewer parts, and to the cheaper kind.
constexpr std::array hitbox_kind_prices{0.002, 0.0021, 0.0022, 0.005, 0.0055};

constexpr std::size_t most_hitbox_search_vertices = 20;
constexpr double holding_margin = 1e-5;  // In bone space, for the rounding of fits.

// How often a try does each thing.
constexpr double trade_chance = 0.6, new_kind_chance = 0.08, new_bone_chance = 0.03;

constexpr double largest_turn = 0.4;  // The tangent of half the angle.
constexpr int settling_octaves = 5;

Double3 any_direction(Random& random) {
  return unit_or(random.shares() - all_axes(0.5), {1, 0, 0});
}

/// About an axis given in `axes`, whose length is the tangent of half the angle.
Matrix turned_by(const Matrix& axes, const Double3& turn) {
  const Matrix turned = axes * rotation_matrix(turn.x, turn.y, turn.z, 1);
  return axes_from(unit_or(turned[2], {0, 0, 1}), turned[0]);
}

/// The same axes, with this one as z, along which round parts lie.
Matrix with_z_along(const Matrix& axes, int axis) {
  return {{axes[(axis + 1) % 3], axes[(axis + 2) % 3], axes[axis]}};
}

std::vector<char> negated(std::vector<char> flags) {
  for (char& flag : flags) flag = flag == 0 ? 1 : 0;
  return flags;
}

double work_of_a_pack(const Fit& fit) {
  return fit.kind == Kind::box ? 1 : 2 + static_cast<double>(fit.facets.size()) / 8;
}

}  // namespace

double Workshop::price_of(const Fit& fit) const {
  if (fit.empty()) return 0;
  return hitbox_kind_prices[static_cast<std::size_t>(fit.kind)] / static_cast<double>(max_parts) +
         hitbox_area_price * fit.area() * std::max(lines.density(), 1.0) / lines.hits();
}

double Workshop::price_of(std::uint32_t patch, std::uint32_t bone) const {
  return patches[patch].home == bone ? 0 : stray_skin_price * patches[patch].area;
}

HitboxPair::HitboxPair(Workshop& shop, const Hitbox& first, const Hitbox& second,
                       NearMisses::Ids lines)
    : shop_(shop), patches_(first.patches), lines_(std::move(lines)) {
  patches_.insert(patches_.end(), second.patches.begin(), second.patches.end());
  Flags of_first(patches_.size());
  std::fill_n(of_first.begin(), first.patches.size(), 1);
  best_ =
      trial_of(first.fit.empty()
                   ? settled(first.bone, {shop.palette_for(first.bone).most_general()}, of_first)
                   : side_of_fit(first.bone, first.fit, of_first),
               side_of_fit(second.bone, second.fit, negated(of_first)));
}

std::vector<Hitbox> HitboxPair::hitboxes() const {
  std::vector<Hitbox> both{{best_.sides[0], {}}, {best_.sides[1], {}}};
  for (std::size_t patch = 0; patch < patches_.size(); ++patch) {
    both[keeper_of(patch, best_.sides)].patches.push_back(patches_[patch]);
  }
  std::erase_if(both, [](const Hitbox& hitbox) { return hitbox.patches.empty(); });
  return both;
}

void HitboxPair::improve(int tries) {
  Random& random = shop_.random;
  for (; tries > 0; --tries) {
    const std::size_t pick = best_.sides[1].fit.empty() ? 0 : random.below(std::size_t{2});
    const Side &side = best_.sides[pick], &other = best_.sides[1 - pick];
    const bool keeps_own_skin = random.chance(0.5);
    Side changed, follower = other;
    if (!other.fit.empty() && (!has_axes(side.fit.kind) ? !random.chance(new_kind_chance)
                                                        : random.chance(trade_chance))) {
      Side cut{{side.bone, {}}, kept_after_trade(side, other)};
      if (cut.held == side.held) continue;
      follower = fitted(other.bone, random.chance(0.3) ? nudged(other) : other.fit.form(),
                        left_to(other, cut, keeps_own_skin));
      changed = fitted(side.bone, random.chance(0.3) ? nudged(side) : side.fit.form(),
                       left_to(side, follower, keeps_own_skin));
    } else {
      changed = reshaped(side, left_to(side, other, keeps_own_skin));
      if (!other.fit.empty() && changed.held != side.held) {
        follower = fitted(other.bone, other.fit.form(), left_to(other, changed, keeps_own_skin));
      }
    }
    Trial trial = trial_of(std::move(changed), std::move(follower));
    if (trial.cost < best_.cost) best_ = std::move(trial);
  }
}

void HitboxPair::split(int tries, double evenness) {
  Random& random = shop_.random;
  const Side whole = best_.sides[0];
  Trial best;
  double best_score = unbounded;
  for (; tries > 0; --tries) {
    const std::uint32_t home = shop_.patches[patches_[random.below(patches_.size())]].home;
    Flags kept(patches_.size());
    if (home != whole.bone && random.chance(0.5)) {
      std::ranges::transform(patches_, kept.begin(),
                             [&](std::uint32_t p) { return shop_.patches[p].home != home; });
    } else {
      const int axis = largest_axis(times(whole.fit.box.size(), random.shares()));
      const Double3 direction = random.chance(0.2)
                                    ? any_direction(random)
                                    : whole.fit.box.axes[axis] * (random.chance(0.5) ? 1 : -1);
      kept = kept_after_cut(whole, direction, 0.1 + 0.4 * random.share());
    }
    if (std::ranges::count(kept, kept.front()) == std::ssize(kept)) continue;
    const auto half_of = [&](const Flags& needed) {
      const std::uint32_t bone = random.chance(0.7) ? main_home(needed) : whole.bone;
      return settled(bone, {whole.fit.kind, axes_seen_from(bone, whole)}, needed);
    };
    Side first = half_of(negated(kept));
    Side second = half_of(negated(first.held));
    if (second.fit.empty() || std::ranges::count(second.held, 0) == 0) continue;
    const auto worse_half =
        static_cast<double>(std::max(first.crossed.count(), second.crossed.count()));
    Trial trial = trial_of(std::move(first), std::move(second));
    const double score = trial.cost + evenness * worse_half / shop_.lines.hits();
    if (score >= best_score) continue;
    best_score = score;
    best = std::move(trial);
  }
  if (best.cost < unbounded) best_ = std::move(best);
}

void HitboxPair::merge() {
  const Flags all(patches_.size(), 1);
  const std::array<Side, 2> sides = std::exchange(best_, {}).sides;
  for (const Side& side : sides) {
    const Form form{shop_.palette_for(side.bone).most_general(), side.fit.box.axes};
    if (side.fit.empty() ||
        (&side != sides.data() && side.bone == sides[0].bone && !has_axes(form.kind))) {
      continue;
    }
    Trial trial = trial_of(settled(side.bone, form, all), side_of_fit(0, {}, negated(all)));
    if (trial.cost < best_.cost) best_ = std::move(trial);
  }
}

const HitboxPair::View& HitboxPair::view_of(std::uint32_t bone) {
  if (const auto known = std::ranges::find(views_, bone, &View::bone); known != views_.end()) {
    return *known;
  }
  View view{bone, {}, {0}, {}, shop_.lines.in_bone_space(lines_, bone, shop_.meter)};
  for (const std::uint32_t patch : patches_) {
    const Sweep& sweep = shop_.sweeps.of(patch, bone, shop_.meter);
    for (const Vectors& pack : sweep.packs) view.points.add_eight(pack);
    view.first_packs.push_back(view.points.packs().size());
    view.sweep_sizes.push_back(sweep.size);
  }
  return views_.emplace_back(std::move(view));
}

PointSet HitboxPair::points_of(std::uint32_t bone, const Flags& needed) {
  const View& view = view_of(bone);
  PointSet points;
  points.reserve(view.points.size());
  for (std::size_t patch = 0; patch < needed.size(); ++patch) {
    if (needed[patch] == 0) continue;
    for (std::size_t pack = view.first_packs[patch]; pack < view.first_packs[patch + 1]; ++pack) {
      points.add_eight(view.points.packs()[pack]);
    }
  }
  // Patches that no key pose shows still need a part to belong to.
  if (points.size() == 0 && std::ranges::count(needed, 1) > 0) points.add({});
  shop_.meter.spend(static_cast<double>(needed.size() + 2 * points.packs().size()));
  return points;
}

HitboxPair::Flags HitboxPair::held_by(std::uint32_t bone, const Fit& fit) {
  const View& view = view_of(bone);
  const Subset inside = points_in(view.points, fit.grown(holding_margin));
  shop_.meter.spend(static_cast<double>(view.points.packs().size()) * (1 + work_of_a_pack(fit)));
  Flags held(patches_.size(), 1);
  for (std::size_t patch = 0; patch < held.size(); ++patch) {
    for (std::size_t pack = view.first_packs[patch]; pack < view.first_packs[patch + 1]; ++pack) {
      if (!inside.has_whole_pack(pack)) held[patch] = 0;
    }
  }
  return held;
}

Matrix HitboxPair::axes_seen_from(std::uint32_t bone, const Side& side) const {
  if (bone == side.bone) return side.fit.box.axes;
  const std::vector<Pose::Frame>& frames = shop_.sweeps.rest().frames;
  return posed_bound(side.fit.box, frames[bone].from_model * frames[side.bone].to_model).axes;
}

std::uint32_t HitboxPair::main_home(const Flags& chosen) const {
  std::map<std::uint32_t, double> areas;
  for (std::size_t index = 0; index < chosen.size(); ++index) {
    const Patch& patch = shop_.patches[patches_[index]];
    if (chosen[index] != 0) areas[patch.home] += patch.area;
  }
  const auto most = std::ranges::max_element(areas, {}, [](auto& entry) { return entry.second; });
  return most == areas.end() ? best_.sides[0].bone : most->first;
}

HitboxPair::Side HitboxPair::side_of_fit(std::uint32_t bone, Fit fit, const Flags& needed) {
  if (fit.empty()) return {{bone, {}}, Flags(needed.size()), Subset(lines_.size())};
  Flags held = held_by(bone, fit);
  for (std::size_t patch = 0; patch < held.size(); ++patch) {
    if (needed[patch] != 0) held[patch] = 1;
  }
  const LineSet& lines = view_of(bone).lines;
  shop_.meter.spend(static_cast<double>(lines.packs().size()) * work_of_a_pack(fit));
  Subset crossed = lines_through(lines, fit);
  return {{bone, std::move(fit)}, std::move(held), std::move(crossed)};
}

HitboxPair::Side HitboxPair::fitted(std::uint32_t bone, const Form& form, const Flags& needed) {
  const std::size_t vertices = std::min(shop_.palette.hull_vertices, most_hitbox_search_vertices);
  return side_of_fit(bone, fit_around(points_of(bone, needed), form, vertices, shop_.meter),
                     needed);
}

HitboxPair::Side HitboxPair::settled(std::uint32_t bone, Form form, const Flags& needed) {
  const Palette& palette = shop_.palette_for(bone);
  if (!palette.has(form.kind)) form.kind = palette.most_general();
  if (!has_axes(form.kind)) return fitted(bone, form, needed);

  // A box is the quickest to fit, and its long side is a good axis for a round part.
  const PointSet points = points_of(bone, needed);
  FitBox best = bounding_box_of_rest(points, {}, {});
  const auto improves = [&](const Matrix& axes) {
    shop_.meter.spend(static_cast<double>(points.packs().size()));
    const FitBox box = bounding_box_of_rest(points, {}, axes);
    const bool is_smaller = box.area() < best.area() * (1 - holding_margin);
    if (is_smaller) best = box;
    return is_smaller;
  };
  improves(form.axes);
  for (int octave = 1; octave <= settling_octaves; ++octave) {
    for (int axis = 0; axis < 3; ++axis) {
      const Double3 turn = unit_vector(axis) * std::ldexp(largest_turn, -octave);
      if (!improves(turned_by(best.axes, turn))) improves(turned_by(best.axes, -turn));
    }
  }
  form.axes = best.axes;
  if (is_round(form.kind)) {
    const bool may_be_disk = form.kind == Kind::cylinder && shop_.random.chance(0.5);
    form.axes = with_z_along(best.axes, largest_axis(may_be_disk ? -best.size() : best.size()));
  }
  return fitted(bone, form, needed);
}

HitboxPair::Trial HitboxPair::trial_of(Side first, Side second) const {
  if (first.fit.empty()) std::swap(first, second);
  Subset crossed = first.crossed;
  crossed |= second.crossed;
  Trial trial{{std::move(first), std::move(second)},
              static_cast<double>(crossed.count()) / shop_.lines.hits()};
  for (const Side& side : trial.sides) trial.cost += shop_.price_of(side.fit);
  for (std::size_t patch = 0; patch < patches_.size(); ++patch) {
    trial.cost += shop_.price_of(patches_[patch], trial.sides[keeper_of(patch, trial.sides)].bone);
  }
  return trial;
}

std::size_t HitboxPair::keeper_of(std::size_t patch, const std::array<Side, 2>& sides) const {
  if (sides[1].held[patch] == 0) return 0;
  return sides[0].held[patch] == 0 || shop_.patches[patches_[patch]].home == sides[1].bone ? 1 : 0;
}

HitboxPair::Flags HitboxPair::left_to(const Side& side, const Side& other,
                                      bool keeps_own_skin) const {
  Flags needed = negated(other.held);
  if (!keeps_own_skin || side.bone == other.bone) return needed;
  for (std::size_t patch = 0; patch < needed.size(); ++patch) {
    if (side.held[patch] != 0 && shop_.patches[patches_[patch]].home == side.bone)
      needed[patch] = 1;
  }
  return needed;
}

/// Takes a share of the part's extent off its end in a direction.
HitboxPair::Flags HitboxPair::kept_after_cut(const Side& side, const Double3& direction,
                                             double share) {
  const PointSet points = points_of(side.bone, side.held);
  const double high = support_along(points, direction), low = -support_along(points, -direction);
  FitBox below{frame_around(direction), all_axes(-2 * farthest_swept),
               all_axes(2 * farthest_swept)};
  below.high.z = high - share * (high - low);
  Flags kept = held_by(side.bone, {below});
  for (std::size_t patch = 0; patch < kept.size(); ++patch) {
    if (side.held[patch] == 0) kept[patch] = 0;
  }
  return kept;
}

/// Gives up some patches that the other side is likely to take well.
HitboxPair::Flags HitboxPair::kept_after_trade(const Side& side, const Side& other) {
  Random& random = shop_.random;
  if (side.bone != other.bone && random.chance(0.15)) {
    // Those that move less against the other bone.
    const double ratio = 1 + random.magnitude(4, 5);
    const View &own = view_of(side.bone), &others = view_of(other.bone);
    Flags kept = side.held;
    for (std::size_t patch = 0; patch < kept.size(); ++patch) {
      if (own.sweep_sizes[patch] > ratio * others.sweep_sizes[patch]) kept[patch] = 0;
    }
    return kept;
  }
  const std::vector<Pose::Frame>& frames = shop_.sweeps.rest().frames;
  const Double3 target =
      frames[side.bone].from_model * (frames[other.bone].to_model * other.fit.box.center());
  Double3 direction =
      unit_or(unit_or(target - side.fit.box.center(), {}) + any_direction(random) * 1.2, {1, 0, 0});
  if (side.fit.kind == Kind::box && random.chance(0.7)) {
    const Double3 local = side.fit.box.local(direction);
    const int axis = largest_axis(abs(local));
    direction = side.fit.box.axes[axis] * std::copysign(1.0, local[axis]);
  }
  return kept_after_cut(side, direction, random.magnitude(0.7, 5));
}

/// On new axes, or now and then of a new kind or on a new bone.
HitboxPair::Side HitboxPair::reshaped(const Side& side, const Flags& needed) {
  Random& random = shop_.random;
  if (random.chance(new_bone_chance)) {
    const std::uint32_t bone = main_home(needed);
    return settled(bone, {side.fit.kind, axes_seen_from(bone, side)}, needed);
  }
  const std::vector<Kind>& kinds = shop_.palette_for(side.bone).kinds;
  if (kinds.size() > 1 && (!has_axes(side.fit.kind) || random.chance(new_kind_chance))) {
    return settled(side.bone, {kinds[random.below(kinds.size())], side.fit.box.axes}, needed);
  }
  return fitted(side.bone, nudged(side), needed);
}

Form HitboxPair::nudged(const Side& side) {
  Random& random = shop_.random;
  const Double3 axis = random.chance(0.6)
                           ? unit_vector(random.below(3)) * (random.chance(0.5) ? 1 : -1)
                           : any_direction(random);
  return {side.fit.kind, turned_by(side.fit.box.axes, axis * random.magnitude(largest_turn, 6))};
}

}  // namespace nestbox::detail::baking
