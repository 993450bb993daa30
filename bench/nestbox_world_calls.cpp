// The world's filters, lists, clones and pose checks, and signed distances, each against the
// plainer calls that would do its job.
#include "harness/random.hpp"
#include "swarm_world.hpp"
#include "yardstick.hpp"

using namespace bench;

namespace {

constexpr std::size_t body_count = 10000, query_count = 2000, max_hits = 64;
constexpr float path_length = 60, mover_radius = 0.3F;

template <class Query, class Yardstick>
void compare(const std::string& workload, const Model& model, const std::string& verb,
             std::size_t count, const Query& query, const Yardstick& yardstick) {
  if (!wanted(workload)) return;
  const auto timings = [&](const std::string& name, const auto& hits) {
    Timings result{name, query_times(count, [&](std::size_t i) { (void)hits(i); })};
    for (std::size_t i = 0; i < count; ++i) result.tally.hits += hits(i);
    return result;
  };
  report_against(workload, model.name, timings("nestbox-" + verb, query),
                 timings("yardstick-nestbox-" + verb, yardstick));
}

// A query is one batch: each set puts a few copies of the model among one another.
void run_pose_sets(const Model& model, const nestbox::Model& solid) {
  constexpr std::size_t link_count = 6, set_count = 8, batch_count = 25;
  constexpr float spread = 4;
  nestbox::World world;
  std::vector<nestbox::BodyId> links;
  std::vector<nestbox::BodyPair> pairs;
  while (links.size() < link_count) {
    const nestbox::BodyId link = world.add(solid);
    for (const nestbox::BodyId other : links) pairs.push_back({other, link});
    links.push_back(link);
  }
  Random random(Stream::far_pairs);
  std::vector<nestbox::Transform> poses(link_count * set_count * batch_count);
  for (auto& pose : poses) pose = {to(random.in_cube(spread)), to(random.rotation())};
  const auto batch = [&](std::size_t i) {
    constexpr std::size_t size = link_count * set_count;
    return nestbox::PoseSets{links, std::span(poses).subspan(i * size, size), pairs};
  };
  const auto shape_of = [&](nestbox::BodyId id) {
    return world.shape(id).value_or(nestbox::Point{});
  };
  const auto count_by_moving = [&](std::size_t i, const auto& is_found) {
    std::size_t count = 0;
    for (std::size_t set = 0; set < set_count; ++set) {
      world.move(links, batch(i).poses.subspan(set * link_count));
      count += is_found() ? 1 : 0;
    }
    return count;
  };

  std::array<std::uint32_t, set_count> first_pairs;
  const auto collides = [&] {
    return std::ranges::any_of(pairs, [&](const nestbox::BodyPair& pair) {
      return overlaps(shape_of(pair.a), shape_of(pair.b));
    });
  };
  compare(
      "worst/world-poses", model, "check_poses", batch_count,
      [&](std::size_t i) { return world.check_poses(batch(i), first_pairs); },
      [&](std::size_t i) { return count_by_moving(i, collides); });

  std::array<nestbox::PairClosest, set_count> nearest;
  const auto has_nearest = [&] {
    float least = spread;
    for (const auto& [a, b] : pairs)
      if (const auto gap = closest(shape_of(a), shape_of(b), least)) least = gap->distance;
    return least < spread;
  };
  compare(
      "worst/world-poses", model, "pose_distances", batch_count,
      [&](std::size_t i) { return world.pose_distances(batch(i), nearest, spread); },
      [&](std::size_t i) { return count_by_moving(i, has_nearest); });
}

void run_signed_distances(const Model& model, const nestbox::Model& solid) {
  const nestbox::Model hollow = *nestbox::Model::from_mesh(mesh_of(model), {.hollow = true});
  const nestbox::Shape inside = solid.at({}), surface = hollow.at({});
  Random random(Stream::points);
  std::vector<nestbox::Point> points(query_count);
  for (nestbox::Point& point : points) point = to(random.in_cube(0.5F));
  compare(
      "worst/signed-distance", model, "point", query_count,
      [&](std::size_t i) { return signed_distance(points[i], inside).has_value(); },
      [&](std::size_t i) {
        const bool is_inside = contains(inside, points[i]);
        return closest(points[i], surface).has_value() || is_inside;
      });
}

void run(const Model& model) {
  const nestbox::Model solid = *nestbox::Model::from_mesh(mesh_of(model));
  run_pose_sets(model, solid);
  run_signed_distances(model, solid);
  const Swarm swarm(body_count);
  const nestbox::World world = SwarmWorld(swarm.bodies(), solid).world;
  std::vector<nestbox::Ray> rays;
  for (const Ray& bullet : swarm.bullets())
    rays.push_back({to(bullet.origin), to(unit(bullet.direction) * path_length), 1});
  const auto mover = [&](std::size_t i) { return nestbox::Sphere{rays[i].origin, mover_radius}; };
  const auto motion = [&](std::size_t i) { return nestbox::Motion{rays[i].direction}; };
  const auto shape_of = [&](nestbox::BodyId id) {
    return world.shape(id).value_or(nestbox::Point{});
  };

  const nestbox::Filter all{.accept = [](void*, nestbox::BodyId, std::uint32_t) { return true; }};
  compare(
      "worst/world-accept", model, "raycast", query_count,
      [&](std::size_t i) { return world.raycast(rays[i], all).has_value(); },
      [&](std::size_t i) { return world.raycast(rays[i]).has_value(); });
  compare(
      "worst/world-accept", model, "sweep", query_count,
      [&](std::size_t i) { return world.sweep(mover(i), motion(i), all).has_value(); },
      [&](std::size_t i) { return world.sweep(mover(i), motion(i)).has_value(); });

  std::array<nestbox::BodyHit, max_hits> hits;
  std::array<nestbox::BodyId, max_hits> ids;
  compare(
      "worst/world-lists", model, "sweep_all", query_count,
      [&](std::size_t i) { return world.sweep_all(mover(i), motion(i), hits); },
      [&](std::size_t i) {
        const nestbox::Capsule path{rays[i].origin, rays[i].origin + rays[i].direction,
                                    mover_radius};
        const auto met = std::span(ids).first(std::min(world.overlaps(path, ids), max_hits));
        return std::ranges::count_if(met, [&](nestbox::BodyId id) {
          return nestbox::sweep(mover(i), motion(i), shape_of(id)).has_value();
        });
      });

  std::array<nestbox::BodyPassage, max_hits> passages;
  std::array<nestbox::Hit, max_hits> crossings;
  compare(
      "worst/world-lists", model, "raycast_through", query_count,
      [&](std::size_t i) { return world.raycast_through(rays[i], passages) > 0; },
      [&](std::size_t i) {
        const std::size_t count = std::min(world.raycast_all(rays[i], hits), max_hits);
        for (const auto& hit : std::span(hits).first(count))
          nestbox::raycast_all(rays[i], shape_of(hit.body), crossings);
        return count > 0;
      });

  compare(
      "worst/world-clone", model, "clone", 1, [&](std::size_t) { return world.clone().size(); },
      [&](std::size_t) { return SwarmWorld(swarm.bodies(), solid).world.size(); });
}

}  // namespace

int main(int argc, char** argv) {
  for (const Model& model : start(argc, argv)) run(model);
}
