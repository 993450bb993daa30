// The world's queries: the broad phase finds candidate bodies, and the pair queries decide.
#include <algorithm>
#include <limits>
#include <nestbox/world.hpp>
#include <tuple>
#include <utility>

#include "query/first_few.hpp"
#include "query/validity.hpp"
#include "world/broad_phase/lone_ray.hpp"
#include "world/broad_phase/path_walk.hpp"
#include "world/broad_phase/prefetch.hpp"
#include "world/broad_phase/short_rays.hpp"
#include "world/broad_phase/walks.hpp"
#include "world/filtered_body.hpp"

namespace nestbox {
namespace detail {
namespace {

constexpr std::size_t rays_per_job = 512, sweeps_per_job = 64;

// Answers are rounded to float, so one that is a little farther may still tie with the best.
float padded_for_ties(float limit) {
  return limit * (1 + float{culling_pad}) + std::numeric_limits<float>::min();
}

// At t = 0, being inside one body matters more than touching another.
struct IsEarlier {
  bool operator()(const BodyHit& a, const BodyHit& b) const {
    return std::tuple(a.t, !a.started_inside, a.body) < std::tuple(b.t, !b.started_inside, b.body);
  }
  // Two passages of one body may begin at the same float, and then end in order.
  bool operator()(const BodyPassage& a, const BodyPassage& b) const {
    return std::tuple(a.in.t, !a.in.started_inside, a.body, a.out.t, a.in.part) <
           std::tuple(b.in.t, !b.in.started_inside, b.body, b.out.t, b.in.part);
  }
};

// The farther out a ray starts, the more rounding can move it.
inline Path path_of(const Ray& ray) {
  const double rounding = double_error * largest(abs(ray.origin));
  return {ray.origin, ray.direction, {rounding, rounding, rounding}, padded_for_ties(ray.max_t)};
}

float limit_after(const std::optional<BodyHit>& first) {
  return first ? padded_for_ties(first->t) : infinity;
}

void keep_first(std::optional<BodyHit>& first, const std::optional<Hit>& hit, BodyId body) {
  if (hit && (!first || IsEarlier()({*hit, body}, *first))) first = {*hit, body};
}

// A mover that comes down on a seam meets both bodies at once, and one of them on a side that the
// other covers. So of two hits at one place, one that is in the open wins.
void keep_exposed(const World& world, const BodyHit& hit, double size, double speed,
                  const Filter& filter, std::optional<BodyHit>& first) {
  const auto is_covered = [&](const BodyHit& touch) {
    // Bodies with a seam between them move together, so the probe goes back with this one.
    const Motion motion =
        filter.ignore_motion ? Motion{} : world.motion(touch.body).value_or(Motion{});
    const Double3 point = Double3(touch.point) - Double3(motion.translation) * touch.t;
    const double radius = probe_size * size, lift = radius * (1 + 1 / probe_clearances);
    return world.overlaps(
               Sphere{to_point(Double3(touch.normal) * lift + point), static_cast<float>(radius)},
               {}, filter) > 0;
  };
  const bool is_tie = first && !hit.started_inside && !first->started_inside &&
                      hit.normal != first->normal &&
                      std::abs(hit.t - first->t) * speed <= sweep_skin * size;
  if (!is_tie || is_covered(hit) == is_covered(*first)) return keep_first(first, hit, hit.body);
  const float t = std::min(hit.t, first->t);
  if (is_covered(*first)) first = hit;
  first->t = t;
}

void cast_at_body(const WorldData& world, std::uint32_t index, Ray ray, const Filter& filter,
                  std::optional<BodyHit>& first) {
  if (!world.passes(index, filter)) return;
  ray.max_t = std::min(ray.max_t, limit_after(first));
  if (const Shape* kept = world.bodies[index].kept_shape();
      kept != nullptr && filter.accept == nullptr)
    return keep_first(first, raycast(ray, *kept), world.id_at(index));
  const FilteredBody body(world, index, filter);
  keep_first(first, body.raycast(ray), body.id);
}

HWY_INLINE void prefetch_body(const WorldData& world, std::uint32_t index) {
  world.bodies[index].prefetch_shape();
  prefetch(&world.slots[index]);
}

// Whether testing the ray against every body's bounds is quicker than a search. The more bodies
// there are, the more of the world the ray must cross for that.
HWY_INLINE bool suits_table(const Octree& tree, const Ray& ray) {
  constexpr double share_a_block = 1.0 / 256;
  const std::size_t blocks = tree.table().blocks().size();
  if (blocks == 0) return false;
  const double side = tree.root_region().high.x - tree.root_region().low.x;
  const double speed = at_least(largest(abs(ray.direction)), tiny);
  return tree.is_leaf(Octree::root) ||
         speed * ray.max_t > share_a_block * static_cast<double>(blocks) * side;
}

// A long ray passes near many bodies, and meets each in several cells. So it pays to remember those
// that it has seen, to test their exact bounds, and to cast at the nearest first.
template <class Cast>
void for_each_far_target(const WorldData& world, const Ray& ray, std::uint32_t layers, Cast cast) {
  Path path = path_of(ray);
  path.half_size += no_stretch * (world.tree.rounding() + path.rounding());
  if (!world.tree.table().blocks().empty())
    return walk_table(world.tree.table(), path, [&](std::uint32_t i) -> double { return cast(i); });

  struct Met {
    double time;
    std::uint32_t item;
  };
  std::array<std::uint32_t, 32> seen;
  seen.fill(PackedProxy::max_items);
  walk_listings(world.tree, path, layers, [&](std::span<const Listing> listings) {
    for (const Listing& listing : listings) prefetch(&world.tree.bounds(listing.item));
    std::array<Met, max_listings> met;
    std::size_t count = 0;
    for (const Listing& listing : listings) {
      const std::uint32_t item = listing.item;
      const TimeSpan times = path.times_in(world.tree.bounds(item));
      const bool is_new = std::exchange(seen[item % seen.size()], item) != item;
      met[count] = {times.first, item};
      count += int{is_new} & int{!times.empty()};
      prefetch_body(world, item);
    }
    while (count > 0) {
      Met& nearest = *std::ranges::min_element(std::span(met).first(count), {}, &Met::time);
      const auto [time, item] = nearest;
      nearest = met[--count];
      if (time > path.end) break;
      if (world.bodies[item].may_be_hit(ray, path.end))
        path.end = std::min<double>(path.end, cast(item));
    }
    return path.end;
  });
}

// Calls cast(index) for each body that a valid ray may hit, perhaps more than once. That returns
// the time at which the ray now ends; a negative one stops the search.
template <class Cast>
void for_each_target(const WorldData& world, const Ray& ray, std::uint32_t layers, Cast cast) {
  FewListings few;
  if (suits_table(world.tree, ray) || !match_lone_ray(world.tree, ray, layers, few))
    return for_each_far_target(world, ray, layers, cast);
  double end = std::min<double>(padded_for_ties(ray.max_t), Path::latest_end);
  std::uint32_t last = PackedProxy::max_items;  // Neighboring cells often list the same body.
  const std::span listings = std::span(few.listings).first(few.count);
  for (const Listing& listing : listings) prefetch_body(world, listing.item);
  for (const Listing& listing : listings) {
    if (listing.item == last || end < 0 || !world.bodies[listing.item].may_be_hit(ray, end))
      continue;
    last = listing.item;
    end = std::min<double>(end, cast(listing.item));
  }
}

void cast_alone(const WorldData& world, const Ray& ray, const Filter& filter,
                std::optional<BodyHit>& first) {
  if (!valid(ray)) return;
  for_each_target(world, ray, filter.layers, [&](std::uint32_t index) {
    cast_at_body(world, index, ray, filter, first);
    return limit_after(first);
  });
}

// One filter for all the queries of a batch, or one for each.
struct Filters {
  const Filter* first;
  std::size_t stride;

  const Filter& operator[](std::size_t i) const { return first[i * stride]; }
};

// Matches a group of rays with bodies all at once. Those that the search refuses are cast alone.
void cast_together(const WorldData& world, std::span<const Ray> rays, std::optional<BodyHit>* hits,
                   Filters filters) {
  std::uint32_t unwanted = ~filters[0].layers;
  for (std::size_t i = 1; filters.stride != 0 && i < rays.size(); ++i)
    unwanted |= ~filters[i].layers;
  const std::size_t pruned_count = world.tree.has_any(Octree::root, unwanted) ? rays.size() : 0;
  std::array<std::uint32_t, RayMatches::max_rays> layers;
  for (std::size_t i = 0; i < pruned_count; ++i) layers[i] = filters[i].layers;
  RayMatches found;
  match_short_rays(world.tree, rays, std::span(layers).first(pruned_count), found);

  std::size_t count = 0;
  for (const RayMatches::Match match : std::span(found.matches).first(found.count)) {
    found.matches[count] = match;
    count += path_of(rays[match.ray]).meets(world.tree.bounds(match.item)) ? 1 : 0;
  }
  const auto matches = std::span(found.matches).first(count);
  // Fetching a few bodies ahead is quicker than fetching them all at once.
  constexpr std::size_t ahead = 4;
  for (std::size_t next = 0; next < std::min(ahead, count); ++next)
    prefetch_body(world, matches[next].item);

  for (std::size_t i = 0; i < rays.size(); ++i) hits[i].reset();
  for (std::size_t next = 0; next < count; ++next) {
    if (next + ahead < count) prefetch_body(world, matches[next + ahead].item);
    const auto [i, index] = matches[next];
    if (!found.refused[i]) cast_at_body(world, index, rays[i], filters[i], hits[i]);
  }
  if (found.refused.none()) return;
  for (std::size_t i = 0; i < rays.size(); ++i)
    if (found.refused[i]) cast_alone(world, rays[i], filters[i], hits[i]);
}

void cast_batch(const WorldData& world, std::span<const Ray> rays,
                std::span<std::optional<BodyHit>> hits, Filters filters) {
  constexpr std::size_t group_size = RayMatches::max_rays;
  const std::size_t count = std::min(rays.size(), hits.size());
  const std::size_t group_count = (count + group_size - 1) / group_size;
  world.share_out(group_count, rays_per_job / group_size, [&](std::size_t group) {
    const std::size_t first = group * group_size;
    cast_together(world, rays.subspan(first, std::min(group_size, count - first)), &hits[first],
                  {&filters[first], filters.stride});
  });
}

// Calls take(hit) with the first hit on each body that a mover within `bounds` meets, the nearer
// cells first. That returns the time at which the sweep now ends.
template <class Take>
void for_each_impact(const WorldData& world, const Shape& mover, const WorldAabb& bounds,
                     const Motion& motion, const Filter& filter, Take take) {
  if (!bounds.is_finite() || !valid(motion)) return;
  const WorldAabb swept = rotation_bounds(mover, bounds, motion);
  const Path path(swept.center(), motion.translation, swept.high - swept.center(), 1);
  PathWalk(world.tree, path, filter.layers, [&](std::uint32_t index) {
    if (!world.passes(index, filter)) return infinity;
    const FilteredBody body(world, index, filter);
    const std::optional<Hit> hit =
        body.sweep(mover, motion, filter.ignore_motion ? Motion{} : world.motion_at(index));
    return hit ? take(BodyHit{*hit, body.id}) : infinity;
  }).run();
}

}  // namespace
}  // namespace detail

std::optional<BodyHit> World::raycast(const Ray& ray, const Filter& filter) const {
  std::optional<BodyHit> hit;
  detail::cast_alone(*data_, ray, filter, hit);
  return hit;
}

void World::raycast(std::span<const Ray> rays, std::span<std::optional<BodyHit>> hits,
                    const Filter& filter) const {
  detail::cast_batch(*data_, rays, hits, {&filter, 0});
}

void World::raycast_each(std::span<const Ray> rays, std::span<std::optional<BodyHit>> hits,
                         std::span<const Filter> filters) const {
  detail::cast_batch(*data_, rays.first(std::min(rays.size(), filters.size())), hits,
                     {filters.data(), 1});
}

bool World::raycast_any(const Ray& ray, const Filter& filter) const {
  using namespace detail;
  if (!valid(ray)) return false;
  bool found = false;
  for_each_target(*data_, ray, filter.layers, [&](std::uint32_t index) {
    found = data_->passes(index, filter) && FilteredBody(*data_, index, filter).raycast_any(ray);
    return found ? -1 : infinity;
  });
  return found;
}

std::size_t World::raycast_all(const Ray& ray, std::span<BodyHit> hits,
                               const Filter& filter) const {
  using namespace detail;
  if (!valid(ray)) return 0;
  FirstFew<BodyHit, IsEarlier> nearest(hits);
  PathWalk(data_->tree, path_of(ray), filter.layers, [&](std::uint32_t index) {
    if (!data_->passes(index, filter)) return infinity;
    if (const std::optional<Hit> hit = FilteredBody(*data_, index, filter).raycast(ray))
      nearest.add({*hit, data_->id_at(index)});
    return infinity;
  }).run();
  return nearest.finish();
}

std::size_t World::raycast_through(const Ray& ray, std::span<BodyPassage> passages,
                                   const Filter& filter) const {
  using namespace detail;
  if (!valid(ray)) return 0;
  FirstFew<BodyPassage, IsEarlier> nearest(passages);
  PathWalk(data_->tree, path_of(ray), filter.layers, [&](std::uint32_t index) {
    if (!data_->passes(index, filter)) return infinity;
    const FilteredBody body(*data_, index, filter);
    body.for_each_passage(ray, [&](const Passage& passage) { nearest.add({passage, body.id}); });
    return infinity;
  }).run();
  return nearest.finish();
}

std::optional<BodyHit> World::sweep(const Shape& mover, const Motion& motion,
                                    const Filter& filter) const {
  using namespace detail;
  const WorldAabb bounds = bounds_of(mover);
  std::optional<BodyHit> first;
  for_each_impact(*data_, mover, bounds, motion, filter, [&](const BodyHit& hit) {
    keep_exposed(*this, hit, bounds.width() / 2, length(motion.translation), filter, first);
    return limit_after(first);
  });
  return first;
}

std::size_t World::sweep_all(const Shape& mover, const Motion& motion, std::span<BodyHit> hits,
                             const Filter& filter) const {
  using namespace detail;
  FirstFew<BodyHit, IsEarlier> nearest(hits);
  for_each_impact(*data_, mover, bounds_of(mover), motion, filter, [&](const BodyHit& hit) {
    nearest.add(hit);
    return infinity;
  });
  return nearest.finish();
}

void World::sweep(std::span<const Shape> movers, std::span<const Motion> motions,
                  std::span<std::optional<BodyHit>> hits, const Filter& filter) const {
  data_->share_out(std::min({movers.size(), motions.size(), hits.size()}), detail::sweeps_per_job,
                   [&](std::size_t i) { hits[i] = sweep(movers[i], motions[i], filter); });
}

void World::sweep_each(std::span<const Shape> movers, std::span<const Motion> motions,
                       std::span<std::optional<BodyHit>> hits,
                       std::span<const Filter> filters) const {
  data_->share_out(std::min({movers.size(), motions.size(), hits.size(), filters.size()}),
                   detail::sweeps_per_job,
                   [&](std::size_t i) { hits[i] = sweep(movers[i], motions[i], filters[i]); });
}

std::size_t World::overlaps(const Shape& shape, std::span<BodyId> found,
                            const Filter& filter) const {
  using namespace detail;
  const WorldAabb bounds = bounds_of(shape);
  if (!bounds.is_finite()) return 0;
  FirstFew<BodyId> lowest(found);
  for_each_overlap(data_->tree, bounds, filter.layers, [&](std::uint32_t index) {
    if (data_->passes(index, filter) && FilteredBody(*data_, index, filter).overlaps(shape))
      lowest.add(data_->id_at(index));
  });
  return lowest.finish();
}

std::optional<BodyClosest> World::closest(const Shape& shape, float max_distance,
                                          const Filter& filter) const {
  using namespace detail;
  const WorldAabb bounds = bounds_of(shape);
  if (!bounds.is_finite() || !(max_distance >= 0)) return std::nullopt;
  std::optional<BodyClosest> nearest;
  float reach = padded_for_ties(max_distance);
  NearWalk(data_->tree, bounds, reach, filter.layers, [&](std::uint32_t index) {
    if (!data_->passes(index, filter)) return reach;
    if (const auto gap =
            FilteredBody(*data_, index, filter).closest(shape, std::min(max_distance, reach))) {
      const BodyClosest found{*gap, data_->id_at(index)};
      if (!nearest ||
          std::tie(found.distance, found.body) < std::tie(nearest->distance, nearest->body))
        nearest = found;
      reach = padded_for_ties(nearest->distance);
    }
    return reach;
  }).run();
  return nearest;
}

}  // namespace nestbox
