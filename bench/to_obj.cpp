// Prints any model that Nestbox reads as an .obj, which is all that the contestants read.
#include <cstdio>
#include <nestbox/read_mesh.hpp>

int main(int argc, char** argv) {
  if (argc != 2) {
    std::fputs("usage: bench-to-obj MODEL\n", stderr);
    return 2;
  }
  const auto mesh = nestbox::read_mesh(argv[1]);
  if (!mesh) {
    std::fprintf(stderr, "%s\n", mesh.error().message.c_str());
    return 1;
  }
  for (const nestbox::Vec3& v : mesh->vertices)
    std::printf("v %.9g %.9g %.9g\n", double{v.x}, double{v.y}, double{v.z});
  for (const nestbox::Triangle& t : mesh->triangles)
    std::printf("f %u %u %u\n", t[0] + 1, t[1] + 1, t[2] + 1);
  if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return 0;
  std::perror("cannot write the .obj");
  return 1;
}
