// A probe against a block of proxies at once.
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

}  // namespace nestbox::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
