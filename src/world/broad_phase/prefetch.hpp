// Asking for memory ahead of its use.
#pragma once

#include <hwy/cache_control.h>

#include <cstddef>

#include "world/broad_phase/proxy_pool.hpp"

namespace nestbox::detail {

/// For `Count` objects in a row, of a few cache lines in all. Any function that does nothing else
/// must be inlined by force, as this one is: GCC finds no effect in it, and drops its calls.
template <std::size_t Count = 1, class T>
HWY_INLINE void prefetch(const T* first) {
  constexpr std::size_t cache_line = 64, size = Count * sizeof(T);
  const auto* bytes = reinterpret_cast<const char*>(first);
  for (std::size_t offset = 0; offset < size; offset += cache_line) hwy::Prefetch(bytes + offset);
  hwy::Prefetch(bytes + size - 1);
}

HWY_INLINE void prefetch_proxies(const ProxyList& proxies) {
  hwy::Prefetch(proxies.begin());
  hwy::Prefetch(proxies.begin() + ProxyList::block_size / 2);
}

}  // namespace nestbox::detail
