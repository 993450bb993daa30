// Hands libFuzzer's input to the target that the build names.
#include <cstddef>
#include <cstdint>

#include "targets.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  fuzz::NESTBOX_FUZZ_TARGET({reinterpret_cast<const char*>(data), size});
  return 0;
}
