// Loads a model, bakes its collision boxes, draws them, and fires a million shots at it while it
// spins and scales: at the boxes, then at the exact triangles.
#include <chrono>
#include <cmath>
#include <cstdio>
#include <nestbox/bake.hpp>
#include <nestbox/io.hpp>
#include <nestbox/nestbox.hpp>
#include <random>
#include <string>
#include <vector>

#include "picture/picture.hpp"

namespace {

constexpr int frame_count = 1000, shots_per_frame = 1000;

struct Frame {
  nestbox::Transform pose;
  std::vector<nestbox::Ray> shots;
};

// The model tumbles and swells, while shots from all around aim near its middle.
std::vector<Frame> plan_frames(const nestbox::Model& model) {
  std::mt19937 engine;
  std::normal_distribution<float> bell;
  const auto scatter = [&] { return nestbox::Vec3{bell(engine), bell(engine), bell(engine)}; };
  const auto length = [](const nestbox::Vec3& v) { return std::hypot(v.x, v.y, v.z); };

  std::vector<Frame> frames(frame_count);
  for (int i = 0; i < frame_count; ++i) {
    auto& [pose, shots] = frames[i];
    const float seconds = static_cast<float>(i) / 60, swell = 1 + 0.5F * std::sin(seconds);
    pose =
        nestbox::advance({.scale = {swell, swell, 2 - swell}}, {.rotation = {0.5F, 2, 1}}, seconds);

    const nestbox::Box bound = model.at(pose).bound();
    const float radius = length(bound.half_size);
    for (int shot = 0; shot < shots_per_frame; ++shot) {
      const nestbox::Vec3 away = scatter();
      const nestbox::Point gun = bound.center + away * (3 * radius / length(away));
      const nestbox::Point aim = bound.center + scatter() * (radius / 4);
      shots.push_back({gun, aim - gun});
    }
  }
  return frames;
}

void shoot(const char* label, const nestbox::Model& model, const std::vector<Frame>& frames) {
  const auto start = std::chrono::steady_clock::now();
  int hits = 0;
  for (const Frame& frame : frames) {
    const nestbox::Shape target = model.at(frame.pose);
    for (const nestbox::Ray& shot : frame.shots) hits += nestbox::raycast(shot, target) ? 1 : 0;
  }
  const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start;
  std::printf("  %-10s %7d hits, %5.1f million shots a second\n", label, hits,
              frame_count * shots_per_frame / seconds.count() / 1e6);
}

int report(const std::string& message) {
  std::fprintf(stderr, "nestbox-demo: %s\n", message.c_str());
  return 1;
}

}  // namespace

int main(int argc, char** argv) {
  const std::string file = argc > 1 ? argv[1] : DEFAULT_SHIP;
  if (argc > 2 || file.starts_with('-')) {
    std::fputs("usage: nestbox-demo [MODEL]\n", stderr);
    return 2;
  }

  const auto mesh = nestbox::read_mesh(file);
  if (!mesh) return report(mesh.error().message);
  const auto exact = nestbox::Model::from_mesh(*mesh);
  if (!exact) return report(file + ": " + exact.error().message);
  const auto boxes = nestbox::bake_boxes(*mesh);
  if (!boxes) return report(file + ": " + boxes.error().message);
  const auto baked = nestbox::Model::from_boxes(*boxes);
  if (!baked) return report(file + ": " + baked.error().message);

  std::printf("Model: %s\nFaces: %zu\nColls: %zu\n\n", file.c_str(), mesh->triangles.size(),
              boxes->size());
  std::printf("%d shots while it spins and scales:\n", frame_count * shots_per_frame);
  const std::vector<Frame> frames = plan_frames(*exact);
  shoot("boxes", *baked, frames);
  shoot("triangles", *exact, frames);

  const auto image = nestbox::picture::draw({*mesh, baked->parts(), mesh->triangles.size()});
  if (!image) return report(file + ": " + image.error().message);
  if (const auto written = image->write_png(PICTURE); !written)
    return report(written.error().message);
  std::printf("\nA picture of the boxes: %s\n", PICTURE);
}
