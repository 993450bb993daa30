// The table of slowest queries, each against its limit, on the model where it comes out worst.
#include <algorithm>
#include <cstdio>

#include "report/results.hpp"

namespace report {
namespace {

struct Limit {
  const char *workloads, *against;  // `workloads` is how their names start.
  double most;                      // The most times the yardstick that a query may take.
  const char* checked;              // The contestants whose answers must be the yardstick's.
};

// Jolt's meshes are hollow. No turning scene has a hit, and neither does its yardstick.
constexpr Limit limits[] = {
    {"worst/sphere", "jolt", 2, "-hollow"},
    {"worst/capsule", "jolt", 2, "-hollow"},
    {"worst/box", "jolt", 2, "-hollow"},
    {"worst/models", "parts or build", 3, nullptr},
    {"worst/twin", "parts or build", 3, nullptr},
    {"worst/turning-scenes", "closest", 20, "-sweep"},
    {"worst/turning-resting", "closest", 20, nullptr},
    {"worst/turning-grazing", "closest", 20, nullptr},
    {"worst/world-accept", "no filter", 3, ""},
    {"worst/world-lists", "body by body", 3, ""},
    {"worst/world-clone", "adding again", 1, ""},
    {"worst/world-poses", "moving", 1.5, ""},
    {"worst/signed-distance", "two queries", 3, ""},
};

struct WorstCells {
  std::string label, mean, slowest, yardstick = "-", times = "-", limit, answers = "-",
                                    against = "none ran", model = "-";

  void print() const {
    std::printf("%-29s %9s %9s %9s %9s  %-9s %-17s %-15s %s\n", label.c_str(), mean.c_str(),
                slowest.c_str(), yardstick.c_str(), times.c_str(), limit.c_str(), answers.c_str(),
                against.c_str(), model.c_str());
  }
};

// Returns whether the answers agree.
bool print_worst_row(const Limit& limit, const std::string& workload, const std::string& ours,
                     const ByModel& models) {
  const bool has_answers = limit.checked != nullptr && ours.ends_with(limit.checked);
  WorstCells cells{
      .label = workload.substr(workload.find('/') + 1) + ", " + ours.substr(ours.find('-') + 1),
      .mean = "",
      .slowest = "",
      .limit = formatted("%gx", limit.most)};
  GeometricMean mean;
  double slowest = 0, worst = 0, disagreement = 0;
  for (const auto& [model, contestants] : models) {
    const auto own = contestants.find(ours);
    if (own == contestants.end()) continue;
    mean.add(own->second.nanoseconds);
    auto other = contestants.find("yardstick-" + ours);
    if (other == contestants.end()) other = contestants.find(limit.against);
    if (other == contestants.end()) {
      slowest = std::max(slowest, own->second.slowest);
      continue;
    }
    if (has_answers) {
      const auto precise = contestants.find(other->first + "-precise");
      const auto judge = precise != contestants.end() ? precise : other;
      disagreement = std::max(disagreement, difference(own->second, judge->second));
      cells.answers = verdict(disagreement);
    }
    const double times = own->second.slowest / other->second.slowest;
    if (times <= worst) continue;
    worst = times;
    slowest = own->second.slowest;
    cells.yardstick = duration(other->second.slowest);
    cells.times = formatted("%.1fx", times);
    cells.against = limit.against;
    cells.model = model;
  }
  cells.mean = duration(mean.value());
  cells.slowest = duration(slowest);
  if (worst > limit.most) cells.limit += " OVER";
  cells.print();
  return disagreement <= answer_tolerance;
}

}  // namespace

bool print_worst_cases(const ByWorkload& results) {
  bool agreed = true, has_heading = false;
  for (const Limit& limit : limits) {
    for (const auto& [workload, models] : results) {
      if (!workload.starts_with(limit.workloads)) continue;
      if (!has_heading) {
        std::puts("");
        WorstCells{"worst case", "mean",    "slowest", "yardstick",  "times",
                   "limit",      "answers", "against", "worst model"}
            .print();
      }
      has_heading = true;
      for (const auto& [contestant, measurement] : models.begin()->second)
        if (contestant.starts_with("nestbox"))
          agreed &= print_worst_row(limit, workload, contestant, models);
    }
  }
  return agreed;
}

}  // namespace report
