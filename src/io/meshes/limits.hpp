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

inline constexpr Limit triangle_limit{100'000'000, "triangles"};
inline constexpr Limit vertex_limit{3 * triangle_limit.most, "vertices"};
inline constexpr Limit corner_limit{1'000'000, "corners in a face"};
inline constexpr Limit node_limit{10'000'000, "nodes"};
inline constexpr Limit nesting_limit{1'000, "levels of nesting"};

}  // namespace nestbox::detail
