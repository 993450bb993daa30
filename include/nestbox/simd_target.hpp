// Which of the processor's instructions the queries use. It changes their speed, never an answer.
#pragma once

#include <nestbox/export.h>

namespace nestbox {

/// A name for logs and bug reports, such as "AVX2" or "SSE4". It stays valid for good.
[[nodiscard]] NESTBOX_API const char* simd_target();

}  // namespace nestbox
