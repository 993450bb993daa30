// Turns the contestants' lines, on standard input, into one table of Nestbox against its peers.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <iostream>
#include <map>
#include <regex>
#include <set>
#include <string>
#include <vector>

namespace {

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

constexpr Row rows[] = {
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
constexpr double most_bytes_a_triangle = 80;
// Libraries round differently, so a few queries that graze may go either way.
constexpr double answer_tolerance = 1e-3;

class GeometricMean {
 public:
  void add(double value) { log_sum_ += std::log(value), ++count_; }
  [[nodiscard]] bool empty() const { return count_ == 0; }
  [[nodiscard]] double value() const { return std::exp(log_sum_ / count_); }

 private:
  double log_sum_ = 0;
  int count_ = 0;
};

// A frame is reported in two parts, which are added up here.
ByWorkload read_results() {
  ByWorkload results;
  std::string workload, model, contestant;
  Measurement line;
  double queries = 0;
  while (std::getline(std::cin >> std::ws, workload, '\t') && std::getline(std::cin, model, '\t') &&
         std::cin >> contestant >> line.nanoseconds >> queries >> line.hits >> line.sum) {
    if (workload == "frame-update" || workload == "frame-query") {
      Measurement& frame = results["frame"][model][contestant];
      frame = {frame.nanoseconds + line.nanoseconds, frame.hits + line.hits, frame.sum + line.sum};
    } else {
      results[workload][model][contestant] = line;
    }
  }
  return results;
}

// A tree that is only refitted decays, so its first frames prove nothing.
bool is_peer(const std::string& name) {
  return !name.starts_with("nestbox") && !name.ends_with("-refit-only");
}

const ByContestant::value_type* fastest(const ByContestant& contestants, const char* pattern) {
  const std::regex wanted(pattern);
  const ByContestant::value_type* best = nullptr;
  for (const auto& entry : contestants) {
    if (!is_peer(entry.first) || !std::regex_match(entry.first, wanted)) continue;
    if (best == nullptr || entry.second.nanoseconds < best->second.nanoseconds) best = &entry;
  }
  return best;
}

double relative_difference(double a, double b) { return std::abs(a - b) / std::max({a, b, 1.0}); }

// What one row comes to over all the models.
struct Summary {
  GeometricMean ours, theirs, solid_to_hollow;
  std::set<std::string> peers;
  double disagreement = 0;

  Summary(const Row& row, const ByModel& models) {
    for (const auto& [model, contestants] : models) {
      const auto own = contestants.find(row.ours), solid = contestants.find("nestbox-solid");
      if (own == contestants.end()) continue;
      ours.add(own->second.nanoseconds);
      if (solid != contestants.end() && own->first == "nestbox")
        solid_to_hollow.add(solid->second.nanoseconds / own->second.nanoseconds);
      const auto* rival = fastest(contestants, row.rivals);
      if (rival == nullptr) continue;
      theirs.add(rival->second.nanoseconds);
      peers.insert(rival->first);
      // Only reading the points gives no answer to compare with.
      if (rival->first.ends_with("-read-only")) rival = fastest(contestants, ".*-branch.*");
      if (rival == nullptr) continue;
      disagreement =
          std::max({disagreement, relative_difference(own->second.hits, rival->second.hits),
                    relative_difference(own->second.sum, rival->second.sum)});
    }
  }
};

std::string formatted(const char* format, double value) {
  char text[32];
  std::snprintf(text, sizeof text, format, value);
  return text;
}

std::string duration(double nanoseconds) {
  if (nanoseconds < 999) return formatted("%.3g ns", nanoseconds);
  if (nanoseconds < 999e3) return formatted("%.3g us", nanoseconds / 1e3);
  return formatted("%.3g ms", nanoseconds / 1e6);
}

std::string verdict(double disagreement) {
  if (disagreement < 1e-5) return "agree";
  return formatted(disagreement <= answer_tolerance ? "within %.3f%%" : "DIFFER by %.2f%%",
                   100 * disagreement);
}

struct Cells {
  std::string label, ours, theirs = "-", ratio = "-", required, solid = "-", answers = "-",
                           peers = "none ran";

  void print() const {
    std::printf("%-18s %9s %9s %7s  %-11s %6s  %-16s %s\n", label.c_str(), ours.c_str(),
                theirs.c_str(), ratio.c_str(), required.c_str(), solid.c_str(), answers.c_str(),
                peers.c_str());
  }
};

// Returns whether the answers agree.
bool print_row(const Row& row, const ByModel& models) {
  const Summary summary(row, models);
  if (summary.ours.empty()) return true;
  const bool has_answers = std::string(row.workload) != "build";
  Cells cells{.label = row.label,
              .ours = duration(summary.ours.value()),
              .required = row.required > 0 ? formatted("%.2gx", row.required) : "-"};
  if (!summary.solid_to_hollow.empty())
    cells.solid = formatted("%.2fx", summary.solid_to_hollow.value());
  if (!summary.theirs.empty()) {
    const double ratio = summary.theirs.value() / summary.ours.value();
    cells.theirs = duration(summary.theirs.value());
    cells.ratio = formatted("%.2fx", ratio);
    if (ratio < row.required) cells.required += " SHORT";
    if (has_answers) cells.answers = verdict(summary.disagreement);
    cells.peers.clear();
    for (const std::string& peer : summary.peers)
      cells.peers += (cells.peers.empty() ? "" : ", ") + peer;
  }
  cells.print();
  return !has_answers || summary.disagreement <= answer_tolerance;
}

void print_bytes(const ByModel& builds) {
  std::map<std::string, GeometricMean> bytes;
  for (const auto& [model, contestants] : builds)
    for (const auto& [name, measurement] : contestants)
      if (measurement.sum > 0) bytes[name].add(measurement.sum);
  if (!bytes.contains("nestbox")) return;

  const double ours = bytes["nestbox"].value();
  Cells cells{.label = "bytes a triangle",
              .ours = formatted("%.1f", ours),
              .required = formatted(ours > most_bytes_a_triangle ? "%.0f OVER" : "%.0f or less",
                                    most_bytes_a_triangle)};
  if (bytes.contains("nestbox-solid"))
    cells.solid = formatted("%.2fx", bytes["nestbox-solid"].value() / ours);
  double least = INFINITY;
  for (const auto& [name, mean] : bytes) {
    if (!is_peer(name) || mean.value() >= least) continue;
    least = mean.value();
    cells.theirs = formatted("%.1f", least);
    cells.peers = name;
  }
  cells.print();
}

}  // namespace

int main() {
  ByWorkload results = read_results();
  Cells{"workload", "Nestbox", "peer", "ratio", "required", "solid", "answers", "best peer"}
      .print();
  bool agreed = true;
  for (const Row& row : rows) agreed &= print_row(row, results[row.workload]);
  print_bytes(results["build"]);
  return agreed ? 0 : 1;
}
