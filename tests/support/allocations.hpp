// Counts and fails allocations. The test program must compile allocations.cpp, which replaces every
// form of operator new, and so cannot run under the thread sanitizer.
#pragma once

#include <cstddef>

namespace support {

/// The calls of operator new so far, in any form and on any thread.
std::size_t allocation_count();

/// This thread's allocation after the next `allowed` throws std::bad_alloc. The nothrow forms are
/// exempt, since the standard library does without them and no failure would show.
void fail_allocation_after(long allowed);

/// Ends that, and returns true if the allocation failed.
bool stop_failing_allocations();

}  // namespace support
