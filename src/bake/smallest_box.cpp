// The smallest box has a face flush with an edge of the hull (O'Rourke, 1985), so one of its axes
// lies on the arc between the normals of that edge's two faces. Calipers give the best box for
// one axis. So: try axes along every arc, then refine the most promising.
#include "bake/smallest_box.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <vector>

#include "bake/calipers.hpp"
#include "bake/hull.hpp"
#include "math/rotation.hpp"

namespace nestbox::detail::baking {
namespace {

// Sizes below this share of the longest are within the rounding of float coordinates.
constexpr double flatness = 1e-6;

constexpr double arc_step = 0.08;         // Radians between the axes tried along an arc.
constexpr double finest_step = 1e-8;      // Radians.
constexpr std::size_t most_faces = 1000;  // A larger hull has only one axis tried per arc step.
constexpr std::size_t most_refined = 6;

/// A box on the long axis and the widest direction across it: within a small factor of the best.
Slabs rough_bound(std::span<const Double3> points) {
  const auto farthest = [&](const Double3& from, const auto& measure) {
    return *std::ranges::max_element(points, {},
                                     [&](const Double3& p) { return measure(p - from); });
  };
  const Double3 start = farthest(points.front(), length_squared);
  const Double3 along = unit_or(farthest(start, length_squared) - start, {1, 0, 0});
  const Double3 across =
      farthest(start, [&](const Double3& v) { return length_squared(cross(v, along)); }) - start;
  return slabs_around(points, axes_from(along, across));
}

struct Candidate {
  Slabs box;
  Double3 hinge;  // Turning the box's z axis about this keeps it on its arc.
};

class HullFitter {
 public:
  explicit HullFitter(Hull hull) : hull_(std::move(hull)), faces_up_(hull_.normals.size()) {}

  Slabs smallest() {
    std::vector<Candidate> candidates = along_arcs();
    std::ranges::stable_sort(candidates, {}, [](const Candidate& c) { return c.box.volume(); });

    Slabs best = candidates.front().box;
    std::vector<Double3> refined_axes;
    for (const Candidate& candidate : candidates) {
      const Double3 up = candidate.box.axes[2];
      const auto is_close = [&](const Double3& v) { return length(cross(v, up)) < 1.5 * arc_step; };
      if (std::ranges::any_of(refined_axes, is_close)) continue;
      if (const Slabs box = refined(candidate); box.volume() < best.volume()) best = box;
      refined_axes.push_back(up);
      if (refined_axes.size() == most_refined) break;
    }
    return best;
  }

 private:
  /// Only the silhouette matters to the calipers, and it is a small part of a large hull.
  Slabs upright(const Double3& up) {
    for (std::size_t face = 0; face < faces_up_.size(); ++face) {
      faces_up_[face] = dot(hull_.normals[face], up) > 0 ? 1 : 0;
    }
    silhouette_.clear();
    for (const Hull::Edge& edge : hull_.edges) {
      if (faces_up_[edge.left] == faces_up_[edge.right]) continue;
      silhouette_.push_back(hull_.vertices[faces_up_[edge.left] != 0 ? edge.from : edge.to]);
    }
    Slabs box = upright_slabs(silhouette_, up);
    for (const Double3& vertex : hull_.vertices) {
      const double height = dot(vertex, up);
      box.low.z = std::min(box.low.z, height);
      box.high.z = std::max(box.high.z, height);
    }
    return box;
  }

  std::vector<Candidate> along_arcs() {
    std::vector<Candidate> candidates;
    std::set<std::array<long, 4>> cells_tried;
    const auto try_axis = [&](const Double3& up, const Double3& hinge, double spacing) {
      const Double3 cell = up / std::copysign(spacing, up[largest_axis(abs(up))]);
      const std::array key{std::lround(cell.x), std::lround(cell.y), std::lround(cell.z),
                           std::lround(1 / spacing)};
      if (cells_tried.insert(key).second) candidates.push_back({upright(up), hinge});
    };

    // A long edge holds a box flush over a wide range of turns, so those go first.
    const auto direction = [&](const Hull::Edge& edge) {
      return hull_.vertices[edge.to] - hull_.vertices[edge.from];
    };
    std::vector<Hull::Edge> edges = hull_.edges;
    std::ranges::stable_sort(edges, std::greater{},
                             [&](const Hull::Edge& e) { return length_squared(direction(e)); });

    const double face_spacing = hull_.normals.size() <= most_faces ? flatness : arc_step;
    for (const Hull::Edge& edge : edges) {
      const Double3 from = hull_.normals[edge.left], to = hull_.normals[edge.right];
      const Double3 hinge = unit_or(cross(from, to), perpendicular(from));
      try_axis(from, hinge, face_spacing);
      try_axis(to, hinge, face_spacing);
      const Matrix step = rotation_by(hinge * arc_step);
      for (Double3 up = step * from; dot(cross(up, to), hinge) > 0; up = step * up) {
        try_axis(up, hinge, arc_step);
      }
    }
    return candidates;
  }

  /// Tilts the box by ever smaller steps: about its hinge, and about directions that keep
  /// changing, so that it can follow a crease of the volume.
  Slabs refined(const Candidate& start) {
    Slabs best = start.box;
    const auto improves = [&](const Double3& up) {
      const Slabs box = upright(up / length(up));
      const bool smaller = box.volume() < best.volume() * (1 - finest_step);
      if (smaller) best = box;
      return smaller;
    };
    const auto tilt_improves = [&](const Double3& turn) {
      const Double3 up = best.axes[2];
      return improves(up + cross(turn, up)) || improves(up - cross(turn, up));
    };

    constexpr double golden_angle = 2.399963229728653;
    constexpr int most_rounds = 100;
    double step = arc_step / 2;
    for (int round = 0; round < most_rounds && step > finest_step; ++round) {
      const auto [sine, cosine] = sine_cosine(round * golden_angle);
      if (tilt_improves(start.hinge * step)) continue;
      if (tilt_improves(best.axes * Double3{cosine, sine, 0} * step)) continue;
      if (tilt_improves(best.axes * Double3{-sine, cosine, 0} * step)) continue;
      if (round % 4 == 3 && (improves(best.axes[0]) || improves(best.axes[1]))) continue;
      step /= 2;
    }
    return best;
  }

  Hull hull_;
  std::vector<std::uint8_t> faces_up_;
  std::vector<Double3> silhouette_;
};

}  // namespace

Result<Matrix> smallest_box_axes(std::span<const Double3> points) {
  // Offsets from one of the points keep their precision however far away they all are.
  std::vector<Double3> offsets;
  offsets.reserve(points.size());
  for (const Double3& point : points) offsets.push_back(point - points.front());

  const Slabs rough = rough_bound(offsets);
  if (smallest(rough.size()) <= flatness * largest(rough.size())) {
    return own_axes_if_as_good(offsets, upright_slabs(offsets, rough.axes[1]).axes);
  }
  Result<Hull> hull = convex_hull(offsets, rough);
  if (!hull) return hull.error();
  return own_axes_if_as_good(offsets, HullFitter(std::move(*hull)).smallest().axes);
}

Matrix own_axes_if_as_good(std::span<const Double3> points, const Matrix& axes) {
  const Slabs own = slabs_around(points), turned = slabs_around(points, axes);
  // With a little thickness, flat boxes compare by area, and lines by length.
  const double thickness = flatness * flatness * largest(own.size());
  const double limit = turned.grown(thickness).volume() * (1 + flatness);
  return own.grown(thickness).volume() <= limit ? own.axes : axes;
}

}  // namespace nestbox::detail::baking
