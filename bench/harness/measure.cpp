#include "harness/measure.hpp"

#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <sstream>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace bench {
namespace {

std::string only_workloads;  // Comma separated; empty for all.

double read_clock(clockid_t clock) {
  timespec now;
  clock_gettime(clock, &now);
  return now.tv_sec * 1e9 + now.tv_nsec;
}

}  // namespace

std::vector<Model> start(int argc, char** argv) {
  const std::string usage =
      "usage: PROGRAM [--only WORKLOAD,...] MODEL.obj [--boxes FILE] [--hulls FILE] ...";
  std::vector<Model> models;
  for (int i = 1; i < argc; ++i) {
    const std::string word = argv[i];
    if (word == "--only" && i + 1 < argc)
      only_workloads = argv[++i];
    else if (word == "--boxes" && i + 1 < argc && !models.empty())
      models.back().boxes = read_boxes(argv[++i]);
    else if (word == "--hulls" && i + 1 < argc && !models.empty())
      models.back().hulls = read_hulls(argv[++i]);
    else if (word[0] == '-')
      fail(usage);
    else
      models.push_back(load_model(word));
  }
  if (models.empty()) fail(usage);
  return models;
}

bool wanted(const std::string& workload) {
  std::istringstream list(only_workloads);
  for (std::string item; std::getline(list, item, ',');) {
    if (item == workload || item.starts_with(workload + '/')) return true;
    const bool names_group = item.find('/') == std::string::npos;
    if (workload.starts_with(names_group ? item + '/' : item)) return true;
  }
  return only_workloads.empty();
}

void fail(const std::string& message) {
  std::fprintf(stderr, "%s\n", message.c_str());
  std::exit(2);
}

void report(const std::string& workload, const std::string& model, const std::string& peer,
            double nanoseconds, std::size_t queries, Tally tally, double slowest) {
  std::printf("%s\t%s\t%s\t%.3f\t%zu\t%zu\t%.3f\t%.1f\n", workload.c_str(), model.c_str(),
              peer.c_str(), nanoseconds, queries, tally.hits, tally.sum, slowest);
  std::fflush(stdout);
  if (read_clock(CLOCK_PROCESS_CPUTIME_ID) > cpu_nanoseconds() + 5e6)
    fail(peer + " did work on another thread, which the clock does not see");
}

std::size_t heap_bytes() {
#ifdef __GLIBC__
  const auto heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
#else
  return 0;
#endif
}

double cpu_nanoseconds() { return read_clock(CLOCK_THREAD_CPUTIME_ID); }

}  // namespace bench
