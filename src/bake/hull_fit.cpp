// The smallest box has a face flush with an edge of the hull (O'Rourke, 1985), so one of its axes
// lies on the arc between the normals of that edge's two faces. Calipers give the best box for
// one axis. So: try axes along every arc, then refine the most promising.
#include "bake/hull_fit.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>
#include <set>
#include <tuple>
#include <vector>

#include "bake/calipers.hpp"
#include "math/rotation.hpp"

namespace nestbox::detail::baking {
namespace {

// In radians: between the axes tried along an arc, and the last step of each refinement.
constexpr double arc_step = 0.08, rough_step = 2e-4, finest_step = 1e-8;

// Axes this close lead to the same local minimum.
constexpr double same_axis_angle = 1.5 * arc_step;
// Normals this close are those of one flat face, which Qhull has split into triangles.
constexpr double same_face_angle = 1e-6;

// An axis whose box must be this many times the best so far is not worth refining.
constexpr double most_refinement = 1.15;

constexpr std::size_t most_faces = 1000;  // A larger hull has only one axis tried per arc step.
constexpr std::size_t most_refined = 6, most_nearby_faces = 64;
constexpr std::size_t most_vertices = 2000;  // A larger hull is searched by way of a coarser one.

bool are_close(const Double3& axis, const Double3& other) {
  return length(cross(axis, other)) < same_axis_angle;
}

/// A long edge holds a box flush over a wide range of rotations, so it matters most.
std::vector<EdgeHull::Edge> longest_first(const EdgeHull& hull) {
  std::vector<EdgeHull::Edge> edges = hull.edges;
  std::ranges::stable_sort(edges, std::greater{}, [&](const EdgeHull::Edge& edge) {
    return length_squared(hull.vertices[edge.to] - hull.vertices[edge.from]);
  });
  return edges;
}

/// Of a large hull: the ends of its longest edges, and some of the other vertices.
std::vector<Double3> thinned_vertices(const EdgeHull& hull) {
  const std::vector<EdgeHull::Edge> edges = longest_first(hull);
  std::set<std::size_t> kept;
  for (auto edge = edges.begin(); kept.size() < most_vertices / 4; ++edge) {
    kept.insert({edge->from, edge->to});
  }
  const std::size_t stride = 2 * hull.vertices.size() / most_vertices;
  for (std::size_t vertex = 0; vertex < hull.vertices.size(); vertex += stride) kept.insert(vertex);

  std::vector<Double3> vertices;
  vertices.reserve(kept.size());
  for (const std::size_t vertex : kept) vertices.push_back(hull.vertices[vertex]);
  return vertices;
}

struct Candidate {
  FitBox box;
  Double3 hinge;  // Rotating the box's z axis about this keeps it on its arc.
};

class HullFitter {
 public:
  explicit HullFitter(const EdgeHull& hull) : hull_(hull), faces_up_(hull_.normals.size()) {}

  Candidate roughly_smallest() {
    std::vector<Candidate> candidates = along_arcs();
    std::ranges::stable_sort(candidates, {}, [](const Candidate& c) { return c.box.volume(); });

    Candidate best = candidates.front();
    std::vector<Double3> refined_axes;
    for (const Candidate& candidate : candidates) {
      const auto is_known = [&](const Double3& v) { return are_close(v, candidate.box.axes[2]); };
      if (std::ranges::any_of(refined_axes, is_known)) continue;
      const FitBox box = refined(candidate, arc_step / 2, rough_step);
      if (box.volume() < best.box.volume()) best = {box, candidate.hinge};
      std::ranges::copy(candidate.box.axes.columns, std::back_inserter(refined_axes));
      if (refined_axes.size() == 3 * most_refined) break;
    }
    return best;
  }

  /// The best box close to the candidate, which may come from a coarser hull.
  FitBox polished(const Candidate& start) {
    return refined({flush_with_nearby_face(upright(start.box.axes[2])), start.hinge},
                   8 * rough_step, finest_step);
  }

 private:
  FitBox flush_with_nearby_face(const FitBox& start) {
    if (hull_.normals.size() <= most_faces) return start;  // All of them have been tried.
    std::multimap<double, Double3, std::greater<>> by_area;
    for (std::size_t face = 0; face < hull_.normals.size(); ++face) {
      const Double3& normal = hull_.normals[face];
      const Double3& nearest_axis = start.axes[largest_axis(abs(start.local(normal)))];
      if (are_close(normal, nearest_axis)) by_area.emplace(hull_.areas[face], normal);
      if (by_area.size() > most_nearby_faces) by_area.erase(std::prev(by_area.end()));
    }
    FitBox best = start;
    for (const auto& [area, normal] : by_area) {
      if (const FitBox box = upright(normal); box.volume() < best.volume()) best = box;
    }
    return best;
  }

  /// The hull's height along `up` times its projection's area. No box on that axis is smaller.
  double least_volume(const Double3& up) const {
    double projection = 0;
    for (std::size_t face = 0; face < hull_.areas.size(); ++face) {
      projection += std::abs(dot(hull_.normals[face], up)) * hull_.areas[face];
    }
    const auto [low, high] = heights(up);
    return (high - low) * projection / 2;
  }

  std::pair<double, double> heights(const Double3& up) const {
    double low = unbounded, high = -unbounded;
    for (const Double3& vertex : hull_.vertices) {
      low = std::min(low, dot(vertex, up));
      high = std::max(high, dot(vertex, up));
    }
    return {low, high};
  }

  /// Only the silhouette matters to the calipers, and it is a small part of a large hull.
  FitBox upright(const Double3& up) {
    for (std::size_t face = 0; face < faces_up_.size(); ++face) {
      faces_up_[face] = dot(hull_.normals[face], up) > 0 ? 1 : 0;
    }
    silhouette_.clear();
    for (const EdgeHull::Edge& edge : hull_.edges) {
      if (faces_up_[edge.left] == faces_up_[edge.right]) continue;
      silhouette_.push_back(hull_.vertices[faces_up_[edge.left] != 0 ? edge.from : edge.to]);
    }
    FitBox box = upright_box(silhouette_, up);
    std::tie(box.low.z, box.high.z) = heights(up);
    return box;
  }

  std::vector<Candidate> along_arcs() {
    std::vector<Candidate> candidates;
    double best_volume = unbounded;
    std::set<std::array<long, 4>> cells_tried;
    const auto try_axis = [&](const Double3& up, const Double3& hinge, double spacing) {
      const Double3 cell = up / std::copysign(spacing, up[largest_axis(abs(up))]);
      const std::array key{std::lround(cell.x), std::lround(cell.y), std::lround(cell.z),
                           std::lround(1 / spacing)};
      if (!cells_tried.insert(key).second || least_volume(up) > most_refinement * best_volume)
        return;
      candidates.push_back({upright(up), hinge});
      best_volume = std::min(best_volume, candidates.back().box.volume());
    };

    const double face_spacing = hull_.normals.size() <= most_faces ? same_face_angle : arc_step;
    for (const EdgeHull::Edge& edge : longest_first(hull_)) {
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
  FitBox refined(const Candidate& start, double step, double last_step) {
    FitBox best = start.box;
    const auto improves = [&](const Double3& up) {
      const FitBox box = upright(up / length(up));
      const bool smaller = box.volume() < best.volume() * (1 - finest_step);
      if (smaller) best = box;
      return smaller;
    };
    const auto tilt_improves = [&](const Double3& rotation) {
      const Double3 up = best.axes[2];
      return improves(up + cross(rotation, up)) || improves(up - cross(rotation, up));
    };

    constexpr double golden_angle = 2.399963229728653;
    constexpr int most_rounds = 100;
    for (int round = 0; round < most_rounds && step > last_step; ++round) {
      const auto [sine, cosine] = sine_cosine(round * golden_angle);
      if (tilt_improves(start.hinge * step)) continue;
      if (tilt_improves(best.axes * Double3{cosine, sine, 0} * step)) continue;
      if (tilt_improves(best.axes * Double3{-sine, cosine, 0} * step)) continue;
      if (round % 4 == 3 && (improves(best.axes[0]) || improves(best.axes[1]))) continue;
      step /= 2;
    }
    return best;
  }

  const EdgeHull& hull_;
  std::vector<std::uint8_t> faces_up_;
  std::vector<Double3> silhouette_;
};

}  // namespace

Result<FitBox> smallest_around_hull(const EdgeHull& hull, const FitBox& bound) {
  const Result<EdgeHull> coarse =
      hull.vertices.size() > most_vertices ? qhull_of(thinned_vertices(hull), bound) : hull;
  if (!coarse) return coarse.error();
  return HullFitter(hull).polished(HullFitter(*coarse).roughly_smallest());
}

}  // namespace nestbox::detail::baking
