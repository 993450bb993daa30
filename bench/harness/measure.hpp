// The command line, the clock and the report that all the benchmark's programs share.
#pragma once

#include <algorithm>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "harness/model.hpp"

namespace bench {

// Reads the command line and loads the models.
std::vector<Model> start(int argc, char** argv);
// Whether the command line asks for this workload, or for any of this group. A workload in a group
// is named `group/name`, and is asked for by its group or by any start of its name.
bool wanted(const std::string& workload);
[[noreturn]] void fail(const std::string& message);

constexpr double never = std::numeric_limits<double>::infinity();

// The answer check: how many queries hit, and the sum of their distances.
struct Tally {
  std::size_t hits = 0;
  double sum = 0;
  void add(bool hit) { hits += hit; }
  void add(float distance) {
    hits += distance > 0;
    sum += std::max(distance, 0.0f);
  }
  void add(std::optional<float> length) {
    hits += length.has_value();
    sum += length.value_or(0);
  }
};

// Prints one line of results. `slowest` is 0 where queries are not timed one by one.
void report(const std::string& workload, const std::string& model, const std::string& peer,
            double nanoseconds, std::size_t queries, Tally tally, double slowest = 0);

// The bytes that the allocator has handed out and not got back, or 0 where it cannot say.
std::size_t heap_bytes();
// The processor time of this thread.
double cpu_nanoseconds();

template <class F>
double timed(F&& work) {
  const double begin = cpu_nanoseconds();
  work();
  return cpu_nanoseconds() - begin;
}

// The least time of five runs, or of three or four once they have taken a second.
template <class F>
double best_of(F&& run) {
  double best = never, total = 0;
  for (int i = 0; i < 5 && (i < 3 || total < 1e9); ++i) {
    const double time = run();
    best = std::min(best, time);
    total += time;
  }
  return best;
}

}  // namespace bench
