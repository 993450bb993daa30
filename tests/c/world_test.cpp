#include <array>
#include <bit>

#include "mirror.hpp"

namespace c_tests {
namespace {

bool same_pairs(nestbox_body_pairs list, std::span<const BodyPair> expected) {
  return list.count == expected.size() && same_list(list.pairs, list.count, expected);
}

// The same bodies in a world of each API.
struct Worlds {
  explicit Worlds(nestbox_world* handle) : owner(own(handle)), c_world(handle) {
    const Mesh mesh = support::cube();
    const nestbox_mesh_view view = c(mesh);
    const OwnedModel c_model = own(nestbox_model_from_mesh(&view, nullptr, nullptr));
    for (std::uint32_t i = 0; i < 60; ++i) {
      const Transform pose = random.rigid_pose(5);
      const nestbox_transform at = c(pose);
      const BodyOptions options{.layers = 1 + i % 3, .collides_with = 1, .user_data = i};
      const nestbox_body_options as{.layers = 1 + i % 3, .collides_with = 1, .user_data = i};
      const nestbox_box box = nestbox_make_box({}, {1, 2, 1});
      if (i % 4 == 0)
        note(nestbox_world_add_model(c_world, c_model.get(), &at, &as),
             world.add(support::solid(mesh), pose, options));
      if (i % 4 == 1)
        note(nestbox_world_add_sphere(c_world, {1, 0, 0}, 1, &at, &as),
             world.add(Sphere{{1, 0, 0}, 1}, pose, options));
      if (i % 4 == 2)
        note(nestbox_world_add_capsule(c_world, {}, {0, 2, 0}, 1, &at, &as),
             world.add(Capsule{{}, {0, 2, 0}, 1}, pose, options));
      if (i % 4 == 3)
        note(nestbox_world_add_box(c_world, &box, &at, &as),
             world.add(Box{{}, {1, 2, 1}}, pose, options));
    }
  }

  void note(nestbox_body_id c_id, BodyId id) {
    EXPECT_TRUE(same(c_id, id));
    ids.push_back(id);
  }

  Random random{5};
  OwnedWorld owner;
  nestbox_world* c_world;
  World world;
  std::vector<BodyId> ids;
};

void expect_same_batches(nestbox_world* handle) {
  Worlds both(handle);
  constexpr std::size_t count = 700;
  std::vector<nestbox_ray> rays;
  std::vector<nestbox_shape> movers;
  std::vector<nestbox_motion> motions;
  std::vector<nestbox_filter> filters;
  for (std::uint32_t i = 0; i < count; ++i) {
    rays.push_back(c(Ray{both.random.vector(-7, 7), both.random.vector(-2, 2), 1}));
    movers.push_back(nestbox_sphere_shape(rays[i].origin, 0.1F));
    motions.push_back({rays[i].direction});
    filters.push_back({1 + i % 3, c(both.ids[i % 60])});
  }
  for (const std::size_t filter_count : {std::size_t{0}, std::size_t{1}, count}) {
    std::vector<nestbox_body_hit> shots(count), sweeps(count);
    std::size_t shot_count = nestbox_world_raycast_batch(handle, rays.data(), count, filters.data(),
                                                         filter_count, shots.data());
    std::size_t sweep_count = nestbox_world_sweep_batch(
        handle, movers.data(), motions.data(), count, filters.data(), filter_count, sweeps.data());
    EXPECT_TRUE(shot_count > 50 && sweep_count > 50 && sweep_count < count);
    for (std::uint32_t i = 0; i < count; ++i) {
      const std::uint32_t k = filter_count == count ? i : 0;
      const Filter filter = filter_count == 0 ? Filter{} : Filter{1 + k % 3, both.ids[k % 60]};
      const Ray ray = std::bit_cast<Ray>(rays[i]);
      const auto shot = both.world.raycast(ray, filter),
                 swept = both.world.sweep(Sphere{ray.origin, 0.1F}, {ray.direction}, filter);
      EXPECT_TRUE(same(shots[i], shot.value_or(BodyHit{{infinity}})) &&
                  same(sweeps[i], swept.value_or(BodyHit{{infinity}})));
      shot_count -= shot.has_value();
      sweep_count -= swept.has_value();
    }
    EXPECT_TRUE(shot_count == 0 && sweep_count == 0);
  }
  EXPECT_EQ(nestbox_world_raycast_batch(handle, rays.data(), count, filters.data(), 2, nullptr),
            0U);
}

TEST(CWorld, BatchesGetTheCppAnswersOnAnyThreads) {
  expect_same_batches(nestbox_world_create(1, nullptr));
  expect_same_batches(nestbox_world_create(3, nullptr));
  std::size_t job_count = 0;
  const nestbox_run_jobs backward = [](void* total, size_t count, nestbox_job job, void* context) {
    *static_cast<std::size_t*>(total) += count;
    while (count > 0) job(context, --count);
  };
  expect_same_batches(nestbox_world_create_with_jobs(backward, &job_count, nullptr));
  EXPECT_GT(job_count, 10U);
}

TEST(CWorld, ChangesAndQueriesGetTheCppAnswers) {
  Worlds both(nestbox_world_create(1, nullptr));
  auto& [random, owner, c_world, world, ids] = both;
  for (std::uint32_t i = 0; i < 20; ++i) {
    const Transform pose = random.rigid_pose(5), other_pose = random.rigid_pose(5);
    const Motion motion{random.vector(-3, 3)};
    const nestbox_transform c_pose = c(pose), c_other_pose = c(other_pose);
    const nestbox_motion c_motion = c(motion);
    const nestbox_body_id body = c(ids[i]), other = c(ids[i + 20]);
    const nestbox_body_options options{.layers = 5, .collides_with = 3, .user_data = 1ULL << 40};
    EXPECT_TRUE(nestbox_world_move(c_world, body, &c_pose) && world.move(ids[i], pose));
    EXPECT_TRUE(nestbox_world_move_batch(c_world, &other, &c_other_pose, 1) &&
                world.move(ids[i + 20], other_pose));
    EXPECT_TRUE(nestbox_world_set_motion(c_world, body, &c_motion) &&
                world.set_motion(ids[i], motion));
    EXPECT_TRUE(nestbox_world_set_options(c_world, body, &options) &&
                world.set_options(ids[i], {5, 3, 1ULL << 40}));
    EXPECT_TRUE(nestbox_world_remove(c_world, c(ids[i + 40])) && world.remove(ids[i + 40]));
    EXPECT_FALSE(nestbox_world_move(c_world, c(ids[i + 40]), &c_pose));
    EXPECT_EQ(nestbox_world_size(c_world), world.size());

    nestbox_transform read_pose;
    nestbox_motion read_motion;
    nestbox_body_options read_options;
    nestbox_shape shape;
    std::uint64_t user_data = 0;
    EXPECT_TRUE(nestbox_world_get_transform(c_world, body, &read_pose) && same(read_pose, pose));
    EXPECT_TRUE(nestbox_world_get_motion(c_world, body, &read_motion) && same(read_motion, motion));
    EXPECT_TRUE(nestbox_world_get_options(c_world, body, &read_options) &&
                read_options.collides_with == 3);
    EXPECT_TRUE(nestbox_world_get_user_data(c_world, body, &user_data) && user_data == 1ULL << 40);
    ASSERT_TRUE(nestbox_world_get_shape(c_world, body, &shape));

    const nestbox_touches c_touches = nestbox_world_detect(c_world);
    const Touches touches = world.detect();
    EXPECT_TRUE(c_touches.touching.count > 0 && same_pairs(c_touches.touching, touches.touching) &&
                same_pairs(c_touches.began, touches.began) &&
                same_pairs(c_touches.ended, touches.ended));
    EXPECT_TRUE(same_pairs(nestbox_world_candidate_pairs(c_world), world.candidate_pairs()));

    const Filter filter{1, ids[i]};
    const nestbox_filter c_filter{.layers = 1, .ignore = body};
    const Shape posed = *world.shape(ids[i]);
    const Ray ray{pose.position, Point() - pose.position};
    const nestbox_ray c_ray = c(ray);
    nestbox_body_hit c_hits[2];
    nestbox_body_gap gap;
    nestbox_body_id c_found[2];
    std::array<BodyHit, 2> hits;
    std::array<BodyId, 2> found;
    EXPECT_TRUE(same_answer(nestbox_world_raycast(c_world, &c_ray, &c_filter, c_hits), c_hits[0],
                            world.raycast(ray, filter)));
    EXPECT_EQ(nestbox_world_raycast_any(c_world, &c_ray, &c_filter),
              world.raycast_any(ray, filter));
    EXPECT_TRUE(same_answer(nestbox_world_sweep(c_world, &shape, &c_motion, &c_filter, c_hits),
                            c_hits[0], world.sweep(posed, motion, filter)));
    EXPECT_TRUE(same_answer(nestbox_world_closest(c_world, &shape, 1, &c_filter, &gap), gap,
                            world.closest(posed, 1, filter)));
    std::size_t count = world.raycast_all(ray, hits, filter);
    EXPECT_TRUE(nestbox_world_raycast_all(c_world, &c_ray, &c_filter, c_hits, 2) == count &&
                same_list(c_hits, count, hits));
    count = world.overlaps(posed, found, filter);
    EXPECT_TRUE(nestbox_world_overlaps(c_world, &shape, &c_filter, c_found, 2) == count &&
                same_list(c_found, count, found));
    nestbox_vec3 push;
    EXPECT_TRUE(same_answer(nestbox_world_push_out(c_world, &shape, &c_filter, &push), push,
                            world.push_out(posed, filter)));
    nestbox_body_penetration c_points[2];
    std::array<BodyContact, 2> points;
    count = world.contacts(posed, points, 0.5F, filter);
    EXPECT_TRUE(nestbox_world_contacts(c_world, &shape, 0.5F, &c_filter, c_points, 2) == count &&
                same_list(c_points, count, points));
  }
}

TEST(CWorld, FiltersCallTheirOwnAcceptWithTheirOwnContext) {
  Worlds both(nestbox_world_create(1, nullptr));
  std::uint32_t parities[] = {0, 1};
  const auto c_accept = [](void* parity, nestbox_body_id body, std::uint32_t part) {
    return (body.index + part) % 2 == *static_cast<std::uint32_t*>(parity);
  };
  const auto accept = [](void* parity, BodyId body, std::uint32_t part) {
    return (body.index + part) % 2 == *static_cast<std::uint32_t*>(parity);
  };
  const nestbox_body_options grouped{.layers = 1, .group = 4};
  both.note(nestbox_world_add_sphere(both.c_world, {}, 99, nullptr, &grouped),
            both.world.add(Sphere{{}, 99}, {}, {.group = 4}));
  constexpr std::size_t count = 300;
  std::vector<Ray> rays;
  std::vector<nestbox_ray> c_rays;
  std::vector<nestbox_filter> filters;
  for (std::size_t i = 0; i < count; ++i) {
    rays.push_back({both.random.vector(-7, 7), both.random.vector(-4, 4), 1});
    c_rays.push_back(c(rays[i]));
    filters.push_back({~0U, {}, 4, c_accept, &parities[i % 2], true});
    const nestbox_motion drift{{3, 0, 0}};
    nestbox_world_set_motion(both.c_world, c(both.ids[i % 60]), &drift);  // Which is ignored.
  }
  std::vector<nestbox_body_hit> shots(count);
  EXPECT_GT(nestbox_world_raycast_batch(both.c_world, c_rays.data(), count, filters.data(), count,
                                        shots.data()),
            30U);
  for (std::size_t i = 0; i < count; ++i) {
    const Filter filter{~0U, {}, 4, accept, &parities[i % 2]};
    EXPECT_TRUE(
        same_answer(shots[i].body.generation != 0, shots[i], both.world.raycast(rays[i], filter)));
    const nestbox_shape mover = nestbox_sphere_shape(c_rays[i].origin, 0.1F);
    const nestbox_motion motion{c_rays[i].direction};
    nestbox_body_hit c_hits[2];
    std::array<BodyHit, 2> hits;
    const std::size_t found =
        both.world.sweep_all(Sphere{rays[i].origin, 0.1F}, {rays[i].direction}, hits, filter);
    EXPECT_TRUE(nestbox_world_sweep_all(both.c_world, &mover, &motion, &filters[i], c_hits, 2) ==
                    found &&
                same_list(c_hits, found, hits));
  }
}

TEST(CWorld, ACloneOutlivesItsWorldAndTakesNewShapes) {
  Worlds both(nestbox_world_create(2, nullptr));
  nestbox_world_detect(both.c_world);
  both.world.detect();
  const OwnedWorld clone = own(nestbox_world_clone(both.c_world, nullptr));
  both.owner.reset();
  World& world = both.world;
  const std::vector<BodyId>& ids = both.ids;
  const Box box{{}, {3, 1, 1}};
  const nestbox_box c_box = c(box);
  const OwnedModel model = own(nestbox_model_from_boxes(&c_box, 1, nullptr));
  EXPECT_TRUE(nestbox_world_reserve(clone.get(), 100));
  EXPECT_TRUE(nestbox_world_set_shape_model(clone.get(), c(ids[1]), model.get()) &&
              world.set_shape(ids[1], support::box_model({box})));
  EXPECT_TRUE(nestbox_world_set_shape_box(clone.get(), c(ids[2]), &c_box) &&
              world.set_shape(ids[2], box));
  EXPECT_TRUE(nestbox_world_set_shape_sphere(clone.get(), c(ids[3]), {1, 0, 0}, 3) &&
              world.set_shape(ids[3], Sphere{{1, 0, 0}, 3}));
  EXPECT_TRUE(nestbox_world_set_shape_capsule(clone.get(), c(ids[4]), {}, {0, 5, 0}, 2) &&
              world.set_shape(ids[4], Capsule{{}, {0, 5, 0}, 2}));
  const nestbox_touches c_touches = nestbox_world_detect(clone.get());
  const Touches touches = world.detect();
  EXPECT_TRUE(c_touches.began.count > 0 && same_pairs(c_touches.began, touches.began) &&
              same_pairs(c_touches.ended, touches.ended));

  nestbox_motion motion;
  EXPECT_TRUE(nestbox_world_set_next_pose(clone.get(), c(ids[4]), nullptr) &&
              world.set_next_pose(ids[4], {}));
  EXPECT_TRUE(same_answer(nestbox_world_get_motion(clone.get(), c(ids[4]), &motion), motion,
                          world.motion(ids[4])));
  nestbox_body_id listed[5];
  EXPECT_TRUE(nestbox_world_bodies(clone.get(), listed, 5) == 60 && same_list(listed, 5, ids));
  EXPECT_FALSE(nestbox_world_clone(nullptr, nullptr) || nestbox_world_reserve(nullptr, 1) ||
               nestbox_world_set_shape_model(clone.get(), c(ids[0]), nullptr));
}

TEST(CWorld, FollowsARayThroughBodiesAndOffOne) {
  const OwnedWorld world = own(nestbox_world_create(1, nullptr));
  const nestbox_body_id second =
                            nestbox_world_add_sphere(world.get(), {9, 0, 0}, 2, nullptr, nullptr),
                        first =
                            nestbox_world_add_sphere(world.get(), {3, 0, 0}, 1, nullptr, nullptr);
  const nestbox_ray ray = nestbox_make_ray({}, {1, 0, 0});
  nestbox_body_passage passages[2];
  ASSERT_EQ(nestbox_world_raycast_through(world.get(), &ray, nullptr, passages, 2), 2U);
  EXPECT_TRUE(passages[0].body.index == first.index && passages[1].body.index == second.index);
  EXPECT_TRUE(passages[1].passage.in.t == 7 && passages[1].passage.out.t == 11);

  const nestbox_body_hit entry{passages[1].passage.in, second};
  const nestbox_ray back =
      nestbox_world_ray_from(world.get(), &ray, &entry, {-1, 0, 0}, 9, nullptr);
  nestbox_body_hit hit;
  ASSERT_TRUE(nestbox_world_raycast(world.get(), &back, nullptr, &hit));
  EXPECT_NEAR(hit.hit.t, 3, 1e-4);
  EXPECT_LT(nestbox_world_ray_from(world.get(), &ray, nullptr, {}, 9, nullptr).max_t, 0);
}

TEST(CWorld, PosesAnimatedBodies) {
  const OwnedWorld world = own(nestbox_world_create(1, nullptr));
  const Mesh cube = support::cube(), lifted = support::moved(cube, {0, 9, 0});
  const nestbox_mesh_view view = c(cube);
  nestbox_part ball{.kind = NESTBOX_PART_SPHERE};
  ball.as.sphere = {{}, 1};
  const std::uint32_t bone = 0;
  nestbox_animated_model *jelly = nestbox_animated_model_from_mesh(&view, nullptr, nullptr),
                         *puppet = nestbox_animated_model_from_parts(&ball, &bone, 1, nullptr);
  const nestbox_body_id first =
                            nestbox_world_add_animated_model(world.get(), jelly, nullptr, nullptr),
                        second = nestbox_world_add_sphere(world.get(), {}, 1, nullptr, nullptr);
  EXPECT_TRUE(nestbox_world_set_shape_animated_model(world.get(), second, puppet));
  nestbox_animated_model_destroy(jelly);
  nestbox_animated_model_destroy(puppet);

  const float frame[] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 9, 0, 1};
  EXPECT_TRUE(nestbox_world_set_vertices(world.get(), first, lifted.vertices.data(), 8, 0));
  EXPECT_EQ(nestbox_world_detect(world.get()).touching.count, 0U);
  EXPECT_TRUE(nestbox_world_set_bones(world.get(), second, frame, 1));
  EXPECT_EQ(nestbox_world_detect(world.get()).touching.count, 1U);
  EXPECT_FALSE(nestbox_world_set_bones(world.get(), first, frame, 1) ||
               nestbox_world_set_bones(world.get(), second, nullptr, 1) ||
               nestbox_world_set_vertices(world.get(), first, nullptr, 8, 0) ||
               nestbox_world_set_shape_animated_model(world.get(), first, nullptr));
}

TEST(CWorld, ChecksSetsOfPoses) {
  const OwnedWorld world = own(nestbox_world_create(1, nullptr));
  const nestbox_body_id ball = nestbox_world_add_sphere(world.get(), {}, 1, nullptr, nullptr),
                        post = nestbox_world_add_sphere(world.get(), {}, 2, nullptr, nullptr);
  const nestbox_transform poses[] = {c(Transform{{9, 0, 0}}), c(Transform{{0, 4, 0}})};
  const nestbox_body_pair pairs[] = {{ball, {}}, {post, ball}};
  const nestbox_pose_sets sets{&ball, 1, poses, 2, pairs, 2};
  std::uint32_t first[2];
  EXPECT_EQ(nestbox_world_check_poses(world.get(), &sets, 1.5F, first), 1U);
  EXPECT_TRUE(first[0] == NESTBOX_NO_PAIR && first[1] == 1);
  nestbox_pair_gap nearest[2];
  EXPECT_EQ(nestbox_world_pose_distances(world.get(), &sets, 5, nearest), 1U);
  EXPECT_TRUE(nearest[0].pair == NESTBOX_NO_PAIR && nearest[1].pair == 1);
  EXPECT_TRUE(same(nearest[1].gap, Closest{1, {0, 2, 0}, {0, 3, 0}}));
  EXPECT_FALSE(nestbox_world_check_poses(world.get(), nullptr, 0, first) ||
               nestbox_world_pose_distances(nullptr, &sets, 5, nearest));

  nestbox_shape shape;
  nestbox_signed_gap gap;
  ASSERT_TRUE(nestbox_world_get_shape(world.get(), post, &shape));
  ASSERT_TRUE(nestbox_signed_distance({0, 0, 0.5}, &shape, 0, &gap));
  EXPECT_TRUE(gap.distance == -1.5F && same(gap.point, Point{0, 0, 2}) &&
              same(gap.normal, Vec3{0, 0, 1}) && gap.part == NESTBOX_NO_PART);
  EXPECT_FALSE(nestbox_signed_distance({0, 0, 4}, &shape, 1, &gap));
}

TEST(CWorld, ANullWorldHasNothing) {
  const nestbox_ray ray = nestbox_make_ray({}, {1, 0, 0});
  nestbox_error error;
  EXPECT_FALSE(nestbox_world_is_valid(nullptr) || nestbox_world_size(nullptr) ||
               nestbox_world_add_sphere(nullptr, {}, 1, nullptr, nullptr).generation ||
               nestbox_world_remove(nullptr, {0, 1}) ||
               nestbox_world_detect(nullptr).touching.count ||
               nestbox_world_raycast(nullptr, &ray, nullptr, nullptr) ||
               nestbox_world_raycast_batch(nullptr, &ray, 1, nullptr, 0, nullptr) ||
               nestbox_world_create(~0U, nullptr) ||
               nestbox_world_create_with_jobs(nullptr, nullptr, &error));
  EXPECT_TRUE(says(error, NESTBOX_INVALID_INPUT, "null"));
  nestbox_world_destroy(nullptr);
}

}  // namespace
}  // namespace c_tests
