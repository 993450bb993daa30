// What the tests on deep trees share: asking every SIMD target, and counting the cases that arose.
#pragma once

#include <map>
#include <string>

#include "pairs/deep_scenes.hpp"
#include "support/every_target.hpp"

namespace pairs {

inline auto members(bool answer) { return answer; }
inline auto members(const std::vector<nestbox::PartPair>& parts) { return parts; }
inline auto members(const nestbox::Closest& c) {
  return std::tuple(c.distance, c.on_a, c.on_b, c.part_a, c.part_b);
}
inline auto members(const nestbox::Contact& c) {
  return std::tuple(c.depth, c.point, c.normal, c.part_a, c.part_b);
}
inline auto members(const nestbox::Hit& h) {
  return std::tuple(h.t, h.point, h.normal, h.part, h.mover_part, h.started_inside);
}
template <class Answer>
auto members(const std::optional<Answer>& answer) {
  return std::pair(answer.has_value(), members(answer.value_or(Answer{})));
}

/// Returns `query(a, b)`, and fails the test unless every SIMD target gives that same answer. The
/// slow fallback is asked about one scene in four.
template <class Query>
auto ask(const Scene& scene, const Query& query) {
  constexpr int share = 4;
  const nestbox::Shape a = scene.a.shape(), b = scene.b.shape();
  std::optional<decltype(query(a, b))> first;
  support::on_every_target([&](const support::Target& target) {
    if (first && target.slowness > share && !support::Random(scene.random).one_in(share)) return;
    const auto answer = query(a, b);
    if (!first) first.emplace(answer);
    EXPECT_TRUE(members(answer) == members(*first)) << "the targets disagree";
  });
  return first.value();
}

/// Keeps a test from passing because its scenes never reach the cases that it is about.
class Cases {
 public:
  void count(const std::string& name) { ++counts_[name]; }

  void expect_many_of(std::initializer_list<const char*> names) {
    constexpr int many = 20;
    if (trial_count(0) != 0) return;  // A run by hand may be of one seed.
    for (const char* name : names) {
      testing::Test::RecordProperty(name, counts_[name]);
      EXPECT_GE(counts_[name], many) << name;
    }
  }

 private:
  std::map<std::string, int> counts_;
};

}  // namespace pairs
