// Local-search moves (split, merge and polish), each of which keeps every sample point covered.
#pragma once

#include <vector>

#include "bake/solution.hpp"

namespace nestbox::detail::baking {

/// Once the meter is canceled, every move returns early.
class Mover {
 public:
  /// One that `peels` takes flat faces off a part that no cut improves, as a room's walls need.
  Mover(Random& random, WorkMeter& meter, bool peels)
      : random_(random), meter_(meter), peels_(peels) {}

  /// Splits up to `count` of the parts that cost the most. Returns the halves.
  std::vector<PartId> split(Solution&, std::size_t count);

  /// Merges the pairs that cost least to merge, down to `count` parts with the twins, and on while
  /// that is free. A part may merge with its own twin.
  void merge(Solution&, std::size_t count);

  /// Fits each of the parts anew, along with a neighbor, `rounds` times.
  void polish(Solution&, std::span<const PartId>, int rounds);

  /// The best part of this kind to take the place of one.
  Fit refit(const Solution&, PartId, Kind, int tries);

  /// Gives each part the kind that costs least in its place.
  void choose_kinds(Solution&, const Palette&);

 private:
  struct Merge {
    Fit fit;
    double cost;  // For each part that it saves.
  };

  SubproblemSearch search_subproblem(const Solution&, const IdPair&, const FitBox& also = {});
  Merge plan_merge(const Solution&, const IdPair&, int tries, const FitBox& also = {});
  void polish_pair(Solution&, const IdPair&);

  Random& random_;
  WorkMeter& meter_;
  bool peels_;
};

}  // namespace nestbox::detail::baking
