#include "harness/worst_case.hpp"

#include <numeric>

#include "harness/random.hpp"

namespace bench {
namespace {

// Whether no point is in front of the triangle. In double, for faces that are almost coplanar.
bool is_hull_face(const std::vector<Vec3>& points, const Triangle& t) {
  const auto from_corner = [&, corner = points[t[0]]](std::uint32_t i) {
    const Vec3 p = points[i];
    return std::array{double{p.x} - corner.x, double{p.y} - corner.y, double{p.z} - corner.z};
  };
  const auto u = from_corner(t[1]), v = from_corner(t[2]);
  for (std::uint32_t i = 0; i < points.size(); ++i) {
    if (i == t[0] || i == t[1] || i == t[2]) continue;
    const auto w = from_corner(i);
    const double height = w[0] * (u[1] * v[2] - u[2] * v[1]) + w[1] * (u[2] * v[0] - u[0] * v[2]) +
                          w[2] * (u[0] * v[1] - u[1] * v[0]);
    if (height > 0) return false;
  }
  return true;
}

}  // namespace

// The convex hull by brute force, which will do for so few points.
Model convex_model(std::uint32_t count) {
  Random random(Stream::hulls, count);
  Model model{};
  model.name = "hull";
  for (std::uint32_t i = 0; i < count; ++i) {
    const Vec3 v = random.direction();
    model.vertices.push_back({v.x, v.y * 0.8F, v.z * 0.6F});
  }
  for (std::uint32_t a = 0; a < count; ++a)
    for (std::uint32_t b = a + 1; b < count; ++b)
      for (std::uint32_t c = a + 1; c < count; ++c)
        if (b != c && is_hull_face(model.vertices, {a, b, c})) model.triangles.push_back({a, b, c});
  model.near_pairs = pose_pairs(Stream::near_pairs, 500, 0.5F, 2);
  return model;
}

void report_times(const std::string& workload, const std::string& model, const std::string& peer,
                  const std::vector<double>& times, Tally tally) {
  const double mean = std::accumulate(times.begin(), times.end(), 0.0) / times.size();
  report(workload, model, peer, mean, times.size(), tally, std::ranges::max(times));
}

}  // namespace bench
