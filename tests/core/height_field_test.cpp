// A height field answers as its mesh does.
#include <cfenv>

#include "core/digest.hpp"
#include "support/float_traps.hpp"

namespace core_test {
namespace {

struct Heights {
  std::uint32_t rows, columns;
  std::vector<float> samples = std::vector<float>(std::size_t{rows} * columns);

  [[nodiscard]] Vec3 at(std::uint32_t row, std::uint32_t column) const {
    return {static_cast<float>(column), samples[row * columns + column], static_cast<float>(row)};
  }
  [[nodiscard]] std::array<Vec3, 3> triangle(std::uint32_t part) const {
    const std::uint32_t row = part / 2 / (columns - 1), column = part / 2 % (columns - 1);
    if (part % 2 == 0) return {at(row, column), at(row + 1, column), at(row + 1, column + 1)};
    return {at(row, column), at(row + 1, column + 1), at(row, column + 1)};
  }
  [[nodiscard]] std::uint32_t part_count() const { return 2 * (rows - 1) * (columns - 1); }
};

/// Rough, or in level steps; whole, or with single holes and a wide one. The first cell is there.
Heights random_heights(Random& random, int most_side) {
  const auto side = [&] {
    return static_cast<std::uint32_t>(random.integer(2, random.one_in(4) ? 5 : most_side));
  };
  Heights heights{side(), side()};
  const bool has_steps = random.one_in(3), has_holes = random.one_in(2);
  const int hole_rate = random.integer(2, 30);
  const std::uint32_t gap_row = side(), gap_column = side();
  for (std::uint32_t i = 0; i < heights.samples.size(); ++i) {
    const std::uint32_t row = i / heights.columns, column = i % heights.columns;
    const float hill = 3 * on_circle(static_cast<float>(row + 2 * column) / 40).first;
    heights.samples[i] = has_steps ? std::floor(hill) : hill + random.number(-1, 1);
    const bool is_hole =
        random.one_in(hole_rate) || (row - gap_row < 12 && column - gap_column < 20);
    if (has_holes && is_hole && (row > 1 || column > 1)) heights.samples[i] = not_a_number;
  }
  return heights;
}

/// A height field and the mesh that it stands for.
struct Twins {
  Heights heights;
  std::vector<std::uint32_t> parts;  ///< The field's number for each triangle of the mesh.
  Model field = *Model::from_heights(heights.samples, heights.columns), mesh = make_mesh();

  Model make_mesh() {
    Mesh all;
    for (std::uint32_t part = 0; part < heights.part_count(); ++part) {
      const auto [a, b, c] = heights.triangle(part);
      if (std::isnan(a.y + b.y + c.y)) continue;
      all = joined(std::move(all), {{a, b, c}, {{0, 1, 2}}});
      parts.push_back(part);
    }
    return hollow(all);
  }
  [[nodiscard]] std::uint32_t in_field(std::uint32_t part) const {
    return part == no_part ? part : parts.at(part);
  }
  [[nodiscard]] std::vector<double> as_field(Hit hit) const {
    hit.part = in_field(hit.part);
    return fields_of(hit);
  }
  /// In model space, on the surface or near it.
  [[nodiscard]] Vec3 place(Random& random, float spread) const {
    const Vec3 corner = heights.triangle(parts[random.bits() % parts.size()])[1];
    return corner + random.vector(-spread, spread);
  }
};

/// Where a pose takes a point.
Point in_world(const Transform& pose, const Vec3& point) {
  const Model speck = box_model({Box{point, {}}});
  return speck.at(pose).bound().center;
}

template <class Check>
void for_each_twins(int count, const Check& check) {
  on_every_target([&](const Target& target) {
    for (int seed = 0; seed < 1 + target.share_of(count) && !testing::Test::HasFailure(); ++seed) {
      SCOPED_TRACE(seed);
      Random random(seed);
      check(random, Twins{random_heights(random, 70)});
    }
  });
}

TEST(HeightField, HasTheTrianglesOfTheObviousMesh) {
  for_each_twins(30, [](Random&, const Twins& twins) {
    for (std::uint32_t part = 0; part < twins.heights.part_count(); ++part) {
      const bool is_there = std::ranges::binary_search(twins.parts, part);
      ASSERT_EQ(twins.field.triangle(part),
                is_there ? std::optional(twins.heights.triangle(part)) : std::nullopt);
    }
    EXPECT_FALSE(twins.field.triangle(twins.heights.part_count()));
    EXPECT_EQ(hollow(twins.field.mesh()).to_bytes(), twins.mesh.to_bytes());
    EXPECT_FALSE(twins.field.has_inside());
    const Model loaded = *Model::from_bytes(twins.field.to_bytes());
    EXPECT_EQ(loaded.to_bytes(), twins.field.to_bytes());
    EXPECT_EQ(loaded.triangle(twins.parts.back()), twins.field.triangle(twins.parts.back()));
    for (const Vec3& vertex : twins.mesh.mesh().vertices)
      ASSERT_TRUE(contains(twins.field.bound(), vertex));
  });
}

TEST(HeightField, AnswersRaysAndPointsAsItsMesh) {
  int hits = 0;
  for_each_twins(40, [&](Random& random, const Twins& twins) {
    const Transform pose = random.one_in(3) ? random.exact_pose() : random.pose();
    const Shape field = twins.field.at(pose), mesh = twins.mesh.at(pose);
    std::vector<Ray> rays;
    for (int i = 0; i < 24; ++i) {
      const Point target = in_world(pose, twins.place(random, i % 2 == 0 ? 0 : 2));
      ASSERT_EQ(contains(field, target), contains(mesh, target));
      const Vec3 back = i % 3 == 0 ? random.lattice_vector(-9, 9) : random.direction() * 30;
      for (int j = 0; j < 8; ++j)
        rays.push_back({target + back, back * -1 + Vec3{0.125F, 0, 0} * static_cast<float>(j)});
    }
    std::vector<std::optional<Hit>> batch(rays.size());
    hits += static_cast<int>(raycast(rays, field, batch));
    for (std::size_t i = 0; i < rays.size(); ++i) {
      const std::vector<Hit> ours = all_hits(rays[i], field), theirs = all_hits(rays[i], mesh);
      ASSERT_EQ(ours.size(), theirs.size());
      for (std::size_t j = 0; j < ours.size(); ++j)
        ASSERT_EQ(fields_of(ours[j]), twins.as_field(theirs[j]));
      ASSERT_EQ(raycast_any(rays[i], field), !ours.empty());
      ASSERT_EQ(batch[i].has_value(), !ours.empty());
      if (ours.empty()) continue;
      ASSERT_EQ(fields_of(raycast(rays[i], field).value()), fields_of(ours[0]));
      ASSERT_EQ(fields_of(batch[i].value()), fields_of(ours[0]));
    }
  });
  EXPECT_GT(hits, 3000);
}

void expect_same_pair_answers(Random& random, const Twins& twins, const Transform& pose,
                              const Shape& probe, int& touches) {
  const Shape field = twins.field.at(pose), mesh = twins.mesh.at(pose);
  ASSERT_EQ(overlaps(probe, field), overlaps(probe, mesh));
  std::array<PartPair, 16> ours, theirs;
  const std::size_t count = overlapping_parts(probe, field, ours);
  ASSERT_EQ(count, overlapping_parts(probe, mesh, theirs));
  for (std::size_t i = 0; i < std::min(count, ours.size()); ++i) {
    ASSERT_EQ(ours[i], (PartPair{theirs[i].a, twins.in_field(theirs[i].b)}));
  }
  touches += count > 0 ? 1 : 0;

  const Closest near = closest(probe, field).value(), also = closest(probe, mesh).value();
  ASSERT_EQ(near.distance, also.distance);
  if (near.distance > 0) {
    ASSERT_EQ(near.part_b, twins.in_field(also.part_b));
  }

  const auto push = contact(probe, field), other_push = contact(probe, mesh);
  ASSERT_EQ(push.has_value(), other_push.has_value());
  if (push) {
    ASSERT_NEAR(push->depth, other_push->depth, 1e-3);
  }
  std::array<nestbox::Contact, 8> manifold, other_manifold;
  const std::size_t points = contacts(probe, field, manifold);
  ASSERT_EQ(points, contacts(probe, mesh, other_manifold));
  for (std::size_t i = 0; i < std::min(points, manifold.size()); ++i) {
    ASSERT_NEAR(manifold[i].depth, other_manifold[i].depth, 1e-3);
  }
  const auto way_out = push_out(probe, field), other_way_out = push_out(probe, mesh);
  ASSERT_EQ(way_out.has_value(), other_way_out.has_value());
  if (way_out) {
    ASSERT_NEAR(reference::length(*way_out - *other_way_out), 0, 1e-3);
  }

  Motion motion{random.vector(-5, 5)};
  if (random.one_in(4)) motion.rotation = random.vector(-0.3F, 0.3F);
  const auto hit = sweep(probe, motion, field), other_hit = sweep(probe, motion, mesh);
  ASSERT_EQ(hit.has_value(), other_hit.has_value());
  if (hit) {
    ASSERT_NEAR(hit->t, other_hit->t, 1e-3);
  }
}

TEST(HeightField, AnswersEveryVerbOnEveryShapeAsItsMesh) {
  int touches = 0;
  for_each_twins(24, [&](Random& random, const Twins& twins) {
    const Model ring = solid(torus(6)), boxes = box_model(box_soup(random, 10));
    const Heights patch = random_heights(random, 12);
    const Model other_field = *Model::from_heights(patch.samples, patch.columns);
    for (int trial = 0; trial < 3; ++trial) {
      const Transform pose = random.pose();
      const Point at = in_world(pose, twins.place(random, 2));
      for (const Shape& probe : std::initializer_list<Shape>{
               at, random.sphere(1, at), random.capsule(1, at), random.box(1, at),
               boxes.at(random.pose(1, at)), ring.at(random.pose(1, at)),
               other_field.at({at, random.rotation(), {0.2F, 0.2F, 0.3F}})}) {
        expect_same_pair_answers(random, twins, pose, probe, touches);
      }
    }
  });
  EXPECT_GT(touches, 100);
}

TEST(HeightField, NoRayPassesBetweenItsCells) {
  Random random(5);
  Heights heights{300, 200};
  for (float& sample : heights.samples) sample = 1000 + random.number(0, 0.3F);
  const Model field = *Model::from_heights(heights.samples, heights.columns);
  on_every_target([&](const Target& target) {
    for (int trial = 0; trial < target.share_of(30000); ++trial) {
      const auto corners =
          heights.triangle(random.integer(0, static_cast<int>(heights.part_count()) - 1));
      const int edge = random.integer(0, 2);
      const Vec3 &from = corners[edge], &to = corners[(edge + 1) % 3];
      if (std::min(from.x, from.z) < 2 || from.x > 197 || from.z > 297) continue;
      const double share = random.one_in(3) ? 0 : random.number(0, 1);
      const Vec3 down =
          random.one_in(3) ? Vec3{0, -1, 0} : Vec3{random.number(-1, 1), -2, random.number(-1, 1)};
      const Point on_edge{from.x + share * (to.x - from.x), from.y + share * (to.y - from.y),
                          from.z + share * (to.z - from.z)};
      ASSERT_NEAR(time_of({on_edge - down * 4, down}, field.at({})), 4, 1e-4);
    }
  });
}

TEST(HeightField, AnIslandInsideASolidOverlapsIt) {
  Heights heights{2, 40};
  heights.samples[30] = heights.samples[70] = not_a_number;
  const Model field = *Model::from_heights(heights.samples, 40);
  const Model around_island = solid(cuboid({30.5F, -1, -1}, {41, 1, 2}));
  EXPECT_TRUE(overlaps(field.at({}), around_island.at({})));
  EXPECT_EQ(overlapping_parts(field.at({}), around_island.at({}), {}), 0);
}

TEST(HeightField, HolesAndBordersRaiseNoTrap) {
  if (!support::has_float_traps) GTEST_SKIP() << "this compiler assumes that nothing traps";
  for_each_twins(10, [](Random& random, const Twins& twins) {
    std::vector<Ray> rays(64);
    for (Ray& ray : rays) ray = {twins.place(random, 3), random.lattice_vector(-2, 2)};
    std::vector<std::optional<Hit>> hits(rays.size());
    std::feclearexcept(FE_ALL_EXCEPT);
    raycast(rays, twins.field.at({}), hits);
    EXPECT_TRUE(closest(Sphere{rays[0].origin, 1}, twins.field.at({})));
    EXPECT_EQ(std::fetestexcept(FE_INVALID | FE_DIVBYZERO), 0);
  });
}

TEST(HeightField, BadInputGetsAnErrorThatNamesTheCause) {
  const auto message = [](const std::vector<float>& heights, std::uint32_t columns) {
    const Result<Model> model = Model::from_heights(heights, columns);
    return model ? "" : model.error().message;
  };
  EXPECT_EQ(message({0, 0, 0, 0}, 0), "a height field needs at least 2 columns, and has 0");
  EXPECT_EQ(message({0, 0, 0, 0}, 1), "a height field needs at least 2 columns, and has 1");
  EXPECT_EQ(message({0, 0, 0}, 3), "a height field needs at least 2 rows, and has 1");
  EXPECT_EQ(message({}, 3), "a height field needs at least 2 rows, and has 0");
  EXPECT_EQ(message({0, 0, 0, 0, 0}, 2), "5 heights do not fill rows of 2");
  EXPECT_EQ(message({0, 0, -infinity, 0}, 2), "height 2 is infinite");
  EXPECT_EQ(message({0, 2e15F, 0, 0}, 2), "height 1 is beyond 1e15");
  EXPECT_EQ(message({not_a_number, 0, 0, 0}, 2),
            "there are no triangles: each has a corner that is NaN");
  EXPECT_EQ(message({0, not_a_number, 0, 0}, 2), "");
  EXPECT_EQ(message({}, (1 << 24) + 1), "there are 16777217 columns, and the limit is 16777216");
}

}  // namespace
}  // namespace core_test
