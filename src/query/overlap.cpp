#include "query/overlap.hpp"

#include "convex/separation.hpp"
#include "model/inside.hpp"
#include "query/containment.hpp"
#include "query/first_few.hpp"
#include "query/midphase/sphere_mesh.hpp"

namespace nestbox {
namespace detail {

bool parts_touch(const Pair& pair, Candidate candidate) {
  return candidate.surely_overlaps ||
         distance_between(pair.convex_a(candidate), pair.convex_b(candidate)).gap <=
             pair.tolerance();
}

namespace {

bool sphere_overlaps_mesh(const Sphere& sphere, const Instance& mesh) {
  if (!valid(sphere) || !valid(mesh)) return false;
  const ModelData& model = Access::data(mesh);
  const Double3 center = Access::point_to_model(mesh, sphere.center),
                scale = mesh.transform().scale;
  const Side side = model.interior ? rough_side(model, center) : Side::outside;
  if (side == Side::inside) return true;

  return sphere_meets_triangle(model, scale, center, sphere.radius, Margin::touch) ||
         (side == Side::mixed && encloses(model, center));
}

std::optional<bool> by_short_cut(const Shape& simple, const Shape& other) {
  if (const auto* point = simple.get_if<Point>()) return contains(other, *point);
  const auto* sphere = simple.get_if<Sphere>();
  const auto* instance = other.get_if<Instance>();
  if (sphere == nullptr || instance == nullptr || !Access::data(*instance).is_mesh())
    return std::nullopt;
  return sphere_overlaps_mesh(*sphere, *instance);
}

}  // namespace
}  // namespace detail

bool overlaps(const Shape& a, const Shape& b) {
  using namespace detail;
  if (const auto answer = by_short_cut(a, b)) return *answer;
  if (const auto answer = by_short_cut(b, a)) return *answer;
  return with_pair(a, b, [](const Pair& pair, bool /*swapped*/) {
    return find_touching(pair, [&](Candidate candidate) { return parts_touch(pair, candidate); }) ||
           find_contained(pair);
  });
}

std::size_t overlapping_parts(const Shape& a, const Shape& b, std::span<PartPair> pairs) {
  using namespace detail;
  return with_pair(a, b, [&](const Pair& pair, bool swapped) {
    FirstFew<PartPair> list(pairs);
    find_touching(pair, [&](Candidate candidate) {
      if (parts_touch(pair, candidate)) list.add(in_order(pair.parts(candidate), swapped));
      return false;
    });
    return list.finish();
  });
}

}  // namespace nestbox
