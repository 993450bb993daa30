// Space is cut into cells along the sides of one part after another. A cell inside a part is that
// part's. Each cell that is left over goes to the part that it costs least to grow.
#include "bake/seal.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

#include "bake/cells.hpp"
#include "bake/growth.hpp"

namespace nestbox::detail::baking {
namespace {

// Lengths in unit space.
constexpr double small_growth = 0.002;  // Not worth cutting a crack in two for.
// Not worth a witness. A hull grows in one spot, and any other part along a whole side.
constexpr double unseen_growth = 2e-4, unseen_hull_growth = 0.002;
// Not worth a cut.
constexpr double box_tolerance = 1e-6, hull_tolerance = 1e-4;
constexpr double thin_hull_tolerance = 2e-3;  // Of its thickness, if that is less.
// A part is first cut out roughly, by its box grown by this, since that is quicker to test.
constexpr double rough_margin = 0.01;

// As shares of a round part's radius. Cutting below its skin takes fewer planes.
constexpr double round_tolerance = 5e-4, round_cut_depth = 0.04;
constexpr int most_seal_cuts = 400, most_splits = 24;

// A cell is a crack if one part must grow this many times as much to hold it as to reach it.
constexpr double crack_ratio = 3;
// A cell is mixed if some patch of it could go to another part for this share of the cost.
constexpr double mixed_share = 0.5, least_mixed_cost = 2e-5;
constexpr std::size_t height_probes = 8;
// A patch divides a cell along its plane if it has this share of the cell's extent.
constexpr double divider_share = 0.25;

double extent_of(std::span<const Double3> corners) { return largest(bounding_box(corners).size()); }

double cut_tolerance(const Fit& fit) {
  if (fit.kind == Kind::hull) {
    return box_tolerance + std::min(hull_tolerance, thin_hull_tolerance * smallest(fit.box.size()));
  }
  return box_tolerance + (is_round(fit.kind) ? round_tolerance * fit.radius() : 0);
}

class Sealer {
 public:
  Sealer(const UnitMesh& mesh, std::vector<Fit> fits, std::span<const LineSet> lines_at_stake)
      : mesh_(mesh),
        cutter_(mesh),
        sealed_{std::move(fits)},
        growth_(mesh, sealed_.fits, lines_at_stake),
        last_owner_(mesh.vertex_count(), no_owner) {
    sealed_.contents.resize(sealed_.fits.size());
    sealed_.is_needed.resize(sealed_.fits.size());
  }

  Sealed run(std::span<const std::uint32_t> triangles) && {
    Cell cell = cutter_.whole(triangles);
    const Symmetry symmetry = sealed_.fits.front().symmetry;
    if (sealed_.fits.size() == 1 && !symmetry.has_twin()) {
      give(cell, 0);
    } else if (symmetry.has_mirror()) {
      Cell other_half = cutter_.cut_off(cell, {-unit_vector(symmetry.axis), 0}, 0);
      cover(std::move(cell));
      mirror_all(symmetry.axis);
      cover(std::move(other_half));
      mirror_all(symmetry.axis);
    } else {
      cover(std::move(cell));
    }
    return std::move(sealed_);
  }

 private:
  using Indices = std::vector<std::uint32_t>;
  static constexpr std::uint32_t no_owner = ~0U;

  void mirror_all(int axis) {
    for (Fit& fit : sealed_.fits) fit = fit.mirrored();
    for (std::vector<Double3>& content : sealed_.contents) {
      for (Double3& point : content) point = reflected(point, axis);
    }
    std::ranges::fill(last_owner_, no_owner);
  }

  /// The cells that stand out most go first, since growing for them covers many of the rest.
  void cover(Cell cell) {
    cutter_.find_solid(cell);
    Indices all(sealed_.fits.size());
    std::iota(all.begin(), all.end(), 0);
    boxes_ = all;
    std::erase_if(boxes_, [&](auto index) { return sealed_.fits[index].kind != Kind::box; });

    std::multimap<double, Cell, std::greater<>> by_height;
    for (Cell& left : carve(std::move(cell), std::move(all))) {
      const double height = peak_of(left).height;
      by_height.emplace(height, std::move(left));
    }
    for (auto& [height, left] : by_height) absorb(std::move(left), 0);
  }

  /// Gives each of the parts what it holds of the cell, and returns what is left over.
  std::vector<Cell> carve(Cell whole, Indices parts) {
    std::vector<Cell> left_over;
    std::vector<std::pair<Cell, Indices>> waiting;
    waiting.emplace_back(std::move(whole), std::move(parts));
    while (!waiting.empty()) {
      auto [cell, candidates] = std::move(waiting.back());
      waiting.pop_back();
      if (cell.empty()) continue;
      sort_candidates(cell, candidates);
      if (give_to_holder(cell, candidates)) continue;

      std::optional<std::vector<Cell>> outer;
      while (!outer && !candidates.empty()) {
        outer = peel(cell, candidates.back());
        candidates.pop_back();
      }
      if (!outer) {
        left_over.push_back(std::move(cell));
        continue;
      }
      for (Cell& rest : *outer) {
        cutter_.find_solid(rest);
        if (!rest.empty()) waiting.emplace_back(std::move(rest), candidates);
      }
    }
    return left_over;
  }

  /// Drops the parts that are clear of the cell, and puts last the nearest to a point of it.
  void sort_candidates(const Cell& cell, Indices& candidates) const {
    Double3 low = all_axes(unbounded), high = -low;
    cutter_.all_of(cell, [&](const Double3& point) {
      low = min(low, point);
      high = max(high, point);
      return true;
    });
    const Double3 probe =
        cell.patches.empty()
            ? mean_of(cell.solid)
            : mean_of(cutter_.polygon_of(cell.patches[cell.patches.size() / 2]).corners);
    std::vector<std::pair<double, std::uint32_t>> by_excess;
    for (const std::uint32_t index : candidates) {
      const Fit& fit = sealed_.fits[index];
      const double tolerance = cut_tolerance(fit);
      if (gap_between({{}, low, high}, fit.box) > tolerance) continue;
      const HalfSpace side = fit.side_toward(probe);
      if (cutter_.all_of(cell, [&](const Double3& p) { return side.excess(p) > tolerance; }))
        continue;
      by_excess.emplace_back(side.excess(probe), index);
    }
    std::ranges::sort(by_excess, std::greater{});
    candidates.clear();
    for (const auto& [excess, index] : by_excess) candidates.push_back(index);
  }

  bool give_to_holder(const Cell& cell, const Indices& candidates) {
    const auto holder =
        std::find_if(candidates.rbegin(), candidates.rend(), [&](std::size_t index) {
          const Fit& fit = sealed_.fits[index];
          const double tolerance = cut_tolerance(fit);
          return cutter_.all_of(cell, [&](const Double3& p) { return fit.holds(p, tolerance); });
        });
    if (holder == candidates.rend()) return false;
    give(cell, *holder);
    return true;
  }

  /// Gives the part what it holds of the cell, and returns the cells around that. Nothing, if it
  /// turns out to hold none of it.
  std::optional<std::vector<Cell>> peel(Cell cell, std::uint32_t index) {
    const Fit& fit = sealed_.fits[index];
    std::vector<Cell> outer;
    if (fit.kind != Kind::box) cut_around(cell, {fit.box.grown(rough_margin)}, false, outer);
    cut_around(cell, fit, true, outer);
    if (cell.empty()) return std::nullopt;
    give(cell, index);
    return outer;
  }

  /// Cuts off the farthest point of the content until none is outside the part.
  void cut_around(Cell& cell, const Fit& fit, bool with_solid, std::vector<Cell>& outer) {
    const double tolerance = cut_tolerance(fit);
    for (CellPatch& patch : cell.patches) patch.excess = CellPatch::unknown;
    for (int cuts = 0; cuts < most_seal_cuts; ++cuts) {
      std::optional<Double3> farthest = farthest_of_surface(cell, fit, 2 * tolerance);
      if (!farthest && with_solid) {
        cutter_.find_solid(cell);
        farthest = farthest_outside(cell.solid, fit, 2 * tolerance);
      }
      if (!farthest) return;
      HalfSpace side = fit.side_toward(*farthest);
      const bool is_cap =
          fit.kind == Kind::cylinder && std::abs(dot(side.normal, fit.box.axes[2])) > 0.5;
      if (is_round(fit.kind) && !is_cap) side.offset -= round_cut_depth * fit.radius();
      outer.push_back(cutter_.cut_off(cell, side, tolerance));
    }
    cutter_.find_solid(cell);
  }

  static std::optional<Double3> farthest_outside(std::span<const Double3> points, const Fit& fit,
                                                 double least_excess) {
    std::optional<Double3> farthest;
    for (const Double3& point : points) {
      if (const double excess = fit.excess(point); excess > least_excess) {
        least_excess = excess;
        farthest = point;
      }
    }
    return farthest;
  }

  std::optional<Double3> farthest_of_surface(Cell& cell, const Fit& fit,
                                             double least_excess) const {
    const CellPatch* farthest = nullptr;
    for (CellPatch& patch : cell.patches) {
      if (patch.excess == CellPatch::unknown) {
        patch.excess = 0;
        cutter_.for_each_corner(patch, [&](const Double3& corner) {
          patch.excess = std::max(patch.excess, static_cast<float>(fit.excess(corner)));
        });
      }
      if (farthest == nullptr || patch.excess > farthest->excess) farthest = &patch;
    }
    if (farthest == nullptr) return std::nullopt;
    return farthest_outside(cutter_.polygon_of(*farthest).corners, fit, least_excess);
  }

  /// Afterward the part holds all of the cell's content. Parts only grow, so it stays there.
  void give(const Cell& cell, std::uint32_t index) {
    sealed_.is_needed[index] = true;
    if (Fit& fit = sealed_.fits[index]; fit.kind != Kind::hull) {
      cutter_.all_of(cell, [&](const Double3& point) {
        fit.include(point);
        return true;
      });
      return;
    }
    std::vector<Double3>& content = sealed_.contents[index];
    content.insert(content.end(), cell.solid.begin(), cell.solid.end());
    for (const CellPatch& patch : cell.patches) {
      if (patch.count > 0) {
        cutter_.for_each_corner(patch, [&](const Double3& corner) { content.push_back(corner); });
        continue;
      }
      for (const std::uint32_t vertex : mesh_.triangle(patch.first)) {
        if (std::exchange(last_owner_[vertex], index) != index)
          content.push_back(mesh_.vertex(vertex));
      }
    }
  }

  struct Peak {
    double height = -unbounded;  // Above the nearest part.
    Polygon polygon;             // The patch that it is in, if any.
  };

  Peak peak_of(const Cell& cell) const {
    Peak peak;
    if (!cell.solid.empty()) peak.height = growth_.height_of(mean_of(cell.solid));
    double highest_patch = -unbounded;
    const std::size_t stride = cell.patches.size() / height_probes + 1;
    for (std::size_t index = 0; index < cell.patches.size(); index += stride) {
      Polygon polygon = cutter_.polygon_of(cell.patches[index]);
      const double height = growth_.height_of(mean_of(polygon.corners));
      if (height <= highest_patch) continue;
      highest_patch = height;
      peak = {std::max(peak.height, height), std::move(polygon)};
    }
    return peak;
  }

  void absorb(Cell whole, int splits) {
    // Boxes may have grown over some of it since it was cut out.
    for (Cell& cell : carve(std::move(whole), boxes_)) {
      const std::vector<Double3> content = cutter_.content_of(cell);
      const GrowthCosts::Choice choice = growth_.cheapest_for(content);
      if (splits < most_splits && is_worth_dividing(cell, content, choice)) {
        Cell other = cutter_.cut_off(cell, divider_of(cell, content), box_tolerance);
        for (Cell* half : {&cell, &other}) {
          cutter_.find_solid(*half);
          absorb(std::move(*half), splits + 1);
        }
        continue;
      }
      const Fit& fit = sealed_.fits[choice.part];
      if (choice.growth > (fit.kind == Kind::hull ? unseen_hull_growth : unseen_growth)) {
        add_witness(cell, content, fit);
      }
      give(cell, choice.part);
    }
  }

  /// True if the cell runs past several parts, so that it is cheaper to divide it among them.
  bool is_worth_dividing(const Cell& cell, std::span<const Double3> content,
                         const GrowthCosts::Choice& choice) const {
    const double extent = extent_of(content);
    if (choice.growth <= unseen_growth || extent <= small_growth) return false;
    const Peak peak = peak_of(cell);
    if (choice.growth > std::max(small_growth, crack_ratio * peak.height)) {
      return choice.growth < 2 * extent;
    }
    if (cell.patches.size() < 2) return false;
    const GrowthCosts::Choice own = growth_.cheapest_for(peak.polygon.corners);
    if (own.part == choice.part) return false;
    const double cost = growth_.cost_of(choice.part, content);
    return cost > least_mixed_cost &&
           growth_.cost_of(own.part, peak.polygon.corners) < mixed_share * cost;
  }

  /// Along a large face, which parts the two sides of a crease. Or else across the longest extent.
  HalfSpace divider_of(const Cell& cell, std::span<const Double3> content) const {
    const FitBox bound = bounding_box(content);
    const int axis = largest_axis(bound.size());
    const HalfSpace across{unit_vector(axis), bound.center()[axis]};
    if (cell.patches.size() < 2 || cell.patches.size() > 4 * height_probes) return across;

    const Polygon face =
        cutter_.polygon_of(std::ranges::max(cell.patches, {}, [&](const CellPatch& patch) {
          return area_of(cutter_.polygon_of(patch));
        }));
    const Double3 normal = unit_or(area_vector_of(face), {});
    const HalfSpace along{normal, dot(normal, face.corners[0])};
    const auto has_content_beyond = [&](const HalfSpace& side) {
      return std::ranges::any_of(content, [&](auto& p) { return side.excess(p) > unseen_growth; });
    };
    const bool divides = extent_of(face.corners) > divider_share * bound.size()[axis] &&
                         has_content_beyond(along) && has_content_beyond(along.opposite());
    return divides ? along : across;
  }

  /// The farthest point often lies on another part, so the witness is a little inward of it.
  void add_witness(const Cell& cell, std::span<const Double3> content, const Fit& fit) {
    const Double3 farthest = farthest_outside(content, fit, 0).value_or(content.front());
    for (const CellPatch& patch : cell.patches) {
      const Polygon polygon = cutter_.polygon_of(patch);
      if (std::ranges::find(polygon.corners, farthest) == polygon.corners.end()) continue;
      sealed_.witnesses.push_back(farthest + (mean_of(polygon.corners) - farthest) / 4);
      return;
    }
    const Double3 inward = farthest + (mean_of(content) - farthest) / 4;
    sealed_.witnesses.push_back(mesh_.is_solid_at(inward) ? inward : farthest);
  }

  const UnitMesh& mesh_;
  Cutter cutter_;
  Sealed sealed_;
  GrowthCosts growth_;
  Indices boxes_;
  Indices last_owner_;  // Of each vertex, so that a hull is seldom given one twice.
};

}  // namespace

void Sealed::drop_idle_parts() {
  for (std::size_t index = fits.size(); index-- > 0;) {
    if (is_needed[index]) continue;
    const auto offset = static_cast<std::ptrdiff_t>(index);
    fits.erase(fits.begin() + offset);
    contents.erase(contents.begin() + offset);
    is_needed.erase(is_needed.begin() + offset);
  }
}

Sealed seal(const UnitMesh& mesh, std::span<const std::uint32_t> triangles, std::vector<Fit> fits,
            std::span<const LineSet> lines_at_stake) {
  return Sealer(mesh, std::move(fits), lines_at_stake).run(triangles);
}

}  // namespace nestbox::detail::baking
