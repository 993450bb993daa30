// Lists that grow by some of eight lanes at a time, without a branch (stream compaction).
#if defined(NESTBOX_BVH_TEST_LIST_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NESTBOX_BVH_TEST_LIST_INL
#undef NESTBOX_BVH_TEST_LIST_INL
#else
#define NESTBOX_BVH_TEST_LIST_INL
#endif

#include "bvh/node.hpp"
#include "math/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nestbox::detail::HWY_NAMESPACE {

using WordTag = hn::RebindToUnsigned<Tag>;

struct Word8 {
  hn::Vec<WordTag> in[registers];

  SIMD_INLINE explicit Word8(const void* eight) {
    const auto* words = static_cast<const std::uint32_t*>(eight);
    NESTBOX_EACH_REGISTER(in[i] = hn::LoadU(WordTag(), words + i * lanes_per_register));
  }
  /// Lane i holds first + i * step, for a step of 0 or 1.
  SIMD_INLINE Word8(std::uint32_t first, int step) {
    NESTBOX_EACH_REGISTER(
        in[i] = hn::Set(WordTag(), first) +
                (step == 0 ? hn::Zero(WordTag()) : hn::Iota(WordTag(), i * lanes_per_register)));
  }

  SIMD_INLINE void store(std::uint32_t* eight) const {
    NESTBOX_EACH_REGISTER(hn::StoreU(in[i], WordTag(), eight + i * lanes_per_register));
  }
  /// Stores the chosen lanes first, and then anything, eight in all.
  SIMD_INLINE void store(LaneSet chosen, std::uint32_t* eight) const {
#if HWY_TARGET == HWY_AVX2
    // Highway's way takes three more steps to the same permutation.
    static constexpr auto orders = [] {
      std::array<std::uint64_t, 1 << width> table{};
      for (unsigned bits = 0; bits < table.size(); ++bits) {
        for (int lane = width - 1; lane >= 0; --lane) {
          if ((bits >> lane & 1) != 0) table[bits] = table[bits] << 8 | lane;
        }
      }
      return table;
    }();
    const __m256i order = _mm256_cvtepu8_epi32(_mm_loadu_si64(&orders[chosen.bits]));
    hn::StoreU(hn::Vec<WordTag>{_mm256_permutevar8x32_epi32(in[0].raw, order)}, WordTag(), eight);
#else
    for (int i = 0; i < registers; ++i) {
      const std::uint8_t bits[8] = {static_cast<std::uint8_t>(
          chosen.bits >> i * lanes_per_register & LaneSet::first(lanes_per_register).bits)};
      eight += hn::CompressBitsStore(in[i], bits, WordTag(), eight);
    }
#endif
  }
  [[nodiscard]] SIMD_INLINE LaneSet leaves() const {
    Float8 signs;
    NESTBOX_EACH_REGISTER(signs.in[i] =
                              hn::BitCast(Tag(), hn::ShiftLeft<31 - NodeRef::leaf_bit>(in[i])));
    return negative_lanes(signs);
  }
};

/// Tests that are due, each of a ray against a node or a leaf. The count is kept apart, so
/// that it can stay in a register.
template <std::size_t size>
struct TestList {
  static constexpr std::size_t capacity = size;
  std::array<std::uint32_t, size + width> rays, targets;

  SIMD_INLINE void add(std::size_t& count, LaneSet chosen, std::uint32_t ray, const Word8& target) {
    Word8(ray, 0).store(&rays[count]), target.store(chosen, &targets[count]);
    count += std::popcount(chosen.bits);
  }
  SIMD_INLINE void add(std::size_t& count, LaneSet chosen, const Word8& ray, std::uint32_t target) {
    ray.store(chosen, &rays[count]), Word8(target, 0).store(&targets[count]);
    count += std::popcount(chosen.bits);
  }
  SIMD_INLINE void add(std::size_t& count, LaneSet chosen, const Word8& ray, const Word8& target) {
    ray.store(chosen, &rays[count]), target.store(chosen, &targets[count]);
    count += std::popcount(chosen.bits);
  }
};

}  // namespace nestbox::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
