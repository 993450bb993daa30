// Seeded bodies and queries for the world's tests.
#pragma once

#include <gtest/gtest.h>

#include <cmath>
#include <nestbox/nestbox.hpp>
#include <vector>

#include "support/float_traps.hpp"
#include "support/parts.hpp"

namespace nestbox {

inline std::ostream& operator<<(std::ostream& out, const BodyId& id) {
  return out << id.index << '.' << id.generation;
}
inline std::ostream& operator<<(std::ostream& out, const BodyPair& pair) {
  return out << pair.a << " with " << pair.b;
}

inline bool operator==(const BodyHit& a, const BodyHit& b) {
  return a.body == b.body && a.t == b.t && a.point == b.point && a.normal == b.normal &&
         a.part == b.part && a.started_inside == b.started_inside;
}
inline std::ostream& operator<<(std::ostream& out, const BodyHit& hit) {
  return out << hit.body << " at " << hit.t;
}

}  // namespace nestbox

namespace world_tests {

using namespace nestbox;
using support::MaskedFloatTraps;
using support::Random;
using Pairs = std::vector<BodyPair>;
using Hits = std::vector<std::optional<BodyHit>>;

inline Pairs copy_of(std::span<const BodyPair> pairs) { return {pairs.begin(), pairs.end()}; }
inline BodyId body_of(const std::optional<BodyHit>& hit) { return hit ? hit->body : BodyId{}; }

/// A solid mesh that is well off its own origin.
inline const Model& dart() {
  static const Model model =
      *Model::from_mesh(Mesh{{{1, 0, -2}, {0, 0.2F, 1}, {2, 0, 0.6F}, {1, 0.7F, 1}},
                             {{0, 2, 1}, {0, 1, 3}, {0, 3, 2}, {1, 2, 3}}});
  return model;
}

inline const Model& cross() {
  static const Box boxes[] = {{{}, {1.2F, 0.1F, 0.3F}, {1, 2, 3, 9}}, {{}, {0.2F, 0.3F, 1}}};
  static const Model model = *Model::from_boxes(boxes);
  return model;
}

/// Every kind of part.
inline const Model& heap() {
  static const Model model = [] {
    Random random(5);
    return support::part_model(support::part_soup(random, 5, 0.8F));
  }();
  return model;
}

}  // namespace world_tests
