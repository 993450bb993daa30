#include "bake/qhull.hpp"

#include <libqhull_r/libqhull_r.h>

#include <memory>
#include <string>

#include "math/nearest.hpp"

namespace nestbox::detail::baking {
namespace {

struct QhullDeleter {
  void operator()(qhT* qhull) const {
    qh_freeqhull(qhull, False);
    int blocks_left = 0, bytes_left = 0;
    qh_memfreeshort(qhull, &blocks_left, &bytes_left);
    delete qhull;
  }
};

template <class T>
T* element(const setT* set, int index) {
  return static_cast<T*>((&set->e[0] + index)->p);
}

/// Stretching the points to fill a cube keeps their hull's faces, and makes thin input easy.
std::vector<double> stretched_to_cube(std::span<const Double3> points, const FitBox& bound) {
  std::vector<double> coordinates;
  coordinates.reserve(3 * points.size());
  for (const Double3& point : points) {
    const Double3 offset = bound.local(point) - bound.low;
    for (int axis = 0; axis < 3; ++axis) coordinates.push_back(offset[axis] / bound.size()[axis]);
  }
  return coordinates;
}

EdgeHull read_hull(qhT* qhull, std::span<const Double3> points, const FitBox& bound) {
  EdgeHull hull;
  std::vector<std::uint32_t> vertex_index(qhull->vertex_id), face_index(qhull->facet_id);
  // Qhull's lists end in a sentinel.
  for (const vertexT* vertex = qhull->vertex_list; vertex->next != nullptr; vertex = vertex->next) {
    vertex_index[vertex->id] = hull.vertices.size();
    hull.vertices.push_back(points[qh_pointid(qhull, vertex->point)]);
  }
  for (const facetT* face = qhull->facet_list; face->next != nullptr; face = face->next) {
    face_index[face->id] = hull.normals.size();
    Double3 normal;
    for (int axis = 0; axis < 3; ++axis) normal[axis] = face->normal[axis] / bound.size()[axis];
    hull.normals.push_back(bound.axes * (normal / length(normal)));
  }
  for (const facetT* face = qhull->facet_list; face->next != nullptr; face = face->next) {
    const auto corner = [&](int k) {
      return vertex_index[element<vertexT>(face->vertices, k % 3)->id];
    };
    const Corners triangle{hull.vertices[corner(0)], hull.vertices[corner(1)],
                           hull.vertices[corner(2)]};
    hull.areas.push_back(length(normal_of(triangle)) / 2);
    for (int k = 0; k < 3; ++k) {
      const facetT* opposite = element<facetT>(face->neighbors, k);
      if (opposite->id < face->id) continue;
      EdgeHull::Edge edge{corner(k + 1), corner(k + 2), face_index[face->id],
                          face_index[opposite->id]};
      if (face->toporient != 0) std::swap(edge.from, edge.to);
      hull.edges.push_back(edge);
    }
  }
  return hull;
}

}  // namespace

Result<EdgeHull> qhull_of(std::span<const Double3> points, const FitBox& bound) {
  const Error failure{ErrorCode::too_large, "there are too many points for a convex hull"};
  if (points.size() > std::numeric_limits<int>::max() / 3) return failure;
  std::vector<double> coordinates = stretched_to_cube(points, bound);
  const std::unique_ptr<qhT, QhullDeleter> qhull(new qhT);
  qh_zero(qhull.get(), nullptr);

  // QJ joggles the input, the same way each time, so that every face is a triangle.
  std::string command = "qhull QJ Pp";
  if (qh_new_qhull(qhull.get(), 3, static_cast<int>(points.size()), coordinates.data(), False,
                   command.data(), nullptr, nullptr) != 0) {
    return failure;
  }
  return read_hull(qhull.get(), points, bound);
}

}  // namespace nestbox::detail::baking
