#include "pairs/reference.hpp"

#include <algorithm>
#include <limits>
#include <numbers>

namespace pairs {
namespace {

constexpr double endless = std::numeric_limits<double>::infinity();

/// Rodrigues' formula.
Vector turned(Vector v, Vector turn) {
  const double angle = length(turn);
  if (angle == 0) return v;
  const Vector axis = turn * (1 / angle), across = cross(axis, v);
  return v + across * std::sin(angle) + cross(axis, across) * (1 - std::cos(angle));
}

Vector middle_of(const Hull& hull) {
  Vector sum;
  for (const Vector& point : hull.points) sum = sum + point;
  return sum * (1.0 / static_cast<double>(hull.points.size()));
}

double reach_from(Vector center, const Hull& hull) {
  double reach = 0;
  for (const Vector& point : hull.points) reach = std::max(reach, distance(point, center));
  return reach + hull.radius;
}

std::pair<double, double> shadow(const Hull& hull, Vector axis) {
  double low = endless, high = -endless;
  for (const Vector& point : hull.points) {
    low = std::min(low, dot(point, axis)), high = std::max(high, dot(point, axis));
  }
  return {low, high};
}

/// From b's to a's, of the two that are nearest when seen along `edge`, or in space if that is
/// zero.
Vector between_nearest_corners(const Hull& a, const Hull& b, Vector edge) {
  const bool is_in_space = dot(edge, edge) == 0;
  Vector best;
  double least = endless;
  for (const Vector& on_a : a.points) {
    for (const Vector& on_b : b.points) {
      const Vector between = on_a - on_b, seen = is_in_space ? between : cross(between, edge);
      if (dot(seen, seen) < least) least = dot(seen, seen), best = between;
    }
  }
  return best;
}

double depth_within(const Solid& guest, const Solid& host) {
  double deepest = 0;
  if (!host.is_closed_mesh) return deepest;
  for (const Hull& part : guest.parts) {
    for (const Vector& point : {middle_of(part), part.points[0]}) {
      if (winds_around(host.parts, point)) deepest = std::max(deepest, gap(dot_at(point), host));
    }
  }
  return deepest;
}

}  // namespace

Vector rotated(Vector v, const nestbox::Quat& q) {
  const Vector axis{q.x, q.y, q.z}, across = cross(axis, v);
  return v + (across * q.w + cross(axis, across)) * (2 / (dot(axis, axis) + double{q.w} * q.w));
}

Solid Solid::after(const nestbox::Motion& motion, double t) const {
  Solid result = *this;
  const Vector turn = Vector(motion.rotation) * t;
  result.pivot = pivot + Vector(motion.translation) * t;
  for (Hull& hull : result.parts) {
    for (Vector& point : hull.points) point = turned(point - pivot, turn) + result.pivot;
    for (Vector& edge : hull.edges) edge = turned(edge, turn);
  }
  return result;
}

Solid Solid::swept(Vector path) const {
  Solid result{parts, pivot};
  for (Hull& hull : result.parts) {
    for (const Vector& point : std::vector(hull.points)) hull.points.push_back(point + path);
    hull.edges.push_back(path);
  }
  return result;
}

Solid Solid::part(std::uint32_t index) const {
  return index == nestbox::no_part ? *this : Solid{{parts.at(index)}, pivot};
}

Hull Solid::whole() const {
  Hull hull{.radius = parts[0].radius};
  const auto add_new = [](std::vector<Vector>& list, const std::vector<Vector>& more) {
    for (const Vector& v : more) {
      const auto is_same = [&](const Vector& other) { return distance(v, other) == 0; };
      if (std::ranges::none_of(list, is_same)) list.push_back(v);
    }
  };
  for (const Hull& part : parts) add_new(hull.points, part.points), add_new(hull.edges, part.edges);
  return hull;
}

double Solid::reach() const {
  double reach = 0;
  for (const Hull& part : parts) reach = std::max(reach, reach_from(pivot, part));
  return reach;
}

Solid dot_at(Vector point) { return {{Hull{.points = {point}}}, point}; }

// The gap is the widest between the shadows on any axis. That axis is square to two edges, or leads
// from a corner to an edge or to a corner.
double gap(const Hull& a, const Hull& b, double enough) {
  double widest = -endless;
  const auto is_enough = [&] { return widest - a.radius - b.radius > enough; };
  const auto look_along = [&](Vector axis) {
    if (is_enough() || dot(axis, axis) == 0) return;
    const auto [low_a, high_a] = shadow(a, axis);
    const auto [low_b, high_b] = shadow(b, axis);
    widest = std::max(widest, std::max(low_a - high_b, low_b - high_a) / length(axis));
  };
  look_along(middle_of(a) - middle_of(b));  // Often enough, and so tried first.
  if (is_enough()) return widest - a.radius - b.radius;
  thread_local std::vector<Vector> edges;  // Kept, since this is the tests' innermost loop.
  edges = a.edges;
  edges.insert(edges.end(), b.edges.begin(), b.edges.end());
  for (std::size_t i = 0; i < edges.size() && !is_enough(); ++i) {
    for (std::size_t j = 0; j < i; ++j) look_along(cross(edges[i], edges[j]));
  }
  for (std::size_t i = 0; i < edges.size() && !is_enough(); ++i) {
    look_along(cross(edges[i], {1, 0, 0}));  // These two, in case all the edges are parallel.
    look_along(cross(edges[i], {0, 1, 0}));
  }
  look_along({1, 0, 0});
  if (is_enough()) return widest - a.radius - b.radius;
  look_along(between_nearest_corners(a, b, {}));
  for (std::size_t i = 0; i < edges.size() && !is_enough(); ++i) {
    const Vector between = between_nearest_corners(a, b, edges[i]);
    look_along(cross(edges[i], cross(between, edges[i])));
  }
  return widest - a.radius - b.radius;
}

double gap(const Solid& a, const Solid& b) {
  std::vector<std::pair<Vector, double>> balls;
  for (const Hull& part : b.parts) {
    balls.emplace_back(middle_of(part), reach_from(middle_of(part), part));
  }
  double least = endless;
  for (const Hull& part : a.parts) {
    const Vector middle = middle_of(part);
    const double reach = reach_from(middle, part);
    for (std::size_t i = 0; i < balls.size(); ++i) {
      if (distance(middle, balls[i].first) - reach - balls[i].second > least) continue;
      least = std::min(least, gap(part, b.parts[i], least));
    }
  }
  return least;
}

// Sums the triangles' solid angles, by the formula of Van Oosterom and Strackee.
bool winds_around(const std::vector<Hull>& triangles, Vector point) {
  double half_angle = 0;
  for (const Hull& triangle : triangles) {
    const Vector a = triangle.points[0] - point, b = triangle.points[1] - point,
                 c = triangle.points[2] - point;
    half_angle +=
        std::atan2(dot(a, cross(b, c)), length(a) * (length(b) * length(c) + dot(b, c)) +
                                            length(b) * dot(c, a) + length(c) * dot(a, b));
  }
  return std::abs(half_angle) > std::numbers::pi;
}

double enclosed_depth(const Solid& a, const Solid& b) {
  return std::max(depth_within(a, b), depth_within(b, a));
}

double clearance(const Solid& a, const Solid& b) {
  const double depth = enclosed_depth(a, b);
  return depth > 0 ? std::min(gap(a, b), -depth) : gap(a, b);
}

}  // namespace pairs
