#include "query/contact/surface.hpp"

#include <algorithm>

namespace nestbox::detail {

void Surface::add(const MoverContact& contact) {
  const bool is_first = depth() == -infinity;
  const auto [x, y, z] = flattened(contact);
  const std::array<double, 9> scores{
      x, y, -x, -y, x + y, x - y, y - x, -x - y, contact.way_out.depth};
  for (std::size_t i = 0; i < scores.size(); ++i) {
    if (is_first || scores[i] > scores_[i]) scores_[i] = scores[i], points_[i] = contact;
  }
}

void Surface::reduce(double slack, FunctionRef<void(const MoverContact&)> visit) const {
  if (depth() == -infinity) return;
  // Where a face lies flat, all its points are deepest, and a corner is the one to start from.
  const Double3 middle{(scores_[0] - scores_[2]) / 2, (scores_[1] - scores_[3]) / 2, 0};
  const MoverContact* next = &*std::ranges::max_element(points_, {}, [&](const MoverContact& each) {
    return each.way_out.depth >= depth() - slack ? length_squared(flattened(each) - middle) : -1;
  });
  Corners taken{flattened(*next), flattened(*next), flattened(*next)};
  const auto distance = [&](const MoverContact& each) {
    return distance_to_triangle(flattened(each), taken);
  };
  visit(*next);
  for (int count = 1; count < 4; ++count) {
    next = &*std::ranges::max_element(points_, {}, distance);
    if (distance(*next) <= slack) return;
    visit(*next);
    taken[count % 3] = flattened(*next);
  }
}

}  // namespace nestbox::detail
