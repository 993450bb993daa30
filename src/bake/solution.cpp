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
constexpr double scans_per_subproblem = 1.5, scans_per_new_box = 2.5;

/// The candidates that lie in no box other than the two whose subsets are `first` and `second`.
std::vector<std::uint32_t> left_to_pair(const Subset& candidates,
                                        const std::vector<std::uint16_t>& box_counts,
                                        const Subset& first, const Subset& second) {
  const int second_weight = &second == &first ? 0 : 1;
  std::vector<std::uint32_t> left(candidates.count() + 1);
  std::size_t size = 0;
  // Without a branch, which would be unpredictable.
  candidates.for_each([&](std::size_t index) {
    left[size] = index;
    size += box_counts[index] == first.has(index) + second.has(index) * second_weight;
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

Solution::Solution(const Evidence& evidence, std::span<const FitBox> boxes, WorkMeter& meter)
    : evidence_(&evidence),
      meter_(&meter),
      boxes_at_point_(evidence.samples.points.size()),
      boxes_on_line_(evidence.phantom_lines.size()) {
  for (const FitBox& box : boxes) add(box);
}

std::vector<BoxId> Solution::ids() const {
  std::vector<BoxId> ids;
  ids.reserve(size());
  for (const auto& [id, member] : members_) ids.push_back(id);
  return ids;
}

std::vector<FitBox> Solution::boxes() const {
  std::vector<FitBox> boxes;
  boxes.reserve(size());
  for (const auto& [id, member] : members_) boxes.push_back(member->box);
  return boxes;
}

std::vector<BoxId> Solution::neighbors_of(BoxId id) const {
  const FitBox& own = box(id);
  std::vector<std::pair<double, BoxId>> by_gap;
  for (const auto& [other, member] : members_) {
    if (other != id) by_gap.emplace_back(gap_between(own, member->box), other);
  }
  std::sort(by_gap.begin(), by_gap.end());
  std::vector<BoxId> neighbors;
  for (const auto& [gap, other] : by_gap) {
    if (neighbors.size() >= (gap <= neighbor_gap ? most_neighbors : least_neighbors)) break;
    neighbors.push_back(other);
  }
  return neighbors;
}

Burden Solution::burden_of_all_but(std::span<const BoxId> skipped) const {
  Burden sum;
  for (const auto& [id, member] : members_) {
    if (std::ranges::find(skipped, id) == skipped.end()) sum = sum + member->burden;
  }
  return sum;
}

double Solution::cost() const { return phantom_hits_ + burden_of_all_but({}).cost(); }

bool Solution::is_exact() const { return cost() - burden_of_all_but({}).price < negligible_cost; }

double Solution::blame(BoxId id) const {
  const Burden others = burden_of_all_but({&id, 1});
  const Member& member = *members_.at(id);
  double blame = (others + member.burden).cost() - others.cost();
  member.lines.for_each([&](std::size_t line) {
    blame += evidence_->phantom_lines.weight(line) / boxes_on_line_[line];
  });
  return blame;
}

Subproblem Solution::subproblem_of(const IdPair& pair, const FitBox& also) const {
  const Member &first = *members_.at(pair[0]), &second = *members_.at(pair[1]);
  Subset points = first.points, lines = first.nearby_lines;
  points |= second.points;
  lines |= second.nearby_lines;
  if (!also.empty()) lines |= lines_through(evidence_->phantom_lines, also);
  spend_scans(scans_per_subproblem + (also.empty() ? 0 : 1));

  Subproblem subproblem{.scale = &evidence_->scale, .outside_burden = burden_of_all_but(pair)};
  fill_with_points(subproblem, evidence_->samples,
                   left_to_pair(points, boxes_at_point_, first.points, second.points));
  fill_with_lines(subproblem, evidence_->phantom_lines,
                  left_to_pair(lines, boxes_on_line_, first.lines, second.lines));
  return subproblem;
}

BoxId Solution::add(const FitBox& box) {
  set(next_id_, box);
  return next_id_++;
}

void Solution::set(BoxId id, const FitBox& box) {
  if (const auto old = members_.extract(id)) count(*old.mapped(), -1);
  if (box.empty()) return;
  const LineSet& lines = evidence_->phantom_lines;
  auto member = std::make_shared<const Member>(
      Member{box, points_in(evidence_->samples.points, reach_of(box)), lines_through(lines, box),
             lines_through(lines, surroundings_of(box)), evidence_->scale.burden_of(box)});
  spend_scans(scans_per_new_box);
  count(*member, 1);
  members_.emplace(id, std::move(member));
}

void Solution::count(const Member& member, int change) {
  member.points.for_each([&](std::size_t point) { boxes_at_point_[point] += change; });
  const int count_if_alone = change > 0 ? 0 : 1;
  double weight_alone = 0;
  member.lines.for_each([&](std::size_t line) {
    const bool alone = boxes_on_line_[line] == count_if_alone;
    weight_alone += evidence_->phantom_lines.weight(line) * static_cast<float>(alone);
    boxes_on_line_[line] += change;
  });
  phantom_hits_ += change * weight_alone;
}

void Solution::spend_scans(double count) const {
  const std::size_t packs = (boxes_at_point_.size() + boxes_on_line_.size()) / width;
  meter_->spend(count * static_cast<double>(packs) + work_per_member * static_cast<double>(size()));
}

}  // namespace nestbox::detail::baking
