#include "world/broad_phase/short_rays.hpp"

#include "math/tolerances.hpp"
#include "world/broad_phase/path.hpp"
#include "world/broad_phase/prefetch.hpp"

#define HWY_TARGET_INCLUDE "world/broad_phase/short_rays.cpp"
#include <hwy/foreach_target.h>  // Compiles this file once for each SIMD target.

#include "world/broad_phase/scan-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nestbox::detail::HWY_NAMESPACE {
namespace {

using Ints = hn::Vec<IntTag>;
using IntMask = hn::Mask<IntTag>;

constexpr std::size_t max_rays = RayMatches::max_rays;
constexpr std::size_t max_pieces = 3 * max_rays, max_listed = 4 * max_rays;

constexpr std::int32_t no_node = -1;
constexpr int max_lane_level = 30;  // The side of such a cell still fits a signed 32-bit lane.

// One field of all the pieces, padded by a whole register after the last.
using Column = std::array<std::int32_t, max_pieces + width>;

SIMD_INLINE Ints load(const Column& column, std::size_t first) {
  return hn::LoadU(IntTag(), &column[first]);
}
SIMD_INLINE void store(Ints values, Column& column, std::size_t first) {
  hn::StoreU(values, IntTag(), &column[first]);
}
SIMD_INLINE Ints all(std::int32_t value) { return hn::Set(IntTag(), value); }
SIMD_INLINE LaneSet lanes_of(IntMask mask) { return set_lanes(IntTag(), mask); }

// Each ray's box is cut into pieces that lie in one leaf. Each cell with proxies on a piece's way
// down is a stop, and the stops are scanned last.
//
// Coordinates here count from the root cell's corner, and drop their lowest bits if need be to fit
// a lane. Levels are counted likewise.
class ShortRaySearch {
 public:
  ShortRaySearch(const Octree& tree, std::span<const std::uint32_t> layers, RayMatches& found)
      : tree_(tree),
        layers_(layers),
        found_(found),
        top_level_(std::min(tree.root_cell().level, max_lane_level)) {}

  SIMD_INLINE void run(std::span<const Ray> rays) {
    box_rays(rays);
    for (std::size_t first = 0, end = 0; first < piece_count_; first = end) {
      end = piece_count_;
      descend(first, end);
    }
    scan();
  }

 private:
  // Makes the box around each ray its first piece.
  SIMD_INLINE void box_rays(std::span<const Ray> rays) {
    std::array<std::array<double, max_rays + width>, 3> origins;
    std::array<std::array<float, max_rays + width>, 3> directions;
    std::array<float, max_rays + width> ends;
    const auto put = [&](std::size_t i, const Ray& ray) {
      origins[0][i] = ray.origin.x;
      origins[1][i] = ray.origin.y;
      origins[2][i] = ray.origin.z;
      directions[0][i] = ray.direction.x;
      directions[1][i] = ray.direction.y;
      directions[2][i] = ray.direction.z;
      ends[i] = ray.max_t;
      piece_rays_[i] = static_cast<std::int32_t>(i);
    };
    piece_count_ = rays.size();
    for (std::size_t i = 0; i < piece_count_; ++i) put(i, rays[i]);
    for (std::size_t i = 0; i < width; ++i) put(piece_count_ + i, {});
    for (int axis = 0; axis < 3; ++axis)
      box_along(axis, origins[axis].data(), directions[axis].data(), ends.data());
  }

  SIMD_INLINE void box_along(int axis, const double* origins, const float* directions,
                             const float* ends) {
    const hn::CappedTag<double, width> doubles;
    const hn::Rebind<float, decltype(doubles)> floats;
    const hn::Rebind<std::int32_t, decltype(doubles)> ints;
    const Cell& root = tree_.root_cell();
    const double corner = tree_.root_region().low[axis], rounding = tree_.rounding();
    const double scale = 1 / (grid_step * static_cast<double>(root.side() >> top_level_));
    const double last = (1 << top_level_) - 1;

    const auto each = [&](double value) HWY_ATTR { return hn::Set(doubles, value); };
    const auto store_coordinates = [&](auto offsets, std::int32_t* first) HWY_ATTR {
      // Comparing with zero also does away with NaN.
      const auto within =
          hn::IfThenElseZero(offsets > each(0), hn::Min(offsets * each(scale), each(last)));
      hn::StoreU(hn::DemoteTo(ints, within), ints, first);
    };

    for (std::size_t i = 0; i < piece_count_; i += hn::Lanes(doubles)) {
      const auto max_t = hn::PromoteTo(doubles, hn::LoadU(floats, ends + i));
      const auto end = hn::Min(max_t * each(1 + culling_pad), each(Path::latest_end));
      const auto from = hn::LoadU(doubles, origins + i) - each(corner);
      const auto to = from + hn::PromoteTo(doubles, hn::LoadU(floats, directions + i)) * end;
      const auto pad = hn::Abs(from) * each(double_error) + each(rounding);
      store_coordinates(hn::Min(from, to) - pad, &lows_[axis][i]);
      store_coordinates(hn::Max(from, to) + pad, &highs_[axis][i]);
    }
  }

  // Follows the low corner of each piece down to a leaf. What that leaf does not hold of the piece
  // becomes new pieces.
  SIMD_INLINE void descend(std::size_t first, std::size_t end) {
    std::fill(&nodes_[first], &nodes_[end], Octree::root);
    std::fill_n(&nodes_[end], width, no_node);
    // All go down one level before any goes down the next, so that their look-ups overlap.
    const std::span<const std::int32_t> tree_links = tree_.links();
    bool goes_on = true;
    for (int level = top_level_; goes_on; --level) {
      for (std::size_t i = first; i < end; ++i) links_[i] = tree_links[std::max(nodes_[i], 0)];
      if (!layers_.empty()) prune_by_layers(first, end);
      goes_on = false;
      for (std::size_t i = first; i < end; i += lanes_per_register) goes_on |= step(i, level);
    }
  }

  // A subtree that holds none of a ray's layers counts as an empty leaf.
  SIMD_INLINE void prune_by_layers(std::size_t first, std::size_t end) {
    for (std::size_t i = first; i < end; ++i)
      links_[i] = tree_.has_any(std::max(nodes_[i], 0), layers_[piece_rays_[i]]) ? links_[i] : 0;
  }

  // Returns whether any of these pieces has further to go.
  SIMD_INLINE bool step(std::size_t first, int level) {
    const IntTag tag;
    const Ints nodes = load(nodes_, first), links = load(links_, first);
    const IntMask active = nodes > all(no_node);
    if (hn::AllFalse(tag, active)) return false;
    const IntMask listing = hn::And(active, hn::TestBit(links, all(Octree::has_proxies_bit)));
    if (!hn::AllFalse(tag, listing)) add_stops(first, listing, level);

    const Ints half_side = all(1 << (level - 1));
    Ints extent = all(0), differing_bits = all(0), octants = all(0);
    for (int axis = 2; axis >= 0; --axis) {
      const Ints low = load(lows_[axis], first), high = load(highs_[axis], first);
      extent = hn::Max(extent, high - low);
      differing_bits = differing_bits | (low ^ high);
      octants = octants + octants - hn::VecFromMask(tag, hn::TestBit(low, half_side));
    }

    const Ints children = hn::ShiftRight<1>(links);
    const IntMask arrived = hn::And(active, children == all(0));
    const IntMask inner = hn::AndNot(arrived, active);
    for (const int lane : lanes_of(hn::AndNot(differing_bits < half_side + half_side, arrived)))
      add_overhangs(first + lane, level);

    const IntMask going_on =
        hn::And(inner, extent < (level > PackedProxy::coordinate_bits ? half_side : all(0)));
    refuse(first, hn::AndNot(going_on, inner));
    store(hn::IfThenElse(going_on, children + octants, all(no_node)), nodes_, first);
    return !hn::AllFalse(tag, going_on);
  }

  // Leaves the rays of these pieces to be cast one by one.
  SIMD_INLINE void refuse(std::size_t first, IntMask pieces) {
    for (const int lane : lanes_of(pieces)) found_.refused[piece_rays_[first + lane]] = true;
  }

  // Trims a piece to its leaf, and makes new pieces of what stuck out.
  void add_overhangs(std::size_t piece, int level) {
    if (piece_count_ + 3 > max_pieces) {
      found_.refused[piece_rays_[piece]] = true;
      return;
    }
    for (int axis = 0; axis < 3; ++axis) {
      // Written in any case and kept if it is not empty, which is quicker than to branch.
      const std::int32_t last = lows_[axis][piece] | ((1 << level) - 1), high = highs_[axis][piece];
      for (int i = 0; i < 3; ++i) {
        lows_[i][piece_count_] = lows_[i][piece];
        highs_[i][piece_count_] = highs_[i][piece];
      }
      lows_[axis][piece_count_] = last + 1;
      piece_rays_[piece_count_] = piece_rays_[piece];
      piece_count_ += high > last ? 1 : 0;
      highs_[axis][piece] = std::min(high, last);
    }
  }

  // Notes the cells whose proxies are to be scanned, with the pieces' corners as PackedProxy packs
  // them.
  SIMD_INLINE void add_stops(std::size_t first, IntMask listing, int level) {
    if (stop_count_ > max_listed) return refuse(first, listing);
    const Ints inner = all((1 << level) - 1);
    Ints packed_low = all(0), packed_high = all(0);
    for (int axis = 2; axis >= 0; --axis) {
      const Ints low = load(lows_[axis], first);
      const Ints high = hn::Min(load(highs_[axis], first), low | inner);
      packed_low = hn::ShiftLeft<PackedProxy::field_bits>(packed_low) |
                   hn::ShiftRightSame(low & inner, level - PackedProxy::coordinate_bits);
      packed_high = hn::ShiftLeft<PackedProxy::field_bits>(packed_high) |
                    hn::ShiftRightSame(high & inner, level - PackedProxy::coordinate_bits);
    }
    // Highway's CompressStore is slow with GCC, which copies its table on each call.
    std::array<std::int32_t, width> low_lanes, high_lanes;
    hn::StoreU(packed_low, IntTag(), low_lanes.data());
    hn::StoreU(packed_high, IntTag(), high_lanes.data());
    for (const int lane : lanes_of(listing)) {
      stops_[stop_count_++] = {&tree_.list_of(nodes_[first + lane]), low_lanes[lane],
                               high_lanes[lane], piece_rays_[first + lane]};
      prefetch(&tree_.list_of(nodes_[first + lane]));
    }
  }

  struct BlockHits {
    const PackedProxy* block;
    LaneSet proxies;
    std::uint32_t ray;
  };

  SIMD_INLINE void scan() {
    std::array<BlockHits, max_listed> hits;
    std::size_t hit_count = 0;
    constexpr std::size_t ahead = 12;
    for (std::size_t i = 0; i < stop_count_; ++i) {
      if (i + ahead < stop_count_) prefetch_proxies(tree_.proxies(*stops_[i + ahead].list));
      const ProxyProbe probe(stops_[i].low, stops_[i].high);
      const ProxyList proxies = tree_.proxies(*stops_[i].list);
      const auto ray = static_cast<std::uint32_t>(stops_[i].ray);
      if (hit_count + proxies.size() / ProxyList::block_size >= hits.size()) {
        found_.refused[ray] = true;
        continue;
      }
      for (std::size_t first = 0; first < proxies.size(); first += ProxyList::block_size) {
        const ProxyList::Block block = proxies.block_from(first);
        hits[hit_count] = {block.data(), meeting(probe, block) & proxies.used_from(first), ray};
        hit_count += hits[hit_count].proxies ? 1 : 0;
      }
    }
    list_matches(std::span(hits).first(hit_count));
  }

  SIMD_INLINE void list_matches(std::span<const BlockHits> hits) {
    std::size_t count = 0;
    for (const BlockHits& hit : hits) {
      if (count + ProxyList::block_size > found_.matches.size()) {
        found_.refused[hit.ray] = true;
        continue;
      }
      for (const int lane : hit.proxies) {
        prefetch(&tree_.bounds(hit.block[lane].item()));
        found_.matches[count++] = {hit.ray, hit.block[lane].item()};
      }
    }
    found_.count = count;
  }

  struct Stop {
    const ProxyPool::Handle* list;
    std::int32_t low, high, ray;
  };

  const Octree& tree_;
  std::span<const std::uint32_t> layers_;
  RayMatches& found_;
  int top_level_;

  // The rays' boxes, in pieces.
  std::array<Column, 3> lows_, highs_;
  Column piece_rays_, nodes_, links_;
  std::size_t piece_count_ = 0;

  std::array<Stop, max_listed + width> stops_;
  std::size_t stop_count_ = 0;
};

void search_short_rays(const Octree& tree, std::span<const Ray> rays,
                       std::span<const std::uint32_t> layers, RayMatches& found) {
  ShortRaySearch(tree, layers, found).run(rays);
}

}  // namespace
}  // namespace nestbox::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nestbox::detail {

HWY_EXPORT(search_short_rays);

void match_short_rays(const Octree& tree, std::span<const Ray> rays,
                      std::span<const std::uint32_t> layers, RayMatches& found) {
  if (tree.outliers().empty()) {
    HWY_DYNAMIC_DISPATCH(search_short_rays)(tree, rays, layers, found);
  } else {
    found.refused.set();
  }
}

}  // namespace nestbox::detail
#endif
