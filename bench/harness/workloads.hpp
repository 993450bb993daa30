// The workloads. A contestant is one main() that calls start(), then passes a callable to each
// function here that it can answer.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "harness/measure.hpp"
#include "harness/model.hpp"
#include "harness/query_times.hpp"
#include "harness/swarm.hpp"

namespace bench {

constexpr float sphere_radius = 0.05f;  // Of the sphere in `sphere` and `sweep`.
constexpr float miss = -1;              // The distance to answer when nothing is hit.

namespace detail {

constexpr int warm_frames = 3, timed_frames = 20;

Box point_box();
std::vector<Vec3> point_cloud(std::size_t count);

template <class Query, class F>
void measure(const std::string& workload, const std::string& peer, const std::string& model,
             const std::vector<Query>& queries, F& answer) {
  Tally tally;
  const auto run = [&] {
    return timed([&] {
      tally = {};
      for (const Query& query : queries) tally.add(answer(query));
    });
  };
  if (peer.ends_with("-precise")) {  // It is there for its answers alone.
    const double time = run();
    return report(workload, model, peer, time / queries.size(), queries.size(), tally);
  }
  const double time = best_of(run);
  Tally again;  // Keeps the answers from being optimized away.
  const std::vector<double> times = query_times(queries.size(), [&](std::size_t i) {
    // Or else the slowest quick query is the one whose input starts a page of memory.
    __builtin_prefetch(&queries[std::min(i + 8, queries.size() - 1)]);
    again.add(answer(queries[i]));
  });
  report(workload, model, peer, time / queries.size(), queries.size(), tally,
         std::ranges::max(times));
}

template <class World>
void fire(World& world, const std::vector<Ray>& bullets, Tally& tally) {
  if constexpr (requires { world.cast_all(bullets, tally); })
    world.cast_all(bullets, tally);
  else
    for (const Ray& bullet : bullets) tally.add(world.cast(bullet));
}

}  // namespace detail

// f(const Box&, const Vec3* points, size_t count, uint8_t* inside) writes 1 or 0 for each point.
template <class F>
void points(const std::string& peer, F f) {
  using namespace detail;
  if (!wanted("points")) return;
  for (const std::size_t count : {1'000'000, 10'000}) {
    const Box box = point_box();
    const std::vector<Vec3> cloud = point_cloud(count);
    std::vector<std::uint8_t> inside(count);
    const std::size_t passes = 10'000'000 / count;
    const double time = best_of([&] {
      return timed([&] {
        for (std::size_t i = 0; i < passes; ++i) {
          f(box, cloud.data(), count, inside.data());
          asm volatile("" : : "r"(inside.data()) : "memory");  // Keeps the passes from merging.
        }
      });
    });
    Tally tally;
    for (const std::uint8_t flag : inside) tally.add(flag != 0);
    report("points-" + std::to_string(count), "box", peer, time / (passes * count), count, tally);
  }
}

// bool f(Vec3 point). Runs on closed models only.
template <class F>
void contains(const std::string& peer, const Model& model, F f) {
  if (wanted("contains") && model.closed)
    detail::measure("contains", peer, model.name, model.points, f);
}

// float f(const Ray&): the distance to the first hit, or miss.
template <class F>
void ray(const std::string& peer, const Model& model, F f) {
  if (wanted("ray")) detail::measure("ray", peer, model.name, model.rays, f);
}

// float f(const Ray&): finds every crossing, in order, and gives the distance to the last, or miss.
template <class F>
void ray_through(const std::string& peer, const Model& model, F f) {
  if (wanted("rays/through")) detail::measure("rays/through", peer, model.name, model.rays, f);
}

// bool f(const Ray&): whether the ray hits, and its reflection then hits too.
template <class F>
void ricochet(const std::string& peer, const Model& model, F f) {
  if (wanted("rays/ricochet")) detail::measure("rays/ricochet", peer, model.name, model.rays, f);
}

// f(std::span<const Ray>, Tally&) adds the distance of each ray's first hit, or miss.
template <class F>
void rays(const std::string& peer, const Model& model, F f) {
  const auto run = [&](const std::string& name, const std::vector<Ray>& batch) {
    Tally tally;
    const double time = best_of([&] { return timed([&] { f(batch, tally = {}); }); });
    report(name, model.name, peer, time / batch.size(), batch.size(), tally);
  };
  if (wanted("rays/scattered")) run("rays/scattered", model.rays);
  if (wanted("rays/camera")) run("rays/camera", camera_rays(model));
}

// bool f(Vec3 center): whether the sphere touches a triangle.
template <class F>
void sphere(const std::string& peer, const Model& model, F f) {
  if (wanted("sphere")) detail::measure("sphere", peer, model.name, model.points, f);
}

// float f(const Ray&): how far the sphere travels before its first hit, or miss.
template <class F>
void sweep(const std::string& peer, const Model& model, F f) {
  if (wanted("sweep")) detail::measure("sweep", peer, model.name, model.sweeps, f);
}

// bool f(const PosePair&): whether triangles of the two copies cross.
template <class F>
void pair(const std::string& peer, const Model& model, F f) {
  if (!wanted("pair")) return;
  detail::measure("pair", peer, model.name, model.near_pairs, f);
  detail::measure("pair-near-miss", peer, model.name, near_misses(model), f);
}

// float f(const PosePair&): the gap between the two copies, zero or less if they touch.
template <class F>
void distance(const std::string& peer, const Model& model, F f) {
  if (wanted("distance")) detail::measure("distance", peer, model.name, model.far_pairs, f);
}

// bool f(const PosePair&): whether two copies of model.boxes overlap.
template <class F>
void compound(const std::string& peer, const Model& model, F f) {
  if (wanted("compound")) detail::measure("compound", peer, model.name, model.near_pairs, f);
}

// make() returns an owner of the built mesh; bytes(owner) is its size, or 0 if the peer can't say.
template <class Make, class Bytes>
void build(const std::string& peer, const Model& model, Make make, Bytes bytes) {
  if (!wanted("build")) return;
  Tally tally{model.triangles.size()};
  const double time = best_of([&] {
    const double begin = cpu_nanoseconds();
    const auto built = make();
    const double end = cpu_nanoseconds();
    tally.sum = double(bytes(built)) / model.triangles.size();
    return end - begin;
  });
  report("build", model.name, peer, time, 1, tally);
}

// World(const Bodies&, args...) has `void update(const Bodies&)`, and either
// `float cast(const Ray&)` or `void cast_all(const std::vector<Ray>&, Tally&)`.
template <class World, class... Args>
void frame(const std::string& peer, const Model& model, const Args&... args) {
  using namespace detail;
  if (!wanted("frame")) return;
  double best_update = never, best_query = never;
  Tally tally;
  for (int run = 0; run < 3; ++run) {
    Swarm swarm(10'000);
    World world(swarm.bodies(), args...);
    double update = 0, query = 0;
    for (int i = -warm_frames; i < timed_frames; ++i) {
      if (i == 0) update = query = 0, tally = {};
      swarm.step();
      const std::vector<Ray> bullets = swarm.bullets();
      update += timed([&] { world.update(swarm.bodies()); });
      query += timed([&] { fire(world, bullets, tally); });
    }
    best_update = std::min(best_update, update);
    best_query = std::min(best_query, query);
  }
  report("frame-update", model.name, peer, best_update / timed_frames, timed_frames, {});
  report("frame-query", model.name, peer, best_query / timed_frames, timed_frames, tally);
}

// World(const Bodies&, args...) has `size_t pairs(const Bodies&)`, which moves the bodies and
// counts the overlapping pairs. A body's bounds are the AABB of the model's box, scaled and posed.
template <class World, class... Args>
void broad(const std::string& peer, const Model& model, const Args&... args) {
  using namespace detail;
  if (!wanted("broad")) return;
  for (const std::size_t count : {10'000, 100'000}) {
    Tally tally;
    const double best = best_of([&] {
      Swarm swarm(count);
      World world(swarm.bodies(), args...);
      double time = 0;
      for (int i = -warm_frames; i < timed_frames; ++i) {
        if (i == 0) time = 0, tally = {};
        swarm.step();
        time += timed([&] { tally.hits += world.pairs(swarm.bodies()); });
      }
      return time;
    });
    report("broad-" + std::to_string(count), model.name, peer, best / timed_frames, timed_frames,
           tally);
  }
}

}  // namespace bench
