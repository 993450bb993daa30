#include "model/anchors.hpp"

#include <algorithm>
#include <utility>

namespace nestbox::detail {
namespace {

std::size_t groups_for(std::size_t count) { return (count + width - 1) / width; }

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
    Aabb all;
    for (const int lane : lanes_in(group, height == 0 ? count_ : count_below(height - 1))) {
      if (height == 0) {
        const Vec3 point = points_[group].get(lane);
        all.add({point, point});
      } else {
        const Aabb bounds = self(self, height - 1, group * width + lane);
        levels_[height - 1][group].centers.set(lane, to_vec3(bounds.center()));
        levels_[height - 1][group].half_sizes.set(lane, to_vec3(bounds.half_size()));
        all.add(bounds);
      }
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
