// The time of each query by itself, from which the slowest is taken.
#pragma once

#include <cstddef>
#include <functional>
#include <vector>

namespace bench {

// The nanoseconds of query(0) to query(count - 1): for each, the least of a few passes over them
// all, less the cost of the clock. Passes, unlike repeats in a row, don't train the processor's
// caches and branch predictor on one query.
std::vector<double> query_times(std::size_t count, const std::function<void(std::size_t)>& query);

}  // namespace bench
