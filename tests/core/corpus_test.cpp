// Real models: watertight rays, and the inside of open meshes.
#include "support/corpus.hpp"

#include <nestbox/read_mesh.hpp>

#include "core/checks.hpp"

namespace core_test {
namespace {

TEST(Corpus, NoRayEscapesFromSpotThroughAnEdgeOrAVertex) {
  SKIP_WITHOUT_CORPUS();
  const Mesh mesh = *read_mesh(corpus() / "models/spot.obj");
  const Model model = hollow(mesh);
  const Scene scene(mesh, {});
  Random random(1);
  int escaped = 0;
  for (int round = 0; round < 100; ++round) {
    Point eye = random.vector(-1, 1);
    while (scene.winding(eye) < 0.5) eye = random.vector(-1, 1);
    const Transform pose = round == 0 ? Transform{} : random.pose();
    const Shape spot = model.at(pose);
    const Vector origin = reference::placed(pose, eye);
    for (int count = 0; count < 10'000; ++count) {
      const Triangle& triangle = mesh.triangles[random.bits() % mesh.triangles.size()];
      const Vector a = mesh.vertices[triangle[count % 3]],
                   b = mesh.vertices[triangle[(count + 1) % 3]];
      const Vector aim =
          reference::placed(pose, a + (b - a) * (count % 2 == 0 ? 0 : random.number(0, 1)));
      const Vec3 direction = (aim - origin).rounded();
      escaped += !raycast({(aim - direction).point(), direction}, spot);
    }
  }
  EXPECT_EQ(escaped, 0);
}

/// Of the points whose winding number is clear, the share for which `contains` agrees with it.
/// Half are anywhere in the bound, and half are near the surface, where it is harder.
double agreement_on(const Mesh& mesh) {
  const Model model = solid(mesh);
  const Box bound = model.bound();
  const Scene scene(mesh, {});
  Random random(2);
  const auto anywhere = [&] {
    return reference::placed({bound.center, bound.rotation, bound.half_size}, random.vector(-1, 1));
  };
  const auto near_surface = [&] {
    const Point center = scene.point_on(random.bits() % mesh.triangles.size(), 1.0 / 3, 1.0 / 3);
    return (center + (Vector(anywhere()) - bound.center) * 0.05).point();
  };

  int clear = 0, agreed = 0;
  for (int count = mesh.triangles.size() < 10'000 ? 600 : 40; count > 0; --count) {
    const Point point = count % 2 == 0 ? anywhere() : near_surface();
    const double winding = scene.winding(point);
    if (winding > 0.25 && winding < 0.75) continue;
    ++clear;
    agreed += contains(model.at({}), point) == (winding > 0.5);
  }
  return 1.0 * agreed / clear;
}

TEST(Corpus, TheInsideOfEachModelAgreesWithItsWindingNumber) {
  SKIP_WITHOUT_CORPUS();
  int models = 0;
  for (const auto& file : std::filesystem::directory_iterator(corpus() / "models")) {
    const Result<Mesh> mesh = read_mesh(file.path());
    if (!mesh) continue;  // A text, or a format that this build lacks.
    ++models;
    const double agreement = agreement_on(*mesh);
    RecordProperty(file.path().filename().string(), std::to_string(agreement));
    EXPECT_GE(agreement, 0.99) << file.path();
  }
  EXPECT_GE(models, 20);
}

}  // namespace
}  // namespace core_test
