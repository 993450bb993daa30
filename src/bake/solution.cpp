#include "bake/solution.hpp"

#include <algorithm>

namespace nestbox::detail::baking {
namespace {

constexpr std::size_t least_neighbors = 3, most_neighbors = 16;
constexpr double neighbor_gap = 0.01;  // In unit space.

constexpr std::size_t most_subproblem_lines = 3000;
constexpr double negligible_cost = 5e-5;
constexpr double work_per_member = 20;
// The work of each step, in scans of all the points and lines.
constexpr double scans_per_subproblem = 1.5, scans_per_new_part = 2.5, scans_per_facet = 0.05;

/// The candidates that lie in no part other than the two whose subsets are `first` and `second`.
std::vector<std::uint32_t> left_to_pair(const Subset& candidates,
                                        const std::vector<std::uint16_t>& part_counts,
                                        const Subset& first, const Subset& second) {
  const int second_weight = &second == &first ? 0 : 1;
  std::vector<std::uint32_t> left(candidates.count() + 1);
  std::size_t size = 0;
  // Without a branch, which would be unpredictable.
  candidates.for_each([&](std::size_t index) {
    left[size] = index;
    size += part_counts[index] == first.has(index) + second.has(index) * second_weight;
  });
  left.resize(size);
  return left;
}

void fill_with_points(Subproblem& subproblem, const Samples& samples,
                      std::span<const std::uint32_t> chosen) {
  subproblem.points.reserve(chosen.size());
  subproblem.axes.reserve(chosen.size());
  for (const std::uint32_t point : chosen) {
    subproblem.points.add(samples.points[point]);
    subproblem.axes.push_back(&samples.axes[point]);
  }
}

void fill_with_lines(Subproblem& subproblem, const LineSet& lines,
                     std::span<const std::uint32_t> chosen) {
  const std::size_t stride = chosen.size() / most_subproblem_lines + 1;
  subproblem.lines.reserve(chosen.size() / stride + 1);
  for (std::size_t index = 0; index < chosen.size(); index += stride) {
    WeightedLine line = lines[chosen[index]];
    line.weight *= static_cast<float>(stride);
    if (subproblem.lines.size() % lines_per_scout == 0) subproblem.scouts.add(line);
    subproblem.lines.add(line);
  }
}

}  // namespace

Solution::Solution(const Evidence& evidence, std::span<const Fit> fits, WorkMeter& meter)
    : evidence_(&evidence),
      meter_(&meter),
      parts_at_point_(evidence.samples.points.size()),
      parts_on_line_(evidence.phantom_lines.size()) {
  for (const Fit& fit : fits) add(fit);
}

std::size_t Solution::copies() const {
  std::size_t sum = 0;
  for (const auto& [id, member] : members_) sum += member->fit.symmetry.copies();
  return sum;
}

std::vector<PartId> Solution::ids() const {
  std::vector<PartId> ids;
  ids.reserve(size());
  for (const auto& [id, member] : members_) ids.push_back(id);
  return ids;
}

std::vector<Fit> Solution::fits() const {
  std::vector<Fit> fits;
  fits.reserve(size());
  for (const auto& [id, member] : members_) fits.push_back(member->fit);
  return fits;
}

std::vector<PartId> Solution::neighbors_of(PartId id) const {
  const Fit& own = fit(id);
  std::vector<std::pair<double, PartId>> by_gap;
  for (const auto& [other, member] : members_) {
    if (other != id) by_gap.emplace_back(gap_between(own.box, member->fit.box), other);
  }
  std::sort(by_gap.begin(), by_gap.end());
  std::vector<PartId> neighbors;
  for (const auto& [gap, other] : by_gap) {
    if (neighbors.size() >= (gap <= neighbor_gap ? most_neighbors : least_neighbors)) break;
    neighbors.push_back(other);
  }
  return neighbors;
}

Burden Solution::burden_of_all_but(std::span<const PartId> skipped) const {
  Burden sum;
  for (const auto& [id, member] : members_) {
    if (std::ranges::find(skipped, id) == skipped.end()) sum = sum + member->burden;
  }
  return sum;
}

double Solution::cost() const { return phantom_hits_ + burden_of_all_but({}).cost(); }

bool Solution::is_exact() const { return cost() - burden_of_all_but({}).price < negligible_cost; }

double Solution::blame(PartId id) const {
  const Burden others = burden_of_all_but({&id, 1});
  const Member& member = *members_.at(id);
  double blame = (others + member.burden).cost() - others.cost();
  member.lines.for_each([&](std::size_t line) {
    blame += evidence_->phantom_lines.weight(line) / parts_on_line_[line];
  });
  return blame;
}

Subproblem Solution::subproblem_of(const IdPair& pair, const FitBox& also) const {
  const Member &first = *members_.at(pair[0]), &second = *members_.at(pair[1]);
  Subset points = first.points, lines = first.nearby_lines;
  points |= second.points;
  lines |= second.nearby_lines;
  if (!also.empty())
    lines |= lines_through(evidence_->phantom_lines, {also, Kind::box, first.fit.symmetry});
  spend_scans(scans_per_subproblem + (also.empty() ? 0 : 1));

  Subproblem subproblem{.scale = &evidence_->scale,
                        .palette = &evidence_->palette,
                        .outside_burden = burden_of_all_but(pair)};
  fill_with_points(subproblem, evidence_->samples,
                   left_to_pair(points, parts_at_point_, first.points, second.points));
  fill_with_lines(subproblem, evidence_->phantom_lines,
                  left_to_pair(lines, parts_on_line_, first.lines, second.lines));
  return subproblem;
}

PartId Solution::add(const Fit& fit) {
  set(next_id_, fit);
  return next_id_++;
}

void Solution::set(PartId id, const Fit& fit) {
  if (const auto old = members_.extract(id)) count(*old.mapped(), -1);
  if (fit.empty()) return;
  const LineSet& lines = evidence_->phantom_lines;
  auto member = std::make_shared<const Member>(
      Member{fit, points_in(evidence_->samples.points, reach_of(fit)), lines_through(lines, fit),
             lines_through(lines, {surroundings_of(fit.box), Kind::box, fit.symmetry}),
             evidence_->scale.burden_of(fit)});
  spend_scans((scans_per_new_part + scans_per_facet * static_cast<double>(fit.facets.size())) *
              static_cast<double>(fit.symmetry.copies()));
  count(*member, 1);
  members_.emplace(id, std::move(member));
}

void Solution::count(const Member& member, int change) {
  member.points.for_each([&](std::size_t point) { parts_at_point_[point] += change; });
  const int count_if_alone = change > 0 ? 0 : 1;
  double weight_alone = 0;
  member.lines.for_each([&](std::size_t line) {
    const bool alone = parts_on_line_[line] == count_if_alone;
    weight_alone += evidence_->phantom_lines.weight(line) * static_cast<float>(alone);
    parts_on_line_[line] += change;
  });
  phantom_hits_ += change * weight_alone;
}

void Solution::spend_scans(double count) const {
  const std::size_t packs = (parts_at_point_.size() + parts_on_line_.size()) / width;
  meter_->spend(count * static_cast<double>(packs) + work_per_member * static_cast<double>(size()));
}

}  // namespace nestbox::detail::baking
