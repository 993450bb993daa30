// A hash of the answers to queries.
#pragma once

#include <bit>
#include <concepts>

#include "core/checks.hpp"

namespace core_test {

/// The answers of one verb, field by field, since padding has no fixed bits.
struct Digest {
  std::uint64_t hash = 0;
  int questions = 0, finds = 0;

  template <class T>
  void record(const T& answer) {
    add(answer);
    ++questions;
    finds += static_cast<bool>(answer);
  }
  /// A count of results, and as many as fitted.
  template <class T, std::size_t size>
  void record(std::size_t count, const std::array<T, size>& results) {
    record(count);
    for (std::size_t i = 0; i < std::min(count, size); ++i) add(results[i]);
  }

  void add(std::integral auto number) { hash = Random(hash ^ std::uint64_t{number}).bits(); }
  void add(double number) { add(std::bit_cast<std::uint64_t>(number)); }
  void add(const Point& p) { add_all(p.x, p.y, p.z); }
  void add(const Hit& h) {
    add_all(h.t, h.point, h.normal, h.part, h.mover_part, h.started_inside, h.u, h.v);
  }
  void add(const Closest& c) { add_all(c.distance, c.on_a, c.on_b, c.part_a, c.part_b); }
  void add(const Contact& c) { add_all(c.depth, c.point, c.normal, c.part_a, c.part_b); }
  void add(const PartPair& pair) { add_all(pair.a, pair.b); }
  void add(const BodyId& id) { add_all(id.index, id.generation); }
  void add(const BodyPair& pair) { add_all(pair.a, pair.b); }
  void add(const BodyHit& hit) { add_all(static_cast<const Hit&>(hit), hit.body); }
  void add(const BodyClosest& c) { add_all(static_cast<const Closest&>(c), c.body); }
  void add(const BodyContact& c) { add_all(static_cast<const Contact&>(c), c.body); }
  template <class T>
  void add(const std::optional<T>& answer) {
    add(answer.has_value());
    if (answer) add(*answer);
  }
  template <class T>
  void add(std::span<const T> list) {
    add(list.size());
    for (const T& item : list) add(item);
  }
  void add_all(const auto&... fields) { (add(fields), ...); }
};

}  // namespace core_test
