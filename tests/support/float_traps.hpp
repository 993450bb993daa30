// Makes invalid operations and division by zero trap, as some hosts do. A test program that is
// compiled with float_traps.cpp runs so throughout, if built with GCC and glibc.
#pragma once

#include <cfenv>

namespace support {

// Clang assumes that nothing traps, and divides ahead of the test that guards a division.
#ifdef __clang__
inline constexpr bool has_float_traps = false;
#else
inline constexpr bool has_float_traps = true;
#endif

/// Turns the traps off in a scope that feeds NaN or infinity to the library on purpose.
class MaskedFloatTraps {
 public:
  MaskedFloatTraps() { std::feholdexcept(&saved_); }
  ~MaskedFloatTraps() { std::fesetenv(&saved_); }
  MaskedFloatTraps(const MaskedFloatTraps&) = delete;
  MaskedFloatTraps& operator=(const MaskedFloatTraps&) = delete;

 private:
  std::fenv_t saved_{};
};

}  // namespace support
