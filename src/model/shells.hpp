// Joins the regions of a mesh into shells, and makes the winding within each consistent.
#pragma once

#include "model/regions.hpp"

namespace nestbox::detail {

/// Some regions, by their indices.
using Shell = std::span<const std::uint32_t>;

/// A partition of all the regions.
struct Shells {
  std::vector<std::uint32_t> regions, starts{0};
  std::vector<std::uint32_t> shell_of;  // For each region.

  [[nodiscard]] std::size_t size() const { return starts.size() - 1; }
  Shell operator[](std::size_t i) const {
    return {regions.data() + starts[i], regions.data() + starts[i + 1]};
  }
};

/// Joins regions across edges that two triangles share, into *patches*. In each, it turns over the
/// regions that disagree with most of its area.
Shells orient_patches(Regions&);

/// Joins regions across all shared edges.
Shells connected_shells(const Regions&);

/// Where three or more triangles meet, turns over or leaves out a patch, or counts its duplicates,
/// if that closes the surface. A flat wall between two halves of a solid is left out, for one.
void close_junctions(Regions&, const Shells& patches, const Shells& components);

/// As the regions are now turned.
SurfaceMoments moments_of(const Regions&, Shell);
bool has_border(const Regions&, Shell);
void turn_over(Regions&, Shell);

/// Whether every edge is run as often one way as the other. The winding number is then a whole
/// number everywhere.
bool edges_cancel(const Regions&, Shell);

}  // namespace nestbox::detail
