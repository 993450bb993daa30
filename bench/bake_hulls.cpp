// Prints a model's 16 baked hulls, as --hulls reads them, so that every contestant gets the same.
#include <cstdio>
#include <nestbox/bake.hpp>

#include "convert.hpp"

using namespace bench;

int main(int argc, char** argv) {
  if (argc != 2) fail("usage: bench-bake-hulls MODEL.obj");
  const nestbox::Mesh mesh = mesh_of(load_model(argv[1]));
  const auto parts = nestbox::bake_parts(mesh, {.shapes = {.hull = true}, .max_parts = 16});
  if (!parts) fail(parts.error().message);
  for (const nestbox::Part& part : *parts) {
    const auto& [vertices, triangles] = std::get<nestbox::Hull>(part).mesh;
    std::printf("%zu %zu", vertices.size(), triangles.size());
    for (const nestbox::Vec3& v : vertices)
      std::printf(" %.9g %.9g %.9g", double{v.x}, double{v.y}, double{v.z});
    for (const nestbox::Triangle& t : triangles) std::printf(" %u %u %u", t[0], t[1], t[2]);
    std::puts("");
  }
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) fail("cannot write the hulls");
}
