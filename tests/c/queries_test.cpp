#include <array>

#include "mirror.hpp"

namespace c_tests {
namespace {

class CQueries : public testing::Test {
 protected:
  std::pair<nestbox_shape, Shape> any_shape() {
    const Sphere sphere = random.sphere(1);
    const Capsule capsule = random.capsule(1);
    const Box box = random.box(1);
    const Transform pose = random.pose(1);
    const nestbox_box c_box = c(box);
    const nestbox_transform c_pose = c(pose);
    switch (random.integer(0, 5)) {
      case 0: return {nestbox_point_shape(c(box.center)), box.center};
      case 1: return {nestbox_sphere_shape(c(sphere.center), sphere.radius), sphere};
      case 2: return {nestbox_capsule_shape(c(capsule.a), c(capsule.b), capsule.radius), capsule};
      case 3: return {nestbox_box_shape(&c_box), box};
      default: return {nestbox_model_at(c_model.get(), &c_pose), model.at(pose)};
    }
  }

  Random random{3};
  Mesh mesh = support::torus(6);
  nestbox_mesh_view view = c(mesh);
  Model model = support::solid(mesh);
  OwnedModel c_model = own(nestbox_model_from_mesh(&view, nullptr, nullptr));
};

TEST_F(CQueries, PairsGetTheCppAnswers) {
  int overlap_count = 0, sweep_count = 0;
  for (int i = 0; i < 200; ++i) {
    const auto [c_a, a] = any_shape();
    const auto [c_b, b] = any_shape();
    const Motion motion{random.vector(-2, 2)}, other{random.vector(-1, 1), {0, 0.2F, 0}};
    const nestbox_motion c_motion = c(motion), c_other = c(other);
    nestbox_gap gap;
    nestbox_penetration penetration;
    nestbox_hit hit;
    EXPECT_EQ(nestbox_overlaps(&c_a, &c_b), overlaps(a, b));
    EXPECT_TRUE(same_answer(nestbox_closest(&c_a, &c_b, 0.5F, &gap), gap, closest(a, b, 0.5F)));
    EXPECT_TRUE(same_answer(nestbox_contact(&c_a, &c_b, &penetration), penetration, contact(a, b)));
    EXPECT_TRUE(same_answer(nestbox_sweep(&c_a, &c_motion, &c_b, &c_other, &hit), hit,
                            sweep(a, motion, b, other)));
    nestbox_part_pair c_pairs[3];
    std::array<PartPair, 3> pairs;
    const std::size_t count = overlapping_parts(a, b, pairs);
    EXPECT_TRUE(nestbox_overlapping_parts(&c_a, &c_b, c_pairs, 3) == count &&
                same_list(c_pairs, count, pairs));
    nestbox_vec3 push;
    EXPECT_TRUE(same_answer(nestbox_push_out(&c_a, &c_b, &push), push, push_out(a, b)));
    nestbox_penetration c_points[3];
    std::array<Contact, 3> points;
    const std::size_t point_count = contacts(a, b, points, 0.1F);
    EXPECT_TRUE(nestbox_contacts(&c_a, &c_b, 0.1F, c_points, 3) == point_count &&
                same_list(c_points, point_count, points));
    if (const auto* instance = a.get_if<Instance>()) {
      EXPECT_TRUE(same(nestbox_instance_bound(&c_a), instance->bound()));
    }
    overlap_count += nestbox_overlaps(&c_a, &c_b);
    sweep_count += nestbox_sweep(&c_a, &c_motion, &c_b, nullptr, nullptr);
  }
  EXPECT_TRUE(overlap_count > 20 && sweep_count > 20 && sweep_count < 180);
}

TEST_F(CQueries, RaysGetTheCppAnswers) {
  std::size_t hit_count = 0;
  for (int i = 0; i < 300; ++i) {
    const auto [c_shape, shape] = any_shape();
    const Vec3 origin = random.vector(-2, 2);
    const Ray ray{origin, random.vector(-1, 1) - origin, 1.5F};
    const nestbox_ray c_rays[] = {{c(Point(99, 0, 0))}, c(ray)};
    const std::optional<Hit> expected = raycast(ray, shape);
    nestbox_hit c_hits[2];
    EXPECT_TRUE(same_answer(nestbox_raycast(&c_rays[1], &c_shape, c_hits), c_hits[0], expected));
    EXPECT_EQ(nestbox_raycast_any(&c_rays[1], &c_shape), expected.has_value());
    const std::size_t found = nestbox_raycast_batch(c_rays, 2, &c_shape, c_hits);
    EXPECT_TRUE(c_hits[0].t == infinity && same_answer(found == 1, c_hits[1], expected));
    std::array<Hit, 2> hits;
    const std::size_t count = raycast_all(ray, shape, hits);
    EXPECT_TRUE(nestbox_raycast_all(&c_rays[1], &c_shape, c_hits, 2) == count &&
                same_list(c_hits, count, hits));
    hit_count += found;

    nestbox_passage c_passage;
    Passage passage;
    const std::size_t passage_count = raycast_through(ray, shape, {&passage, 1});
    EXPECT_EQ(nestbox_raycast_through(&c_rays[1], &c_shape, &c_passage, 1), passage_count);
    if (passage_count == 0) continue;
    EXPECT_TRUE(same(c_passage.in, passage.in) && same(c_passage.out, passage.out));
    const nestbox_ray next = nestbox_ray_from(&c_rays[1], &c_passage.out, &c_shape, {0, 1, 0}, 5);
    EXPECT_TRUE(same(next.origin, ray_from(ray, passage.out, shape, {}).origin) &&
                same(next.direction, Vec3{0, 1, 0}) && next.max_t == 5);
  }
  EXPECT_GT(hit_count, 30U);
  const nestbox_ray from_nothing = nestbox_ray_from(nullptr, nullptr, nullptr, {0, 1, 0}, 5);
  EXPECT_FALSE(nestbox_ray_is_valid(&from_nothing));
}

TEST_F(CQueries, AOneSidedMeshIsTheCppOne) {
  const nestbox_mesh_options options{.one_sided = true};
  EXPECT_TRUE(bytes_in(own(nestbox_model_from_mesh(&view, &options, nullptr))) ==
              Model::from_mesh(mesh, {.one_sided = true})->to_bytes());
}

TEST_F(CQueries, PointsGetTheCppAnswers) {
  const nestbox_shape shape = nestbox_model_at(c_model.get(), nullptr);
  std::vector<float> padded;
  std::vector<double> packed;
  std::vector<std::uint8_t> expected, inside(2500);
  for (std::size_t i = 0; i < inside.size(); ++i) {
    const Vec3 p = random.vector(-1, 1);
    padded.insert(padded.end(), {p.x, p.y, p.z, 0});
    packed.insert(packed.end(), {p.x, p.y, p.z});
    expected.push_back(contains(model.at({}), p));
    EXPECT_EQ(nestbox_contains(&shape, c(Point(p))), expected.back() == 1);
  }
  const std::size_t count = std::count(expected.begin(), expected.end(), 1);
  EXPECT_GT(count, 100U);
  EXPECT_TRUE(nestbox_contains_floats(&shape, padded.data(), 2500, 16, inside.data()) == count &&
              inside == expected);
  EXPECT_EQ(nestbox_contains_floats(&shape, padded.data(), 2500, 16, nullptr), count);
  EXPECT_EQ(nestbox_contains_floats(&shape, nullptr, 2500, 0, inside.data()), 0U);
  EXPECT_TRUE(inside == std::vector<std::uint8_t>(2500));
  EXPECT_TRUE(nestbox_contains_doubles(&shape, packed.data(), 2500, 0, inside.data()) == count &&
              inside == expected);
}

TEST_F(CQueries, NullZeroedAndScribbledShapesHitNothing) {
  const nestbox_shape ball = nestbox_sphere_shape({}, 9), zeroed{}, scribbled{{7, 7, 7}};
  const nestbox_shape no_model = nestbox_model_at(nullptr, nullptr),
                      no_box = nestbox_box_shape(nullptr);
  const nestbox_ray ray = nestbox_make_ray({}, {1, 0, 0});
  for (const nestbox_shape* bad :
       std::array<const nestbox_shape*, 5>{nullptr, &zeroed, &scribbled, &no_model, &no_box}) {
    EXPECT_FALSE(nestbox_shape_is_valid(bad) || nestbox_contains(bad, {}) ||
                 nestbox_raycast(&ray, bad, nullptr) || nestbox_overlaps(bad, &ball) ||
                 nestbox_closest(&ball, bad, infinity, nullptr) ||
                 nestbox_contact(bad, &ball, nullptr) ||
                 nestbox_sweep(bad, nullptr, &ball, nullptr, nullptr));
  }
  EXPECT_TRUE(nestbox_shape_is_valid(&ball) && nestbox_ray_is_valid(&ray) &&
              nestbox_raycast_all(&ray, &ball, nullptr, 5) == 1);
  EXPECT_FALSE(nestbox_ray_is_valid(nullptr) || nestbox_raycast(nullptr, &ball, nullptr) ||
               nestbox_raycast_batch(nullptr, 3, &ball, nullptr));
}

}  // namespace
}  // namespace c_tests
