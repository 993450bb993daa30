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

double difference(const Measurement& a, const Measurement& b) {
  return std::max(relative_difference(a.hits, b.hits), relative_difference(a.sum, b.sum));
}

ByWorkload read_results(std::istream& lines) {
  ByWorkload results;
  std::string workload, model, contestant;
  Measurement line;
  double queries = 0;
  while (std::getline(lines >> std::ws, workload, '\t') && std::getline(lines, model, '\t') &&
         lines >> contestant >> line.nanoseconds >> queries >> line.hits >> line.sum >>
             line.slowest) {
    Measurement& best = results[workload][model].try_emplace(contestant, line).first->second;
    best.nanoseconds = std::min(best.nanoseconds, line.nanoseconds);
    best.slowest = std::min(best.slowest, line.slowest);
  }

  results["frame"] = results["frame-query"];
  for (const auto& [name, updates] : results["frame-update"])
    for (const auto& [who, update] : updates)
      results["frame"][name][who].nanoseconds += update.nanoseconds;
  return results;
}

// A tree that is only refitted decays, so its first frames prove nothing. A precise peer only
// gives answers.
bool is_peer(const std::string& name) {
  return !name.starts_with("nestbox") && !name.ends_with("-refit-only") &&
         !name.ends_with("-precise");
}

Summary::Summary(const Row& row, const ByModel& models) {
  for (const auto& [model, contestants] : models) {
    const auto own = contestants.find(row.ours);
    if (own == contestants.end()) continue;
    const double time = own->second.nanoseconds;
    ours.add(time);
    our_slowest = std::max(our_slowest, own->second.slowest);
    if (own->first == "nestbox") {
      if (const auto solid = contestants.find("nestbox-solid"); solid != contestants.end())
        solid_to_hollow.add(solid->second.nanoseconds / time);
      if (const auto other = contestants.find("nestbox-stretched"); other != contestants.end()) {
        stretched_to_rigid.add(other->second.nanoseconds / time);
        disagreement = std::max(disagreement, difference(own->second, other->second));
      }
    }

    const auto* rival = fastest(contestants, row.rivals);
    if (rival == nullptr) continue;
    theirs.add(rival->second.nanoseconds);
    their_slowest = std::max(their_slowest, rival->second.slowest);
    peers.insert(rival->first);
    // Only reading the points gives no answer to compare with.
    if (rival->first.ends_with("-read-only")) rival = fastest(contestants, ".*-branch.*");
    if (rival == nullptr) continue;
    if (const auto precise = contestants.find(rival->first + "-precise");
        precise != contestants.end())
      rival = &*precise;
    disagreement = std::max(disagreement, difference(own->second, rival->second));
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

std::string duration(double nanoseconds) {
  if (nanoseconds < 999) return formatted("%.3g ns", nanoseconds);
  if (nanoseconds < 999e3) return formatted("%.3g us", nanoseconds / 1e3);
  if (nanoseconds < 999e6) return formatted("%.3g ms", nanoseconds / 1e6);
  return formatted("%.3g s", nanoseconds / 1e9);
}

std::string verdict(double disagreement) {
  if (disagreement < 1e-5) return "agree";
  return formatted(disagreement <= answer_tolerance ? "within %.3f%%" : "DIFFER by %.2f%%",
                   100 * disagreement);
}

}  // namespace report
