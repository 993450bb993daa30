// Fitting a model again to parts that have moved, which the core does for animation.
#include "core/digest.hpp"
#include "model/build.hpp"
#include "model/topology.hpp"
#include "support/allocations.hpp"

namespace core_test {
namespace {

/// No other copy of the model exists, and its data was not made const.
detail::ModelData& data_of(const Model& model) {
  return const_cast<detail::ModelData&>(detail::Access::data(model));
}

void expect_same_answers(Random& random, const Model& refitted, const Model& fresh) {
  const Model other = hollow(resized(torus(), 0.5F));
  Digest ours, theirs;
  for (int trial = 0; trial < 300; ++trial) {
    const Transform pose = random.pose(0.5F);
    const Vec3 back = random.direction() * 4;
    const Ray ray{random.vector(-1, 1) + back, back * -1};
    const Shape probe = trial % 2 == 0 ? Shape(random.capsule()) : other.at(random.pose());
    for (const auto& [model, digest] : {std::pair(&refitted, &ours), {&fresh, &theirs}}) {
      std::array<PartPair, 8> pairs;
      digest->record(raycast(ray, model->at(pose)));
      digest->record(overlapping_parts(probe, model->at(pose), pairs), pairs);
      digest->add(closest(probe, model->at(pose)).value().distance);
    }
    ASSERT_EQ(ours.hash, theirs.hash) << "trial " << trial;
  }
  EXPECT_GT(ours.finds, 100);
}

TEST(Refit, MovedVerticesAllocateNothingAndAnswerAsAFreshModel) {
  Random random(1);
  Mesh mesh = detail::welded(joined(torus(30), soup(random, 200, 0.2F)));
  const Model model = hollow(mesh);
  for (Vec3& v : mesh.vertices) v = Vec3{v.y + v.x * v.x, v.z * 2, v.x} + random.vector(0, 0.05F);

  const std::size_t before = allocation_count();
  detail::fit(data_of(model), mesh);
  EXPECT_EQ(allocation_count(), before);
  EXPECT_EQ(model.to_bytes(), hollow(mesh).to_bytes());
  expect_same_answers(random, model, hollow(mesh));
}

TEST(Refit, MovedBoxesAllocateNothingAndAnswerAsAFreshModel) {
  Random random(2);
  const Model model = box_model(box_soup(random, 100, 0.1F));
  const std::vector<Box> boxes = box_soup(random, 100, 0.25F);

  const std::size_t before = allocation_count();
  detail::fit(data_of(model), boxes);
  EXPECT_EQ(allocation_count(), before);
  expect_same_answers(random, model, box_model(boxes));
}

}  // namespace
}  // namespace core_test
