// Overlaps of solids whose parts only touch.
#pragma once

#include <array>

#include "query/containment.hpp"
#include "query/skin.hpp"

namespace nestbox::detail {

/// Nearer to its surface than this, a mesh cannot tell inside from outside.
inline double sure_depth(const Pair& pair, const Skin& skin) {
  return std::max(skin.depth, touch_tolerance * pair.larger().size);
}

/// Where the faces of two meshes lie in each other's planes, no pair of triangles is deep, however
/// far the solids overlap. This looks at and just behind the middle of each of two triangles.
class SharedVolumeSearch {
 public:
  SharedVolumeSearch(const Pair& pair, double depth) : pair_(pair), depth_(depth) {}

  std::optional<Contained> find(Slots);

 private:
  /// Triangles that shared nothing. Each comes up in many pairs, and is looked at once.
  class Cleared {
   public:
    Cleared() { slots_.fill(~PartSlot{0}); }
    [[nodiscard]] bool has(PartSlot slot) const { return slots_[slot % size] == slot; }
    void add(PartSlot slot) { slots_[slot % size] = slot; }

   private:
    static constexpr std::size_t size = 61;
    std::array<PartSlot, size> slots_;
  };

  const Pair& pair_;
  double depth_;
  Cleared of_a_, of_b_;
};

}  // namespace nestbox::detail
