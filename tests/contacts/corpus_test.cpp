// Pushes on real models, and walks over the pieces of a real level.
#include "support/corpus.hpp"

#include <algorithm>
#include <nestbox/read_mesh.hpp>

#include "contacts/movers.hpp"
#include "support/float_traps.hpp"

namespace contacts_test {
namespace {

Result<Mesh> read(const std::filesystem::path& path) {
  const support::MaskedFloatTraps masked;  // Assimp is not ours to mend.
  return read_mesh(path);
}

void push_in_each_of(const char* folder) {
  std::vector<std::filesystem::path> paths(
      std::filesystem::directory_iterator(support::corpus() / folder), {});
  std::ranges::sort(paths);
  int models = 0;
  for (const auto& path : paths) {
    const auto mesh = read(path);
    if (!mesh) continue;  // The folder has its notes too.
    ++models;
    for (const bool hollow : {false, true}) {
      SCOPED_TRACE(path.filename().string() + (hollow ? ", hollow" : ", solid"));
      const Model model = *Model::from_mesh(*mesh, {.hollow = hollow});
      expect_short_pushes(model.at({}), trials(40));
    }
  }
  EXPECT_GE(models, 17);
}

TEST(Corpus, OnePushFreesAShapeFromAModel) {
  SKIP_WITHOUT_CORPUS();
  push_in_each_of("models");
}

TEST(Corpus, OnePushFreesAShapeFromAPieceOfTheKit) {
  SKIP_WITHOUT_CORPUS();
  push_in_each_of("kit");
}

TEST(Corpus, ShapesWalkOverTheFloorsOfTheKit) {
  SKIP_WITHOUT_CORPUS();
  for (const char* name : {"floor_tile_large.obj", "floor_wood_large.obj", "floor_dirt_large.obj",
                           "floor_tile_large_rocks.obj"}) {
    SCOPED_TRACE(name);
    const Model piece = *Model::from_mesh(*read(support::corpus() / "kit" / name));
    World world;
    for (int x = -8; x <= 8; x += 4) {
      for (int z = -8; z <= 8; z += 4) world.add(piece, {Vec3(x, 0, z)});
    }
    for (const Mover& mover : walkers()) {
      const auto sweep_at = [&](const Shape& shape, const Vec3& step) {
        return world.sweep(shape, {step});
      };
      walk(mover, 6, trials(200), sweep_at);
    }
  }
}

}  // namespace
}  // namespace contacts_test
