// overlaps, overlapping_parts and closest, against brute force.
#include <gtest/gtest.h>

#include <algorithm>

#include "pairs/specimens.hpp"

namespace pairs {
namespace {

/// Whether there is an overlap, unless that is for the tolerance to say.
std::optional<bool> must_overlap(const Trial& trial, double gap) {
  if (gap > trial.touch) return false;
  if (gap < (trial.layout == Layout::exact ? 1e-12 : -trial.touch)) return true;
  return std::nullopt;
}

TEST(Overlaps, AgreesWithBruteForce) {
  for_each_trial(12, [](Trial& trial) {
    const bool found = overlaps(trial.a.shape(), trial.b.shape());
    const double gap = clearance(trial.solid_a, trial.solid_b);
    ASSERT_EQ(found, must_overlap(trial, gap).value_or(found)) << gap;
  });
}

TEST(OverlappingParts, ListsEveryPairInOrder) {
  for_each_trial(6, [](Trial& trial) {
    std::vector<nestbox::PartPair> found(32 * 32), first_two(2);
    found.resize(overlapping_parts(trial.a.shape(), trial.b.shape(), found));
    ASSERT_EQ(overlapping_parts(trial.a.shape(), trial.b.shape(), first_two), found.size());
    first_two.resize(std::min(first_two.size(), found.size()));
    ASSERT_TRUE(std::equal(first_two.begin(), first_two.end(), found.begin()));

    std::vector<nestbox::PartPair> expected;
    for (std::uint32_t i = 0; i < trial.solid_a.parts.size(); ++i) {
      for (std::uint32_t j = 0; j < trial.solid_b.parts.size(); ++j) {
        const nestbox::PartPair parts{trial.a.model ? i : nestbox::no_part,
                                      trial.b.model ? j : nestbox::no_part};
        if (must_overlap(trial, gap(trial.solid_a.parts[i], trial.solid_b.parts[j]))
                .value_or(std::ranges::count(found, parts) > 0)) {
          expected.push_back(parts);
        }
      }
    }
    ASSERT_TRUE(found == expected) << found.size() << " for " << expected.size();
  });
}

TEST(Closest, AgreesWithBruteForce) {
  for_each_trial(12, [](Trial& trial) {
    const auto found = closest(trial.a.shape(), trial.b.shape()).value();
    const double expected = std::max(0.0, clearance(trial.solid_a, trial.solid_b));
    const double error = trial.touch + 1e-7 * expected;
    ASSERT_NEAR(found.distance, expected, error);
    ASSERT_NEAR(distance(found.on_a, found.on_b), expected, error);
    ASSERT_LE(clearance(trial.seen(found.on_a), trial.solid_a.part(found.part_a)), error);
    ASSERT_LE(clearance(trial.seen(found.on_b), trial.solid_b.part(found.part_b)), error);
  });
}

TEST(Closest, FindsNothingBeyondMaxDistanceAndAllUpToIt) {
  for_each_trial(6, [](Trial& trial) {
    const nestbox::Shape a = trial.a.shape(), b = trial.b.shape();
    const float least = closest(a, b).value().distance;
    ASSERT_EQ(closest(a, b, least).value_or(nestbox::Closest{-1}).distance, least);
    ASSERT_FALSE(closest(a, b, std::nextafter(least, -1.0F)));
  });
}

TEST(Overlaps, IsExactForASphereAtASheetHoweverItsFlatAxisIsScaled) {
  Specimen sheet = a_surface(support::terrain(2, 0));
  for (const float scale : {1e-38F, 1e-10F, 1e10F, -1e12F, 1e30F}) {
    sheet.pose.scale.z = scale;
    EXPECT_TRUE(overlaps(nestbox::Sphere{{0.1, 0.2, 5}, 5.001F}, sheet.shape())) << scale;
    EXPECT_FALSE(overlaps(nestbox::Sphere{{0.1, 0.2, 5}, 4.999F}, sheet.shape())) << scale;
  }
}

}  // namespace
}  // namespace pairs
