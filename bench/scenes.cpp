// The World alone, in scenes that would show up a weakness. It prints its own table.
#include <chrono>
#include <cstdio>
#include <memory>

#include "convert.hpp"
#include "world/broad_phase/path_walk.hpp"
#include "world/local_bound.hpp"

using namespace bench;

namespace {

struct Setup {
  const char* name;
  std::size_t body_count = 10'000;
  std::size_t moving_count = body_count;
  int first_timed_frame = 20;
  float spacing = 1;  // Scales the positions, but not the bodies.
  double offset = 0;
  bool has_level = false;
  unsigned thread_count = 1;
};

constexpr Setup setups[] = {
    {.name = "10,000 bodies, frame 20"},
    {.name = "frame 1,000", .first_timed_frame = 1000},
    {.name = "two threads", .thread_count = 2},
    {.name = "1% moving", .moving_count = 100},
    {.name = "none moving", .moving_count = 0},
    {.name = "16 times as dense", .spacing = 0.397F},
    {.name = "with a level mesh", .has_level = true},
    {.name = "1e7 from the origin", .offset = 1e7},
    {.name = "100,000 bodies", .body_count = 100'000},
    {.name = "1,000,000 bodies", .body_count = 1'000'000},
};

// Rolling ground of 131,072 triangles, through the swarm and far beyond it.
nestbox::Model level_model() {
  constexpr std::uint32_t side = 257;
  nestbox::Mesh mesh;
  for (std::uint32_t i = 0; i < side * side; ++i) {
    const std::uint32_t row = i / side, column = i % side;
    const float x = 8.0F * column - 1024, z = 8.0F * row - 1024;
    mesh.vertices.emplace_back(x, 40 * std::sin(x / 50) * std::cos(z / 70), z);
    if (row == 0 || column == 0) continue;
    mesh.triangles.push_back({i, i - side, i - 1});
    mesh.triangles.push_back({i - 1, i - side, i - side - 1});
  }
  return *nestbox::Model::from_mesh(mesh, {.hollow = true});
}

// By the wall clock, since there may be threads.
template <class Work>
void keep_best_time(double& milliseconds, Work work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
  milliseconds = std::min(milliseconds, time.count());
}

class Scene {
 public:
  Scene(const Setup& setup, const nestbox::Model& model)
      : setup_(setup),
        swarm_(setup.body_count),
        pool_(setup.thread_count),
        world_(setup.thread_count > 1 ? nestbox::World(pool_) : nestbox::World()) {
    if (setup.has_level) world_.add(level_model());
    ids_.reserve(setup.body_count);
    transforms_.resize(setup.moving_count);
    const std::size_t heap_before = heap_bytes();
    for (const Body& body : swarm_.bodies()) ids_.push_back(world_.add(model, transform_of(body)));
    for (int frame = 0; frame < setup.first_timed_frame; ++frame) {
      step();
      world_.move(ids_, transforms_);
    }
    world_.detect();
    bytes_per_body_ =
        static_cast<double>(heap_bytes() - heap_before) / static_cast<double>(setup.body_count);
  }

  void time_frame() {
    step();
    bullets_.clear();
    for (const Ray& ray : swarm_.bullets())
      bullets_.push_back({placed(ray.origin), to(ray.direction), ray.length});
    hits_.resize(bullets_.size());
    keep_best_time(move_time_, [&] { world_.move(ids_, transforms_); });
    keep_best_time(detect_time_, [&] { touching_ = world_.detect().touching.size(); });
    keep_best_time(bullet_time_, [&] { world_.raycast(bullets_, hits_); });
  }

  void print(const nestbox::Model& model) const {
    const auto hit_count =
        std::ranges::count_if(hits_, [](const auto& hit) { return hit.has_value(); });
    std::printf("%-24s %8.3f %9.3f %8.2f %9zu %6td %6.0f %6.1f\n", setup_.name, move_time_,
                detect_time_, bullet_time_, touching_, hit_count, bytes_per_body_,
                nodes_per_bullet(model));
    std::fflush(stdout);
  }

 private:
  // What leaves the swarm's cube comes in on the other side, so that late frames are no emptier.
  [[nodiscard]] nestbox::Point placed(Vec3 position) const {
    const double side = 200 * std::cbrt(static_cast<double>(setup_.body_count) / 10'000);
    const auto place = [&](double x) {
      return (x - side * std::round(x / side)) * setup_.spacing + setup_.offset;
    };
    return {place(position.x), place(position.y), place(position.z)};
  }

  [[nodiscard]] nestbox::Transform transform_of(const Body& body) const {
    nestbox::Transform transform = to(body);
    transform.position = placed(body.pose.position);
    return transform;
  }

  void step() {
    swarm_.step();
    for (std::size_t i = 0; i < transforms_.size(); ++i)
      transforms_[i] = transform_of(swarm_.bodies()[i]);
  }

  // The public API does not count nodes, so this walks a tree of its own around the same bodies.
  [[nodiscard]] double nodes_per_bullet(const nestbox::Model& model) const {
    using namespace nestbox::detail;
    const LocalBound local_bound(model.bound());
    Octree tree;
    for (std::uint32_t i = 0; i < ids_.size(); ++i) {
      tree.add_slot();
      tree.place(i, local_bound.bounds(world_.transform(ids_[i]).value_or(nestbox::Transform{})));
    }
    std::size_t nodes = 0;
    for (const nestbox::Ray& ray : bullets_)
      nodes +=
          PathWalk(tree, {ray.origin, ray.direction, {}, ray.max_t}, all_layers, [](std::uint32_t) {
            return never;
          }).run();
    return static_cast<double>(nodes) / static_cast<double>(bullets_.size());
  }

  Setup setup_;
  Swarm swarm_;
  nestbox::ThreadPool pool_;
  nestbox::World world_;
  std::vector<nestbox::BodyId> ids_;
  std::vector<nestbox::Transform> transforms_;
  std::vector<nestbox::Ray> bullets_;
  std::vector<std::optional<nestbox::BodyHit>> hits_;
  double move_time_ = never, detect_time_ = never, bullet_time_ = never, bytes_per_body_ = 0;
  std::size_t touching_ = 0;
};

}  // namespace

int main(int argc, char** argv) {
  const Model last = start(argc, argv).back();
  if (!wanted("scenes")) return 0;
  const nestbox::Model model = *nestbox::Model::from_mesh(mesh_of(last));
  std::printf("\n%-24s %8s %9s %8s %9s %6s %6s %6s\n", "scene (times in ms)", "move", "detect",
              "bullets", "touching", "hits", "bytes", "nodes");
  for (const Setup& setup : setups) {
    Scene scene(setup, model);
    for (int frame = 0; frame < (setup.body_count > 100'000 ? 3 : 10); ++frame) scene.time_frame();
    scene.print(model);
  }
}
