#include "harness/workloads.hpp"

#include "harness/random.hpp"

namespace bench::detail {

Box point_box() {
  return {{0.1f, -0.05f, 0.08f}, {0.7f, 0.5f, 0.6f}, Random(Stream::turn).rotation()};
}

std::vector<Vec3> point_cloud(std::size_t count) {
  Random random(Stream::cloud);
  std::vector<Vec3> cloud(count);
  for (Vec3& point : cloud) point = random.in_cube(1);
  return cloud;
}

}  // namespace bench::detail
