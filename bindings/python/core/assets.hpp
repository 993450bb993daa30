// Paths, meshes and parts, as they pass to and from Python.
#pragma once

#include <pybind11/stl/filesystem.h>

#include "module.hpp"
#include "text/part_names.hpp"

namespace nestbox::python {

using Path = std::filesystem::path;
using MeshArrays = std::pair<py::buffer, py::buffer>;

/// A copy, since another thread could change an index after it was checked.
inline Mesh mesh_from(const MeshArrays& arrays) {
  const Packed<const Triangle> triangles(arrays.second);
  return {Rows(arrays.first, 3).vectors(), {triangles.items.begin(), triangles.items.end()}};
}

inline py::tuple arrays_from(const Mesh& mesh) {
  return py::make_tuple(bytes_of(mesh.vertices), bytes_of(mesh.triangles));
}

/// The name of a part's kind, with its numbers or, for a hull, its arrays.
using NamedPart = std::pair<std::string, py::object>;

inline Part part_from(const NamedPart& named) {
  const auto& [name, shape] = named;
  const std::optional<detail::PartKind> kind = detail::part_kind_named(name);
  if (!kind) throw py::value_error("there is no such kind of part");
  switch (*kind) {
    case detail::PartKind::box: return shape.cast<Box>();
    case detail::PartKind::sphere: return shape.cast<Sphere>();
    case detail::PartKind::capsule: return shape.cast<Capsule>();
    case detail::PartKind::cylinder: return shape.cast<Cylinder>();
    case detail::PartKind::hull: break;
  }
  return Hull{mesh_from(shape.cast<MeshArrays>())};
}

inline std::vector<Part> parts_from(const std::vector<NamedPart>& named) {
  std::vector<Part> parts(named.size());
  std::ranges::transform(named, parts.begin(), part_from);
  return parts;
}

inline py::object object_from(const Hull& hull) { return arrays_from(hull.mesh); }
template <Flat Primitive>
py::object object_from(const Primitive& shape) {
  return py::cast(shape);
}

inline std::vector<NamedPart> named_parts(std::span<const Part> parts) {
  std::vector<NamedPart> named;
  named.reserve(parts.size());
  for (const Part& part : parts) {
    named.emplace_back(name_of(detail::kind_of(part)),
                       std::visit([](const auto& shape) { return object_from(shape); }, part));
  }
  return named;
}

template <class Work>
auto value_without_gil(Work work) {
  return value_of(without_gil(work));
}

}  // namespace nestbox::python
