// The search's state: boxes that together hold every sample point, and what they cost.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <vector>

#include "bake/objective.hpp"
#include "bake/region.hpp"
#include "bake/samples.hpp"

namespace nestbox::detail::baking {

/// Names a box while it is moved and resized. It is never used again for another.
using BoxId = std::uint32_t;

/// Cheap to copy, so that a change can be tried on a copy. Valid while what it is given lives.
class Layout {
 public:
  Layout(const Samples&, const LineSet& phantom_lines, const DistanceGrid&,
         std::span<const Slabs> boxes);

  std::size_t size() const { return members_.size(); }
  bool has(BoxId id) const { return members_.contains(id); }
  const Slabs& box(BoxId id) const { return members_.at(id)->box; }
  std::vector<BoxId> ids() const;
  std::vector<Slabs> boxes() const;

  /// The boxes that touch this one or nearly do, and in any case the nearest few.
  std::vector<BoxId> neighbors_of(BoxId) const;

  double cost() const;
  /// The box's part of the cost.
  double blame(BoxId) const;

  /// What is at stake if these boxes are replaced. It has the lines that pass close to them, and
  /// those that cross `also`.
  Region region_of(std::span<const BoxId> group, const Slabs& also = {}) const;

  BoxId new_id() { return next_id_++; }
  /// Adds or replaces the box, or removes it if it is empty.
  void set(BoxId, const Slabs&);

 private:
  struct Member {
    Slabs box;
    Subset points, lines, nearby_lines;
    Burden burden;
  };

  void count(const Member&, int change);
  Burden burden_without(std::span<const BoxId> group) const;

  const Samples* samples_;
  const LineSet* lines_;
  const DistanceGrid* distances_;
  std::map<BoxId, std::shared_ptr<const Member>> members_;
  std::vector<std::uint16_t> boxes_at_point_, boxes_on_line_;
  double phantom_hits_ = 0;
  BoxId next_id_ = 0;
};

}  // namespace nestbox::detail::baking
