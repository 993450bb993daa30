// GJK (Gilbert, Johnson and Keerthi 1988): a simplex of differences a - b walks toward zero.
#include "convex/gjk.hpp"

#include "math/tolerances.hpp"

namespace nestbox::detail {
namespace {

/// Every step must get nearer, and even hulls take no more than a dozen or two.
constexpr int max_gjk_steps = 100;

struct Vertex {
  Double3 difference, on_b;
};

/// The vertices that the nearest point so far is a mix of.
struct Simplex {
  std::array<Vertex, 3> vertices;
  int count = 0;
  NearestCores nearest;

  void keep(const Vertex& vertex, double weight) {
    if (weight <= 0) return;
    vertices[count++] = vertex;
    nearest.on_b += vertex.on_b * weight;
  }

  // Cross products keep a short result perpendicular to the edge or face. A weighted sum would not.
  void find_between() {
    const Double3& first = vertices[0].difference;
    const Double3 edge = vertices[1].difference - first;
    if (count == 1) {
      nearest.between = first;
    } else if (count == 2) {
      nearest.between = cross(edge, cross(first, edge)) * (1 / dot(edge, edge));
    } else {
      const Double3 normal = cross(edge, vertices[2].difference - first);
      nearest.between = normal * (dot(normal, first) / dot(normal, normal));
    }
  }
};

Simplex reduce(const Vertex& a, const Vertex& b) {
  const double share = share_along_segment({}, a.difference, b.difference);
  Simplex simplex;
  simplex.keep(a, 1 - share), simplex.keep(b, share);
  simplex.find_between();
  return simplex;
}

Simplex reduce(const Vertex& a, const Vertex& b, const Vertex& c) {
  const Double3 weights = nearest_weights({}, {a.difference, b.difference, c.difference});
  Simplex simplex;
  simplex.keep(a, weights.x), simplex.keep(b, weights.y), simplex.keep(c, weights.z);
  simplex.find_between();
  return simplex;
}

/// `apex` lies on zero's side of `base`, so the nearest point is on a face with it, or inside.
Simplex reduce(const std::array<Vertex, 3>& base, const Vertex& apex) {
  const Double3& top = apex.difference;
  const Corners edges{base[0].difference - top, base[1].difference - top, base[2].difference - top};
  const double volume = dot(edges[0], cross(edges[1], edges[2]));
  const bool is_flat = std::abs(volume) <= double_error * largest(abs(edges[0])) *
                                               largest(abs(edges[1])) * largest(abs(edges[2]));
  Simplex best;
  Double3 common = apex.on_b;
  for (int i = 0; i < 3; ++i) {
    const int j = (i + 1) % 3, k = (i + 2) % 3;
    const double weight = is_flat ? -1 : -dot(top, cross(edges[j], edges[k])) / volume;
    common += (base[i].on_b - apex.on_b) * weight;
    if (weight >= 0) continue;
    const Simplex face = reduce(base[j], base[k], apex);
    if (best.count == 0 ||
        length_squared(face.nearest.between) < length_squared(best.nearest.between)) {
      best = face;
    }
  }
  if (best.count == 0) best.nearest = {{}, common};
  return best;
}

/// `is_settled(square, product)` may end it early. The distance is at most the root of `square`,
/// and at least `product` over that root.
template <class IsSettled>
NearestCores walk_to_zero(const Convex& a, const Convex& b, const IsSettled& is_settled) {
  const auto vertex_against = [&](const Double3& direction) {
    const Double3 on_b = b.support(direction);
    return Vertex{a.support(-direction) - on_b, on_b};
  };

  Simplex simplex;
  simplex.keep(vertex_against(a.center() - b.center()), 1);
  simplex.find_between();
  for (int step = 0; step < max_gjk_steps; ++step) {
    const Double3& between = simplex.nearest.between;
    const double square = length_squared(between);
    const Vertex next = vertex_against(between);
    const double product = dot(between, next.difference);
    if (square - product <= double_error * square || is_settled(square, product)) break;

    const auto& [first, second, third] = simplex.vertices;
    const Simplex nearer = simplex.count == 1   ? reduce(first, next)
                           : simplex.count == 2 ? reduce(first, second, next)
                                                : reduce(simplex.vertices, next);
    if (!(length_squared(nearer.nearest.between) < square)) break;
    simplex = nearer;
  }
  return simplex.nearest;
}

}  // namespace

NearestCores nearest_to_triangle(const Double3& point, const Corners& triangle) {
  const auto vertex = [&](int i) { return Vertex{point - triangle[i], triangle[i]}; };
  return reduce(vertex(0), vertex(1), vertex(2)).nearest;
}

NearestCores gjk(const Convex& a, const Convex& b) {
  return walk_to_zero(a, b, [](double /*square*/, double /*product*/) { return false; });
}

bool are_within(const Convex& a, const Convex& b, double distance) {
  const double limit = distance * distance;
  const auto is_settled = [&](double square, double product) {
    return square <= limit || product * std::abs(product) > limit * square;
  };
  return length_squared(walk_to_zero(a, b, is_settled).between) <= limit;
}

}  // namespace nestbox::detail
