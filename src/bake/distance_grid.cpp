#include "bake/distance_grid.hpp"

#include <numbers>

namespace nestbox::detail::baking {
namespace {

constexpr double grid_margin = 0.04;  // In unit space.

constexpr double spacing_step = 0.97;  // The node count comes within a tenth of its target.
constexpr double border_inset = 1e-6;  // In spacings. Keeps a look-up within the last cell.

// The worst case: for a tiny mesh in the middle of a cell, the grid reads half the cell's diagonal.
constexpr double interpolation_error = std::numbers::sqrt3 / 2;

// The fine nodes are a share of the tolerance apart, but in unit space no less than the second.
constexpr double fine_share = 0.2, least_fine_spacing = 0.004;
constexpr double aimed_share = 0.85;  // Of the tolerance, since the probes miss the worst point.
constexpr int fine_cache_bits = 18;

}  // namespace

DistanceGrid::DistanceGrid(const UnitMesh& mesh, const FitBox& bound, double node_count,
                           double tolerance)
    : mesh_(&mesh), extent_(bound.grown(grid_margin)), spacing_(largest(extent_.size())) {
  // Not std::cbrt, whose last bit differs between platforms.
  const double cell_volume = extent_.volume() / node_count;
  while (spacing_ * spacing_ * spacing_ > cell_volume) spacing_ *= spacing_step;
  for (int axis = 0; axis < 3; ++axis) {
    nodes_[axis] = static_cast<int>(extent_.size()[axis] / spacing_) + 2;
  }
  for (int z = 0; z < nodes_[2]; ++z) {
    for (int y = 0; y < nodes_[1]; ++y) {
      for (int x = 0; x < nodes_[0]; ++x) {
        const Double3 node = extent_.axes * (extent_.low + Double3(x, y, z) * spacing_);
        distances_.push_back(static_cast<float>(mesh.distance_to(node) / spacing_));
      }
    }
  }
  if (tolerance == 0) return;
  fine_spacing_ = std::max(fine_share * tolerance, least_fine_spacing) / spacing_;
  limit_ = std::max(aimed_share * tolerance / spacing_, interpolation_error * fine_spacing_);
  fine_nodes_.resize(std::size_t{1} << fine_cache_bits);
}

/// The exact distance at the nearest fine node.
double DistanceGrid::fine_distance_at(const Double3& position) const {
  constexpr int bits = 20, middle = 1 << (bits - 1);
  Double3 node;
  std::uint64_t key = 1;
  for (int axis = 0; axis < 3; ++axis) {
    const auto index = static_cast<int>(position[axis] / fine_spacing_ + (middle + 0.5));
    node[axis] = (index - middle) * fine_spacing_;
    key = key << bits | static_cast<std::uint64_t>(index);
  }
  FineNode& cached = fine_nodes_[key * 0x9E3779B97F4A7C15U >> (64 - fine_cache_bits)];
  if (cached.key != key) {
    const double distance = mesh_->distance_to(extent_.axes * (extent_.low + node * spacing_));
    cached = {key, static_cast<float>(distance / spacing_)};
  }
  return cached.distance;
}

/// Both the position and the distance are in spacings.
double DistanceGrid::distance_at(const Double3& position) const {
  const Double3 last_node(nodes_[0] - 1, nodes_[1] - 1, nodes_[2] - 1);
  const Double3 within = min(max(position, {}), last_node - all_axes(border_inset));
  const auto x = static_cast<int>(within.x), y = static_cast<int>(within.y),
             z = static_cast<int>(within.z);
  const Double3 share = within - Double3(x, y, z);

  const int row = nodes_[0], layer = row * nodes_[1];
  const float* cell = &distances_[z * layer + y * row + x];
  const auto mix = [](double from, double to, double t) { return from + (to - from) * t; };
  const auto in_row = [&](int start) { return mix(cell[start], cell[start + 1], share.x); };
  const auto in_layer = [&](int start) { return mix(in_row(start), in_row(start + row), share.y); };
  return mix(in_layer(0), in_layer(layer), share.z) + largest(abs(position - within));
}

DistanceGrid::Slack DistanceGrid::slack_of(const Fit& fit) const {
  if (fit.empty()) return {};
  const auto position_of = [&](const Double3& point) {
    return (extent_.local(point) - extent_.low) * (1 / spacing_);
  };
  double farthest = interpolation_error, finest = limit_;
  const auto measure = [&](const Double3& position) {
    const double distance = distance_at(position);
    farthest = std::max(farthest, distance);
    if (fine_nodes_.empty() || distance + interpolation_error <= finest) return;
    const bool is_far_out = distance > limit_ + 2 * interpolation_error;
    finest = std::max(finest, is_far_out ? distance : fine_distance_at(position));
  };
  if (fit.kind == Kind::box) {
    // The same probes, with one transform for all.
    const Double3 corner = position_of(fit.box.corner(0));
    const Matrix edges = scaled(transposed(extent_.axes) * fit.box.axes, fit.box.size() / spacing_);
    for (const Double3& probe : face_probes) measure(corner + edges * probe);
  } else {
    fit.for_each_probe([&](const Double3& probe) { measure(position_of(probe)); });
  }
  if (mesh_->is_hollow()) {
    for (const Double3& probe : corners_of({{}, all_axes(1.0 / 3), all_axes(2.0 / 3)})) {
      if (fit.holds(fit.box.at(probe))) measure(position_of(fit.box.at(probe)));
    }
  }
  return {(farthest - interpolation_error) * spacing_, limit_ > 0 ? finest / limit_ - 1 : 0};
}

}  // namespace nestbox::detail::baking
