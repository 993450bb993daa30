// A limit that no peer sets: each query is timed against another of Nestbox's on the same pose.
#pragma once

#include <numeric>

#include "harness/worst_case.hpp"

namespace bench {

struct Timings {
  std::string contestant;
  std::vector<double> times;  // One for each pose.
  Tally tally{};
};

// Reports both. In place of the slowest, each has its time on the pose where their ratio is worst.
inline void report_against(const std::string& workload, const std::string& model,
                           const Timings& query, const Timings& yardstick) {
  const auto ratio = [&](std::size_t i) { return query.times[i] / yardstick.times[i]; };
  const std::size_t count = query.times.size();
  std::size_t worst = 0;
  for (std::size_t i = 1; i < count; ++i)
    if (ratio(i) > ratio(worst)) worst = i;
  for (const Timings* side : {&query, &yardstick}) {
    const double mean = std::accumulate(side->times.begin(), side->times.end(), 0.0) / count;
    report(workload, model, side->contestant, mean, count, side->tally, side->times[worst]);
  }
}

}  // namespace bench
