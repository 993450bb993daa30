#include "world/broad_phase/lone_ray.hpp"

#include "math/tolerances.hpp"
#include "world/broad_phase/path.hpp"

#define HWY_TARGET_INCLUDE "world/broad_phase/lone_ray.cpp"
#include <hwy/foreach_target.h>  // Compiles this file once for each SIMD target.

#include "world/broad_phase/scan-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nestbox::detail::HWY_NAMESPACE {
namespace {

// In steps from the root cell's corner, and clamped to that cell.
SIMD_INLINE GridBox box_around(const Octree& tree, const Ray& ray) {
  const double end = std::min(ray.max_t * (1 + culling_pad), Path::latest_end);
  const Double3 from = Double3(ray.origin) - tree.root_region().low;
  const Double3 to = from + Double3(ray.direction) * end;
  const double pad = tree.rounding() + double_error * largest(abs(from));
  const WorldAabb box = WorldAabb{min(from, to), max(from, to)}.grown(pad);

  constexpr double just_below_one = 1 - std::numeric_limits<double>::epsilon() / 2;
  const double last = static_cast<double>(tree.root_cell().side()) * just_below_one;
  const auto steps = [last](double x) {
    return static_cast<std::int64_t>(std::min(std::max(x / grid_step, 0.0), last));
  };
  return {{steps(box.low.x), steps(box.low.y), steps(box.low.z)},
          {steps(box.high.x), steps(box.high.y), steps(box.high.z)}};
}

// A part of the ray's box that lies in one cell.
struct Piece {
  GridBox box;
  std::uint32_t node;
  int level;

  // Moves what lies past the cell's middle on this axis into `rest`, if the box crosses it.
  SIMD_INLINE bool cut(int axis, Piece& rest) {
    const std::int64_t middle = box.high[axis] >> (level - 1) << (level - 1);
    if (box.low[axis] >= middle) return false;
    rest = *this;
    rest.box.low[axis] = middle;
    box.high[axis] = middle - 1;
    return true;
  }
  // A box that is wider than half a child meets many proxies that the ray does not.
  [[nodiscard]] SIMD_INLINE bool is_short() const { return box.width() >> (level - 2) == 0; }
};

// Returns false if there is no room for what it finds.
SIMD_INLINE bool scan_piece(const Octree& tree, const Piece& piece, FewListings& found) {
  const ProxyList proxies = tree.proxies(piece.node);
  const ProxyProbe probe(piece.box, piece.level);
  for (std::size_t first = 0; first < proxies.size(); first += ProxyList::block_size) {
    const ProxyList::Block block = proxies.block_from(first);
    for (const int i : meeting(probe, block) & proxies.used_from(first)) {
      if (found.count == found.listings.size()) return false;
      found.listings[found.count++] = {block[i].item(), piece.node};
    }
  }
  return true;
}

SIMD_FLATTEN bool search_lone_ray(const Octree& tree, const Ray& ray, std::uint32_t layers,
                                  FewListings& found) {
  const bool skips_layers = tree.has_any(Octree::root, ~layers);
  Piece piece{box_around(tree, ray), Octree::root, tree.root_cell().level};
  const auto scan = [&]() SIMD_LAMBDA {
    return !tree.has_proxies(piece.node) || (skips_layers && !tree.has_any(piece.node, layers)) ||
           scan_piece(tree, piece, found);
  };
  if (!scan()) return false;

  std::array<Piece, 4> waiting;  // One for each axis, and one to spare.
  for (std::size_t waiting_count = 0;;) {
    const std::int64_t differing_bits = piece.box.differing_bits();
    while (!tree.is_leaf(piece.node) && differing_bits >> (piece.level - 1) == 0) {
      piece.node = tree.child(piece.node, Cell{piece.box.low, --piece.level}.octant());
      if (!scan()) return false;
    }
    if (tree.is_leaf(piece.node)) {
      if (waiting_count == 0) return true;
      piece = waiting[--waiting_count];
    } else {
      if (!piece.is_short() || waiting_count == waiting.size()) return false;
      Piece& rest = waiting[waiting_count++];
      if (!piece.cut(0, rest) && !piece.cut(1, rest)) piece.cut(2, rest);
    }
  }
}

}  // namespace
}  // namespace nestbox::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nestbox::detail {

HWY_EXPORT(search_lone_ray);

bool match_lone_ray(const Octree& tree, const Ray& ray, std::uint32_t layers, FewListings& found) {
  return tree.outliers().empty() && HWY_DYNAMIC_DISPATCH(search_lone_ray)(tree, ray, layers, found);
}

}  // namespace nestbox::detail
#endif
