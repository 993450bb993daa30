// What a mesh file may hold. Each limit is checked before the memory is taken.
#pragma once

#include <cstdint>
#include <nestbox/result.hpp>
#include <string>

namespace nestbox::detail {

struct Limit {
  std::uint64_t most;
  const char* things;

  [[nodiscard]] Error exceeded() const {
    return {ErrorCode::too_large, "over the limit of " + std::to_string(most) + " " + things};
  }
};

#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
// A small file may rightly fill a limit with instances, which a fuzzer would report as a hang.
inline constexpr std::uint64_t limit_scale = 10'000;
#else
inline constexpr std::uint64_t limit_scale = 10'000'000;
#endif

inline constexpr Limit triangle_limit{10 * limit_scale, "triangles"};
inline constexpr Limit vertex_limit{3 * triangle_limit.most, "vertices"};
inline constexpr Limit animation_limit{vertex_limit.most, "keys, weights and morph offsets"};
inline constexpr Limit corner_limit{1'000'000, "corners in a face"};
inline constexpr Limit node_limit{limit_scale, "nodes"};
inline constexpr Limit nesting_limit{1'000, "levels of nesting"};

}  // namespace nestbox::detail
