// Nestbox's World::slide.
#include "harness/characters.hpp"
#include "level_world.hpp"

using namespace bench;

namespace {

struct Character {
  const nestbox::World* world;
  nestbox::Point feet;

  Footing move(Vec3 velocity) {
    const nestbox::Slide slide =
        world->slide(player_at(feet), to(velocity * Player::frame_time), player_options);
    feet = feet + slide.moved;
    return {from(feet), slide.ground.has_value()};
  }
};

class Town {
 public:
  Town(const Level& level, const std::vector<Model>& kit) {
    std::vector<nestbox::Model> models;
    models.reserve(kit.size());
    for (const Model& piece : kit) models.push_back(*nestbox::Model::from_mesh(mesh_of(piece)));
    world_ = world_of(level, models);
  }

  [[nodiscard]] Character character(Vec3 feet) const { return {&world_, to(feet)}; }

 private:
  nestbox::World world_;
};

}  // namespace

int main(int argc, char** argv) {
  start(argc, argv);
  characters<Town>("nestbox");
}
