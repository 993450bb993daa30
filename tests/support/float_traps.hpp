// Makes invalid operations and division by zero trap, as some hosts do. A test program that is
// compiled with float_traps.cpp runs so throughout, where the platform has feenableexcept.
#pragma once

#include <cfenv>

namespace support {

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
