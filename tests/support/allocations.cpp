// Replaces every form of operator new and delete: under a sanitizer, no form calls another.
#include "support/allocations.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <cstdlib>
#include <new>
#include <utility>

namespace support {
namespace {

std::atomic<std::size_t> allocations_made = 0;
thread_local long allocations_left = -1;

#ifdef _WIN32
void* aligned_block(std::size_t size, std::size_t alignment) {
  return _aligned_malloc(size, alignment);
}
void free_aligned(void* memory) { _aligned_free(memory); }
#else
void* aligned_block(std::size_t size, std::size_t alignment) {
  void* memory = nullptr;
  return posix_memalign(&memory, std::max(alignment, sizeof memory), size) == 0 ? memory : nullptr;
}
void free_aligned(void* memory) { std::free(memory); }
#endif

void* allocate(std::size_t size) {
  ++allocations_made;
  return std::malloc(std::max<std::size_t>(size, 1));
}
void* allocate(std::size_t size, std::align_val_t alignment) {
  ++allocations_made;
  return aligned_block(std::max<std::size_t>(size, 1), static_cast<std::size_t>(alignment));
}

template <class... Alignment>
void* allocate_or_throw(std::size_t size, Alignment... alignment) {
  if (void* memory = allocations_left-- != 0 ? allocate(size, alignment...) : nullptr)
    return memory;
  throw std::bad_alloc();
}

}  // namespace

std::size_t allocation_count() { return allocations_made; }
void fail_allocation_after(long allowed) { allocations_left = allowed; }
bool stop_failing_allocations() { return std::exchange(allocations_left, -1) < 0; }

}  // namespace support

// Not inlined, or GCC takes a free for a mismatch with new.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define REPLACE_OPERATORS(NEW, DELETE)                                                       \
  [[gnu::noinline]] void* NEW(std::size_t size) { return support::allocate_or_throw(size); } \
  [[gnu::noinline]] void* NEW(std::size_t size, std::align_val_t alignment) {                \
    return support::allocate_or_throw(size, alignment);                                      \
  }                                                                                          \
  [[gnu::noinline]] void* NEW(std::size_t size, const std::nothrow_t&) noexcept {            \
    return support::allocate(size);                                                          \
  }                                                                                          \
  [[gnu::noinline]] void* NEW(std::size_t size, std::align_val_t alignment,                  \
                              const std::nothrow_t&) noexcept {                              \
    return support::allocate(size, alignment);                                               \
  }                                                                                          \
  [[gnu::noinline]] void DELETE(void* memory) noexcept { std::free(memory); }                \
  [[gnu::noinline]] void DELETE(void* memory, std::size_t) noexcept { std::free(memory); }   \
  [[gnu::noinline]] void DELETE(void* memory, std::align_val_t) noexcept {                   \
    support::free_aligned(memory);                                                           \
  }                                                                                          \
  [[gnu::noinline]] void DELETE(void* memory, std::size_t, std::align_val_t) noexcept {      \
    support::free_aligned(memory);                                                           \
  }
// NOLINTEND(bugprone-macro-parentheses)
REPLACE_OPERATORS(operator new, operator delete)
REPLACE_OPERATORS(operator new[], operator delete[])
#undef REPLACE_OPERATORS

// These run in each program that relies on the counter. They call the operators as functions,
// because a compiler may drop a new-expression.
namespace support {
namespace {

constexpr std::align_val_t cache_line{64};

TEST(AllocationCounter, CountsEveryFormOfNew) {
  std::size_t expected = allocation_count();
  const auto counted = [&](void* memory, std::uintptr_t alignment) {
    EXPECT_EQ(allocation_count(), ++expected);
    EXPECT_EQ(reinterpret_cast<std::uintptr_t>(memory) % alignment, 0U);
    return memory;
  };
  operator delete(counted(operator new(8), 8));
  operator delete(counted(operator new(8, std::nothrow), 8));
  operator delete(counted(operator new(8, cache_line), 64), cache_line);
  operator delete(counted(operator new(8, cache_line, std::nothrow), 64), cache_line);
  operator delete[](counted(operator new[](8), 8));
  operator delete[](counted(operator new[](8, std::nothrow), 8));
  operator delete[](counted(operator new[](8, cache_line), 64), cache_line);
  operator delete[](counted(operator new[](8, cache_line, std::nothrow), 64), cache_line);
}

TEST(AllocationCounter, FailsAnAlignedNewInItsTurn) {
  fail_allocation_after(1);
  operator delete(operator new(8));
  EXPECT_THROW(operator delete(operator new(8, cache_line), cache_line), std::bad_alloc);
  EXPECT_TRUE(stop_failing_allocations());
}

}  // namespace
}  // namespace support
