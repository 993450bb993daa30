// An item's key is the time at which the path enters it, with its number in the last bits. The
// least key then names the nearest item, without a branch.
#include "world/broad_phase/bounds_table.hpp"

#include <bit>

#define HWY_TARGET_INCLUDE "world/broad_phase/bounds_table.cpp"
#include <hwy/foreach_target.h>  // Compiles this file once for each SIMD target.

#include "math/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nestbox::detail::HWY_NAMESPACE {
namespace {

class TableKeys {
 public:
  static constexpr std::uint64_t number_bits = BoundsTable::max_items - 1;
  static constexpr double none = std::numeric_limits<double>::infinity();
  /// A smaller key would be subnormal, which a processor may be set to take as zero.
  static constexpr double earliest = std::numeric_limits<double>::min();

  /// Works out all the keys, and returns the least.
  SIMD_INLINE double fill(const BoundsTable& table, const Path& path) {
    const DoubleTag tag;
    const hn::RebindToUnsigned<DoubleTag> words;
    const Slab x(path, 0), y(path, 1), z(path, 2);
    const auto end = hn::Set(tag, path.end + earliest);
    auto least = hn::Set(tag, none);
    auto number = hn::Iota(words, 0);
    double* key_at = keys_.data();
    for (const BoundsTable::Block& block : table.blocks()) {
      for (int i = 0; i < width; i += doubles_per_register) {
        const auto first = hn::Max(hn::Max(x.enter(block[0], i), y.enter(block[1], i)),
                                   hn::Max(z.enter(block[2], i), hn::Zero(tag)));
        const auto last = hn::Min(hn::Min(x.exit(block[0], i), y.exit(block[1], i)),
                                  hn::Min(z.exit(block[2], i), end));
        const auto time = hn::BitCast(words, hn::Max(first, hn::Set(tag, earliest)));
        const auto numbered = hn::AndNot(hn::Set(words, number_bits), time) | number;
        const auto key =
            hn::IfThenElse(first <= last, hn::BitCast(tag, numbered), hn::Set(tag, none));
        hn::Store(key, tag, key_at + i);
        least = hn::Min(least, key);
        number = number + hn::Set(words, doubles_per_register);
      }
      key_at += width;
    }
    count_ = table.blocks().size() * width;
    return hn::GetLane(hn::MinOfLanes(tag, least));
  }

  [[nodiscard]] SIMD_INLINE double after(double last) const {
    const DoubleTag tag;
    auto least = hn::Set(tag, none);
    for (std::size_t i = 0; i < count_; i += std::size_t{2} * doubles_per_register) {
      const auto later = [&](std::size_t at) SIMD_LAMBDA {
        const auto key = hn::Load(tag, &keys_[at]);
        return hn::IfThenElse(key > hn::Set(tag, last), key, hn::Set(tag, none));
      };
      least = hn::Min(least, hn::Min(later(i), later(i + doubles_per_register)));
    }
    return hn::GetLane(hn::MinOfLanes(tag, least));
  }

 private:
  /// The path along one axis.
  struct Slab {
    using Sides = std::array<BoundsTable::Row, 2>;
    std::size_t near;
    double front, back, inverse;

    SIMD_INLINE Slab(const Path& path, int axis)
        : near(std::signbit(path.direction[axis] + Path::least_speed) ? 1 : 0),
          front(path.origin[axis] +
                std::copysign(path.half_size[axis], path.direction[axis] + Path::least_speed)),
          back(path.origin[axis] -
               std::copysign(path.half_size[axis], path.direction[axis] + Path::least_speed)),
          inverse(path.inverse_direction[axis]) {}

    [[nodiscard]] SIMD_INLINE hn::Vec<DoubleTag> enter(const Sides& sides, int lane) const {
      return time(&sides[near][lane], front);
    }
    [[nodiscard]] SIMD_INLINE hn::Vec<DoubleTag> exit(const Sides& sides, int lane) const {
      return time(&sides[1 - near][lane], back);
    }
    [[nodiscard]] SIMD_INLINE hn::Vec<DoubleTag> time(const double* side, double from) const {
      const DoubleTag tag;
      return (hn::Load(tag, side) - hn::Set(tag, from)) * hn::Set(tag, inverse);
    }
  };

  alignas(64) std::array<double, BoundsTable::max_items> keys_;
  std::size_t count_;
};

SIMD_FLATTEN void walk_nearest_first(const BoundsTable& table, const Path& path,
                                     FunctionRef<double(std::uint32_t)> visit) {
  TableKeys keys;
  double end = path.end;
  for (double key = keys.fill(table, path);;) {
    const auto bits = std::bit_cast<std::uint64_t>(key);
    if (std::bit_cast<double>(bits & ~TableKeys::number_bits) > end + TableKeys::earliest) return;
    key = keys.after(key);  // Before the visit, so that the two overlap.
    end = std::min(end, visit(static_cast<std::uint32_t>(bits & TableKeys::number_bits)));
  }
}

}  // namespace
}  // namespace nestbox::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nestbox::detail {

HWY_EXPORT(walk_nearest_first);

void walk_table(const BoundsTable& table, const Path& path,
                FunctionRef<double(std::uint32_t)> visit) {
  HWY_DYNAMIC_DISPATCH(walk_nearest_first)(table, path, visit);
}

}  // namespace nestbox::detail
#endif
