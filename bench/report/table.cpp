// Turns the contestants' lines, on standard input, into tables of Nestbox against its peers.
// An argument names a file to draw the chart in.
#include <algorithm>
#include <cstdio>
#include <fstream>
#include <iostream>

#include "report/results.hpp"

using namespace report;

namespace {

constexpr double most_bytes_per_triangle = 48, most_bytes_per_sample = 8;

struct Cells {
  std::string label, ours, our_slowest = "-", theirs = "-", their_slowest = "-", ratio = "-",
                           required, solid = "-", stretched = "-", answers = "-",
                           peers = "none ran";

  void print() const {
    std::printf("%-24s %9s %9s %9s %9s %7s  %-11s %6s %9s  %-14s %s\n", label.c_str(), ours.c_str(),
                our_slowest.c_str(), theirs.c_str(), their_slowest.c_str(), ratio.c_str(),
                required.c_str(), solid.c_str(), stretched.c_str(), answers.c_str(), peers.c_str());
  }
};

// Returns whether the answers agree.
bool print_row(const Row& row, const ByModel& models) {
  const Summary summary(row, models);
  if (summary.ours.empty()) return true;
  Cells cells{.label = row.label,
              .ours = duration(summary.ours.value()),
              .required = row.required > 0 ? formatted("%.2gx", row.required) : "-"};
  if (summary.our_slowest > 0) cells.our_slowest = duration(summary.our_slowest);
  if (summary.their_slowest > 0) cells.their_slowest = duration(summary.their_slowest);
  if (!summary.solid_to_hollow.empty())
    cells.solid = formatted("%.2fx", summary.solid_to_hollow.value());
  if (!summary.stretched_to_rigid.empty())
    cells.stretched = formatted("%.2fx", summary.stretched_to_rigid.value());
  if (!summary.theirs.empty()) {
    const double ratio = summary.ratio();
    cells.theirs = duration(summary.theirs.value());
    cells.ratio = formatted("%.2fx", ratio);
    if (ratio < row.required) cells.required += " SHORT";
    if (row.has_answers) cells.answers = verdict(summary.disagreement);
    cells.peers = summary.peer_names();
  }
  cells.print();
  return !row.has_answers || summary.disagreement <= answer_tolerance;
}

// Prints nothing if none of the rows was measured. Returns whether the answers agree.
bool print_table(const char* title, const std::vector<Row>& rows, ByWorkload& results) {
  if (std::ranges::all_of(rows, [&](const Row& row) { return results[row.workload].empty(); }))
    return true;
  std::puts("");
  Cells{title,      "Nestbox", "slowest",   "peer",    "slowest",  "ratio",
        "required", "solid",   "stretched", "answers", "best peer"}
      .print();
  bool agreed = true;
  for (const Row& row : rows) agreed &= print_row(row, results[row.workload]);
  return agreed;
}

void print_bytes(const char* label, const ByModel& builds, double most) {
  std::map<std::string, GeometricMean> bytes;
  for (const auto& [model, contestants] : builds)
    for (const auto& [name, measurement] : contestants)
      if (measurement.sum > 0) bytes[name].add(measurement.sum);
  if (!bytes.contains("nestbox")) return;

  const double ours = bytes["nestbox"].value();
  Cells cells{.label = label,
              .ours = formatted("%.1f", ours),
              .required = formatted(ours > most ? "%.0f OVER" : "%.0f or less", most)};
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
  if (std::ranges::all_of(results, [](const auto& entry) { return entry.second.empty(); })) {
    std::fputs("nothing was measured: no workload of that name suits these models\n", stderr);
    return 1;
  }
  bool agreed = print_table("workload", model_rows(), results);
  print_bytes("bytes a triangle", results["build"], most_bytes_per_triangle);
  print_bytes("terrain, bytes a sample", results["terrain/build"], most_bytes_per_sample);
  agreed &= print_table("everyday", everyday_rows(), results);
  agreed &= print_table("shapes", shape_rows(results), results);
  agreed &= print_worst_cases(results);
  if (argc > 1 && !(std::ofstream(argv[1]) << chart(results) << std::flush)) {
    std::fprintf(stderr, "cannot write %s\n", argv[1]);
    return 1;
  }
  return agreed ? 0 : 1;
}
