// A posed box keeps the directions of its edges, so it is sheared a little if its bone is. Walks
// take a box both as three spans and as three slabs, and its sizes are such that either holds the
// part. Where the shear is large, it takes the model's axes instead.
#include "bvh/bone_refit.hpp"

#include <numeric>

#define HWY_TARGET_INCLUDE "bvh/bone_refit.cpp"
#include <hwy/foreach_target.h>  // Compiles this file once for each SIMD target.

#include "bvh/refit-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nestbox::detail::HWY_NAMESPACE {
namespace {

/// Up to this cosine between its axes, a box needs 1 + 2 cosine times a ball's radius to hold it.
constexpr float most_box_cosine = 0.25F;

/// The matrices of a leaf's parts.
struct Affine8 {
  std::array<Vectors, 4> columns;

  SIMD_INLINE Affine8(const LeafParts& parts, std::span<const Matrix4> frames) {
#if HWY_TARGET == HWY_AVX2
    // In whole registers: reading one stalls if it was just written in halves.
    const Tag tag;
    const hn::Half<Tag> half;
    const hn::Repartition<double, Tag> pairs;
    for (std::size_t i = 0; i < 4; ++i) {
      const auto column = [&](int lane) SIMD_LAMBDA {
        return hn::Combine(tag, hn::LoadU(half, &frames[parts[lane + 4].index()][4 * i]),
                           hn::LoadU(half, &frames[parts[lane].index()][4 * i]));
      };
      const auto a = column(0), b = column(1), c = column(2), d = column(3);
      const auto ab_xy = hn::BitCast(pairs, hn::InterleaveLower(tag, a, b)),
                 cd_xy = hn::BitCast(pairs, hn::InterleaveLower(tag, c, d)),
                 ab_z = hn::BitCast(pairs, hn::InterleaveUpper(tag, a, b)),
                 cd_z = hn::BitCast(pairs, hn::InterleaveUpper(tag, c, d));
      auto& [x, y, z] = static_cast<std::array<Floats, 3>&>(columns[i]);
      hn::Store(hn::BitCast(tag, hn::InterleaveLower(pairs, ab_xy, cd_xy)), tag, x.data());
      hn::Store(hn::BitCast(tag, hn::InterleaveUpper(pairs, ab_xy, cd_xy)), tag, y.data());
      hn::Store(hn::BitCast(tag, hn::InterleaveLower(pairs, ab_z, cd_z)), tag, z.data());
    }
#else
    for (int lane = 0; lane < width; lane += 4) {
      const float *a = frames[parts[lane].index()].data(),
                  *b = frames[parts[lane + 1].index()].data(),
                  *c = frames[parts[lane + 2].index()].data(),
                  *d = frames[parts[lane + 3].index()].data();
      for (std::size_t i = 0; i < 4; ++i) {
        set_lanes(columns[i], lane, load4(a + 4 * i), load4(b + 4 * i), load4(c + 4 * i),
                  load4(d + 4 * i));
      }
    }
#endif
  }

  [[nodiscard]] SIMD_INLINE Vec8 map_vector(const Vec8& v) const {
    return Vec8(columns[0]) * v.x + Vec8(columns[1]) * v.y + Vec8(columns[2]) * v.z;
  }
  [[nodiscard]] SIMD_INLINE Vec8 map_point(const Vec8& point) const {
    return map_vector(point) + columns[3];
  }
  /// No less than the largest scale, by Gershgorin's theorem, and equal to it without shear.
  [[nodiscard]] SIMD_INLINE Float8 scale_bound() const {
    const Vec8 x = columns[0], y = columns[1], z = columns[2];
    const Float8 xy = abs(dot(x, y)), yz = abs(dot(y, z)), zx = abs(dot(z, x));
    return sqrt(max(dot(x, x) + xy + zx, dot(y, y) + xy + yz, dot(z, z) + yz + zx)) + shortest_axis;
  }
};

/// The fourth lanes of the result are the least half size and the greatest roundness.
HWY_NOINLINE SIMD_FLATTEN Aabb4 pose_bone_leaf(const BoneLeaf& rest,
                                               std::span<const Matrix4> frames, BoxLeaf& leaf,
                                               Vectors& anchors, Floats& areas) {
  const Affine8 map(leaf.parts, frames);
  const Float8 scale = map.scale_bound();
  const Vec8 x = map.map_vector(rest.axes[0]), y = map.map_vector(rest.axes[1]),
             z = map.map_vector(rest.axes[2]);
  const Vec8 lengths{length(x), length(y), length(z)};
  const auto unit = [](const Vec8& axis, Float8 size)
                        SIMD_LAMBDA { return axis * (1 / max(size, shortest_axis)); };
  Vec8 u = unit(x, lengths.x), v = unit(y, lengths.y), w = unit(z, lengths.z);
  const Float8 uv = abs(dot(u, v)), vw = abs(dot(v, w)), wu = abs(dot(w, u));
  const Vec8 edges = times(lengths, rest.half_size);
  Vec8 half{edges.x + edges.y * uv + edges.z * wu, edges.y + edges.z * vw + edges.x * uv,
            edges.z + edges.x * wu + edges.y * vw};
  Float8 cosine = max(uv, vw, wu);
  // The ends of a cylinder tilt by the shear, and by what rounding does to its axis.
  Float8 cap =
      min(rest.cap + 4 * cosine + float{culling_pad} * scale / (lengths.x + shortest_axis), 1);

  const Mask8 is_skewed =
      (cosine > most_box_cosine) | (min(lengths.x, lengths.y, lengths.z) <= shortest_axis);
  if (lanes_of(is_skewed)) [[unlikely]] {
    u = select(is_skewed, Vec3{1, 0, 0}, u), v = select(is_skewed, Vec3{0, 1, 0}, v);
    w = select(is_skewed, Vec3{0, 0, 1}, w);
    half = select(
        is_skewed,
        abs(x) * rest.half_size[0] + abs(y) * rest.half_size[1] + abs(z) * rest.half_size[2], half);
    cosine = select(is_skewed, 0, cosine), cap = select(is_skewed, 1, cap);
  }
  const Float8 radius = rest.radius * scale, girth = radius * (1 + 2 * cosine);
  const Float8 error = rest.error * scale;
  half = half + Vec8(girth * cap + error, girth + error, girth + error);

  const Vec8 center = map.map_point(rest.center);
  store_vectors(center, leaf.center), store_vectors(half, leaf.half_size);
  store_vectors(u, leaf.axes[0]), store_vectors(v, leaf.axes[1]), store_vectors(w, leaf.axes[2]);
  store_vectors(map.map_point(rest.anchor), anchors);

  const Vec8 reach = abs(u) * half.x + abs(v) * half.y + abs(w) * half.z;
  areas = stored(Float8(areas) + (reach.x * reach.y + reach.y * reach.z + reach.z * reach.x) * 4);
  const Vec8 low = center - reach, high = center + reach;
  const Float8 thinnest = min(edges.x + radius * rest.cap, min(edges.y, edges.z) + radius);
  return {folded(low, thinnest, [](Float4 a, Float4 b) { return min(a, b); }),
          folded(high, rest.roundness * scale, [](Float4 a, Float4 b) { return max(a, b); })};
}

}  // namespace
}  // namespace nestbox::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nestbox::detail {
namespace {

HWY_EXPORT(pose_bone_leaf);

std::uint32_t groups_of(std::size_t count, std::size_t size) {
  return static_cast<std::uint32_t>((count + size - 1) / size);
}

/// How many leaves a full tree has that is just deep enough for these.
std::uint32_t full_size_for(std::size_t leaves) {
  std::uint32_t size = 1;
  while (size < leaves) size *= width;
  return size;
}

/// The subtree that has room for `size` leaves from `first` on, without those from `end` on.
NodeRef lay_out(std::span<Node> nodes, std::uint32_t& next_node, std::uint32_t first,
                std::uint32_t size, std::uint32_t end) {
  if (size == 1) return NodeRef::leaf(first);
  const std::uint32_t index = next_node++, step = size / width;
  int lane = 0;
  for (; lane < width && first < end; ++lane, first += step)
    nodes[index].children[lane] = lay_out(nodes, next_node, first, step, end);
  return NodeRef::node(index, lane);
}

void set_lane(BoneLeaf& leaf, int lane, const BoneBox& box) {
  const OrientedBox& core = box.core;
  leaf.center.set(lane, to_vec3(core.center)), leaf.half_size.set(lane, to_vec3(core.half_size));
  leaf.anchor.set(lane, to_vec3(box.anchor));
  for (int i = 0; i < 3; ++i) leaf.axes[i].set(lane, to_vec3(core.axes[i]));
  leaf.radius[lane] = static_cast<float>(box.radius);
  leaf.roundness[lane] = static_cast<float>(box.roundness * (1 + culling_pad));
  leaf.cap[lane] = box.has_flat_ends ? 0 : 1;
  leaf.error[lane] = static_cast<float>(
      culling_pad / 2 * (l1_norm(core.center) + l1_norm(core.half_size) + box.radius));
}

}  // namespace

BoneRefit::BoneRefit(BoxBvh& tree, std::vector<BoneBox> boxes)
    : leaves_(groups_of(boxes.size(), width)), items_(boxes.size()) {
  std::size_t nodes = 1;
  for (std::size_t level = leaves_.size(); level > 1;) nodes += level = groups_of(level, width);
  tree = {.nodes = std::vector<Node>(nodes), .leaves = std::vector<BoxLeaf>(leaves_.size())};
  tree.part_map = PartMap(boxes.size(), leaves_.size());
  boxes_ = std::make_shared<std::vector<BoneBox>>(std::move(boxes));
}

void BoneRefit::choose(BoxBvh& tree, FunctionRef<bool(std::uint32_t)> is_on) {
  count_ = 0;
  for (std::uint32_t part = 0; part < items_.size(); ++part) {
    if (is_on(part)) items_[count_++].index = part;
  }
  std::uint32_t next_node = 0;
  tree.root = lay_out(tree.nodes, next_node, 0, full_size_for(leaves_.size()),
                      std::max(groups_of(count_, width), 1U));
  tree.nodes.back().children[0] = tree.root;
  place(tree);
  is_sorted_ = false;
}

void BoneRefit::place(BoxBvh& tree) {
  tree.part_map.clear();
  for (std::uint32_t slot = 0; slot < leaves_.size() * width; ++slot) {
    // With no part on, the lanes of the one leaf are all spare.
    const std::uint32_t part = count_ > 0 ? items_[std::min(slot, count_ - 1)].index : 0;
    const bool is_used = slot < count_;
    tree.leaves[slot / width].parts[slot % width] =
        is_used ? LeafPart(part) : LeafPart(part).as_spare();
    if (is_used) tree.part_map.set(part, slot / width);
    set_lane(leaves_[slot / width], static_cast<int>(slot % width), (*boxes_)[part]);
  }
}

BoneRefit::Extremes BoneRefit::refit(BoxBvh& tree, std::span<const Matrix4> frames,
                                     std::span<Vectors> anchors) {
  const auto fit = [&] {
    Floats areas{};
    TreeCost cost = refit_nodes(tree, [&](std::uint32_t i) {
      return HWY_DYNAMIC_DISPATCH(pose_bone_leaf)(leaves_[i], frames, tree.leaves[i], anchors[i],
                                                  areas);
    });
    cost.items = std::accumulate(areas.begin(), areas.end(), 0.0F);
    return cost;
  };
  const TreeCost cost = fit();
  if (count_ > width && (!is_sorted_ || cost.is_worse_than(sorted_cost_))) {
    for (std::uint32_t slot = 0; slot < count_; ++slot) {
      const auto [x, y, z] = tree.leaves[slot / width].center.get(static_cast<int>(slot % width));
      items_[slot].center = {x, y, z};
    }
    sort_into_leaves(tree.nodes, tree.root, std::span(items_).first(count_),
                     [](std::uint32_t leaf) { return std::size_t{leaf} * width; });
    place(tree);
    sorted_cost_ = fit(), is_sorted_ = true;
  }
  return {tree.bounds.low[3], tree.bounds.high[3]};
}

}  // namespace nestbox::detail
#endif
