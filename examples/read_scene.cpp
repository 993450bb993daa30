// Names what a ray hits, and poses a clip, as the manual shows it. Run it from the project's root.
#include <cstdio>
#include <nestbox/io.hpp>
#include <nestbox/nestbox.hpp>
#include <vector>

namespace {

int fail(const nestbox::Error& error) { return std::puts(error.message.c_str()), 1; }

bool play(const nestbox::Scene& scene, std::size_t clip, float seconds) {
  std::vector<nestbox::Matrix4> bones(scene.nodes.size());
  std::vector<nestbox::Vec3> vertices(scene.mesh.vertices.size());
  const bool is_posed = scene.pose(clip, seconds, bones, vertices);  // Either may be {}.
  return is_posed && vertices != scene.mesh.vertices;
}

}  // namespace

int main() {
  const nestbox::Ray shot{{0, 1.25, 5}, {0, 0, -1}};

  const auto scene = nestbox::read_scene("assets/robot/robot.glb");
  if (!scene) return fail(scene.error());
  const nestbox::Model model = *nestbox::Model::from_mesh(scene->mesh);
  if (const auto hit = nestbox::raycast(shot, model.at({}))) {
    std::printf("hit %s\n", scene->nodes[scene->node_of_triangle[hit->part]].name.c_str());
  }

  if (play(*scene, 0, 0.25F)) std::puts("it moves");
}
