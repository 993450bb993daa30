// What the tests of passages have in common.
#pragma once

#include "core/checks.hpp"
#include "support/allocations.hpp"

namespace core_test {

using reference::dot;
using reference::length;
using reference::unit;

inline std::vector<nestbox::Passage> all_passages(const Ray& ray, const Shape& shape) {
  std::vector<nestbox::Passage> passages(raycast_through(ray, shape, {}));
  const std::size_t before = allocation_count();
  const std::size_t count = raycast_through(ray, shape, passages), after = allocation_count();
  EXPECT_EQ(count, passages.size());
  EXPECT_EQ(after, before);
  return passages;
}

/// A square of side 2 at some z, facing +z.
inline Mesh sheet_at(float z) { return moved(terrain(2, 0), {0, 0, z}); }

}  // namespace core_test
