// Nestbox's World, through the public API: frame, broad.
#include "swarm_world.hpp"

using namespace bench;

namespace {

class RayByRay {
 public:
  RayByRay(const Bodies& bodies, const nestbox::Model& model) : swarm_(bodies, model) {}
  void update(const Bodies& bodies) { swarm_.update(bodies); }
  [[nodiscard]] float cast(const Ray& ray) const {
    const auto hit = swarm_.world.raycast(to(ray));
    return hit ? hit->t : miss;
  }

 private:
  SwarmWorld swarm_;
};

class BoxSwarm {
 public:
  BoxSwarm(const Bodies& bodies, Vec3 half)
      : swarm_(bodies, nestbox::Box{{}, to(half)}), half_(half) {}

  // Candidates may be a little apart, so the benchmark's own bounds have the last word.
  std::size_t pairs(const Bodies& bodies) {
    swarm_.update(bodies);
    return std::ranges::count_if(
        swarm_.world.candidate_pairs(), [&](const nestbox::BodyPair& pair) {
          const Body &a = bodies[pair.a.index], &b = bodies[pair.b.index];
          const Vec3 gap = absolute(a.pose.position - b.pose.position) - (extent(a) + extent(b));
          return std::max({gap.x, gap.y, gap.z}) <= 0;
        });
  }

 private:
  static Vec3 absolute(Vec3 v) { return {std::abs(v.x), std::abs(v.y), std::abs(v.z)}; }
  [[nodiscard]] Vec3 extent(const Body& body) const {
    const Axes axes(body.pose.rotation);
    return (absolute(axes.x) * half_.x + absolute(axes.y) * half_.y + absolute(axes.z) * half_.z) *
           body.scale;
  }

  SwarmWorld swarm_;
  Vec3 half_;
};

}  // namespace

int main(int argc, char** argv) {
  const Model model = start(argc, argv).back();
  const nestbox::Model hollow = *nestbox::Model::from_mesh(mesh_of(model), {.hollow = true});
  frame<SwarmWorld>("nestbox", model, hollow);
  frame<SwarmWorld>("nestbox-solid", model, *nestbox::Model::from_mesh(mesh_of(model)));
  frame<RayByRay>("nestbox-ray-by-ray", model, hollow);
  broad<BoxSwarm>("nestbox", model, model.half);
}
