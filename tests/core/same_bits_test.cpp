// The same inputs give the same bits, on every SIMD target and from any number of threads.
#include <bit>
#include <latch>
#include <thread>

#include "core/checks.hpp"

namespace core_test {
namespace {

std::vector<Model> one_model_of_each_kind() {
  Random random(1);
  Mesh holed = torus(20);
  holed.triangles.resize(700);
  return {solid(torus(20)), solid(holed), hollow(soup(random, 200)),
          box_model(box_soup(random, 40)), part_model(part_soup(random, 40))};
}

/// The bits of all answers to some queries, half of which are aimed at a corner.
std::vector<std::uint64_t> answers_of(const Model& model) {
  std::vector<Vector> corners;
  for (const Vec3& vertex : model.mesh().vertices) corners.emplace_back(vertex);
  for (const Box& box : model.boxes()) corners.push_back(reference::corners_of(box)[0]);
  for (const Part& part : model.parts()) {
    if (const auto* hull = std::get_if<Hull>(&part)) corners.emplace_back(hull->mesh.vertices[0]);
  }

  Random random(2);
  std::vector<std::uint64_t> bits;
  for (int count = 0; count < 600; ++count) {
    const Instance instance = model.at(random.pose());
    const Vector aim = reference::placed(
        instance.transform(),
        random.one_in(2) ? corners[random.bits() % corners.size()] : random.vector(-1, 1));
    const Vec3 direction = random.direction();
    const Ray ray{(aim - Vector(direction) * random.magnitude(-24, 24)).point(), direction};
    bits.push_back(contains(instance, ray.origin));
    std::vector<Hit> hits = all_hits(ray, instance);
    hits.push_back(raycast(ray, instance).value_or(Hit{}));
    for (const Hit& hit : hits) {
      for (const double field : fields_of(hit)) bits.push_back(std::bit_cast<std::uint64_t>(field));
    }
  }
  return bits;
}

TEST(SameBits, OnEveryTarget) {
  std::vector<std::vector<std::uint64_t>> expected;
  for (const Model& model : one_model_of_each_kind()) expected.push_back(answers_of(model));
  on_every_target([&](const Target&) {
    const std::vector<Model> models = one_model_of_each_kind();
    for (std::size_t i = 0; i < models.size(); ++i) {
      EXPECT_TRUE(answers_of(models[i]) == expected[i]) << "model " << i;
    }
  });
}

// A solid mesh learns its inside from the first queries. Who asks first must not matter.
TEST(SameBits, WhenSeveralThreadsAskFirst) {
  constexpr int thread_count = 4;
  Random random(3);
  std::vector<Vec3> points(20'000);
  for (Vec3& point : points)
    point = {random.number(-1.4F, 1.4F), random.number(-1.4F, 1.4F), random.number(-0.4F, 0.4F)};

  const std::vector<Model> alone = one_model_of_each_kind(), shared = one_model_of_each_kind();
  for (std::size_t kind = 0; kind < 2; ++kind) {
    std::vector<std::uint8_t> expected(points.size());
    contains(alone[kind].at({}), points, expected);

    std::latch start(thread_count);
    const auto ask = [&](std::size_t first) {
      const Instance instance = shared[kind].at({});
      start.arrive_and_wait();
      for (std::size_t step = 0; step < points.size(); ++step) {
        const std::size_t i = (first + step) % points.size();
        ASSERT_EQ(contains(instance, points[i]), expected[i] == 1);
      }
    };
    std::vector<std::thread> threads(thread_count);
    for (int i = 0; i < thread_count; ++i) threads[i] = std::thread(ask, i * 5000);
    for (std::thread& thread : threads) thread.join();
  }
}

}  // namespace
}  // namespace core_test
