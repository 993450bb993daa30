// The layout of a leaf: eight parts, side by side for SIMD. A spare lane repeats another.
#pragma once

#include <nestbox/mesh.hpp>

#include "bvh/aabb.hpp"
#include "math/lanes.hpp"
#include "math/nearest.hpp"
#include "math/oriented_box.hpp"

namespace nestbox::detail {

inline constexpr std::size_t max_parts = std::size_t{1} << 28;

/// The caller's index of the part in a lane.
class LeafPart {
 public:
  LeafPart() = default;
  explicit LeafPart(std::uint32_t index, std::uint32_t first_corner = 0)
      : bits_(first_corner << 28 | index) {}

  [[nodiscard]] std::uint32_t index() const { return bits_ & (max_parts - 1); }
  /// The caller's number for the corner that a leaf has first.
  [[nodiscard]] std::uint32_t first_corner() const { return bits_ >> 28 & 3; }
  /// This is the sign bit, which SIMD reads from all lanes at once.
  [[nodiscard]] bool is_spare() const { return bits_ >> 31 != 0; }
  [[nodiscard]] LeafPart as_spare() const {
    LeafPart spare = *this;
    spare.bits_ |= 1U << 31;
    return spare;
  }

 private:
  std::uint32_t bits_;
};

struct alignas(32) LeafParts : std::array<LeafPart, width> {
  [[nodiscard]] LaneSet lanes() const {
    LaneSet used;
    for (int lane = 0; lane < width; ++lane)
      used.bits |= unsigned{!(*this)[lane].is_spare()} << lane;
    return used;
  }
  /// Makes the lanes from `first` on spare copies of the last item.
  void repeat_from(int first, int lanes_per_item) {
    for (int i = first; i < width; ++i) (*this)[i] = (*this)[i - lanes_per_item].as_spare();
  }
};

/// Four quads. Two neighboring lanes share an edge, and each stores one end of it: the triangle in
/// a lane is (base[lane], base[lane ^ 1], apex[lane]), which is wound as the caller's is.
struct TriangleLeaf {
  using Geometry = MeshView;
  static constexpr int lanes_per_item = 2;

  Vectors base, apex;
  LeafParts parts;

  /// In the caller's order.
  [[nodiscard]] Corners triangle(int lane) const {
    // Offsets in bytes, from which any three in a row are a rotation of the corners.
    static constexpr auto offsets = [] {
      std::array<std::array<std::uint8_t, 8>, width> table{};
      for (std::size_t own = 0; own < width; ++own) {
        const std::size_t corners[] = {own, own ^ 1, own + 3 * width};
        for (std::size_t i = 0; i < 6; ++i) table[own][i] = corners[i % 3] * sizeof(float);
      }
      return table;
    }();
    const std::uint8_t* offset = &offsets[lane][3 - parts[lane].first_corner()];
    const auto corner = [&](int i) {
      const auto* x =
          reinterpret_cast<const float*>(reinterpret_cast<const char*>(this) + offset[i]);
      return Double3(x[0], x[width], x[2 * width]);
    };
    return {corner(0), corner(1), corner(2)};
  }
  /// The numbers of the vertices that are a lane's base and its apex.
  [[nodiscard]] std::array<std::uint32_t, 2> vertices_of(
      int lane, std::span<const Triangle> triangles) const {
    // A spare lane beside a triangle is the same triangle, wound the other way.
    const bool is_reversed = lane % 2 != 0 && parts[lane].index() == parts[lane - 1].index();
    const Triangle& corners = triangles[parts[lane].index()];
    const std::uint32_t first = parts[lane].first_corner();
    return {corners[(first + int{is_reversed}) % 3], corners[(first + 2) % 3]};
  }
  /// Copies the parts out of the geometry, and returns their bounds.
  Aabb fill(Geometry);
};
static_assert(sizeof(TriangleLeaf) == 224);

/// Rounded to float, for culling. ModelData has the exact boxes.
struct BoxLeaf {
  using Geometry = std::span<const OrientedBox>;
  static constexpr int lanes_per_item = 1;

  Vectors center, half_size;
  std::array<Vectors, 3> axes;
  LeafParts parts;

  Aabb fill(Geometry);
};
static_assert(sizeof(BoxLeaf) == 512);

inline Aabb aabb_of(MeshView mesh, std::size_t part) {
  Aabb bounds;
  for (const std::uint32_t corner : mesh.triangles[part]) {
    bounds.add({mesh.vertices[corner], mesh.vertices[corner]});
  }
  return bounds;
}

inline Aabb aabb_of(std::span<const OrientedBox> boxes, std::size_t part) {
  const Double3 half = aligned_half_size(boxes[part].half_edges());
  return {to_vec3(boxes[part].center - half), to_vec3(boxes[part].center + half)};
}

}  // namespace nestbox::detail
