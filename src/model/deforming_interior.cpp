#include "model/deforming_interior.hpp"

#include <algorithm>

#include "model/regions.hpp"

namespace nestbox::detail {
namespace {

/// An open shell with less volume than this times its area to the power of 3/2 faces neither inward
/// nor outward. A sphere has 0.094, and a tube that is 400 times as long as its radius has this.
constexpr double least_volume = 0.01;

SurfaceMoments widened(const FloatMoments& moments, double sign) {
  const auto vector = [](const std::array<float, 3>& v) { return Double3(v[0], v[1], v[2]); };
  return {moments.area, vector(moments.normal) * sign, vector(moments.position),
          moments.height * sign};
}

/// Nothing if the surface holds too little to tell.
std::optional<bool> clearly_faces_inward(const SurfaceMoments& moments, bool is_closed) {
  if (is_closed) return moments.height != 0 ? std::optional(moments.height < 0) : std::nullopt;
  if (moments.is_sheet()) return std::nullopt;
  const double volume = (moments.height - dot(moments.normal, moments.position) / moments.area) / 3;
  if (std::abs(volume) < least_volume * moments.area * std::sqrt(moments.area)) return std::nullopt;
  return volume < 0;
}

}  // namespace

DeformingInterior::DeformingInterior(const ModelData& model, const RestTopology& rest)
    : idle_(Interior{.grid = CellGrid::all_mixed()}),
      refit_(model.triangles),
      moments_(rest.faces_inward.size()),
      is_turned_(moments_.size()) {
  Winding& winding = idle_->winding;
  winding.weights.resize(model.part_count);
  if (rest.whole.closed && (rest.twins.empty() || rest.torn.closed)) return;
  winding.dipoles.resize(dipole_count(model.triangles));
  winding.closed_weights.resize(model.part_count);
}

void DeformingInterior::refit(ModelData& model, const RestTopology& rest,
                              const RestTopology::Surface& surface, MeshView mesh,
                              bool has_changed) {
  if (!model.interior) model.interior.swap(idle_);
  Winding& winding = model.interior->winding;
  if (has_changed) weigh(model, rest, surface);

  // As at a build, a mesh in a plane of the axes has no inside.
  bool has_inside = smallest(model.half_size) > 0 && model.radius > tiny;
  if (has_inside) {
    const std::span dipoles = winding.closed ? std::span<Dipoles>() : std::span(winding.dipoles);
    refit_.refit(model.triangles, moments_, dipoles);
    if (turn_outward(rest, surface)) {
      weigh(model, rest, surface);
      if (!winding.closed) refit_.refit(model.triangles, moments_, dipoles);
    }
    has_inside = has_clear_inside(model, mesh, winding);
  }
  if (!has_inside) model.interior.swap(idle_);
}

void DeformingInterior::weigh(ModelData& model, const RestTopology& rest,
                              const RestTopology::Surface& surface) {
  Winding& winding = model.interior->winding;
  winding.closed = surface.closed;
  for (std::size_t part = 0; part < model.part_count; ++part) {
    const std::uint32_t shell = rest.shell_of[part];
    const auto weight =
        static_cast<std::int8_t>(surface.weights[part] * (is_turned_[shell] ? -1 : 1));
    winding.weights[part] = weight;
    if (!winding.closed)
      winding.closed_weights[part] = surface.is_closed[shell] ? weight : std::int8_t{0};
    model.flags[part] = rest.flips[part];
    if (is_turned_[shell]) model.flags[part].flip();
  }
  refit_.weigh(model.triangles, winding.weights, rest.shell_of);
}

bool DeformingInterior::turn_outward(const RestTopology& rest,
                                     const RestTopology::Surface& surface) {
  // Earlier poses must play no part, so all is judged as the first pose was oriented.
  const auto moments_of = [&](std::size_t i) {
    return widened(moments_[i], is_turned_[i] ? -1 : 1);
  };
  SurfaceMoments all;
  for (std::size_t i = 0; i < moments_.size(); ++i) all.add(moments_of(i), 1);
  const bool is_all_turned = clearly_faces_inward(all, surface.closed).value_or(false);

  bool has_turned = false;
  for (std::size_t i = 0; i < moments_.size(); ++i) {
    const auto inward = clearly_faces_inward(moments_of(i), surface.is_closed[i]);
    const bool is_turned = inward ? *inward != rest.faces_inward[i] : is_all_turned;
    has_turned |= is_turned != is_turned_[i];
    is_turned_[i] = is_turned;
  }
  return has_turned;
}

}  // namespace nestbox::detail
