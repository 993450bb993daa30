// Makes each allocation fail in turn.
#include "mirror.hpp"
#include "support/allocations.hpp"

namespace c_tests {
namespace {

TEST(COutOfMemory, IsAnErrorCode) {
  const Mesh cube = support::cube();
  const nestbox_mesh_view view = c(cube);
  for (long allowed = 0;; ++allowed) {
    nestbox_error error;
    support::fail_allocation_after(allowed);
    const auto model = own(nestbox_model_from_mesh(&view, nullptr, &error));
    if (!support::stop_failing_allocations()) {
      EXPECT_TRUE(model && allowed > 5);
      break;
    }
    ASSERT_TRUE(!model && says(error, NESTBOX_OUT_OF_MEMORY, "out of memory"));
  }
}

TEST(COutOfMemory, LeavesAWorldThatSaysSoAndIsSafeToUse) {
  for (long allowed = 0;; ++allowed) {
    support::fail_allocation_after(allowed);
    const auto world = own(nestbox_world_create(1, nullptr));
    for (int i = 0; i < 30; ++i)
      nestbox_world_add_sphere(world.get(), {1.0 * i, 0, 0}, 0.6F, nullptr, nullptr);
    const std::size_t pair_count = nestbox_world_detect(world.get()).touching.count;
    const bool has_failed = support::stop_failing_allocations();
    ASSERT_EQ(nestbox_world_is_valid(world.get()), !has_failed);
    ASSERT_EQ(pair_count, has_failed ? 0U : 29U);
    if (!has_failed) break;
  }
}

}  // namespace
}  // namespace c_tests
