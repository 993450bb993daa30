// Workloads on shapes that the harness makes itself: long, slanted triangles, and terrain.
#pragma once

#include "harness/everyday.hpp"

namespace bench {

// 60 thin tubes at all angles, whose triangles are 400 times as long as they are wide.
Model slanted_tubes();

// bool f(const PosePair&), as for `pair`.
template <class F>
void slanted_pair(const std::string& peer, const Model& tubes, F f) {
  if (wanted("slanted/pair"))
    detail::measure("slanted/pair", peer, tubes.name, tubes.near_pairs, f);
}

// float f(const PosePair&), as for `distance`.
template <class F>
void slanted_distance(const std::string& peer, const Model& tubes, F f) {
  if (wanted("slanted/distance"))
    detail::measure("slanted/distance", peer, tubes.name, tubes.far_pairs, f);
}

// Hills, with sample (row, column) at x = column and z = row, times `spacing`.
struct Terrain {
  static constexpr std::uint32_t side = 1024;
  static constexpr float spacing = 0.1F;  // Then the harness's capsule is about two cells tall.

  std::vector<float> heights;
  // These start above the ground, and head down at 6 to 90 degrees.
  std::vector<Ray> rays;
  std::vector<Cast> casts;

  Terrain();
};

// make(terrain) returns an owner of the height field, and bytes(owner) its size. The others take
// that owner and a Ray, or a Cast of the capsule, and return the distance to the hit, or miss.
template <class Make, class Bytes, class CastRay, class CastCapsule>
void terrain(const std::string& peer, Make make, Bytes bytes, CastRay cast_ray,
             CastCapsule cast_capsule) {
  if (!wanted("terrain")) return;
  const Terrain hills;
  if (wanted("terrain/build")) {
    Tally tally{hills.heights.size()};
    const double time = best_of([&] {
      const double begin = cpu_nanoseconds();
      const auto built = make(hills);
      const double end = cpu_nanoseconds();
      tally.sum = double(bytes(built)) / hills.heights.size();
      return end - begin;
    });
    report("terrain/build", "hills", peer, time, 1, tally);
  }
  const auto built = make(hills);
  const auto run = [&](const std::string& name, const auto& queries, auto f) {
    if (wanted(name)) detail::measure(name, peer, "hills", queries, f);
  };
  run("terrain/ray", hills.rays, [&](const Ray& r) { return cast_ray(built, r); });
  run("terrain/capsule-sweep", hills.casts, [&](const Cast& c) { return cast_capsule(built, c); });
}

}  // namespace bench
