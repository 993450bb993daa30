// overlaps, overlapping_parts and closest on deep trees, against the reference.
#include <algorithm>

#include "pairs/deep_checks.hpp"

namespace pairs {
namespace {

using nestbox::PartPair;
using nestbox::Shape;

/// On a lattice, a gap under this is the reference's own rounding of an exact touch.
constexpr double exact_touch = 1e-12;

/// Brings half of the shapes that are apart to within a hair of touching, on either side.
void graze_half_of_them(Scene& scene) {
  const double step = scene.touch * scene.random.magnitude(1, 10);
  const float side = scene.random.sign();
  if (scene.random.one_in(2)) scene.close_in(step * side);
}

/// Parts with a gap under `hit` must overlap.
void check_overlaps(const Scene& scene, double hit, Cases& cases) {
  const bool found = ask(scene, [](const Shape& a, const Shape& b) { return overlaps(a, b); });
  const double gap = scene.part_gap(2 * scene.touch);
  if (gap < hit) {
    cases.count(gap > -1024 * scene.touch ? "grazing" : "crossing");
    ASSERT_TRUE(found) << gap;
  } else if (gap > scene.touch) {
    const std::optional<bool> enclosed = scene.is_enclosed();
    if (!enclosed) return;
    ASSERT_EQ(found, *enclosed);
    cases.count(found ? "enclosed" : "apart");
    const Form &a = *scene.a.form, &b = *scene.b.form;
    if (found && a.is_solid_mesh() && b.is_solid_mesh()) cases.count("solid_in_solid");
    if (found && (a.opening || b.opening)) cases.count("enclosed_and_open");
  }
}

void check_parts(const Scene& scene, double hit, Cases& cases) {
  const auto found = ask(scene, [](const Shape& a, const Shape& b) {
    std::vector<PartPair> parts(overlapping_parts(a, b, {}));
    EXPECT_EQ(overlapping_parts(a, b, parts), parts.size());
    return parts;
  });
  const Placed a = scene.a.placed(), b = scene.b.placed();
  PlacedParts of_a(a), of_b(b);
  std::vector<PartPair> expected;
  for_each_near(a, {}, b, scene.touch, [&](std::uint32_t i, std::uint32_t j) {
    const PartPair parts{scene.a.part_name(i), scene.b.part_name(j)};
    const double between = gap(of_a[i], of_b[j], scene.touch);
    if (between < hit || (between <= scene.touch && std::ranges::binary_search(found, parts))) {
      expected.push_back(parts);
    }
  });
  std::ranges::sort(expected);
  ASSERT_TRUE(found == expected) << found.size() << " for " << expected.size();
  cases.count(found.empty() ? "none" : found.size() < 64 ? "some" : "scores");

  std::vector<PartPair> lowest(found.size() / 3);
  ASSERT_EQ(overlapping_parts(scene.a.shape(), scene.b.shape(), lowest), found.size());
  ASSERT_TRUE(std::equal(lowest.begin(), lowest.end(), found.begin()));
}

/// The point is on the named part or, with no part of a model named, inside the mesh.
void check_witness(const Scene& scene, const Body& body, const nestbox::Point& point,
                   std::uint32_t part, double error) {
  if (part != nestbox::no_part || !body.form->specimen.model) {
    ASSERT_LE(gap(scene.seen(point), body.placed().part(part)), error);
    return;
  }
  const Body dot{std::make_shared<Form>("point", Specimen{}), {point}, body.origin};
  ASSERT_TRUE(encloses(body, dot) != false ||
              least_gap(dot.placed(), {}, body.placed(), 2 * error) <= error);
}

void check_closest(const Scene& scene, Cases& cases) {
  const nestbox::Closest found =
      ask(scene, [](const Shape& a, const Shape& b) { return closest(a, b); }).value();
  const double error = scene.touch + 0x1p-23 * found.distance;
  const double gap = scene.part_gap(found.distance + 2 * error);
  const std::optional<bool> overlap = gap <= scene.touch ? true : scene.is_enclosed();
  const bool is_apart = !overlap.value_or(found.distance == 0);
  cases.count(is_apart ? "apart" : "overlapping");
  ASSERT_NEAR(found.distance, gap > scene.touch && !is_apart ? 0 : std::max(gap, 0.0), error);
  ASSERT_NEAR(distance(found.on_a, found.on_b), found.distance, error);
  check_witness(scene, scene.a, found.on_a, found.part_a, error);
  check_witness(scene, scene.b, found.on_b, found.part_b, error);

  const Shape a = scene.a.shape(), b = scene.b.shape();
  ASSERT_EQ(found.distance == 0, overlaps(a, b));
  ASSERT_EQ(closest(a, b, found.distance).value_or(nestbox::Closest{-1}).distance, found.distance);
  ASSERT_FALSE(closest(a, b, std::nextafter(found.distance, -1.0F)));
}

TEST(DeepOverlaps, AgreesWithTheReference) {
  Cases cases;
  for_each_scene(1500, [&](Scene& scene) {
    graze_half_of_them(scene);
    check_overlaps(scene, -scene.touch, cases);
  });
  cases.expect_many_of(
      {"apart", "grazing", "crossing", "enclosed", "solid_in_solid", "enclosed_and_open"});
}

TEST(DeepOverlappingParts, ListsEveryPairInOrder) {
  Cases cases;
  for_each_scene(700, [&](Scene& scene) {
    graze_half_of_them(scene);
    check_parts(scene, -scene.touch, cases);
  });
  cases.expect_many_of({"none", "some", "scores"});
}

TEST(DeepClosest, AgreesWithTheReference) {
  Cases cases;
  for_each_scene(600, [&](Scene& scene) {
    graze_half_of_them(scene);
    check_closest(scene, cases);
  });
  cases.expect_many_of({"apart", "overlapping"});
}

TEST(DeepLattice, TouchingExactlyIsAHit) {
  Cases cases;
  for_each_lattice_scene(250, [&](Scene& scene) {
    check_overlaps(scene, exact_touch, cases);
    check_parts(scene, exact_touch, cases);
    check_closest(scene, cases);
  });
  cases.expect_many_of({"apart", "grazing", "crossing"});
}

}  // namespace
}  // namespace pairs
