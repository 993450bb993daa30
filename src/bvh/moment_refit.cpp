#include "bvh/moment_refit.hpp"

#include <algorithm>

#define HWY_TARGET_INCLUDE "bvh/moment_refit.cpp"
#include <hwy/foreach_target.h>  // Compiles this file once for each SIMD target.

#include "bvh/leaf_view-inl.hpp"
#include "bvh/refit-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nestbox::detail::HWY_NAMESPACE {
namespace {

SIMD_OP Mask8 lanes_with(const LaneTags& tags, std::uint32_t tag) {
  const hn::RebindToUnsigned<Tag> words;
  Mask8 mask;
  NESTBOX_EACH_REGISTER(mask.in[i] =
                            hn::RebindMask(Tag(), hn::Load(words, &tags[i * lanes_per_register]) ==
                                                      hn::Set(words, tag)));
  return mask;
}

class MomentSums {
 public:
  SIMD_INLINE MomentSums(const TriangleBvh& tree, std::span<const LeafWeights> weights,
                         std::span<FloatMoments> components, std::span<Dipoles> dipoles)
      : middle_(tree.bounds.center()),
        radius_(splat(length(tree.bounds.half_size()))),
        to_radii_(1 / radius_),
        tree_(tree),
        weights_(weights),
        components_(components),
        dipoles_(dipoles) {}

  SIMD_INLINE void add_heights() const {
    for (std::uint32_t index = 0; index < weights_.size(); ++index) {
      const TriangleLeaf& leaf = tree_.leaves[index];
      const Vec8 a = seen(leaf.base);
      const Float8 heights =
          dot(a, cross(swap_pairs(a) - a, seen(leaf.apex) - a)) * weights_[index].weights * 0.5F;
      for_each_component(index, [&](FloatMoments& sum, Mask8 own) SIMD_LAMBDA {
        const Floats values = stored(select(own, heights, 0));
        sum.height += sum4(load4(values.data()) + load4(&values[4])).first();
      });
    }
  }

  /// Laid out as FloatMoments is.
  struct Sums {
    Float4 normal = 0.0F, position = 0.0F;

    void add(const Sums& other) {
      normal = normal + other.normal, position = position + other.position;
    }
  };

  Sums add_all(NodeRef ref) const {
    if (ref.is_leaf()) return add_leaf(ref.index());
    const Node& node = tree_.nodes[ref.index()];
    std::array<Sums, width> child;
    Sums total;
    for (int lane = 0; lane < ref.count(); ++lane) {
      const NodeRef below = node.children[lane];
      total.add(child[lane] = below.is_leaf() ? add_leaf(below.index()) : add_all(below));
    }

    Dipoles& own = dipoles_[ref.index()];
    for (const int i : {0, 4}) {
      const auto center = [&](int lane) SIMD_LAMBDA {
        return child[i + lane].position / (detail::spread<3>(child[i + lane].position) + tiny);
      };
      set_lanes(own.area, i, child[i].normal, child[i + 1].normal, child[i + 2].normal,
                child[i + 3].normal);
      set_lanes(own.center, i, center(0), center(1), center(2), center(3));
    }
    // A child with no area has no centroid, and any point of its box will do.
    const Vec8 center = min(max(Vec8(own.center) * radius_ + middle_, node.low()), node.high());
    store_vectors(center, own.center);
    own.radius = stored(length(max(center - node.low(), Vec8(node.high()) - center) * to_radii_));
    return total;
  }

 private:
  [[nodiscard]] SIMD_INLINE Vec8 seen(const Vectors& places) const {
    return (Vec8(places) - middle_) * to_radii_;
  }

  template <class Visit>
  SIMD_INLINE void for_each_component(std::uint32_t leaf, const Visit& visit) const {
    const LaneTags& tags = weights_[leaf].components;
    LaneSet left = LaneSet::first(width);
    do {
      const Mask8 own = lanes_with(tags, tags[*left]);
      visit(components_[tags[*left]], own);
      left = left - lanes_of(own);
    } while (left);
  }

  [[nodiscard]] SIMD_INLINE Sums add_leaf(std::uint32_t index) const {
    const TriangleLeaf& leaf = tree_.leaves[index];
    const Vec8 a = seen(leaf.base), b = swap_pairs(a), c = seen(leaf.apex);
    const Vec8 normals = cross(b - a, c - a), centroid = (a + b + c) * (1.0F / 3);
    const Float8 sizes = length(normals), heights = dot(normals, a);
    const Float8 halves = Float8(weights_[index].weights) * 0.5F;
    Sums total;
    for_each_component(index, [&](FloatMoments& sum, Mask8 own) SIMD_LAMBDA {
      const Float8 weight = select(own, halves, 0), area = sizes * abs(weight);
      const Sums some{folded(normals * weight, heights * weight, std::plus()),
                      folded(centroid * area, area, std::plus())};
      auto* const bytes = reinterpret_cast<std::byte*>(&sum);
      store4(load4(bytes) + some.normal, bytes);
      store4(load4(bytes + sizeof(Float4)) + some.position, bytes + sizeof(Float4));
      total.add(some);
    });
    return total;
  }

  Vec8 middle_;
  Float8 radius_, to_radii_;
  const TriangleBvh& tree_;
  std::span<const LeafWeights> weights_;
  std::span<FloatMoments> components_;
  std::span<Dipoles> dipoles_;
};

void sum_moments(const TriangleBvh& tree, std::span<const LeafWeights> weights,
                 std::span<FloatMoments> components, std::span<Dipoles> dipoles) {
  const MomentSums sums(tree, weights, components, dipoles);
  if (dipoles.empty()) return sums.add_heights();
  sums.add_all(tree.root);
}

}  // namespace
}  // namespace nestbox::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nestbox::detail {

HWY_EXPORT(sum_moments);

void MomentRefit::weigh(const TriangleBvh& tree, PartWeights weights,
                        std::span<const std::uint32_t> components) {
  for (std::size_t index = 0; index < leaves_.size(); ++index) {
    for (int lane = 0; lane < width; ++lane) {
      const LeafPart part = tree.leaves[index].parts[lane];
      leaves_[index].weights[lane] =
          part.is_spare() ? 0.0F : static_cast<float>(weights[part.index()]);
      leaves_[index].components[lane] = components[part.index()];
    }
  }
}

void MomentRefit::refit(const TriangleBvh& tree, std::span<FloatMoments> components,
                        std::span<Dipoles> dipoles) const {
  std::ranges::fill(components, FloatMoments{});
  HWY_DYNAMIC_DISPATCH(sum_moments)(tree, leaves_, components, dipoles);
}

}  // namespace nestbox::detail
#endif
