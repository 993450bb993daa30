// The search's middle step: changes to a layout that keep every sample point held.
#pragma once

#include <vector>

#include "bake/layout.hpp"

namespace nestbox::detail::baking {

class Mover {
 public:
  explicit Mover(Random& random) : random_(random) {}

  /// A measure of the time spent so far that is the same on every machine.
  double work() const { return work_; }

  /// Splits up to `count` of the boxes that are most to blame. Returns the halves.
  std::vector<BoxId> split(Layout&, std::size_t count);

  /// Merges the pairs that cost least to merge, down to `count` boxes, and on while that is free.
  std::vector<BoxId> merge(Layout&, std::size_t count);

  /// Fits each of the boxes anew, along with a neighbor, `rounds` times.
  void polish(Layout&, std::span<const BoxId>, int rounds);

 private:
  struct Merge {
    std::array<BoxId, 2> pair;
    Slabs box;
    double cost;
  };

  RegionSearch search_pair(const Layout&, const std::array<BoxId, 2>&, const Slabs& also = {});
  Merge plan_merge(const Layout&, const std::array<BoxId, 2>&, bool thorough);
  void polish_pair(Layout&, const std::array<BoxId, 2>&);
  void replace(Layout&, BoxId, const Slabs&);

  Random& random_;
  double work_ = 0;
};

}  // namespace nestbox::detail::baking
