// Local-search moves (split, merge and polish), each of which keeps every sample point covered.
#pragma once

#include <vector>

#include "bake/solution.hpp"

namespace nestbox::detail::baking {

/// Once the meter is canceled, every move returns early.
class Mover {
 public:
  Mover(Random& random, WorkMeter& meter) : random_(random), meter_(meter) {}

  /// Splits up to `count` of the boxes that cost the most. Returns the halves.
  std::vector<BoxId> split(Solution&, std::size_t count);

  /// Merges the pairs that cost least to merge, down to `count` boxes, and on while that is free.
  void merge(Solution&, std::size_t count);

  /// Fits each of the boxes anew, along with a neighbor, `rounds` times.
  void polish(Solution&, std::span<const BoxId>, int rounds);

 private:
  struct Merge {
    FitBox box;
    double cost;
  };

  SubproblemSearch search_subproblem(const Solution&, const IdPair&, const FitBox& also = {});
  Merge plan_merge(const Solution&, const IdPair&, int tries, const FitBox& also = {});
  void polish_pair(Solution&, const IdPair&);

  Random& random_;
  WorkMeter& meter_;
};

}  // namespace nestbox::detail::baking
