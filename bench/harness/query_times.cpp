#include "harness/query_times.hpp"

#include <algorithm>
#include <chrono>

#include "harness/measure.hpp"

namespace bench {
namespace {

using Query = std::function<void(std::size_t)>;
using Clock = double (*)();

// The wall clock is quick to read, but runs on while other programs have the processor. A query
// this long is too often interrupted, and is long enough to bear the cost of the processor's clock.
constexpr double long_query = 50e3;
// Noise is a small part of a query that took this much processor time, so it is not repeated.
constexpr double very_long_query = 100e6;

double wall_nanoseconds() {
  static const auto first = std::chrono::steady_clock::now();
  return std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - first).count();
}

double time_query(Clock clock, const Query& query, std::size_t index) {
  const double begin = clock();
  query(index);
  return clock() - begin;
}

double cost_of(Clock clock) {
  const Query nothing = [](std::size_t) {};
  double least = never;
  for (int i = 0; i < 1'000; ++i) least = std::min(least, time_query(clock, nothing, 0));
  return least;
}

}  // namespace

std::vector<double> query_times(std::size_t count, const Query& query) {
  const double wall_cost = cost_of(wall_nanoseconds), cpu_cost = cost_of(cpu_nanoseconds);
  std::vector<double> times(count, never);
  std::size_t first = 0;
  best_of([&] {
    // The first queries of a pass run cold, so each pass starts at another.
    first += count / 5;
    return timed([&] {
      for (std::size_t step = 0; step < count; ++step) {
        const std::size_t i = (first + step) % count;
        if (times[i] > very_long_query && times[i] != never) continue;
        const double time = times[i] > long_query
                                ? time_query(cpu_nanoseconds, query, i) - cpu_cost
                                : time_query(wall_nanoseconds, query, i) - wall_cost;
        times[i] = std::clamp(time, 0.0, times[i]);
      }
    });
  });
  return times;
}

}  // namespace bench
