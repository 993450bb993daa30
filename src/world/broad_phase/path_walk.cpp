// While the path's box lies in one child, the walk goes down by the bits of its coordinates. Below
// that, slab tests take eight children or eight proxies at a time.
//
// A ray mostly waits for memory, so the walk gathers a few cells before it reads their proxies.
#include "world/broad_phase/path_walk.hpp"

#include <utility>

#include "math/tolerances.hpp"

#define HWY_TARGET_INCLUDE "world/broad_phase/path_walk.cpp"
#include <hwy/foreach_target.h>  // Compiles this file once for each SIMD target.

#include "world/broad_phase/scan-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nestbox::detail::HWY_NAMESPACE {
namespace {

// Enough cells for their fetches to overlap, and few enough that an early hit wastes little.
constexpr std::size_t max_stops = 6;
// A child's slabs follow from its parent's. After this many levels, the padding that they inherit
// is a sixteenth of a proxy's unit, and they are worked out anew.
constexpr int max_inherited_levels = 10;

// How far the path has gone when it enters and leaves the three slabs of a cell. Distances are
// along its longest axis, and count from `start`, so that floats are exact enough in a small, far
// cell.
struct CellSlabs {
  Vec3 enter, exit;
  float side;
  std::uint32_t node;
  double start;
};

// The same for eight boxes in that cell. The insets count from the walls that the path meets first
// and last, and `steps` is how far it goes to cross one unit of them.
struct BoxSlabs {
  Vec8 enter, exit;

  SIMD_INLINE BoxSlabs(const CellSlabs& cell, const Insets8& insets, const Vec8& steps)
      : enter(fused(insets.near, steps, cell.enter)),
        exit(fused(insets.far, steps * -1, cell.exit)) {}

  [[nodiscard]] SIMD_INLINE LaneSet met_within(Float8 reach) const {
    return lanes_of(max(max(enter.x, enter.y), max(enter.z, 0)) <=
                    min(min(exit.x, exit.y), min(exit.z, reach)));
  }

 private:
  static SIMD_INLINE Vec8 fused(const Vec8& a, const Vec8& b, const Vec8& c) {
    using HWY_NAMESPACE::fused;
    return {fused(a.x, b.x, c.x), fused(a.y, b.y, c.y), fused(a.z, b.z, c.z)};
  }
};

// The eight children in halves of their parent, in an order in which the path can cross them.
SIMD_INLINE Insets8 child_insets() {
  static constexpr Vectors near{
      {{{{0, 1, 0, 1, 0, 1, 0, 1}}, {{0, 0, 1, 1, 0, 0, 1, 1}}, {{0, 0, 0, 0, 1, 1, 1, 1}}}}};
  return {near, Vec8(Vec3{1, 1, 1}) - near};
}

class ListingWalk {
 public:
  SIMD_INLINE ListingWalk(const Octree& tree, const Path& path, std::uint32_t layers,
                          VisitListings visit)
      : tree_(tree),
        path_(path),
        layers_(layers),
        skips_layers_(tree.has_any(Octree::root, ~layers)),
        visit_(visit),
        speed_(std::max(largest(abs(path.direction)), Path::least_speed)),
        reach_(path.end * speed_) {
    const double rounding = tree.rounding() + path.rounding();
    half_size_ = path.half_size * (1 + culling_pad) + Double3{rounding, rounding, rounding};
    constexpr Double3 longest = Double3{1, 1, 1} / least_speed;
    steps_ = min(max(path.inverse_direction * speed_, -longest), longest);
    float_steps_ = to_vec3(abs(steps_));
    backward_ = unsigned{steps_.x < 0} | unsigned{steps_.y < 0} << 1 | unsigned{steps_.z < 0} << 2;
  }

  SIMD_INLINE std::size_t run() {
    const Double3 end = path_.at(path_.end);
    const WorldAabb region{min(path_.origin, end), max(path_.origin, end)};
    const GridBox box = on_grid(region.grown(half_size_)).shared_with(tree_.root_cell().box());
    if (!box.empty()) descend(box);
    scan_stops();
    for (const std::uint32_t item : tree_.outliers()) {
      const Listing listing{item, Octree::no_node};
      visit_({&listing, 1});
    }
    return nodes_visited_;
  }

 private:
  SIMD_INLINE void descend(const GridBox& box) {
    const std::int64_t differing_bits = box.differing_bits();
    std::uint32_t node = Octree::root;
    Cell cell{box.low, tree_.root_cell().level};
    for (;; --cell.level, node = tree_.child(node, cell.octant())) {
      ++nodes_visited_;
      if (!is_wanted(node)) return;
      if (tree_.has_proxies(node)) stop_at(slabs_of(node, cell));
      if (tree_.is_leaf(node)) return;
      if (differing_bits >> (cell.level - 1) != 0) break;
    }
    cross_children(slabs_of(node, cell), max_inherited_levels);
  }

  [[nodiscard]] SIMD_INLINE bool is_wanted(std::uint32_t node) const {
    return !skips_layers_ || tree_.has_any(node, layers_);
  }

  [[nodiscard]] SIMD_INLINE CellSlabs slabs_of(std::uint32_t node, const Cell& cell) const {
    const double side = static_cast<double>(cell.side()) * grid_step, half = side / 2;
    const Double3 to_center = off_grid(cell.box().low) + Double3{half, half, half} - path_.origin;
    const double padded = half + culling_pad * side;
    const Double3 middle = times(to_center, steps_);
    const Double3 lead = times(half_size_ + Double3{padded, padded, padded}, abs(steps_));
    const double start = std::min(std::max(largest(middle - lead), 0.0), reach_);
    const Double3 starts{start, start, start};
    return {to_vec3(middle - lead - starts), to_vec3(middle + lead - starts),
            static_cast<float>(side), node, start};
  }

  SIMD_FLATTEN HWY_NOINLINE void cross_children(const CellSlabs& cell, int levels_left) {
    if (levels_left == 0) [[unlikely]]
      return cross_children(slabs_of(cell.node, tree_.cell_of(cell.node)), max_inherited_levels);
    const float side = cell.side / 2;
    const BoxSlabs slabs(cell, child_insets(), Vec8(float_steps_) * side);
    const Vectors enters{{stored(slabs.enter.x), stored(slabs.enter.y), stored(slabs.enter.z)}};
    const Vectors exits{{stored(slabs.exit.x), stored(slabs.exit.y), stored(slabs.exit.z)}};
    const std::uint32_t first_child = tree_.child(cell.node, 0);
    for (const int order : slabs.met_within(splat(reach_ - cell.start))) {
      const std::uint32_t node = first_child + (order ^ backward_);
      ++nodes_visited_;
      if (!is_wanted(node)) continue;
      const auto child = [&]() SIMD_LAMBDA {
        return CellSlabs{enters.get(order), exits.get(order), side, node, cell.start};
      };
      stop_at(child());
      if (!tree_.is_leaf(node)) cross_children(child(), levels_left - 1);
    }
  }

  // Written in any case and kept if it has proxies, which is quicker than to branch.
  SIMD_INLINE void stop_at(const CellSlabs& cell) {
    prefetch_proxies(tree_.proxies(cell.node));
    stops_[stop_count_] = cell;
    stop_count_ += tree_.has_proxies(cell.node) ? 1 : 0;
    if (stop_count_ == max_stops) scan_stops();
  }

  SIMD_FLATTEN HWY_NOINLINE void scan_stops() {
    std::array<Listing, max_listings> found;
    std::size_t count = 0;
    const auto offer = [&]() SIMD_LAMBDA {
      reach_ = std::min(reach_, visit_({found.data(), std::exchange(count, 0)}) * speed_);
    };
    for (const CellSlabs& cell : std::span(stops_).first(stop_count_)) {
      const Vec8 steps = Vec8(float_steps_) * (cell.side / (1 << PackedProxy::coordinate_bits));
      const ProxyList proxies = tree_.proxies(cell.node);
      for (std::size_t first = 0; first < proxies.size(); first += ProxyList::block_size) {
        const ProxyList::Block block = proxies.block_from(first);
        const Float8 reach = splat(reach_ - cell.start);
        LaneSet met;
        for (std::size_t i = 0; i < block.size(); i += width)
          met.bits |= BoxSlabs(cell, insets_of(&block[i], backward_), steps).met_within(reach).bits
                      << i;
        for (const int i : met& proxies.used_from(first))
          found[count++] = {block[i].item(), cell.node};
        if (count > ProxyList::block_size) offer();
      }
    }
    stop_count_ = 0;
    if (count > 0) offer();
  }

  const Octree& tree_;
  const Path& path_;
  std::uint32_t layers_;
  bool skips_layers_;
  VisitListings visit_;
  double speed_, reach_;
  Double3 half_size_;
  Double3 steps_;                           // How far the path goes to cross one unit of each axis.
  Vec3 float_steps_;                        // Without their signs.
  unsigned backward_;                       // A bit for each axis along which it goes down.
  std::array<CellSlabs, max_stops> stops_;  // The cells whose proxies are yet to be read.
  std::size_t stop_count_ = 0, nodes_visited_ = 0;
};

SIMD_FLATTEN std::size_t walk_path(const Octree& tree, const Path& path, std::uint32_t layers,
                                   VisitListings visit) {
  return ListingWalk(tree, path, layers, visit).run();
}

}  // namespace
}  // namespace nestbox::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nestbox::detail {

HWY_EXPORT(walk_path);

std::size_t walk_listings(const Octree& tree, const Path& path, std::uint32_t layers,
                          VisitListings visit) {
  return HWY_DYNAMIC_DISPATCH(walk_path)(tree, path, layers, visit);
}

}  // namespace nestbox::detail
#endif
