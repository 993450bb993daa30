// Unpacks a caller's parts into solids, and finds out hulls that are not convex or not closed.
#pragma once

#include <memory>
#include <nestbox/parts.hpp>
#include <nestbox/result.hpp>
#include <vector>

#include "model/solid.hpp"

namespace nestbox::detail {

/// Building a hull takes time that grows with the square of this.
inline constexpr std::size_t max_hull_vertices = 8192;

class Solids {
 public:
  /// Its numbers must be valid. An error's message goes on from the name of the part.
  Result<void> add(const Part&);

  [[nodiscard]] bool empty() const { return solids_.empty(); }
  const Solid& operator[](std::size_t part) const { return solids_[part]; }
  [[nodiscard]] std::span<const Solid> all() const { return solids_; }

  /// Under unequal scales, round parts reach beyond their scaled selves by at most this times the
  /// difference between the largest scale and the least.
  [[nodiscard]] double roundness() const { return roundness_; }

 private:
  Result<void> unpack(const Box&);
  Result<void> unpack(const Sphere&);
  Result<void> unpack(const Capsule&);
  Result<void> unpack(const Cylinder&);
  Result<void> unpack(const Hull&);

  std::vector<Solid> solids_;
  std::vector<std::unique_ptr<const Polytope>> hulls_;
  std::unique_ptr<const Polytope> cube_, prism_;
  double roundness_ = 0;
};

}  // namespace nestbox::detail
