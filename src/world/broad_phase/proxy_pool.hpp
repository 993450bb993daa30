// The lists of proxies of all cells, in one array with a free list for each size class.
//
// Cells split and merge all the time as items move. Their lists reuse one another's memory, so the
// array grows only when the tree is larger than it has ever been.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "math/lanes.hpp"
#include "world/broad_phase/packed_proxy.hpp"

namespace nestbox::detail {

/// A view of the proxies of a cell, in no order. They are stored in whole blocks, for SIMD to read.
class ProxyList {
 public:
  static constexpr std::size_t block_size = 16;
  using Block = std::span<const PackedProxy, block_size>;

  ProxyList(const PackedProxy* first, std::size_t size) : first_(first), size_(size) {}

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] const PackedProxy* begin() const { return first_; }
  [[nodiscard]] const PackedProxy* end() const { return first_ + size_; }
  /// `first` is a multiple of the block size.
  [[nodiscard]] Block block_from(std::size_t first) const {
    return Block(first_ + first, block_size);
  }

  /// Which places of that block hold a proxy.
  [[nodiscard]] LaneSet used_from(std::size_t first) const {
    return LaneSet::first(static_cast<int>(std::min(size_ - first, block_size)));
  }

 private:
  const PackedProxy* first_;
  std::size_t size_;
};

class ProxyPool {
 public:
  /// A list's place in the pool: 2^size_class blocks, or none while it is empty.
  struct Handle {
    std::uint32_t first_block = 0, size = 0, size_class = 0;
  };

  /// Valid until the next add().
  [[nodiscard]] ProxyList view(const Handle& list) const {
    return {reinterpret_cast<const PackedProxy*>(blocks_.data() + list.first_block), list.size};
  }

  void add(Handle& list, PackedProxy proxy) {
    if (list.size == 0) {
      list = {allocate(0), 0, 0};
    } else if (list.size == ProxyList::block_size << list.size_class) {
      const Handle larger{allocate(list.size_class + 1), list.size, list.size_class + 1};
      std::ranges::copy(view(list), slots_of(larger).begin());
      clear(list);
      list = larger;
    }
    ++list.size;
    slots_of(list).back() = proxy;
  }

  /// The item must be in the list.
  PackedProxy& find(const Handle& list, std::uint32_t item) {
    return *std::ranges::find(slots_of(list), item, &PackedProxy::item);
  }

  /// The item must be in the list.
  void remove(Handle& list, std::uint32_t item) {
    if (list.size == 1) return clear(list);
    find(list, item) = slots_of(list).back();
    --list.size;
  }

  void clear(Handle& list) {
    if (list.size == 0) return;
    next_free_[list.first_block] = first_free_[list.size_class];
    first_free_[list.size_class] = list.first_block;
    list = {};
  }

 private:
  static constexpr std::uint32_t no_block = 0;  // Block 0 is never handed out.

  // Aligned, so that it takes two cache lines and not three.
  struct alignas(64) Block : std::array<PackedProxy, ProxyList::block_size> {};

  std::span<PackedProxy> slots_of(const Handle& list) {
    return {reinterpret_cast<PackedProxy*>(blocks_.data() + list.first_block), list.size};
  }

  std::uint32_t allocate(std::uint32_t size_class) {
    if (const std::uint32_t block = first_free_[size_class]; block != no_block) {
      first_free_[size_class] = next_free_[block];
      return block;
    }
    const auto block = static_cast<std::uint32_t>(next_free_.size());
    const std::size_t block_count = block + (std::size_t{1} << size_class);
    blocks_.resize(block_count);
    next_free_.resize(block_count);
    return block;
  }

  std::vector<Block> blocks_{1};
  std::vector<std::uint32_t> next_free_{no_block};  // By block.
  std::array<std::uint32_t, 32> first_free_{};      // By size class.
};

}  // namespace nestbox::detail
