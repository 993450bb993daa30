// Turning sweeps of models that rest on or graze one another, against `closest` where they start.
#include <numbers>

#include "convert.hpp"
#include "harness/random.hpp"
#include "yardstick.hpp"

using namespace bench;

namespace {

constexpr float most_turn = 0.1F;  // Radians.
constexpr float grazing_gap = 0.005F;
constexpr nestbox::Vec3 spin{0, most_turn, 0}, slide{0.05F, 0, 0};

struct Sweep {
  nestbox::Instance mover;
  nestbox::Motion motion;
  nestbox::Instance target;
  nestbox::Motion target_motion{};
};

void run(const std::string& workload, const std::string& model, const std::vector<Sweep>& sweeps) {
  std::vector<bool> hits(sweeps.size());
  Timings turning{"nestbox-sweep", query_times(sweeps.size(), [&](std::size_t i) {
                    const Sweep& s = sweeps[i];
                    hits[i] =
                        nestbox::sweep(s.mover, s.motion, s.target, s.target_motion).has_value();
                  })};
  for (const bool hit : hits) turning.tally.add(hit);
  const auto closest = query_times(sweeps.size(), [&](std::size_t i) {
    (void)nestbox::closest(sweeps[i].mover, sweeps[i].target);
  });
  report_against(workload, model, turning, {"yardstick-nestbox-sweep", closest});
}

// A grid of quads with a corner at each vertex(row, column).
template <class F>
nestbox::Model grid(std::uint32_t rows, std::uint32_t columns, F vertex, bool hollow = false) {
  nestbox::Mesh mesh;
  for (std::uint32_t i = 0; i <= rows; ++i) {
    for (std::uint32_t j = 0; j <= columns; ++j) {
      mesh.vertices.push_back(vertex(i, j));
      if (i == rows || j == columns) continue;
      const std::uint32_t a = i * (columns + 1) + j, b = a + 1, c = b + columns, d = c + 1;
      mesh.triangles.push_back({a, b, d});
      mesh.triangles.push_back({a, d, c});
    }
  }
  return *nestbox::Model::from_mesh(mesh, {.hollow = hollow});
}

double angle_of(std::uint32_t step, std::uint32_t steps) {
  return 2 * std::numbers::pi * (step % steps) / steps;
}

nestbox::Vec3 about_y(double radius, double y, double angle) {
  return {float(radius * std::cos(angle)), float(y), float(radius * std::sin(angle))};
}

nestbox::Model tube(std::uint32_t sides, double inner, double outer, double half_height) {
  return grid(4, sides, [=](std::uint32_t i, std::uint32_t j) {
    const std::uint32_t corner = i % 4;
    return about_y(corner == 0 || corner == 3 ? inner : outer,
                   corner < 2 ? half_height : -half_height, angle_of(j, sides));
  });
}

// None of these shapes runs into the other, so the right answer is no hit.
void run_scenes(const nestbox::Model& floor) {
  if (!wanted("worst/turning-scenes")) return;
  const nestbox::Model ring = grid(128, 64, [](std::uint32_t i, std::uint32_t j) {
    const double around = angle_of(j, 64);
    return about_y(1 + 0.3 * std::cos(around), 0.3 * std::sin(around), angle_of(i, 128));
  });
  const nestbox::Model shaft = tube(128, 0, 0.98, 2), bearing = tube(128, 1, 1.5, 1),
                       barrel = tube(64, 0, 0.5, 0.5);
  run("worst/turning-scenes", "rings",
      {{ring.at({{0, 0.6 + grazing_gap, 0}}), {{}, spin}, ring.at({}), {{}, -spin}}});
  run("worst/turning-scenes", "shaft", {{shaft.at({}), {{}, spin}, bearing.at({})}});
  run("worst/turning-scenes", "barrel",
      {{barrel.at({{0.03, 0.5, 0.02}}), {slide, spin}, floor.at({})}});
}

// The mover is dropped on the target, and lifted by `gap`. Then it spins in place, spins as it
// slides, or tips about any axis. The first three times it is upright.
void run_dropped(const std::string& workload, const std::string& name, const nestbox::Model& mover,
                 const nestbox::Model& target, float gap) {
  if (!wanted(workload)) return;
  constexpr nestbox::Vec3 fall{0, -8, 0};
  Random random(Stream::turning);
  std::vector<Sweep> sweeps;
  for (int i = 0; i < 12; ++i) {
    nestbox::Transform pose{to(Vec3{0, 4, 0} + random.in_cube(0.1F))};
    if (i >= 3) pose.rotation = to(random.rotation());
    const Vec3 axis = random.direction();
    const nestbox::Motion motions[] = {
        {{}, spin}, {slide, spin}, {{}, to(axis * random.in(0, most_turn))}};
    const auto landing = nestbox::sweep(mover.at(pose), {fall}, target.at({}));
    if (!landing) continue;
    pose.position = pose.position + fall * landing->t + nestbox::Vec3{0, gap, 0};
    sweeps.push_back({mover.at(pose), motions[i % 3], target.at({})});
  }
  if (sweeps.empty()) fail(name + " never landed, for " + workload);
  run(workload, name, sweeps);
}

}  // namespace

int main(int argc, char** argv) {
  const std::vector<Model> models = start(argc, argv);
  if (!wanted("worst")) return 0;
  const auto floor_corner = [](std::uint32_t i, std::uint32_t j) {
    return nestbox::Vec3{float(i * 0.1 - 2), 0, float(j * 0.1 - 2)};
  };
  const nestbox::Model floor = grid(40, 40, floor_corner, true);
  run_scenes(floor);
  for (const Model& model : models) {
    const nestbox::Model built = *nestbox::Model::from_mesh(mesh_of(model));
    run_dropped("worst/turning-resting-floor", model.name, built, floor, 0);
    run_dropped("worst/turning-grazing-floor", model.name, built, floor, grazing_gap);
    run_dropped("worst/turning-resting-copy", model.name, built, built, 0);
    run_dropped("worst/turning-grazing-copy", model.name, built, built, grazing_gap);
  }
}
