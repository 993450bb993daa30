#include "pairs/ball_tree.hpp"

#include <algorithm>
#include <numeric>

namespace pairs {

BallTree::BallTree(std::vector<Hull> hulls) : parts(std::move(hulls)) {
  std::vector<std::uint32_t> all(parts.size());
  std::iota(all.begin(), all.end(), 0);
  add_ball(all);
}

std::size_t BallTree::add_ball(std::span<std::uint32_t> members) {
  Vector low = parts[members[0]].points[0], high = low;
  for (const std::uint32_t member : members) {
    for (const auto& [x, y, z] : parts[member].points) {
      low = {std::min(low.x, x), std::min(low.y, y), std::min(low.z, z)};
      high = {std::max(high.x, x), std::max(high.y, y), std::max(high.z, z)};
    }
  }
  Ball ball{(low + high) * 0.5};
  for (const std::uint32_t member : members) {
    for (const Vector& point : parts[member].points) {
      ball.radius = std::max(ball.radius, distance(point, ball.center) + parts[member].radius);
    }
  }

  if (members.size() == 1) {
    ball.part = members[0];
  } else {
    const auto [x, y, z] = high - low;
    const double longest = std::max({x, y, z});
    const Vector axis(x == longest, y == longest, z == longest);
    const std::size_t half = members.size() / 2;
    std::ranges::nth_element(members, members.begin() + half, {}, [&](std::uint32_t member) {
      return dot(parts[member].points.front() + parts[member].points.back(), axis);
    });
    ball.children = {add_ball(members.first(half)), add_ball(members.subspan(half))};
  }
  balls.push_back(ball);
  return balls.size() - 1;
}

double Placed::stretch() const {
  return std::max({length(axes[0]), length(axes[1]), length(axes[2])});
}

Hull Placed::part(std::uint32_t index, Vector path) const {
  Hull hull = tree->parts.at(index == nestbox::no_part ? 0 : index);
  for (Vector& point : hull.points) point = turned(point) + position;
  for (Vector& edge : hull.edges) edge = turned(edge);
  return length(path) > 0 ? Solid{{hull}}.swept(path).parts[0] : hull;
}

Placed Placed::after(const nestbox::Motion& motion, double t) const {
  const Solid frame = Solid{{{.edges = {axes.begin(), axes.end()}}}, position}.after(motion, t);
  const std::vector<Vector>& edges = frame.parts[0].edges;
  return {tree, frame.pivot, {edges[0], edges[1], edges[2]}};
}

void for_each_near(const Placed& a, Vector path, const Placed& b, const double& margin,
                   const std::function<void(std::uint32_t, std::uint32_t)>& visit) {
  const double stretch_a = a.stretch(), stretch_b = b.stretch();
  const double slowness = length(path) > 0 ? 1 / dot(path, path) : 0;
  std::vector<std::array<std::size_t, 2>> left{
      {a.tree->balls.size() - 1, b.tree->balls.size() - 1}};
  while (!left.empty()) {
    const auto [i, j] = left.back();
    left.pop_back();
    const BallTree::Ball &of_a = a.tree->balls[i], &of_b = b.tree->balls[j];
    const Vector between = b.turned(of_b.center) + b.position - a.turned(of_a.center) - a.position;
    const Vector nearest = path * std::clamp(dot(between, path) * slowness, 0.0, 1.0);
    const double radius_a = of_a.radius * stretch_a, radius_b = of_b.radius * stretch_b;
    const double apart = distance(between, nearest);
    if (apart - radius_a - radius_b > margin) continue;
    if (apart > 0) {  // Under unequal scales the balls are ellipsoids, which may reach less far.
      const Vector axis = (between - nearest) * (1 / apart);
      const double reach =
          of_a.radius * a.stretch_along(axis) + of_b.radius * b.stretch_along(axis);
      if (apart - reach > margin) continue;
    }

    if (of_a.part == nestbox::no_part && (radius_a > radius_b || of_b.part != nestbox::no_part)) {
      for (const std::size_t child : of_a.children) left.push_back({child, j});
    } else if (of_b.part == nestbox::no_part) {
      for (const std::size_t child : of_b.children) left.push_back({i, child});
    } else {
      visit(of_a.part, of_b.part);
    }
  }
}

const Hull& PlacedParts::operator[](std::uint32_t index) {
  const auto [place, is_new] = parts_.try_emplace(index);
  if (is_new) place->second = placed_.part(index, path_);
  return place->second;
}

double least_gap(const Placed& a, Vector path, const Placed& b, double limit) {
  PlacedParts of_a(a, path), of_b(b);
  for_each_near(a, path, b, limit, [&](std::uint32_t i, std::uint32_t j) {
    limit = std::min(limit, gap(of_a[i], of_b[j], limit));
  });
  return limit;
}

}  // namespace pairs
