// Nestbox's animated models.
#include "convert.hpp"
#include "harness/animation.hpp"

using namespace bench;

namespace {

class Arena {
 public:
  Arena(const Tick& first, bool is_round) {
    std::vector<nestbox::Part> parts;
    std::vector<std::uint32_t> bones;
    for (const auto [half, radius] : limbs()) {
      bones.push_back(static_cast<std::uint32_t>(parts.size()));
      if (is_round)
        parts.emplace_back(nestbox::Capsule{{}, {0, 2 * half, 0}, radius});
      else
        parts.emplace_back(nestbox::Box{{0, half, 0}, {radius, half, radius}});
    }
    const nestbox::AnimatedModel model = *nestbox::AnimatedModel::from_parts(parts, bones);
    for (const Stance& player : first.players) ids_.push_back(world_.add(model, to(player.root)));
  }

  void pose(const Tick& tick) {
    for (std::size_t i = 0; i < ids_.size(); ++i) {
      world_.move(ids_[i], to(tick.players[i].root));
      if (!world_.set_bones(ids_[i], tick.players[i].matrices)) fail("a pose was refused");
    }
  }
  [[nodiscard]] float cast(const Ray& ray) const {
    const auto hit = world_.raycast(to(ray));
    return hit ? hit->t : miss;
  }

 private:
  nestbox::World world_;
  std::vector<nestbox::BodyId> ids_;
};

class Skin {
 public:
  Skin(const Model& model, bool hollow)
      : model_(*nestbox::AnimatedModel::from_mesh(mesh_of(model), {.hollow = hollow})) {}

  void refit(std::span<const Vec3> vertices) {
    if (!model_.set_vertices({vertices.data(), vertices.size(), sizeof(Vec3)}))
      fail("a pose was refused");
  }
  [[nodiscard]] float cast(const Ray& ray) const {
    const auto hit = nestbox::raycast(to(ray), shape_);
    return hit ? hit->t : miss;
  }

 private:
  nestbox::AnimatedModel model_;
  nestbox::Shape shape_ = model_.at({});
};

}  // namespace

int main(int argc, char** argv) {
  const std::vector<Model> models = start(argc, argv);
  crowd<Arena>("nestbox");
  for (const Model& model : models) {
    skinned<Skin>("nestbox", model, true);
    skinned<Skin>("nestbox-solid", model, false);
  }
}
