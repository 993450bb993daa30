// Reading many proxies at once.
#if defined(NESTBOX_WORLD_SCAN_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NESTBOX_WORLD_SCAN_INL
#undef NESTBOX_WORLD_SCAN_INL
#else
#define NESTBOX_WORLD_SCAN_INL
#endif

#include "math/lanes-inl.hpp"
#include "world/broad_phase/proxy_pool.hpp"

HWY_BEFORE_NAMESPACE();
namespace nestbox::detail::HWY_NAMESPACE {

using IntTag = hn::Rebind<std::int32_t, Tag>;

template <class AnyTag>
SIMD_INLINE LaneSet set_lanes(AnyTag tag, hn::Mask<AnyTag> mask) {
  std::array<std::uint8_t, 8> bits;
  hn::StoreMaskBits(tag, mask, bits.data());
  return {bits[0]};
}

/// The places of the block, used or not, for which ProxyProbe::meets is true.
SIMD_INLINE LaneSet meeting(const ProxyProbe& probe, ProxyList::Block block) {
  const hn::CappedTag<std::uint64_t, width> tag;
  const auto word = hn::Set(tag, probe.word()), tested_bits = hn::Set(tag, probe.tested_bits());
  unsigned bits = 0;
  for (std::size_t i = 0; i < block.size(); i += hn::Lanes(tag)) {
    const auto proxies = hn::LoadU(tag, reinterpret_cast<const std::uint64_t*>(&block[i]));
    bits |= set_lanes(tag, hn::AndNot(word - proxies, tested_bits) == hn::Zero(tag)).bits << i;
  }
  return {bits};
}

/// Eight boxes in a cell, by how far they stay from its near walls and from its far ones.
struct Insets8 {
  Vec8 near, far;
};

/// The boxes of eight proxies in a row, in 32nds of their cell. The near wall is the low one, but
/// on the axes whose bits are set in `backward`.
SIMD_INLINE Insets8 insets_of(const PackedProxy* proxies, unsigned backward) {
  const hn::RebindToUnsigned<IntTag> tag;
  using Words = hn::Vec<decltype(tag)>;
  constexpr int field = PackedProxy::field_bits, corner = PackedProxy::corner_bits;
  constexpr unsigned field_mask = (1 << PackedProxy::coordinate_bits) - 1;
  const unsigned swapped_fields =
      ((backward & 1) | (backward & 2) << (field - 1) | (backward & 4) << (2 * field - 2)) *
      field_mask;

  const auto number = [&](Words words) SIMD_LAMBDA {
    return hn::ConvertTo(Tag(), hn::BitCast(IntTag(), words & hn::Set(tag, field_mask)));
  };
  const auto unpack = [&](Words corners, Vec8& into, int i) SIMD_LAMBDA {
    into.x.in[i] = number(corners);
    into.y.in[i] = number(hn::ShiftRight<field>(corners));
    into.z.in[i] = number(hn::ShiftRight<2 * field>(corners));
  };
  Insets8 insets;
  const auto read = [&](int i) SIMD_LAMBDA {
    Words low, rest;  // The halves of each proxy's word.
    hn::LoadInterleaved2(
        tag, reinterpret_cast<const std::uint32_t*>(proxies + i * lanes_per_register), low, rest);
    const Words high = hn::ShiftRight<corner>(low) | hn::ShiftLeft<32 - corner>(rest);
    const Words swap = (low ^ high) & hn::Set(tag, swapped_fields);
    unpack(low ^ swap, insets.near, i);
    unpack(high ^ swap, insets.far, i);
  };
  NESTBOX_EACH_REGISTER(read(i));
  return insets;
}

}  // namespace nestbox::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
