// Baselines for `points`: the loops a user would write, and the cost of only reading the array.
#include <cmath>
#include <cstring>

#include "harness/workloads.hpp"

using namespace bench;

namespace {

void with_branches(const Box& box, const Vec3* points, std::size_t count,
                   std::uint8_t* __restrict inside) {
  const Axes axes(box.rotation);
  for (std::size_t i = 0; i < count; ++i) {
    const Vec3 p = axes.to_local(points[i] - box.center);
    inside[i] =
        std::abs(p.x) <= box.half.x && std::abs(p.y) <= box.half.y && std::abs(p.z) <= box.half.z;
  }
}

void branch_free(const Box& box, const Vec3* points, std::size_t count,
                 std::uint8_t* __restrict inside) {
  const Axes axes(box.rotation);
  for (std::size_t i = 0; i < count; ++i) {
    const Vec3 p = axes.to_local(points[i] - box.center);
    inside[i] = (std::abs(p.x) <= box.half.x) & (std::abs(p.y) <= box.half.y) &
                (std::abs(p.z) <= box.half.z);
  }
}

// Reads every byte and answers nothing. Several accumulators let the loads run side by side.
void read_only(const Box&, const Vec3* points, std::size_t count, std::uint8_t* inside) {
  constexpr std::size_t step = 16;  // Points per pass of the inner loop; divides both counts.
  std::uint32_t seen[3 * step] = {};
  for (std::size_t i = 0; i + step <= count; i += step) {
    const char* bytes = reinterpret_cast<const char*>(points + i);
    for (std::size_t k = 0; k < 3 * step; ++k) {
      std::uint32_t word;
      std::memcpy(&word, bytes + sizeof word * k, sizeof word);
      seen[k] |= word;
    }
  }
  inside[0] = std::count(std::begin(seen), std::end(seen), 0u);
}

}  // namespace

int main(int argc, char** argv) {
  start(argc, argv);
  points(PEER "-branches", with_branches);
  points(PEER "-branch-free", branch_free);
  points(PEER "-read-only", read_only);
}
