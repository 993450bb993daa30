// The contestants' measurements, and what each row of the report comes to.
#pragma once

#include <cmath>
#include <istream>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace report {

struct Measurement {
  double nanoseconds = 0, hits = 0, sum = 0, slowest = 0;
};
using ByContestant = std::map<std::string, Measurement>;
using ByModel = std::map<std::string, ByContestant>;
using ByWorkload = std::map<std::string, ByModel>;

struct Row {
  std::string label, workload;
  double required;               // The least ratio of the peer's time to Nestbox's, or 0.
  const char* rivals = ".*";     // Of the peers that count, those that this row is against.
  const char* ours = "nestbox";  // The contestant that stands for Nestbox.
  bool has_answers = true;       // False where the two sides cannot be expected to agree.
};

std::vector<Row> model_rows();
std::vector<Row> everyday_rows();
// One for each verb and two simple shapes that were measured. A label starts with its verb.
std::vector<Row> shape_rows(const ByWorkload&);

// Libraries round differently, so a few queries that graze may go either way.
inline constexpr double answer_tolerance = 1e-3;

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
// How far apart the answers are, as a fraction.
double difference(const Measurement&, const Measurement&);

// One row, over all the models.
struct Summary {
  GeometricMean ours, theirs, solid_to_hollow, stretched_to_rigid;
  std::set<std::string> peers;
  double our_slowest = 0, their_slowest = 0;  // On any model.
  double disagreement = 0;

  Summary(const Row&, const ByModel&);

  [[nodiscard]] double ratio() const { return theirs.value() / ours.value(); }
  [[nodiscard]] std::string peer_names() const;
};

std::string formatted(const char* format, double value);
std::string duration(double nanoseconds);
std::string verdict(double disagreement);

// Returns whether the answers agree.
bool print_worst_cases(const ByWorkload&);

// The ratios as bars, in SVG.
std::string chart(ByWorkload&);

}  // namespace report
