#include "bake/layout.hpp"

#include <algorithm>

namespace nestbox::detail::baking {
namespace {

constexpr std::size_t least_neighbors = 3;
constexpr double neighbor_gap = 0.01;  // In unit space.

}  // namespace

Layout::Layout(const Samples& samples, const LineSet& phantom_lines, const DistanceGrid& distances,
               std::span<const Slabs> boxes)
    : samples_(&samples),
      lines_(&phantom_lines),
      distances_(&distances),
      boxes_at_point_(samples.points.size()),
      boxes_on_line_(phantom_lines.size()) {
  for (const Slabs& box : boxes) set(new_id(), box);
}

std::vector<BoxId> Layout::ids() const {
  std::vector<BoxId> ids;
  for (const auto& [id, member] : members_) ids.push_back(id);
  return ids;
}

std::vector<Slabs> Layout::boxes() const {
  std::vector<Slabs> boxes;
  for (const auto& [id, member] : members_) boxes.push_back(member->box);
  return boxes;
}

std::vector<BoxId> Layout::neighbors_of(BoxId id) const {
  const Slabs& own = box(id);
  std::vector<std::pair<double, BoxId>> by_gap;
  for (const auto& [other, member] : members_) {
    if (other != id) by_gap.emplace_back(gap_between(own, member->box), other);
  }
  std::sort(by_gap.begin(), by_gap.end());
  std::vector<BoxId> neighbors;
  for (const auto& [gap, other] : by_gap) {
    if (gap > neighbor_gap && neighbors.size() >= least_neighbors) break;
    neighbors.push_back(other);
  }
  return neighbors;
}

Burden Layout::burden_without(std::span<const BoxId> group) const {
  Burden sum;
  for (const auto& [id, member] : members_) {
    if (std::ranges::find(group, id) == group.end()) sum = sum + member->burden;
  }
  return sum;
}

double Layout::cost() const { return phantom_hits_ + burden_without({}).cost(); }

double Layout::blame(BoxId id) const {
  double blame = burden_without({}).cost() - burden_without({&id, 1}).cost();
  members_.at(id)->lines.for_each(
      [&](std::size_t line) { blame += lines_->weight(line) / boxes_on_line_[line]; });
  return blame;
}

Region Layout::region_of(std::span<const BoxId> group, const Slabs& also) const {
  std::vector<const Member*> members;
  Subset points(samples_->points.size());
  Subset lines = also.empty() ? Subset(lines_->size()) : lines_through(*lines_, also);
  for (const BoxId id : group) {
    members.push_back(members_.at(id).get());
    points |= members.back()->points;
    lines |= members.back()->nearby_lines;
  }
  const auto held_in_group = [&](Subset Member::*kind, std::size_t index) {
    int count = 0;
    for (const Member* member : members) count += (member->*kind).has(index) ? 1 : 0;
    return count;
  };

  Region region{.distances = distances_, .outside_burden = burden_without(group)};
  points.for_each([&](std::size_t point) {
    if (boxes_at_point_[point] != held_in_group(&Member::points, point)) return;
    region.points.add(samples_->points[point]);
    region.axes.push_back(&samples_->axes[point]);
  });
  std::vector<std::uint32_t> own_lines;
  lines.for_each([&](std::size_t line) {
    if (boxes_on_line_[line] == held_in_group(&Member::lines, line)) own_lines.push_back(line);
  });
  const std::size_t stride = own_lines.size() / static_cast<std::size_t>(3000) + 1;
  for (std::size_t index = 0; index < own_lines.size(); index += stride) {
    WeightedLine line = (*lines_)[own_lines[index]];
    line.weight *= static_cast<float>(stride);
    region.lines.add(line);
  }
  return region;
}

void Layout::set(BoxId id, const Slabs& box) {
  if (const auto old = members_.extract(id)) count(*old.mapped(), -1);
  if (box.empty()) return;
  auto member = std::make_shared<const Member>(Member{
      box, points_in(samples_->points, box.grown(holding_margin)), lines_through(*lines_, box),
      lines_through(*lines_, surroundings_of(box)), Burden::of(box, *distances_)});
  count(*member, 1);
  members_.emplace(id, std::move(member));
}

void Layout::count(const Member& member, int change) {
  member.points.for_each([&](std::size_t point) { boxes_at_point_[point] += change; });
  const int count_if_sole = change > 0 ? 0 : 1;
  double sole_weight = 0;
  member.lines.for_each([&](std::size_t line) {
    sole_weight += lines_->weight(line) * static_cast<float>(boxes_on_line_[line] == count_if_sole);
    boxes_on_line_[line] += change;
  });
  phantom_hits_ += change * sole_weight;
}

}  // namespace nestbox::detail::baking
