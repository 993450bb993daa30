// Turns the contestants' lines, on standard input, into one table of Nestbox against its peers.
// An argument names a file to draw the chart in.
#include <cstdio>
#include <fstream>
#include <iostream>

#include "report/results.hpp"

using namespace report;

namespace {

constexpr double most_bytes_per_triangle = 80;
// Libraries round differently, so a few queries that graze may go either way.
constexpr double answer_tolerance = 1e-3;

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
  std::string label, ours, theirs = "-", ratio = "-", required, solid = "-", stretched = "-",
                           answers = "-", peers = "none ran";

  void print() const {
    std::printf("%-18s %9s %9s %7s  %-11s %6s %9s  %-14s %s\n", label.c_str(), ours.c_str(),
                theirs.c_str(), ratio.c_str(), required.c_str(), solid.c_str(), stretched.c_str(),
                answers.c_str(), peers.c_str());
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
  if (!summary.stretched_to_rigid.empty())
    cells.stretched = formatted("%.2fx", summary.stretched_to_rigid.value());
  if (!summary.theirs.empty()) {
    const double ratio = summary.ratio();
    cells.theirs = duration(summary.theirs.value());
    cells.ratio = formatted("%.2fx", ratio);
    if (ratio < row.required) cells.required += " SHORT";
    if (has_answers) cells.answers = verdict(summary.disagreement);
    cells.peers = summary.peer_names();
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
              .required = formatted(ours > most_bytes_per_triangle ? "%.0f OVER" : "%.0f or less",
                                    most_bytes_per_triangle)};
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

int main(int argc, char** argv) {
  ByWorkload results = read_results(std::cin);
  Cells{"workload", "Nestbox",   "peer",    "ratio",    "required",
        "solid",    "stretched", "answers", "best peer"}
      .print();
  bool agreed = true;
  for (const Row& row : rows) agreed &= print_row(row, results[row.workload]);
  print_bytes(results["build"]);
  if (argc > 1 && !(std::ofstream(argv[1]) << chart(results) << std::flush)) {
    std::fprintf(stderr, "cannot write %s\n", argv[1]);
    return 1;
  }
  return agreed ? 0 : 1;
}
