// An engine's own vertices, 16-bit indices and matrices, here those of GLM.
#include <cstdint>
#include <cstdio>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <nestbox/nestbox.hpp>
#include <vector>

struct Vertex {
  glm::vec2 uv;
  glm::vec3 position;
};

int main() {
  const std::vector<Vertex> vertices{
      {{0, 0}, {-1, -1, 0}}, {{1, 0}, {1, -1, 0}}, {{1, 1}, {1, 1, 0}}, {{0, 1}, {-1, 1, 0}}};
  const std::vector<std::uint16_t> indices{0, 1, 2, 0, 2, 3};

  const auto mesh =
      nestbox::copy_mesh({&vertices[0].position, vertices.size(), sizeof(Vertex)}, indices);
  if (!mesh) return std::puts(mesh.error().message.c_str()), 1;
  const nestbox::Model sign = *nestbox::Model::from_mesh(*mesh);

  glm::mat4 matrix = glm::translate(glm::mat4(1), {0, 0, -10});
  matrix = glm::rotate(matrix, glm::radians(45.0F), {0, 1, 0});
  matrix = glm::scale(matrix, {-3, 2, 1});
  const auto pose = nestbox::transform_from_matrix(glm::value_ptr(matrix));
  if (!pose) return std::puts(pose.error().message.c_str()), 1;

  if (const auto hit = nestbox::raycast({{1, 0, 0}, {0, 0, -1}}, sign.at(*pose))) {
    std::printf("hit triangle %u at t = %.3g\n", hit->part, hit->t);
  }

  // A child that turns inside a stretched parent is sheared, which no Transform can hold.
  const glm::mat4 child = glm::rotate(matrix, glm::radians(30.0F), {0, 0, 1});
  std::puts(nestbox::transform_from_matrix(glm::value_ptr(child)).error().message.c_str());
}
