#include "harness/model.hpp"

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <map>
#include <numeric>
#include <sstream>

#include "harness/measure.hpp"
#include "harness/random.hpp"

namespace bench {
namespace {

[[noreturn]] void refuse_line(const std::string& path, const char* kind, const std::string& line) {
  fail(path + ": bad " + kind + ": " + line);
}

}  // namespace

void read_obj(const std::string& path, Model& model) {
  std::ifstream file(path);
  if (!file) fail(path + ": cannot be opened");
  std::vector<std::array<float, 3>> listed;
  std::map<std::array<float, 3>, std::uint32_t> welded;
  for (std::string line; std::getline(file, line);) {
    std::istringstream words(line);
    std::string word;
    words >> word;
    if (word == "v") {
      auto& p = listed.emplace_back();
      if (!(words >> p[0] >> p[1] >> p[2])) refuse_line(path, "vertex", line);
    } else if (word == "f") {
      std::vector<std::uint32_t> face;
      while (words >> word) {
        const long number = std::strtol(word.c_str(), nullptr, 10);
        const std::size_t index = number < 0 ? listed.size() + number : number - 1;
        if (index >= listed.size()) refuse_line(path, "face", line);
        const auto& p = listed[index];
        const auto [entry, is_new] = welded.emplace(p, model.vertices.size());
        if (is_new) model.vertices.push_back({p[0], p[1], p[2]});
        face.push_back(entry->second);
      }
      for (std::size_t i = 2; i < face.size(); ++i) {
        const Triangle t{face[0], face[i - 1], face[i]};
        if (t[0] != t[1] && t[1] != t[2] && t[2] != t[0]) model.triangles.push_back(t);
      }
    }
  }
  if (model.triangles.empty()) fail(path + ": no triangles read");
}

namespace {

void center_and_scale(Model& model) {
  Vec3 low = model.vertices[0], high = low;
  for (const Vec3 v : model.vertices) {
    low = min(low, v);
    high = max(high, v);
  }
  const Vec3 center = (low + high) * 0.5f, half = (high - low) * 0.5f;
  const float scale = 1 / std::max({half.x, half.y, half.z});
  for (Vec3& v : model.vertices) v = (v - center) * scale;
  model.half = half * scale;
}

bool is_closed(const std::vector<Triangle>& triangles) {
  std::vector<std::array<std::uint32_t, 2>> forward, backward;
  for (const Triangle& t : triangles) {
    for (int i = 0; i < 3; ++i) {
      forward.push_back({t[i], t[(i + 1) % 3]});
      backward.push_back({t[(i + 1) % 3], t[i]});
    }
  }
  std::sort(forward.begin(), forward.end());
  std::sort(backward.begin(), backward.end());
  return forward == backward && std::adjacent_find(forward.begin(), forward.end()) == forward.end();
}

bool is_one_piece(const Model& model) {
  std::vector<std::uint32_t> leaders(model.vertices.size());
  std::iota(leaders.begin(), leaders.end(), 0);
  const auto leader_of = [&](std::uint32_t vertex) {
    while (leaders[vertex] != vertex) vertex = leaders[vertex] = leaders[leaders[vertex]];
    return vertex;
  };
  for (const Triangle& t : model.triangles)
    for (const std::uint32_t vertex : t) leaders[leader_of(vertex)] = leader_of(t[0]);
  const std::uint32_t first = leader_of(model.triangles[0][0]);
  return std::ranges::all_of(model.triangles,
                             [&](const Triangle& t) { return leader_of(t[0]) == first; });
}

// 32 boxes centered on points that are uniform over the surface.
std::vector<Box> surface_boxes(const Model& model) {
  const auto& v = model.vertices;
  std::vector<double> area_up_to;
  double area = 0;
  for (const Triangle& t : model.triangles)
    area_up_to.push_back(area += length(cross(v[t[1]] - v[t[0]], v[t[2]] - v[t[0]])));
  Random random(Stream::boxes);
  std::vector<Box> boxes(32);
  for (Box& box : boxes) {
    const auto pick =
        std::lower_bound(area_up_to.begin(), area_up_to.end(), random.in(0, 1) * area);
    const Triangle& t = model.triangles[pick - area_up_to.begin()];
    const float out = std::sqrt(random.in(0, 1)), across = random.in(0, 1);
    box.center = v[t[0]] * (1 - out) + v[t[1]] * (out * (1 - across)) + v[t[2]] * (out * across);
    box.half = {random.in(0.1f, 0.25f), random.in(0.1f, 0.25f), random.in(0.1f, 0.25f)};
    box.rotation = random.rotation();
  }
  return boxes;
}

}  // namespace

std::vector<PosePair> pose_pairs(Stream stream, std::size_t count, float nearest, float farthest) {
  Random random(stream);
  std::vector<PosePair> pairs(count);
  for (PosePair& pair : pairs) {
    pair.a = {{0, 0, 0}, random.rotation()};
    const Vec3 direction = random.direction();
    pair.b = {direction * random.in(nearest, farthest), random.rotation()};
  }
  return pairs;
}

std::vector<Ray> camera_rays(const Model& model) {
  constexpr int side = 512;
  const Vec3 eye{0, 0, 3};
  float across = 0, up = 0;
  for (const Vec3 vertex : model.vertices) {
    const Vec3 seen = Axes(model.rotation).to_world(vertex) - eye;
    across = std::max(across, std::abs(seen.x / seen.z));
    up = std::max(up, std::abs(seen.y / seen.z));
  }
  const auto offset = [](int pixel) { return static_cast<float>(2 * pixel + 1) / side - 1; };
  std::vector<Ray> rays;
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x)
      rays.push_back({eye, unit(Vec3{across * offset(x), up * offset(y), -1}), 6});
  }
  return rays;
}

std::vector<Box> read_boxes(const std::string& path) {
  std::ifstream file(path);
  std::vector<Box> boxes;
  for (std::string line; std::getline(file, line);) {
    if (line.find_first_not_of(" \t\r") == std::string::npos) continue;
    auto& [c, h, q] = boxes.emplace_back();
    std::istringstream words(line);
    words >> c.x >> c.y >> c.z >> h.x >> h.y >> h.z >> q.x >> q.y >> q.z >> q.w;
    q = unit(q);
    if (!words || std::min({h.x, h.y, h.z}) <= 0 || !std::isfinite(q.w))
      refuse_line(path, "box", line);
  }
  if (boxes.empty()) fail(path + ": no boxes read");
  return boxes;
}

std::vector<Hull> read_hulls(const std::string& path) {
  std::ifstream file(path);
  std::vector<Hull> hulls;
  for (std::string line; std::getline(file >> std::ws, line);) {
    std::istringstream words(line);
    std::size_t vertices = 0, triangles = 0;
    if (!(words >> vertices >> triangles) || std::max(vertices, triangles) > line.size())
      refuse_line(path, "hull", line);
    Hull hull{std::vector<Vec3>(vertices), std::vector<Triangle>(triangles)};
    for (Vec3& v : hull.vertices) words >> v.x >> v.y >> v.z;
    for (Triangle& t : hull.triangles) words >> t[0] >> t[1] >> t[2];
    if (!words) refuse_line(path, "hull", line);
    hulls.push_back(std::move(hull));
  }
  if (hulls.empty()) fail(path + ": no hulls read");
  return hulls;
}

Model load_model(const std::string& path) {
  Model model;
  model.name = std::filesystem::path(path).stem().string();
  read_obj(path, model);
  center_and_scale(model);
  // The peers cannot tell the inside of pieces that overlap.
  model.closed = is_closed(model.triangles) && is_one_piece(model);
  model.rotation = Random(Stream::turn).rotation();

  const Axes axes(model.rotation);
  Random for_points(Stream::points), for_rays(Stream::rays);
  for (int i = 0; i < 50'000; ++i)
    model.points.push_back(axes.to_world(for_points.in_box(model.half)));
  for (int i = 0; i < 100'000; ++i) {
    const Vec3 origin = for_rays.direction() * 3;
    model.rays.push_back({origin, unit(axes.to_world(for_rays.in_box(model.half)) - origin), 6});
  }
  model.sweeps.assign(model.rays.begin(), model.rays.begin() + 5'000);
  model.near_pairs = pose_pairs(Stream::near_pairs, 2'000, 0.5f, 2);
  model.far_pairs = pose_pairs(Stream::far_pairs, 500, 1.5f, 3);
  model.boxes = surface_boxes(model);
  return model;
}

}  // namespace bench
