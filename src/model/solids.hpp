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

/// Copies share the parts, and each has frames of its own.
class Solids {
 public:
  /// Its numbers must be valid. An error's message goes on from the name of the part. All parts
  /// are added before any copy is made.
  Result<void> add(const Part&);

  [[nodiscard]] bool empty() const { return solids_.empty(); }
  /// In model space.
  [[gnu::always_inline]] Solid operator[](std::size_t part) const {
    return frames_.empty() ? solids_[part] : solids_[part].posed(frames_[part]);
  }
  /// As they were given.
  [[nodiscard]] std::span<const Solid> all() const { return solids_; }

  /// Gives each part a frame in model space, which starts as the identity.
  void put_on_bones();
  /// Whoever changes them must set the roundness.
  [[nodiscard]] std::span<Matrix4> frames() { return frames_; }
  void set_roundness(double roundness) { roundness_ = roundness; }

  /// Under unequal scales, round parts reach beyond their scaled selves by at most this times the
  /// difference between the largest scale and the least.
  [[nodiscard]] double roundness() const { return roundness_; }

 private:
  Result<void> unpack(const Box&);
  Result<void> unpack(const Sphere&);
  Result<void> unpack(const Capsule&);
  Result<void> unpack(const Cylinder&);
  Result<void> unpack(const Hull&);

  struct Store {
    std::vector<Solid> solids;
    std::vector<std::unique_ptr<const Polytope>> hulls;
    std::unique_ptr<const Polytope> cube, prism;
  };

  std::span<const Solid> solids_;  // The store's.
  std::vector<Matrix4> frames_;
  std::shared_ptr<Store> store_;
  double roundness_ = 0;
};

}  // namespace nestbox::detail
