// print-poses MODEL [CLIP TIME]...: writes the corners of every triangle in each pose, as floats.
#include <cstdio>
#include <nestbox/read_scene.hpp>
#include <string>
#include <vector>

int main(int argc, char** argv) {
  if (argc < 2) return 2;
  const auto scene = nestbox::read_scene(argv[1]);
  if (!scene) {
    std::fprintf(stderr, "%s\n", scene.error().message.c_str());
    return 1;
  }
  std::vector<nestbox::Vec3> vertices(scene->mesh.vertices.size());
  for (int i = 2; i + 1 < argc; i += 2) {
    if (!scene->pose(std::stoul(argv[i]), std::stof(argv[i + 1]), {}, vertices)) return 1;
    for (const nestbox::Triangle& triangle : scene->mesh.triangles) {
      for (const std::uint32_t corner : triangle) {
        std::fwrite(&vertices[corner], sizeof(nestbox::Vec3), 1, stdout);
      }
    }
  }
}
