// The search's state: boxes that together hold every sample point, and what they cost.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <vector>

#include "bake/objective.hpp"
#include "bake/samples.hpp"
#include "bake/subproblem.hpp"

namespace nestbox::detail::baking {

/// Names a box while it is moved and resized. It is never used again for another.
using BoxId = std::uint32_t;

/// Two boxes, or the same one twice.
using IdPair = std::array<BoxId, 2>;

/// The samples that a solution's cost is computed from. Changing them invalidates the solution.
struct Evidence {
  Samples samples;
  LineSet phantom_lines;
  BurdenScale scale;
};

/// Cheap to copy, so that a change can be tried on a copy.
class Solution {
 public:
  Solution(const Evidence&, std::span<const FitBox> boxes, WorkMeter&);

  std::size_t size() const { return members_.size(); }
  bool has(BoxId id) const { return members_.contains(id); }
  const FitBox& box(BoxId id) const { return members_.at(id)->box; }
  std::vector<BoxId> ids() const;
  std::vector<FitBox> boxes() const;

  /// The boxes that touch this one or nearly do, and in any case the nearest few.
  std::vector<BoxId> neighbors_of(BoxId) const;

  double cost() const;
  /// The box's share of the cost.
  double blame(BoxId) const;
  /// True if phantom hits and slack are both negligible.
  bool is_exact() const;

  /// The subproblem of replacing these boxes. Its lines are those that cross their surroundings or
  /// `also`.
  Subproblem subproblem_of(const IdPair&, const FitBox& also = {}) const;

  /// Replaces the box, or removes it if the new one is empty.
  void set(BoxId, const FitBox&);
  void remove(BoxId id) { set(id, {}); }
  BoxId add(const FitBox&);

 private:
  struct Member {
    FitBox box;
    Subset points, lines, nearby_lines;
    Burden burden;
  };

  void count(const Member&, int change);
  Burden burden_of_all_but(std::span<const BoxId>) const;
  void spend_scans(double count) const;

  const Evidence* evidence_;
  WorkMeter* meter_;
  std::map<BoxId, std::shared_ptr<const Member>> members_;
  std::vector<std::uint16_t> boxes_at_point_, boxes_on_line_;
  double phantom_hits_ = 0;
  BoxId next_id_ = 0;
};

}  // namespace nestbox::detail::baking
