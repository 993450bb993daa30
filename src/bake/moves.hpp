// The search's middle step: changes to a layout that keep every sample point held.
#pragma once

#include <vector>

#include "bake/layout.hpp"

namespace nestbox::detail::baking {

/// Once the meter is canceled, every move returns early.
class Mover {
 public:
  Mover(Random& random, WorkMeter& meter) : random_(random), meter_(meter) {}

  /// Splits up to `count` of the boxes that are most to blame. Returns the halves.
  std::vector<BoxId> split(Layout&, std::size_t count);

  /// Merges the pairs that cost least to merge, down to `count` boxes, and on while that is free.
  void merge(Layout&, std::size_t count);

  /// Fits each of the boxes anew, along with a neighbor, `rounds` times.
  void polish(Layout&, std::span<const BoxId>, int rounds);

 private:
  struct Merge {
    Slabs box;
    double cost;
  };

  RegionSearch search_region(const Layout&, const IdPair&, const Slabs& also = {});
  Merge plan_merge(const Layout&, const IdPair&, int tries, const Slabs& also = {});
  void polish_pair(Layout&, const IdPair&);

  Random& random_;
  WorkMeter& meter_;
};

}  // namespace nestbox::detail::baking
