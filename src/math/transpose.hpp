// Moves four floats between memory and a Float4, and turns four rows into four columns.
#pragma once

#include <cstring>

#include "math/float4.hpp"

namespace nestbox::detail {

/// Reads sixteen bytes, which need not be aligned.
inline Float4 load4(const void* from) {
  Float4 value = 0.0F;
  std::memcpy(&value.raw, from, sizeof value.raw);
  return value;
}

inline void store4(Float4 value, void* to) { std::memcpy(to, &value.raw, sizeof value.raw); }

inline void transpose(Float4& a, Float4& b, Float4& c, Float4& d) {
#if NESTBOX_SSE2
  _MM_TRANSPOSE4_PS(a.raw, b.raw, c.raw, d.raw);
#else
  const std::array rows{a.raw, b.raw, c.raw, d.raw};
  const auto column = [&](int i) { return Float4(rows[0][i], rows[1][i], rows[2][i], rows[3][i]); };
  a = column(0), b = column(1), c = column(2), d = column(3);
#endif
}

}  // namespace nestbox::detail
