// The workloads that are judged by their slowest query, and the contact of convex meshes.
#pragma once

#include "harness/everyday.hpp"

namespace bench {

// The hull of that many points on an ellipsoid, with its near_pairs.
Model convex_model(std::uint32_t count);

// Reports the mean and the slowest of queries that were timed one by one.
void report_times(const std::string& workload, const std::string& model, const std::string& peer,
                  const std::vector<double>& times, Tally);

// bool f(kind, const Pose&), where kind::value is a Kind: the contact of a sphere, a capsule or a
// box with the turned model, anywhere in its bounds.
template <class F>
void shape_in_model(const std::string& peer, const Model& model, F f) {
  detail::for_each_kind([&](auto kind) {
    if constexpr (decltype(kind)::value != Kind::point) {
      const std::string workload = "worst/" + name_of(kind);
      if (!wanted(workload)) return;
      const std::vector<Pose> poses = poses_in(model);
      std::vector<bool> hits(poses.size());
      const auto times =
          query_times(poses.size(), [&](std::size_t i) { hits[i] = f(kind, poses[i]); });
      Tally tally;
      for (const bool hit : hits) tally.add(hit);
      report_times(workload, model.name, peer, times, tally);
    }
  });
}

// make(const Model&) returns Length f(const PosePair&): the contact of two copies of a convex mesh.
template <class Make>
void convex(const std::string& peer, Make make) {
  if (!wanted("convex")) return;
  for (const Model& model : {convex_model(32), convex_model(256)}) {
    auto f = make(model);
    detail::measure("convex-" + std::to_string(model.vertices.size()), peer, model.name,
                    model.near_pairs, f);
  }
}

}  // namespace bench
