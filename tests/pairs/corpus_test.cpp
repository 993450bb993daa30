// Random queries of every kind on real models. NESTBOX_TRIALS sets how many rounds each model gets;
// without it, the small models get a few.
#include "support/corpus.hpp"

#include <map>
#include <nestbox/bake.hpp>
#include <nestbox/read_mesh.hpp>

#include "pairs/corpus_checks.hpp"
#include "pairs/specimens.hpp"

namespace pairs {
namespace {

using nestbox::Mesh;
using support::Random;

bool is_closed(const Mesh& mesh) {
  std::map<std::array<float, 6>, int> edges;
  for (const nestbox::Triangle& triangle : mesh.triangles) {
    for (int i = 0; i < 3; ++i) {
      const nestbox::Vec3 a = mesh.vertices[triangle[i]], b = mesh.vertices[triangle[(i + 1) % 3]];
      ++edges[{a.x, a.y, a.z, b.x, b.y, b.z}], --edges[{b.x, b.y, b.z, a.x, a.y, a.z}];
    }
  }
  return std::ranges::all_of(edges, [](const auto& edge) { return edge.second == 0; });
}

/// A model in both the library's form and the reference's.
struct Subject {
  nestbox::Model model;
  BallTree tree;
  bool is_solid_mesh;

  explicit Subject(const Specimen& specimen)
      : model(*specimen.model),
        tree(specimen.solid().parts),
        is_solid_mesh(specimen.is_closed_mesh) {}

  /// About `size` large, with its middle at `center`.
  [[nodiscard]] Thing posed(Random& random, float size, Vector center, Vector origin) const {
    nestbox::Transform pose = random.pose();
    pose.scale = pose.scale * static_cast<float>(size / tree.balls.back().radius);
    const auto& [x, y, z] = pose.scale;
    Placed placed{&tree,
                  {},
                  {rotated({x, 0, 0}, pose.rotation), rotated({0, y, 0}, pose.rotation),
                   rotated({0, 0, z}, pose.rotation)}};
    pose.position = to_point(center - placed.turned(tree.balls.back().center) + origin);
    placed.position = pose.position - origin;
    return {model.at(pose), placed, is_solid_mesh};
  }
};

/// Near the surface, at any distance from a thousandth of the model to all of it.
Vector near_surface(Random& random, const Placed& model) {
  const Hull part = model.part(random.bits() % model.tree->parts.size());
  Vector spot = part.points[0];
  for (const int corner : {1, 2}) spot = spot + (part.points[corner] - spot) * random.number(0, 1);
  const float step = random.magnitude(-10, 1);
  return spot + random.direction() * step;
}

Specimen random_primitive(Random& random) {
  const float size = random.magnitude(-8, -3);
  switch (random.integer(0, 4)) {
    case 0: return {};
    case 1: return a_capsule({size, 0, 0}, size * random.number(0.1F, 1));
    case 2: return a_box(random.vector(0.1F, 1) * size);
    default: return a_sphere(size);
  }
}

/// A round asks 4 points, 4 rays in three forms, and the four verbs of one mover.
void play_round(Random& random, Examiner& examiner, const Subject& subject, const Subject* other) {
  examiner.origin = random.one_in(4) ? random.far_position() : nestbox::Point{};
  const Thing target = subject.posed(random, 1, {}, examiner.origin);
  for (int count = 0; count < 4; ++count) {
    examiner.check_point(near_surface(random, target.placed), target);
    const Vector aim = near_surface(random, target.placed), heading = random.direction();
    const float range = random.magnitude(-3, 6);
    examiner.check_ray(aim - heading * range, to_vec3(heading * (range + random.number(0, 2))),
                       target);
  }

  const Vector start = near_surface(random, target.placed);
  const Specimen primitive =
      random_primitive(random).at(to_point(start + examiner.origin), random.rotation());
  Solid solid = primitive.solid(primitive.pose.position);
  const BallTree tree(std::move(solid.parts));
  const float size = random.magnitude(-4, 0);
  const Thing mover = other != nullptr ? other->posed(random, size, start, examiner.origin)
                                       : Thing{primitive.shape(),
                                               {&tree, primitive.pose.position - examiner.origin}};
  examiner.check_at_rest(mover, target);

  const bool turns = random.one_in(8);
  const nestbox::Vec3 path = to_vec3(near_surface(random, target.placed) - start);
  const nestbox::Motion motion{path, random.vector(-3, 3) * turns};
  examiner.check_sweep(mover, motion, target, {{}, random.vector(-0.5F, 0.5F) * turns});
}

TEST(Corpus, RandomQueriesOfEveryKindAgreeWithTheReference) {
  SKIP_WITHOUT_CORPUS();
  const int rounds = trial_count(0);
  Examiner examiner;
  int models = 0;
  for (const auto& file : std::filesystem::directory_iterator(support::corpus() / "models")) {
    if (HasFailure()) return;
    if (rounds == 0 && file.file_size() > 40'000) continue;
    const auto mesh = nestbox::read_mesh(file.path());
    if (!mesh) continue;  // A text, or a format that this build lacks.
    ++models;

    // The inside of an open mesh is approximate, and has a test of its own.
    const Subject surface(a_surface(*mesh));
    const Subject solid = is_closed(*mesh) ? Subject(a_solid(*mesh)) : surface;
    const Subject boxes(
        a_box_model(rounds > 0 ? *nestbox::bake_boxes(*mesh) : *nestbox::face_cubes(*mesh)));
    for (int round = 0; round < std::max(rounds, 64) && !HasFailure(); ++round) {
      SCOPED_TRACE(file.path().filename().string() + ", round " + std::to_string(round));
      Random random(round);
      const bool is_two_models = round % (mesh->triangles.size() < 100'000 ? 32 : 512) == 0;
      const Subject& target = random.one_in(4) ? boxes : is_two_models ? surface : solid;
      const Subject* other = random.one_in(2) ? &boxes : &surface;
      play_round(random, examiner, target, is_two_models ? other : nullptr);
    }
  }
  EXPECT_GE(models, rounds > 0 ? 20 : 8);
  std::printf("%d models, %ld queries, %ld hits\n", models, examiner.queries, examiner.hits);
  EXPECT_GT(examiner.hits, examiner.queries / 4);
}

}  // namespace
}  // namespace pairs
