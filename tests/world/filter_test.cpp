// Groups and Filter::accept. The reference for `accept` is a world built without the refused parts.
#include <array>
#include <nestbox/math.hpp>

#include "fixtures.hpp"
#include "support/every_target.hpp"

namespace world_tests {
namespace {

template <class Accept>
Filter accepting(const Accept& accept) {
  return {.accept = [](void* context, BodyId body,
                       std::uint32_t part) { return (*static_cast<Accept*>(context))(body, part); },
          .context = const_cast<Accept*>(&accept)};
}

template <class T>
std::vector<T> every_other(const std::vector<T>& all) {
  std::vector<T> kept;
  for (std::size_t i = 0; i < all.size(); i += 2) kept.push_back(all[i]);
  return kept;
}

Model sparse_sheet(const Mesh& mesh) {
  return support::hollow({mesh.vertices, every_other(mesh.triangles)});
}

// `whole` under `filter` should act as `sparse`, which has the even parts alone. `no_part` is odd.
struct Thinned {
  Thinned() {
    const Mesh torus = support::torus(), ball = support::sphere_mesh(6),
               soup = support::soup(random, 60);
    const std::vector<Box> boxes = support::box_soup(random, 30, 0.7F);
    const std::vector<Part> parts = support::part_soup(random, 30, 0.7F);
    std::vector<float> heights(25);
    for (float& height : heights) height = random.number(0, 0.5F);
    const Model field = *Model::from_heights(heights, 5);
    add(support::solid(torus), sparse_sheet(torus));
    add(support::solid(ball), sparse_sheet(ball));
    add(support::hollow(soup), sparse_sheet(soup));
    add(field, sparse_sheet(field.mesh()));
    add(support::box_model(boxes), support::box_model(every_other(boxes)));
    add(support::part_model(parts), support::part_model(every_other(parts)));
    whole.add(Sphere{{}, 100});
  }

  void add(const Model& all, const Model& half) {
    const Transform pose = random.pose(3);
    const Motion motion{random.vector(-1, 1), random.one_in(2) ? random.vector(-1, 1) : Vec3{}};
    whole.set_motion(whole.add(all, pose), motion);
    sparse.set_motion(sparse.add(half, pose), motion);
  }

  Shape shape(int kind) {
    switch (kind % 6) {
      case 0: return Point(random.vector(-3, 3));
      case 1: return random.sphere(3);
      case 2: return random.capsule(3);
      case 3: return random.box(3);
      case 4: return cross().at(random.rigid_pose(3));
      default: return block.at(random.rigid_pose(3));  // Large enough to swallow parts.
    }
  }

  Random random{11};
  World whole, sparse;
  Model block = support::solid(support::cube());
  Filter filter{.accept = [](void*, BodyId, std::uint32_t part) { return part % 2 == 0; }};
};

void expect_same_hit(const std::optional<BodyHit>& found, const std::optional<BodyHit>& expected,
                     float tolerance) {
  ASSERT_EQ(found.has_value(), expected.has_value());
  if (!found || !expected) return;
  EXPECT_EQ(found->body, expected->body);
  EXPECT_EQ(found->started_inside, expected->started_inside);
  EXPECT_NEAR(found->t, expected->t, tolerance);
  EXPECT_TRUE(found->started_inside || found->part % 2 == 0);
}

TEST(WorldAccept, RaysPassAsIfRefusedPartsWereNotThere) {
  support::on_every_target([](const support::Target& target) {
    Thinned both;
    std::vector<Ray> rays(target.share_of(3000));
    for (Ray& ray : rays) {
      ray = {both.random.vector(-4, 4), both.random.one_in(8) ? Vec3{} : both.random.direction(),
             both.random.one_in(2) ? 2 : infinity};
    }
    Hits batch(rays.size()), each(rays.size());
    both.whole.raycast(rays, batch, both.filter);
    both.whole.raycast(rays, each, std::vector<Filter>(rays.size(), both.filter));
    std::size_t hit_count = 0;
    for (std::size_t i = 0; i < rays.size(); ++i) {
      const auto found = both.whole.raycast(rays[i], both.filter),
                 expected = both.sparse.raycast(rays[i]);
      expect_same_hit(found, expected, 1e-4F);
      EXPECT_EQ(batch[i], found);
      EXPECT_EQ(each[i], found);
      EXPECT_EQ(both.whole.raycast_any(rays[i], both.filter), expected.has_value());
      EXPECT_EQ(both.whole.raycast_all(rays[i], {}, both.filter),
                both.sparse.raycast_all(rays[i], {}));
      if (!found || !expected || found->started_inside) continue;
      ++hit_count;
      EXPECT_EQ(found->part, 2 * expected->part);
      EXPECT_LT(math::length(found->normal - expected->normal), 1e-3);

      std::array<BodyPassage, 4> passages, expected_passages;
      const std::size_t count = both.sparse.raycast_through(rays[i], expected_passages);
      ASSERT_EQ(both.whole.raycast_through(rays[i], passages, both.filter), count);
      for (std::size_t k = 0; k < std::min(count, passages.size()); ++k) {
        EXPECT_NEAR(passages[k].in.t, expected_passages[k].in.t, 1e-4);
        EXPECT_NEAR(passages[k].out.t, expected_passages[k].out.t, 1e-4);
      }
    }
    EXPECT_GT(hit_count, rays.size() / 20);
  });
}

TEST(WorldAccept, ShapesMeetAsIfRefusedPartsWereNotThere) {
  support::on_every_target([](const support::Target& target) {
    Thinned both;
    for (int i = 0; i < target.share_of(600); ++i) {
      SCOPED_TRACE(i);
      const Shape shape = both.shape(i);
      std::array<BodyId, 8> found{}, expected{};
      EXPECT_EQ(both.whole.overlaps(shape, found, both.filter),
                both.sparse.overlaps(shape, expected));
      EXPECT_EQ(found, expected);

      const auto gap = both.whole.closest(shape, infinity, both.filter).value_or(BodyClosest{});
      const auto expected_gap = both.sparse.closest(shape).value_or(BodyClosest{});
      EXPECT_EQ(gap.body, expected_gap.body);
      EXPECT_NEAR(gap.distance, expected_gap.distance, 1e-5);
      EXPECT_EQ(gap.part_b % 2, 0U);

      const Motion motion{both.random.vector(-3, 3),
                          i % 5 == 0 ? both.random.vector(-1, 1) : Vec3{}};
      expect_same_hit(both.whole.sweep(shape, motion, both.filter),
                      both.sparse.sweep(shape, motion), 2e-3F);
      EXPECT_EQ(both.whole.sweep_all(shape, motion, {}, both.filter),
                both.sparse.sweep_all(shape, motion, {}));
    }
  });
}

TEST(WorldAccept, ContactsAndPushesLeaveRefusedPartsOut) {
  Thinned both;
  int shallow_count = 0;
  for (int i = 0; i < 400; ++i) {
    SCOPED_TRACE(i);
    const Shape shape = both.shape(1 + i % 3);
    std::array<BodyContact, 8> found, expected;
    const std::size_t count = both.whole.contacts(shape, found, 0.1F, both.filter);
    EXPECT_EQ(count > 0, both.sparse.contacts(shape, expected, 0.1F) > 0);
    for (std::size_t k = 0; k < std::min(count, found.size()); ++k)
      EXPECT_EQ(found[k].part_b % 2, 0U);
    const auto push = both.whole.push_out(shape, both.filter),
               expected_push = both.sparse.push_out(shape);
    ASSERT_EQ(push.has_value(), expected_push.has_value());
    // A deep push is any short one, and so may depend on the tree.
    if (!push || !expected_push || math::length(*expected_push) > 0.15F) continue;
    ++shallow_count;
    EXPECT_NEAR(found[0].depth, expected[0].depth, 1e-3);
    EXPECT_NEAR(math::length(*push), math::length(*expected_push), 2e-3);
  }
  EXPECT_GT(shallow_count, 20);
}

TEST(WorldAccept, AFaceUnderARefusedPartIsInTheOpen) {
  const Box core{{}, {1, 1, 1}}, shell{{}, {2, 2, 2}};
  const auto only_core = [](BodyId, std::uint32_t part) { return part == 1; };
  const Filter filter = accepting(only_core);
  for (const Model& model :
       {support::box_model({shell, core}), support::hull_model({shell, core})}) {
    World world;
    world.add(model);
    for (const Ray& ray : {Ray{{0, 5, 0}, {0, -1, 0}}, Ray{{1, 1.5, 1}, {0, -1, 0}}}) {
      const BodyHit hit = world.raycast(ray, filter).value_or(BodyHit{});
      EXPECT_EQ(hit.part, 1U);
      EXPECT_NEAR(hit.point.y, 1, 1e-5);
      EXPECT_EQ(hit.normal, Vec3(0, 1, 0));
    }
    EXPECT_NEAR(world.push_out(Sphere{{0, 1.25, 0}, 0.5}, filter).value_or(Vec3{}).y, 0.25, 1e-3);
  }
}

TEST(WorldAccept, AnEdgeBesideARefusedTriangleIsNoLongerInternal) {
  World world;
  world.add(
      support::hollow({{{0, 0, -5}, {0, 0, 5}, {-5, 0, 0}, {5, 0, 0}}, {{0, 2, 1}, {0, 1, 3}}}));
  const auto only_left = [](BodyId, std::uint32_t part) { return part == 0; };
  BodyContact contact;
  ASSERT_EQ(world.contacts(Sphere{{0.3, 0.4, 0}, 0.6F}, {&contact, 1}, 0.1F, accepting(only_left)),
            1U);
  EXPECT_LT(math::length(contact.normal - Vec3{0.6F, 0.8F, 0}), 1e-5);
  ASSERT_EQ(world.contacts(Sphere{{0.3, 0.4, 0}, 0.45F}, {&contact, 1}, 0.1F, accepting(only_left)),
            1U);
  EXPECT_NEAR(contact.depth, -0.05, 1e-5);
}

TEST(WorldAccept, NoPartStandsForASimpleBodyAndForAMeshsInside) {
  World world;
  const BodyId mesh = world.add(support::solid(support::cube())), ball = world.add(Sphere{{}, 3});
  const auto not_ball = [&](BodyId body, std::uint32_t) { return body != ball; };
  const auto no_insides = [](BodyId, std::uint32_t part) { return part != no_part; };
  const Ray ray{{0, 0.5, 0}, {1, 0, 0}};
  const BodyHit inside = world.raycast(ray, accepting(not_ball)).value_or(BodyHit{});
  EXPECT_TRUE(inside.body == mesh && inside.started_inside);
  EXPECT_EQ(world.overlaps(Sphere{{}, 0.1F}, {}, accepting(not_ball)), 1U);
  EXPECT_EQ(world.raycast(ray, accepting(no_insides)).value_or(BodyHit{}).t, 1);
  EXPECT_EQ(world.overlaps(Sphere{{}, 0.1F}, {}, accepting(no_insides)), 0U);
  EXPECT_FALSE(world.push_out(Sphere{{}, 0.1F}, accepting(no_insides)));
}

TEST(WorldGroups, BodiesOfOneGroupNeverPair) {
  World world;
  const Sphere ball{{}, 1};
  const BodyId arm = world.add(ball, {}, {.group = 7}), leg = world.add(ball, {}, {.group = 7});
  const BodyId rock = world.add(ball), tree = world.add(ball);
  const Pairs expected{{arm, rock}, {arm, tree}, {leg, rock}, {leg, tree}, {rock, tree}};
  EXPECT_EQ(copy_of(world.detect().touching), expected);
  EXPECT_EQ(copy_of(world.candidate_pairs()), expected);
  world.set_options(leg, {.group = 8});
  EXPECT_EQ(copy_of(world.detect().began), (Pairs{{arm, leg}}));
}

TEST(WorldGroups, EveryQueryPassesOverTheIgnoredGroup) {
  World world;
  world.add(Sphere{{}, 1}, {}, {.group = 7});
  world.add(cross(), {}, {.group = 7});
  const BodyId wall = world.add(Box{{5, 0, 0}, {1, 9, 9}});
  const Filter filter{.ignore_group = 7};
  const Ray ray{{}, {1, 0, 0}, 9};
  const Shape ball = Sphere{{}, 0.5};
  const Motion motion{{9, 0, 0}};
  Hits hits(2);
  world.raycast({&ray, 1}, hits, filter);
  world.sweep({&ball, 1}, {&motion, 1}, std::span(hits).last(1), filter);
  for (const auto& hit :
       {hits[0], hits[1], world.raycast(ray, filter), world.sweep(ball, motion, filter)})
    EXPECT_EQ(body_of(hit), wall);
  EXPECT_FALSE(world.raycast_any({{}, {-1, 0, 0}}, filter));
  EXPECT_EQ(world.raycast_all(ray, {}, filter), 1U);
  EXPECT_EQ(world.raycast_through(ray, {}, filter), 1U);
  EXPECT_EQ(world.sweep_all(ball, motion, {}, filter), 1U);
  EXPECT_EQ(world.overlaps(ball, {}, filter) + world.contacts(ball, {}, 1, filter), 0U);
  EXPECT_EQ(world.closest(ball, infinity, filter).value_or(BodyClosest{}).body, wall);
  EXPECT_FALSE(world.push_out(ball, filter));
  EXPECT_EQ(world.raycast_all(ray, {}, {.ignore_group = 8}), 3U);
}

TEST(WorldFilter, CanStillTheBodies) {
  World world;
  world.set_motion(world.add(Box{{5, 0, 0}, {1, 9, 9}}), {{-4, 0, 0}});
  const Motion motion{{4, 0, 0}};
  EXPECT_NEAR(world.sweep(Sphere{{}, 1}, motion).value_or(BodyHit{}).t, 0.375, 1e-5);
  EXPECT_NEAR(world.sweep(Sphere{{}, 1}, motion, {.ignore_motion = true}).value_or(BodyHit{}).t,
              0.75, 1e-5);
}

// As programs wrote them before the options grew.
TEST(WorldFilter, ShortInitializersMeanWhatTheyDid) {
  World world;
  const BodyId first = world.add({.a = {}, .b = {0, 1, 0}, .radius = 1}, {}, {2, 2, 77});
  const BodyId second = world.add({.center = {}, .radius = 1}, {}, BodyOptions{2, 2, 78});
  EXPECT_EQ(world.user_data(first), 77U);
  EXPECT_EQ(world.detect().touching.size(), 1U);
  const Ray ray{{0, 9, 0}, {0, -1, 0}};
  Hits hits(1);
  world.raycast({&ray, 1}, hits, {2, first});
  EXPECT_EQ(body_of(hits[0]), second);
  EXPECT_EQ(body_of(world.raycast(ray, {2})), first);
}

}  // namespace
}  // namespace world_tests
