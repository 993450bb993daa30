// The contestants' measurements, and what each row of the report comes to.
#pragma once

#include <cmath>
#include <istream>
#include <map>
#include <set>
#include <string>

namespace report {

struct Measurement {
  double nanoseconds = 0, hits = 0, sum = 0;
};
using ByContestant = std::map<std::string, Measurement>;
using ByModel = std::map<std::string, ByContestant>;
using ByWorkload = std::map<std::string, ByModel>;

struct Row {
  const char *label, *workload;
  double required;               // The least ratio of the peer's time to Nestbox's, or 0.
  const char* rivals = ".*";     // Of the peers that count, those that this row is against.
  const char* ours = "nestbox";  // The contestant that stands for Nestbox.
};

inline constexpr Row rows[] = {
    {"points, 10,000", "points-10000", 2, ".*-branch.*"},
    {"points, 1,000,000", "points-1000000", 1 / 1.5, ".*-read-only"},
    {"contains", "contains", 1.5, ".*", "nestbox-solid"},
    {"ray", "ray", 1.1},
    {"ray, watertight", "ray", 1, "embree-robust"},
    {"sphere", "sphere", 2},
    {"sweep", "sweep", 4},
    {"pair", "pair", 10},
    {"pair, near misses", "pair-near-miss", 10},
    {"distance", "distance", 10},
    {"compound", "compound", 4},
    {"frame", "frame", 2},
    {"frame, ray by ray", "frame", 0, ".*", "nestbox-ray-by-ray"},
    {"broad, 10,000", "broad-10000", 2},
    {"broad, 100,000", "broad-100000", 2},
    {"build", "build", 1, "embree"},
};

class GeometricMean {
 public:
  void add(double value) { log_sum_ += std::log(value), ++count_; }
  [[nodiscard]] bool empty() const { return count_ == 0; }
  [[nodiscard]] double value() const { return std::exp(log_sum_ / count_); }

 private:
  double log_sum_ = 0;
  int count_ = 0;
};

// Keeps the best time of each measurement.
ByWorkload read_results(std::istream&);
bool is_peer(const std::string& contestant);

// One row, over all the models.
struct Summary {
  GeometricMean ours, theirs, solid_to_hollow, stretched_to_rigid;
  std::set<std::string> peers;
  double disagreement = 0;

  Summary(const Row&, const ByModel&);

  [[nodiscard]] double ratio() const { return theirs.value() / ours.value(); }
  [[nodiscard]] std::string peer_names() const;
};

std::string formatted(const char* format, double value);

// The ratios as bars, in SVG.
std::string chart(ByWorkload&);

}  // namespace report
