#include "report/results.hpp"

#include <algorithm>
#include <cstdio>
#include <regex>

namespace report {
namespace {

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

}  // namespace

// A frame is reported in two parts, which are added up here.
ByWorkload read_results(std::istream& lines) {
  ByWorkload results;
  std::string workload, model, contestant;
  Measurement line;
  double queries = 0;
  while (std::getline(lines >> std::ws, workload, '\t') && std::getline(lines, model, '\t') &&
         lines >> contestant >> line.nanoseconds >> queries >> line.hits >> line.sum) {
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

Summary::Summary(const Row& row, const ByModel& models) {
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

std::string Summary::peer_names() const {
  std::string names;
  for (const std::string& peer : peers) names += (names.empty() ? "" : ", ") + peer;
  return names;
}

std::string formatted(const char* format, double value) {
  char text[32];
  std::snprintf(text, sizeof text, format, value);
  return text;
}

}  // namespace report
