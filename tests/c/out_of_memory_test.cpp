// Makes each allocation fail in turn.
#include <cstdlib>
#include <new>
#include <utility>

#include "mirror.hpp"

namespace {
thread_local long allocations_left = -1;
}

void* operator new(std::size_t size, const std::nothrow_t&) noexcept {
  return std::malloc(std::max<std::size_t>(size, 1));
}
void* operator new(std::size_t size) {
  if (void* memory = allocations_left-- != 0 ? operator new(size, std::nothrow) : nullptr)
    return memory;
  throw std::bad_alloc();
}
// Not inlined, or GCC takes them for a mismatch with new.
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }

namespace c_tests {
namespace {

TEST(COutOfMemory, IsAnErrorCode) {
  const Mesh cube = support::cube();
  const nestbox_mesh_view view = c(cube);
  for (long allowed = 0;; ++allowed) {
    nestbox_error error;
    allocations_left = allowed;
    const auto model = own(nestbox_model_from_mesh(&view, nullptr, &error));
    if (std::exchange(allocations_left, -1) >= 0) {
      EXPECT_TRUE(model && allowed > 5);
      break;
    }
    ASSERT_TRUE(!model && says(error, NESTBOX_OUT_OF_MEMORY, "out of memory"));
  }
}

TEST(COutOfMemory, LeavesAWorldThatSaysSoAndIsSafeToUse) {
  for (long allowed = 0;; ++allowed) {
    allocations_left = allowed;
    const auto world = own(nestbox_world_create(1, nullptr));
    for (int i = 0; i < 30; ++i)
      nestbox_world_add_sphere(world.get(), {1.0 * i, 0, 0}, 0.6F, nullptr, nullptr);
    const std::size_t pair_count = nestbox_world_detect(world.get()).touching.count;
    const bool has_failed = std::exchange(allocations_left, -1) < 0;
    ASSERT_EQ(nestbox_world_is_valid(world.get()), !has_failed);
    ASSERT_EQ(pair_count, has_failed ? 0U : 29U);
    if (!has_failed) break;
  }
}

}  // namespace
}  // namespace c_tests
