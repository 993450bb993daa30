// Parts sorted into a list for each kind, as an .nbx file stores them.
#pragma once

#include <nestbox/parts.hpp>
#include <optional>

namespace nestbox::detail {

struct PartLists {
  /// How many of the mesh's vertices and triangles are the next hull's.
  struct HullSize {
    std::uint32_t vertices, triangles;
  };

  std::vector<std::uint32_t> kinds;  // Of each part: its index in the variant.
  std::vector<Box> boxes;
  std::vector<Sphere> spheres;
  std::vector<Capsule> capsules;
  std::vector<Cylinder> cylinders;
  std::vector<HullSize> hulls;
  Mesh mesh;  // The hulls, one after another. Each counts its own vertices from 0.

  static PartLists of(std::span<const Part>);

  [[nodiscard]] bool has_more_than_boxes() const {
    return !(kinds.empty() && spheres.empty() && capsules.empty() && cylinders.empty() &&
             hulls.empty());
  }
  [[nodiscard]] bool knows_all_kinds() const;
  /// Nothing if a list is too short or too long for the kinds, which must be known.
  [[nodiscard]] std::optional<std::vector<Part>> joined() const;
};

}  // namespace nestbox::detail
