// Points and lines in packs of eight, and the SIMD loops that test parts against them.
#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "bake/fit.hpp"
#include "math/lanes.hpp"

namespace nestbox::detail::baking {

/// Some of the elements of a PointSet or LineSet, one bit each.
class Subset {
 public:
  explicit Subset(std::size_t set_size = 0) : words_((set_size + word_bits - 1) / word_bits) {}

  bool has(std::size_t index) const { return (words_[index / word_bits] >> index % word_bits) & 1; }

  std::size_t count() const {
    std::size_t sum = 0;
    for (const std::uint64_t word : words_) sum += std::popcount(word);
    return sum;
  }

  bool has_whole_pack(std::size_t pack) const {
    const std::uint64_t all = LaneSet::first(width).bits;
    return ((words_[pack * width / word_bits] >> (pack * width % word_bits)) & all) == all;
  }

  void add_pack(std::size_t pack, LaneSet lanes) {
    words_[pack * width / word_bits] |= std::uint64_t{lanes.bits} << (pack * width % word_bits);
  }

  Subset& operator|=(const Subset& other) {
    for (std::size_t word = 0; word < words_.size(); ++word) words_[word] |= other.words_[word];
    return *this;
  }

  template <class Visitor>
  void for_each(Visitor&& visit) const {
    for (std::size_t word = 0; word < words_.size(); ++word) {
      for (std::uint64_t bits = words_[word]; bits != 0; bits &= bits - 1) {
        visit(word * word_bits + std::countr_zero(bits));
      }
    }
  }

 private:
  static constexpr std::size_t word_bits = 64;
  std::vector<std::uint64_t> words_;
};

class PointSet {
 public:
  std::size_t size() const { return size_; }
  std::span<const Vectors> packs() const { return packs_; }
  Vec3 operator[](std::size_t index) const { return packs_[index / width].get(index % width); }

  void reserve(std::size_t size) { packs_.reserve(size / width + 1); }

  void add(const Vec3& point) {
    if (size_ % width == 0) {
      // Spare lanes repeat a point, so that they change no bound.
      packs_.emplace_back();
      for (int lane = 1; lane < width; ++lane) packs_.back().set(lane, point);
    }
    packs_.back().set(size_++ % width, point);
  }

  /// They go before a last pack that has spare lanes, so the order of the points is not kept.
  void add_eight(const Vectors& points) {
    packs_.push_back(points);
    if (size_ % width != 0) std::swap(packs_.back(), packs_[packs_.size() - 2]);
    size_ += width;
  }

 private:
  std::vector<Vectors> packs_;
  std::size_t size_ = 0;
};

/// A line, a segment or a point: it runs `reach` both ways from `middle`, along a unit direction.
struct WeightedLine {
  static constexpr float endless = 1e15F;

  Vec3 middle, direction;
  float reach = endless, weight = 1;
};

class LineSet {
 public:
  struct Pack {
    Vectors middle, direction;
    Floats reach, weight;  // Zero in spare lanes.
  };

  std::size_t size() const { return size_; }
  std::span<const Pack> packs() const { return packs_; }
  float weight(std::size_t index) const { return packs_[index / width].weight[index % width]; }

  WeightedLine operator[](std::size_t index) const {
    const Pack& pack = packs_[index / width];
    const auto lane = static_cast<int>(index % width);
    return {pack.middle.get(lane), pack.direction.get(lane), pack.reach[lane], pack.weight[lane]};
  }

  void reserve(std::size_t size) { packs_.reserve(size / width + 1); }

  void add(const WeightedLine& line) {
    const auto lane = static_cast<int>(size_++ % width);
    if (lane == 0) packs_.emplace_back();
    packs_.back().direction.set(lane, line.direction);
    packs_.back().middle.set(lane, line.middle);
    packs_.back().reach[lane] = line.reach;
    packs_.back().weight[lane] = line.weight;
  }

 private:
  std::vector<Pack> packs_;
  std::size_t size_ = 0;
};

Subset points_in(const PointSet&, const Fit&);
/// The points that are outside the part, or beyond `cut`.
PointSet points_outside(const PointSet&, const Fit&, const HalfSpace& cut);
/// The lines that cross the part or its twin.
Subset lines_through(const LineSet&, const Fit&);

/// The box on `axes` around the points that are not in `other`. Either box may be empty.
FitBox bounding_box_of_rest(const PointSet&, const FitBox& other, const Matrix& axes);

/// The weight of the lines that cross either part or a twin. Either may be empty.
double weight_through(const LineSet&, const Fit& first, const Fit& second);

// Each of these needs at least one point.

/// The greatest product of a point and the direction.
double support_along(const PointSet&, const Double3& direction);
Vec3 farthest_along(const PointSet&, const Double3& direction);
/// The farthest point from `center`, as seen along `axis`, which is a unit vector or zero.
Vec3 farthest_from(const PointSet&, const Double3& center, const Double3& axis);
/// Where along the line through `center` the shortest capsule around the points starts and ends.
/// If it ends before it starts, a sphere anywhere between will do.
std::array<double, 2> capsule_ends(const PointSet&, const Double3& center, const Double3& axis,
                                   double radius);

}  // namespace nestbox::detail::baking
