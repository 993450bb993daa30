#include "support/float_traps.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <csignal>

#if defined(__GLIBC__) && !defined(__clang__)
namespace support {
namespace {

constexpr int trapped_exceptions = FE_INVALID | FE_DIVBYZERO;

// Threads inherit the traps from the thread that starts them.
class FloatTraps : public testing::Environment {
  void SetUp() override { feenableexcept(trapped_exceptions); }
  void TearDown() override { fedisableexcept(trapped_exceptions); }
};

[[maybe_unused]] const testing::Environment* const float_traps =
    testing::AddGlobalTestEnvironment(new FloatTraps);

#ifdef __x86_64__  // Most ARM processors cannot trap.
double divided_by_zero(double value) {
  const volatile double zero = 0;
  const volatile double quotient = value / zero;
  return quotient;
}

TEST(FloatTrapsDeathTest, AreOnUnlessMasked) {
  {
    const MaskedFloatTraps masked;
    EXPECT_TRUE(std::isnan(divided_by_zero(0)));
  }
  for (const double value : {0, 1}) {
    // The sanitizers would catch the signal.
    EXPECT_EXIT((std::signal(SIGFPE, SIG_DFL), divided_by_zero(value)),
                testing::KilledBySignal(SIGFPE), "");
  }
}
#endif

}  // namespace
}  // namespace support
#endif
