#include "model/orientation.hpp"

#include <algorithm>
#include <numeric>

#include "model/shells.hpp"
#include "model/topology.hpp"
#include "model/winding.hpp"

namespace nestbox::detail {
namespace {

/// How many points, spread over a shell by area, vote on whether it is inside out.
constexpr int shell_probes = 8;
/// A quarter is enough for an open shell, since much of it may be sunk into another. A shell with
/// no border needs just one, and the mesh as a whole needs most.
constexpr int open_shell_votes = shell_probes / 4, whole_mesh_votes = shell_probes / 2 + 1;

class Orienter {
 public:
  Orienter(const ModelData& model, Regions& regions)
      : model_(model),
        regions_(regions),
        patches_(orient_patches(regions)),
        components_(connected_shells(regions)) {
    update();

    // From coarse to fine, so that dents and loose sheets turn with what they belong to.
    const Shell whole = patches_.regions;
    if (components_.size() > 1 && is_inside_out(whole, whole_mesh_votes)) {
      turn_over(regions_, whole);
      update();
    }
    turn_outward(components_);
    if (patches_.size() != components_.size()) turn_outward(patches_);
  }

  Winding take_winding() {
    for (std::size_t i = 0; i < components_.size() && !winding_.closed; ++i) {
      if (edges_cancel(regions_, components_[i]))
        add_weights(components_[i], winding_.closed_weights);
    }
    return std::move(winding_);
  }

 private:
  void add_weights(Shell shell, std::vector<std::int8_t>& weights) const {
    weights.resize(model_.part_count);
    for (const std::uint32_t index : shell) {
      const auto weight = static_cast<std::int8_t>(regions_.all[index].weight());
      for (const std::uint32_t part : regions_.parts(regions_.all[index])) weights[part] = weight;
    }
  }

  void update() {
    close_junctions(regions_, patches_, components_);
    std::vector<std::int8_t> weights;
    const auto is_as_given = [](const Region& region) { return region.weight() == 1; };
    if (!regions_.duplicates.empty() || !std::ranges::all_of(regions_.all, is_as_given)) {
      add_weights(patches_.regions, weights);
    }
    winding_ = make_winding(model_, std::move(weights), edges_cancel(regions_, patches_.regions));
  }

  /// Just in front of a triangle, near the point `on` it.
  [[nodiscard]] Double3 in_front(const Region& region, const Corners& corners,
                                 const Double3& on) const {
    return on + unit_or(normal_of(corners), {}) * (region.sign * probe_offset(model_, winding_));
  }

  template <class Visit>
  void for_each_face(Shell shell, const Visit& visit) const {
    for (const std::uint32_t index : shell) {
      const Region& region = regions_.all[index];
      if (region.count == 0) continue;
      for (const std::uint32_t part : regions_.parts(region)) {
        visit(region, corners_of(regions_.mesh, regions_.mesh.triangles[part]));
      }
    }
  }

  [[nodiscard]] std::vector<Double3> spread_probes(Shell shell) const {
    const double stride = moments_of(regions_, shell).area / shell_probes;
    std::vector<Double3> probes;
    double ahead = stride / 2;
    for_each_face(shell, [&](const Region& region, const Corners& corners) {
      for (ahead -= length(normal_of(corners)) / 2; ahead < 0 && probes.size() < shell_probes;
           ahead += stride) {
        probes.push_back(in_front(region, corners, centroid(corners)));
      }
    });
    return probes;
  }

  /// A shell that sticks out of another by only a little is likely to do so at an extreme.
  void add_extreme_probes(Shell shell, std::vector<Double3>& probes) const {
    constexpr double toward_centroid = 1.0 / 16;  // Off the corner, and so clear of other faces.
    std::array<Double3, 6> extremes;
    std::array<double, 6> heights{};
    heights.fill(-infinity);
    for_each_face(shell, [&](const Region& region, const Corners& corners) {
      for (const Double3& corner : corners) {
        const Double3 on = corner + (centroid(corners) - corner) * toward_centroid;
        for (int way = 0; way < 6; ++way) {
          const double height = way < 3 ? on[way] : -on[way - 3];
          if (height > heights[way])
            heights[way] = height, extremes[way] = in_front(region, corners, on);
        }
      }
    });
    probes.insert(probes.end(), extremes.begin(), extremes.end());
  }

  [[nodiscard]] std::vector<Double3> probes_for(Shell shell) const {
    std::vector<Double3> probes = spread_probes(shell);
    if (!probes.empty() && !has_border(regions_, shell)) add_extreme_probes(shell, probes);
    return probes;
  }

  [[nodiscard]] bool is_inside_out(Shell shell, int votes) const {
    const SurfaceMoments moments = moments_of(regions_, shell);
    if (!moments.faces_inward() || moments.is_sheet()) return false;
    return std::ranges::any_of(
        votes == 1 ? probes_for(shell) : spread_probes(shell), [&](const Double3& probe) {
          return winding_number(model_, winding_, probe) < -clearly_inside && --votes == 0;
        });
  }

  /// Whether a shell was the wall of a cavity in what has been turned over since `before`.
  [[nodiscard]] bool was_cavity(Shell shell, const Winding& before) const {
    const std::vector<Double3> probes = probes_for(shell);
    return !probes.empty() && std::ranges::all_of(probes, [&](const Double3& probe) {
      const float old = winding_number(model_, before, probe);
      return old < -barely_inside &&
             winding_number(model_, winding_, probe) - old > 2 * barely_inside;
    });
  }

  void turn_outward(const Shells& shells) {
    std::vector<bool> is_turned(shells.size());
    for (std::size_t i = 0; i < shells.size(); ++i) {
      is_turned[i] =
          is_inside_out(shells[i], has_border(regions_, shells[i]) ? open_shell_votes : 1);
      if (is_turned[i]) turn_over(regions_, shells[i]);
    }
    if (std::find(is_turned.begin(), is_turned.end(), true) == is_turned.end()) return;
    const Winding before = std::move(winding_);
    update();

    bool has_cavity = false;
    for (std::size_t i = 0; i < shells.size(); ++i) {
      if (is_turned[i] || !was_cavity(shells[i], before)) continue;
      turn_over(regions_, shells[i]);
      has_cavity = true;
    }
    if (has_cavity) update();
  }

  const ModelData& model_;
  Regions& regions_;
  Shells patches_, components_;
  Winding winding_;
};

}  // namespace

Winding orient(ModelData& model, const Mesh& mesh, const Adjacency& adjacency) {
  Regions regions(mesh, adjacency);
  Winding winding = Orienter(model, regions).take_winding();
  for (const Region& region : regions.all) {
    if (region.sign > 0) continue;
    for (const std::uint32_t part : regions.parts(region)) model.flags[part].flip();
  }
  for (const auto& [part, original, is_reversed] : regions.duplicates) {
    if (model.flags[original].is_flipped() != is_reversed) model.flags[part].flip();
  }
  return winding;
}

}  // namespace nestbox::detail
