#include "model/anchors.hpp"

#include <algorithm>
#include <utility>

#include "math/transpose.hpp"

namespace nestbox::detail {
namespace {

std::size_t groups_for(std::size_t count) { return (count + width - 1) / width; }

Aabb bounds_of_first(const Vectors& points, std::size_t count) {
  Float4 low = infinity, high = -infinity;
  for (std::size_t first = 0; first < std::min<std::size_t>(count, width); first += 4) {
    Float4 a = load4(&points[0][first]), b = load4(&points[1][first]), c = load4(&points[2][first]),
           d = 0.0F;
    transpose(a, b, c, d);
    const std::size_t left = count - first;
    b = left > 1 ? b : a, c = left > 2 ? c : a, d = left > 3 ? d : a;
    low = min(low, min(min(a, b), min(c, d))), high = max(high, max(max(a, b), max(c, d)));
  }
  Aabb bounds;
  store4(low, bounds.low.data()), store4(high, bounds.high.data());
  return bounds;
}

}  // namespace

Anchors::Anchors(std::vector<PartSlot> slots)
    : slots_(std::move(slots)), points_(groups_for(slots_.size())) {
  for (std::size_t count = points_.size(); count > 1; count = groups_for(count)) {
    levels_.emplace_back(groups_for(count));
  }
}

void Anchors::fit(FunctionRef<Double3(PartSlot)> center_of) {
  for (std::size_t i = 0; i < slots_.size(); ++i)
    points_[i / width].set(static_cast<int>(i % width), to_vec3(center_of(slots_[i])));
  fit_to_points(slots_.size());
}

void Anchors::fit_to_points(std::size_t count) {
  count_ = count;
  // Returns the bounds of a group that has `height` levels below it.
  const auto fit_group = [&](const auto& self, std::size_t height, std::size_t group) -> Aabb {
    if (height == 0) return bounds_of_first(points_[group], count_ - group * width);
    Aabb all;
    for (const int lane : lanes_in(group, count_below(height - 1))) {
      const Aabb bounds = self(self, height - 1, group * width + lane);
      levels_[height - 1][group].centers.set(lane, to_vec3(bounds.center()));
      levels_[height - 1][group].half_sizes.set(lane, to_vec3(bounds.half_size()));
      all.add(bounds);
    }
    return all;
  };
  if (!levels_.empty()) fit_group(fit_group, levels_.size(), 0);
}

void Anchors::move_to(FunctionRef<PartSlot(std::size_t)> slot_of) {
  for (std::size_t i = 0; i < slots_.size(); ++i) slots_[i] = slot_of(i);
  std::ranges::sort(slots_);
}

}  // namespace nestbox::detail
