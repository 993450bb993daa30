// The workloads on convex hulls. `Side` is a class with these members:
//   Side(const std::vector<Hull>&)      bool overlaps(const PosePair&)
//   Length contact(const PosePair&)     auto caster(Quat rotation), which is float f(const Ray&)
// The pairs are of two copies of the hulls.
#pragma once

#include "harness/worst_case.hpp"

namespace bench {

// Two hulls of 32 vertices.
template <class Side, class... Args>
void two_hulls(const std::string& peer, const Args&... args) {
  if (!wanted("hulls")) return;
  const Model model = convex_model(32);
  const Side side({{model.vertices, model.triangles}}, args...);
  const auto run = [&](const std::string& name, auto f) {
    if (wanted(name)) detail::measure(name, peer, model.name, model.near_pairs, f);
  };
  run("hulls/overlap", [&](const PosePair& p) { return side.overlaps(p); });
  run("hulls/contact", [&](const PosePair& p) { return side.contact(p); });
}

// The hulls that were baked for a model.
template <class Side, class... Args>
void baked_hulls(const std::string& peer, const Model& model, const Args&... args) {
  if (!wanted("hulls") || model.hulls.empty()) return;
  const Side side(model.hulls, args...);
  const auto run = [&](const std::string& name, const auto& queries, auto f) {
    if (wanted(name)) detail::measure(name, peer, model.name, queries, f);
  };
  run("hulls/ray", model.rays, side.caster(model.rotation));
  run("hulls/compound", model.near_pairs, [&](const PosePair& p) { return side.overlaps(p); });
}

}  // namespace bench
