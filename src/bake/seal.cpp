#include "bake/seal.hpp"

#include <algorithm>
#include <map>

#include "bake/pieces.hpp"
#include "bake/uncovered.hpp"

namespace nestbox::detail::baking {
namespace {

// Lengths in unit space.
constexpr double small_growth = 0.002;      // Not worth cutting a piece in two for.
constexpr double unseen_growth = 2e-4;      // Not worth a witness.
constexpr double extra_growth = 0.015;      // How far a box may outreach the nearest to a piece.
constexpr double smallest_cell = 0.02;      // How finely an open mesh's solid is followed.
constexpr double surface_clearance = 4e-6;  // More than `contains` counts as touching.

// A cell is probed this far from its middle to each corner, since corners lie on the surface.
constexpr double corner_probe_share = 0.8;
// A piece is a crack if one box must grow this many times as much to hold it as to reach it.
constexpr double crack_ratio = 3;

// Most growth is too slight to cross a line. Then it is judged by area.
constexpr double growth_area_price = 0.02;

double growth_to_hold(const FitBox& box, std::span<const Double3> corners) {
  double growth = -unbounded;
  for (const Double3& corner : corners) growth = std::max(growth, box.excess(corner));
  return growth;
}

FitBox grown_around(FitBox box, std::span<const Double3> corners) {
  for (const Double3& corner : corners) box.include(corner);
  return box;
}

double extent_of(std::span<const Double3> corners) { return largest(bounding_box(corners).size()); }

class Sealer {
 public:
  Sealer(const UnitMesh& mesh, std::vector<FitBox> boxes, std::span<const LineSet> lines_at_stake)
      : mesh_(mesh), lines_at_stake_(lines_at_stake), boxes_(std::move(boxes)) {}

  Sealed run() && {
    cover_surface();
    if (mesh_.has_inside()) cover_solid(polyhedron_of(mesh_.bound()));
    return {std::move(boxes_), std::move(witnesses_)};
  }

 private:
  /// The patches that stand out most go first, since growing for them covers many of the rest.
  void cover_surface() {
    std::multimap<double, Polygon, std::greater<>> by_height;
    for (BarePatch& patch : uncovered_surface(mesh_, boxes_)) {
      const double height = height_above_boxes(patch.polygon.corners);
      by_height.emplace(height, std::move(patch.polygon));
    }
    for (const auto& [height, polygon] : by_height) absorb(polygon);
  }

  /// The surface is covered by now, so what is left of space is wholly in a closed mesh or wholly
  /// out. Only at a hole of an open mesh can a cell be both.
  void cover_solid(const Polyhedron& space) {
    for (const Polyhedron& cell : pieces_outside(space, boxes_)) {
      const Double3 middle = mean_of(cell.corners);
      const bool solid = is_well_inside(middle);
      const auto differs = [&](const Double3& corner) {
        return is_well_inside(middle + (corner - middle) * corner_probe_share) != solid;
      };
      if (extent_of(cell.corners) > smallest_cell && std::ranges::any_of(cell.corners, differs)) {
        for (const Polyhedron& half : halves_of(cell)) cover_solid(half);
      } else if (solid) {
        absorb(cell);
      }
    }
  }

  /// Afterward, every point of the piece is in a box. Boxes only grow, so it stays there.
  template <class Piece>
  void absorb(const Piece& piece) {
    for (const Piece& fragment : pieces_outside(piece, boxes_)) {
      FitBox& box = boxes_[cheapest_box_for(fragment.corners)];
      const double growth = growth_to_hold(box, fragment.corners);
      if (is_long_crack(fragment.corners, growth)) {
        for (const Piece& half : halves_of(fragment)) absorb(half);
      } else {
        if (growth > unseen_growth) add_witness(box, fragment.corners);
        box = grown_around(box, fragment.corners);
      }
    }
  }

  /// True if the piece runs past several boxes, so that it is cheaper to divide it among them.
  bool is_long_crack(std::span<const Double3> corners, double growth) const {
    return growth > small_growth && growth < extent_of(corners) &&
           growth > crack_ratio * height_above_boxes(corners);
  }

  /// Rounding leaves slivers of space on the outside of faces that rest on the surface.
  bool is_well_inside(const Double3& point) const {
    constexpr std::array<Double3, 4> ways{{{1, 1, 1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}}};
    return std::ranges::all_of(ways, [&](const Double3& way) {
      return mesh_.is_solid_at(point + way * surface_clearance);
    });
  }

  double least_growth_to_hold(std::span<const Double3> corners) const {
    double least = unbounded;
    for (const FitBox& box : boxes_) least = std::min(least, growth_to_hold(box, corners));
    return least;
  }

  double height_above_boxes(std::span<const Double3> corners) const {
    return least_growth_to_hold(std::array{mean_of(corners)});
  }

  std::size_t cheapest_box_for(std::span<const Double3> corners) const {
    const double most_growth = least_growth_to_hold(corners) + extra_growth;
    std::size_t cheapest = 0;
    double least_cost = unbounded;
    for (std::size_t index = 0; index < boxes_.size(); ++index) {
      if (growth_to_hold(boxes_[index], corners) > most_growth) continue;
      // With a little thickness, a box that is only a line or a point pays for growing too.
      const auto cost_of = [&](const FitBox& box) {
        return weight_through(lines_at_stake_[index], box, {}) +
               growth_area_price * box.grown(unseen_growth).area();
      };
      const double cost = cost_of(grown_around(boxes_[index], corners)) - cost_of(boxes_[index]);
      if (cost < least_cost) {
        least_cost = cost;
        cheapest = index;
      }
    }
    return cheapest;
  }

  /// The farthest corner often lies on another box, so the witness is a little inward of it.
  void add_witness(const FitBox& box, std::span<const Double3> corners) {
    const Double3 farthest =
        std::ranges::max(corners, {}, [&](const Double3& corner) { return box.excess(corner); });
    witnesses_.push_back(farthest + (mean_of(corners) - farthest) / 4);
  }

  const UnitMesh& mesh_;
  std::span<const LineSet> lines_at_stake_;
  std::vector<FitBox> boxes_;
  std::vector<Double3> witnesses_;
};

}  // namespace

Sealed seal(const UnitMesh& mesh, std::vector<FitBox> boxes,
            std::span<const LineSet> lines_at_stake) {
  return Sealer(mesh, std::move(boxes), lines_at_stake).run();
}

}  // namespace nestbox::detail::baking
