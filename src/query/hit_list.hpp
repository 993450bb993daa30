// The nearest hits of a ray, kept in the caller's own buffer.
#pragma once

#include <algorithm>
#include <nestbox/queries.hpp>
#include <span>
#include <tuple>

namespace nestbox::detail {

class HitList {
 public:
  explicit HitList(std::span<Hit> hits) : hits_(hits) {}

  void add(const Hit& hit) {
    // A heap with the last hit on top keeps this at log n, however the hits arrive.
    if (++count_ > hits_.size()) {
      if (hits_.empty() || !is_before(hit, hits_.front())) return;
      std::ranges::pop_heap(hits_, is_before);
    }
    kept().back() = hit;
    std::ranges::push_heap(kept(), is_before);
  }

  /// Puts the hits in order, and returns how many were added.
  std::size_t finish() {
    std::ranges::sort_heap(kept(), is_before);
    return count_;
  }

 private:
  static bool is_before(const Hit& a, const Hit& b) {
    return std::tuple(a.t, !a.started_inside, a.part) < std::tuple(b.t, !b.started_inside, b.part);
  }
  [[nodiscard]] std::span<Hit> kept() const { return hits_.first(std::min(count_, hits_.size())); }

  std::span<Hit> hits_;
  std::size_t count_ = 0;
};

}  // namespace nestbox::detail
