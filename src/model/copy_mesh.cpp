#include <nestbox/convert.hpp>
#include <string>

#include "math/strided.hpp"

namespace nestbox {
namespace {

template <class Index>
Result<Mesh> copy_buffers(Strided<Vec3> vertices, std::span<const Index> indices) {
  using std::to_string;
  if (vertices.stride < sizeof(Vec3)) {
    return Error{.message = "the stride is " + to_string(vertices.stride) +
                            " bytes, but a position alone takes 12"};
  }
  if (vertices.first == nullptr && vertices.count > 0) {
    return Error{.message = "the pointer to the vertices is null"};
  }
  if (indices.size() % 3 != 0) {
    return Error{.message = "the number of indices, " + to_string(indices.size()) +
                            ", is not a multiple of 3"};
  }

  Mesh mesh;
  mesh.triangles.resize(indices.size() / 3);
  for (std::size_t i = 0; i < indices.size(); ++i) {
    if (indices[i] >= vertices.count) {
      return Error{.message = "triangle " + to_string(i / 3) + " has the index " +
                              to_string(indices[i]) + ", which is out of range for " +
                              to_string(vertices.count) + " vertices"};
    }
    mesh.triangles[i / 3][i % 3] = indices[i];
  }
  mesh.vertices = detail::elements(vertices);
  return mesh;
}

}  // namespace

Result<Mesh> copy_mesh(Strided<Vec3> vertices, std::span<const std::uint16_t> indices) {
  return copy_buffers(vertices, indices);
}

Result<Mesh> copy_mesh(Strided<Vec3> vertices, std::span<const std::uint32_t> indices) {
  return copy_buffers(vertices, indices);
}

}  // namespace nestbox
