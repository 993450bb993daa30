// The rows of the report, and the ratios that they must reach.
#include "report/results.hpp"

namespace report {

std::vector<Row> model_rows() {
  return {
      {"points, 10,000", "points-10000", 2, ".*-branch.*"},
      {"points, 1,000,000", "points-1000000", 1 / 1.5, ".*-read-only"},
      {"contains", "contains", 1.5, ".*", "nestbox-solid"},
      {"ray", "ray", 1.1},
      {"ray, watertight", "ray", 1, "embree-robust"},
      {"rays, scattered", "rays/scattered", 1.3},
      {"rays, from a camera", "rays/camera", 1},
      {.label = "ray at 32 baked boxes",
       .workload = "rays/boxes",
       .required = 1.3,
       .has_answers = false},
      {"ray, every crossing", "rays/through", 1},
      {.label = "ricochet", .workload = "rays/ricochet", .required = 0, .has_answers = false},
      {"sphere", "sphere", 2},
      {"sweep", "sweep", 4},
      {"pair", "pair", 10},
      {"pair, near misses", "pair-near-miss", 10},
      {"distance", "distance", 10},
      {"pair, slanted", "slanted/pair", 3},
      {"distance, slanted", "slanted/distance", 3},
      {"compound", "compound", 4},
      {"frame", "frame", 2.5},
      {"frame, ray by ray", "frame", 1.1, ".*", "nestbox-ray-by-ray"},
      {"broad, 10,000", "broad-10000", 2},
      {"broad, 100,000", "broad-100000", 2},
      {.label = "build",
       .workload = "build",
       .required = 1,
       .rivals = "embree",
       .has_answers = false},
      {.label = "terrain, build", .workload = "terrain/build", .required = 1, .has_answers = false},
      {"terrain, ray", "terrain/ray", 1.5},
      {"terrain, capsule-sweep", "terrain/capsule-sweep", 1.5},
      {"64 posed players, 1,000 rays", "animation/crowd", 3},
      {"rewind 64 players, one ray", "animation/rewind", 0},
      {"refit a skinned mesh", "animation/refit", 1},
      {"ray at a refitted mesh", "animation/ray", 0},
      {"convex contact, 32", "convex-32", 1},
      {"convex contact, 256", "convex-256", 1},
      {"two hulls, overlap", "hulls/overlap", 1.5},
      {"two hulls, contact", "hulls/contact", 1.5},
      {"ray at 16 baked hulls", "hulls/ray", 1.5},
      {"compound of 16 hulls", "hulls/compound", 3},
      {.label = "character", .workload = "characters", .required = 2, .has_answers = false},
  };
}

std::vector<Row> everyday_rows() {
  return {
      {"point-box", "everyday/point-box", 0.7},
      {"ray-box", "everyday/ray-box", 0.8},
      {"ray-capsule", "everyday/ray-capsule", 0.8},
      {"sphere-box", "everyday/sphere-box", 7},
      {"box-box", "everyday/box-box", 0.9},
      {"capsule-capsule", "everyday/capsule-capsule", 2.6},
      {"box-box-depth", "everyday/box-box-depth", 5.5},
      {"capsule-box-depth", "everyday/capsule-box-depth", 8},
      {"capsule on a mesh", "everyday/capsule-mesh", 3},
      {"box on a mesh", "everyday/box-mesh", 4.5},
      {"capsule-contact", "everyday/capsule-contact", 1.5},
      {"capsule-sweep", "everyday/capsule-sweep", 3},
      {"box-sweep", "everyday/box-sweep", 2.5},
  };
}

std::vector<Row> shape_rows(const ByWorkload& results) {
  const std::string group = "shapes/";
  std::vector<Row> rows;
  for (const auto& [workload, models] : results)
    if (workload.starts_with(group)) rows.push_back({workload.substr(group.size()), workload, 0.7});
  return rows;
}

}  // namespace report
