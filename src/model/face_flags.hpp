// What a triangle knows about its neighbors: its internal edges, and which side is the outside.
#pragma once

#include <cstdint>

namespace nestbox::detail {

/// The front is the side of cross(b - a, c - a), with the corners as the caller gave them, in model
/// space. A pose that mirrors swaps the two, if the normal is worked out from posed corners.
enum class FaceSide : std::uint8_t { front, back };

constexpr FaceSide opposite(FaceSide side) {
  return side == FaceSide::front ? FaceSide::back : FaceSide::front;
}

/// Edge i runs from corner i to corner i + 1. It is *internal*, seen from one side, if another
/// triangle on it continues the surface flat or rises toward that side. It then sticks out nowhere
/// on that side. A triangle that is no wider than rounding has no internal edge, and makes none.
class FaceFlags {
 public:
  static constexpr unsigned all_edges = 7;

  /// Bit i is for edge i.
  [[nodiscard]] constexpr unsigned internal_edges(FaceSide side) const {
    return bits_ >> shift_of(side) & all_edges;
  }
  [[nodiscard]] constexpr bool is_internal(int edge, FaceSide side) const {
    return (internal_edges(side) >> edge & 1) != 0;
  }
  [[nodiscard]] constexpr bool is_flat(int edge) const {
    return is_internal(edge, FaceSide::front) && is_internal(edge, FaceSide::back);
  }
  /// True if the outside of a solid mesh is at the back of this triangle.
  [[nodiscard]] constexpr bool is_flipped() const { return (bits_ & flipped_bit) != 0; }

  constexpr void add_internal_edges(unsigned front, unsigned back) {
    bits_ |= front | back << shift_of(FaceSide::back);
  }
  constexpr void flip() { bits_ ^= flipped_bit; }

 private:
  static constexpr std::uint8_t flipped_bit = 1 << 6;
  static constexpr int shift_of(FaceSide side) { return side == FaceSide::front ? 0 : 3; }

  std::uint8_t bits_ = 0;
};
static_assert(sizeof(FaceFlags) == 1);

}  // namespace nestbox::detail
