#include "harness/everyday.hpp"

#include "harness/random.hpp"

namespace bench {
namespace {

// A pose from which a path along z is exact in float, so that it meets a point with no rounding.
Pose on_grid(Vec3 v) {
  return {Vec3{std::round(v.x * 64), std::round(v.y * 64), std::round(v.z * 64)} * (1.0F / 64),
          {0, 0, 0, 1}};
}

bool coincides(Spacing spacing, std::size_t index) {
  return spacing == Spacing::coincident && index % 2 == 0;
}

}  // namespace

std::string name_of(Kind kind) {
  return std::array{"point", "sphere", "capsule", "box"}[static_cast<std::size_t>(kind)];
}

std::vector<PosePair> shape_pairs(Spacing spacing) {
  Random random(Stream::shapes);
  std::vector<PosePair> pairs(20'000);
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    auto& [a, b] = pairs[i];
    a = {random.direction() * 10, random.axis_and_angle()};
    const float apart = spacing == Spacing::far ? random.in(2, 10) : random.in(0.05F, 0.3F);
    b = {a.position + random.direction() * apart, random.axis_and_angle()};
    if (coincides(spacing, i)) a = b = on_grid(a.position);
  }
  return pairs;
}

std::vector<Approach> approaches(Spacing spacing) {
  Random random(Stream::approaches);
  std::vector<Approach> all;
  for (const auto& [a, b] : shape_pairs(spacing)) {
    const Vec3 along = coincides(spacing, all.size()) ? Vec3{0, 0, 1} : random.direction();
    all.push_back({{{a.position - along * (path_length / 2), a.rotation}, along, path_length}, b});
  }
  return all;
}

std::vector<Pose> poses_in(const Model& model) {
  Random random(Stream::shapes);
  std::vector<Pose> poses(5'000);
  for (std::size_t i = 0; i < poses.size(); ++i)
    poses[i] = {model.points[i], random.axis_and_angle()};
  return poses;
}

std::vector<Cast> casts_at(const Model& model) {
  Random random(Stream::shapes);
  std::vector<Cast> casts(2'000);
  for (std::size_t i = 0; i < casts.size(); ++i) {
    const Ray& path = model.sweeps[i];
    casts[i] = {{path.origin, random.axis_and_angle()}, path.direction, path.length};
  }
  return casts;
}

}  // namespace bench
