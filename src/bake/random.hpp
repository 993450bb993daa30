// A portable random generator. The standard distributions differ between libraries.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>

#include "math/vector.hpp"

namespace nestbox::detail::baking {

/// SplitMix64, always from the same seed.
class Random {
 public:
  /// In [0, 1).
  double share() {
    std::uint64_t bits = state_ += 0x9E3779B97F4A7C15U;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBU;
    return static_cast<double>(static_cast<std::int64_t>((bits ^ (bits >> 31)) >> 11)) * 0x1p-53;
  }

  double signed_share() { return 2 * share() - 1; }
  bool chance(double probability) { return share() < probability; }
  Double3 shares() { return {share(), share(), share()}; }

  template <class Integer>
  Integer below(Integer count) {
    return static_cast<Integer>(share() * static_cast<double>(count));
  }

  /// Up to `largest`, and as likely to be in any one of the `octaves` below it.
  double magnitude(double largest, int octaves) {
    const int octave = below(octaves);
    return std::ldexp(largest * (1 + share()), -1 - octave);
  }

  /// A point of the unit disk in the plane z = 0.
  Double3 in_disk() {
    while (true) {
      const Double3 point{signed_share(), signed_share(), 0};
      if (length_squared(point) < 1) return point;
    }
  }

 private:
  std::uint64_t state_ = 0;
};

}  // namespace nestbox::detail::baking
