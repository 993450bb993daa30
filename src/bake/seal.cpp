#include "bake/seal.hpp"

#include <algorithm>
#include <type_traits>

#include "bake/pieces.hpp"
#include "bake/uncovered.hpp"

namespace nestbox::detail::baking {
namespace {

// Lengths in unit space.
constexpr double small_growth = 0.002;  // Not worth cutting a piece in two for.
constexpr double unseen_growth = 2e-4;  // Not worth a witness.
constexpr double smallest_cell = 0.02;  // How finely the rim of an open mesh's solid is followed.
constexpr double surface_clearance = 4e-6;  // More than `contains` counts as touching.

double farthest_excess(const Slabs& box, std::span<const Double3> corners) {
  double excess = -unbounded;
  for (const Double3& corner : corners) excess = std::max(excess, box.excess(corner));
  return excess;
}

Slabs grown_around(Slabs box, std::span<const Double3> corners) {
  for (const Double3& corner : corners) box.include(corner);
  return box;
}

template <class Piece>
double extent_of(const Piece& piece) {
  return largest(slabs_around(piece.corners).size());
}

class Sealer {
 public:
  Sealer(const UnitMesh& mesh, std::vector<Slabs> boxes)
      : mesh_(mesh), sealed_{std::move(boxes), {}} {}

  Sealed finish() && {
    for (const BarePatch& patch : uncovered_surface(mesh_, sealed_.boxes)) absorb(patch.polygon);
    if (mesh_.has_inside()) fill_solid(polyhedron_of(mesh_.bound()));
    return std::move(sealed_);
  }

 private:
  /// Every piece ends up within the box that grows least for it, whole or in parts.
  template <class Piece>
  void absorb(const Piece& piece) {
    for (const Piece& part : parts_outside(piece, sealed_.boxes)) {
      Slabs& box = cheapest_box(part.corners);
      const double growth = farthest_excess(box, part.corners);
      if (growth > small_growth && growth < extent_of(part) &&
          growth > 3 * excess_over_all(mean_of(part.corners))) {
        // It is a long crack that runs past several boxes, so each takes the stretch beside it.
        for (const Piece& half : halves_of(part)) absorb(half);
        continue;
      }
      if (growth > unseen_growth) add_witness(box, part.corners);
      box = grown_around(box, part.corners);
    }
  }

  /// The surface is covered by now, so what is left of space is wholly in a closed mesh or wholly
  /// out. Only at a hole of an open mesh can a cell be both.
  void fill_solid(const Polyhedron& space) {
    for (const Polyhedron& cell : parts_outside(space, sealed_.boxes)) {
      const Double3 middle = mean_of(cell.corners);
      const bool solid = is_well_inside(middle);
      const auto differs = [&](const Double3& corner) {
        return is_well_inside(middle + (corner - middle) * 0.8) != solid;
      };
      if (extent_of(cell) > smallest_cell && std::ranges::any_of(cell.corners, differs)) {
        for (const Polyhedron& half : halves_of(cell)) fill_solid(half);
      } else if (solid) {
        absorb(cell);
      }
    }
  }

  /// Rounding leaves slivers of space on the outside of faces that rest on the surface.
  bool is_well_inside(const Double3& point) const {
    constexpr std::array<Double3, 4> ways{{{1, 1, 1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}}};
    return std::ranges::all_of(ways, [&](const Double3& way) {
      return mesh_.is_solid_at(point + way * surface_clearance);
    });
  }

  Slabs& cheapest_box(std::span<const Double3> corners) {
    // With a little thickness, a box that is only a line or a point pays for growing too.
    const auto area = [](const Slabs& box) { return box.grown(unseen_growth).area(); };
    Slabs* cheapest = &sealed_.boxes.front();
    double least = unbounded;
    for (Slabs& box : sealed_.boxes) {
      if (const double cost = area(grown_around(box, corners)) - area(box); cost < least) {
        least = cost;
        cheapest = &box;
      }
    }
    return *cheapest;
  }

  double excess_over_all(const Double3& point) const {
    double least = unbounded;
    for (const Slabs& box : sealed_.boxes) least = std::min(least, box.excess(point));
    return least;
  }

  /// The farthest corner often lies on another box, so the witness is a little inward of it.
  void add_witness(const Slabs& box, std::span<const Double3> corners) {
    const Double3 farthest =
        std::ranges::max(corners, {}, [&](const Double3& corner) { return box.excess(corner); });
    sealed_.witnesses.push_back(farthest + (mean_of(corners) - farthest) * 0.25);
  }

  const UnitMesh& mesh_;
  Sealed sealed_;
};

}  // namespace

Sealed seal(const UnitMesh& mesh, std::vector<Slabs> boxes) {
  return Sealer(mesh, std::move(boxes)).finish();
}

}  // namespace nestbox::detail::baking
