// What is behind the mesh and model handles, and how the caller's buffers are read.
#pragma once

#include <cstring>

#include "errors.hpp"
#include "twins.hpp"

struct nestbox_mesh {  // NOLINT(readability-identifier-naming)
  nestbox::Mesh mesh;
};

struct nestbox_model {  // NOLINT(readability-identifier-naming)
  nestbox::Model model;
};

namespace nestbox::c_api {

template <class Handle, class Value>
Result<Handle*> new_handle(Result<Value> value) {
  if (!value) return value.error();
  return new Handle{*std::move(value)};
}

inline Result<Strided<Vec3>> positions(const void* first, std::size_t count, std::size_t stride) {
  if (first == nullptr && count != 0) return invalid("the positions are null");
  if (stride != 0 && stride < sizeof(Vec3))
    return invalid("the stride is in bytes, and must be 0 or at least 12");
  if (count > std::vector<Vec3>().max_size())
    return Error{ErrorCode::too_large, "too many positions"};
  return Strided<Vec3>{first, count, stride != 0 ? stride : sizeof(Vec3)};
}

inline Result<Mesh> mesh_of(const nestbox_mesh_view* view) {
  if (view == nullptr) return invalid("the mesh is null");
  const auto vertices = positions(view->vertices, view->vertex_count, view->vertex_stride);
  if (!vertices) return vertices.error();
  if ((view->indices16 == nullptr) == (view->indices32 == nullptr))
    return invalid("exactly one of indices16 and indices32 must be set");
  return view->indices16 != nullptr
             ? copy_mesh(*vertices, std::span(view->indices16, view->index_count))
             : copy_mesh(*vertices, std::span(view->indices32, view->index_count));
}

inline nestbox_mesh_view view_of(const Mesh& mesh) {
  static_assert(sizeof(Triangle) == 3 * sizeof(std::uint32_t));
  return {.vertices = mesh.vertices.data(),
          .vertex_count = mesh.vertices.size(),
          .vertex_stride = sizeof(Vec3),
          .indices32 = reinterpret_cast<const std::uint32_t*>(mesh.triangles.data()),
          .index_count = 3 * mesh.triangles.size()};
}

inline MeshOptions options_of(const nestbox_mesh_options* options) {
  return options != nullptr ? MeshOptions{options->hollow, options->one_sided} : MeshOptions{};
}

}  // namespace nestbox::c_api
