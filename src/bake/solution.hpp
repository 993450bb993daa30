// The search's state: parts that together hold every sample point, and what they cost.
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

/// Names a part while it is moved and resized. It is never used again for another.
using PartId = std::uint32_t;

/// Two parts, or the same one twice.
using IdPair = std::array<PartId, 2>;

/// The samples that a solution's cost is computed from. Changing them invalidates the solution.
struct Evidence {
  Samples samples;
  LineSet phantom_lines;
  BurdenScale scale;
  Palette palette;
};

/// Cheap to copy, so that a change can be tried on a copy.
class Solution {
 public:
  Solution(const Evidence&, std::span<const Fit> fits, WorkMeter&);

  std::size_t size() const { return members_.size(); }
  /// With the twins.
  std::size_t copies() const;
  bool has(PartId id) const { return members_.contains(id); }
  const Fit& fit(PartId id) const { return members_.at(id)->fit; }
  std::vector<PartId> ids() const;
  std::vector<Fit> fits() const;

  /// The parts that touch this one or nearly do, and in any case the nearest few.
  std::vector<PartId> neighbors_of(PartId) const;

  double cost() const;
  double phantom_hits() const { return phantom_hits_; }
  /// The part's share of the cost.
  double blame(PartId) const;
  /// True if phantom hits and slack are both negligible.
  bool is_exact() const;

  /// The subproblem of replacing these parts. Its lines are those that cross their surroundings or
  /// `also`.
  Subproblem subproblem_of(const IdPair&, const FitBox& also = {}) const;

  /// Replaces the part, or removes it if the new one is empty.
  void set(PartId, const Fit&);
  void remove(PartId id) { set(id, {}); }
  PartId add(const Fit&);

 private:
  struct Member {
    Fit fit;
    Subset points, lines, nearby_lines;
    Burden burden;
  };

  void count(const Member&, int change);
  Burden burden_of_all_but(std::span<const PartId>) const;
  void spend_scans(double count) const;

  const Evidence* evidence_;
  WorkMeter* meter_;
  std::map<PartId, std::shared_ptr<const Member>> members_;
  std::vector<std::uint16_t> parts_at_point_, parts_on_line_;
  double phantom_hits_ = 0;
  PartId next_id_ = 0;
};

}  // namespace nestbox::detail::baking
