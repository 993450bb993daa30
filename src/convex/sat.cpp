#include "convex/sat.hpp"

#include <utility>

#include "math/tolerances.hpp"

namespace nestbox::detail {

namespace {

struct Edges {
  std::array<Double3, 4> along;
  int count = 0;

  explicit Edges(const Convex& part) {
    for (int i = 0; part.corner_count > 1 && i < 3; ++i) {
      along[count++] = part.corners[(i + 1) % 3] - part.corners[i];
    }
    for (int i = 0; i < part.span_count; ++i) along[count++] = part.spans[i];
  }
};

}  // namespace

SeparatingAxes::SeparatingAxes(const Convex& a, const Convex& b) {
  const Edges of_a(a), of_b(b);
  Double3 longest;
  for (const auto& [part, edges] : {std::pair(&b, &of_b), std::pair(&a, &of_a)}) {
    for (int i = 0; i < edges->count; ++i) {
      const bool repeats_normal = part->corner_count > 1 && i == 2;
      for (int j = 0; j < i && !repeats_normal; ++j) add(edges->along[j], edges->along[i]);
      if (length_squared(edges->along[i]) > length_squared(longest)) longest = edges->along[i];
    }
  }
  for (int i = 0; i < of_a.count; ++i) {
    for (int j = 0; j < of_b.count; ++j) add(of_a.along[i], of_b.along[j]);
  }
  if (count_ == 0) axes_[count_++] = perpendicular(longest);
}

void SeparatingAxes::add(const Double3& edge, const Double3& other) {
  const Double3 normal = cross(edge, other);
  const double square = length_squared(normal);
  if (square > parallel_sine * parallel_sine * length_squared(edge) * length_squared(other)) {
    axes_[count_++] = normal * (1 / std::sqrt(square));
  }
}

}  // namespace nestbox::detail
