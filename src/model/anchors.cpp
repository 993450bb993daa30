#include "model/anchors.hpp"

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
  // Returns the bounds of a group that has `height` levels below it.
  const auto fit_group = [&](const auto& self, std::size_t height, std::size_t group) -> Aabb {
    Aabb all;
    for (const int lane : lanes_in(group, height == 0 ? slots_.size() : count_below(height - 1))) {
      const std::size_t child = group * width + lane;
      if (height == 0) {
        const Vec3 point = to_vec3(center_of(slots_[child]));
        points_[group].set(lane, point);
        all.add({point, point});
      } else {
        const Aabb bounds = self(self, height - 1, child);
        levels_[height - 1][group].centers.set(lane, to_vec3(bounds.center()));
        levels_[height - 1][group].half_sizes.set(lane, to_vec3(bounds.half_size()));
        all.add(bounds);
      }
    }
    return all;
  };
  fit_group(fit_group, levels_.size(), 0);
}

}  // namespace nestbox::detail
