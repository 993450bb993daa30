#include "io/meshes/gltf/primitives.hpp"

#include <numeric>
#include <vector>

#include "io/meshes/mesh_builder.hpp"

namespace nestbox::detail::gltf {
namespace {

enum class Topology { none, list, strip, fan };

Topology topology_of(const Field& primitive) {
  const std::uint64_t mode = primitive["mode"].whole_or(4);
  if (mode > 6) primitive["mode"].refuse(std::to_string(mode) + " is not a primitive mode");
  if (mode < 4 || !primitive["attributes"]["POSITION"]) return Topology::none;
  if (mode == 4 || draco_extension(primitive)) return Topology::list;
  return mode == 5 ? Topology::strip : Topology::fan;
}

std::uint64_t triangle_count(Topology topology, std::uint64_t corners) {
  return topology == Topology::list || corners < 3 ? corners / 3 : corners - 2;
}

std::vector<std::uint32_t> first_indices(std::size_t count) {
  std::vector<std::uint32_t> indices(count);
  std::iota(indices.begin(), indices.end(), 0u);
  return indices;
}

std::vector<std::uint32_t> read_corners(const Field& primitive, std::uint64_t vertex_count,
                                        Accessors& accessors) {
  const auto indices = accessors.indices(primitive);
  if (!indices) return first_indices(vertex_count);
  std::vector<std::uint32_t> corners(indices->count);
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const auto index = index_below(vertex_count, indices->number(i));
    if (!index) {
      primitive["indices"].refuse("there is no vertex " +
                                  std::to_string(static_cast<std::int64_t>(indices->number(i))) +
                                  ": the primitive has " + std::to_string(vertex_count));
    }
    corners[i] = *index;
  }
  return corners;
}

/// Many primitives may share one long list of vertices. Returns the rows of it to copy, and
/// renumbers the corners to match.
std::vector<std::uint32_t> pick_rows(std::vector<std::uint32_t>& corners, std::size_t row_count) {
  if (corners.size() >= row_count) return first_indices(row_count);
  std::vector<std::uint32_t> rows = corners;
  std::sort(rows.begin(), rows.end());
  rows.erase(std::unique(rows.begin(), rows.end()), rows.end());
  for (std::uint32_t& corner : corners) {
    corner = static_cast<std::uint32_t>(std::lower_bound(rows.begin(), rows.end(), corner) -
                                        rows.begin());
  }
  return rows;
}

std::vector<Triangle> assemble(Topology topology, std::span<const std::uint32_t> corners) {
  std::vector<Triangle> triangles(triangle_count(topology, corners.size()));
  for (std::size_t i = 0; i < triangles.size(); ++i) {
    if (topology == Topology::list) {
      triangles[i] = {corners[3 * i], corners[3 * i + 1], corners[3 * i + 2]};
    } else if (topology == Topology::strip) {
      triangles[i] = strip_triangle(corners, i);
    } else {
      triangles[i] = {corners[i + 1], corners[i + 2], corners[0]};
    }
  }
  return triangles;
}

/// What moves a primitive's vertices away from their stored positions.
class Deformation {
 public:
  Deformation(const Field& primitive, const Field& weights, std::span<const NodeTransform> joints,
              std::uint64_t rows, Accessors& accessors)
      : attributes_(primitive["attributes"]), joints_(joints) {
    const Field targets = primitive["targets"];
    for (std::size_t i = 0; i < std::min(targets.size(), weights.size()); ++i) {
      const Field offsets = targets.item(i)["POSITION"];
      const double weight = weights.item(i).number();
      if (offsets && weight != 0) morphs_.push_back({accessors.read(offsets, vec3, rows), weight});
    }
    while (!joints.empty()) {
      const std::string set = std::to_string(influences_.size());
      if (!attributes_["JOINTS_" + set]) break;
      influences_.push_back({accessors.attribute(primitive, "JOINTS_" + set, vec4, rows),
                             accessors.attribute(primitive, "WEIGHTS_" + set, vec4, rows)});
    }
  }

  [[nodiscard]] Double3 apply(Double3 position, std::size_t row) const {
    for (const Morph& morph : morphs_) position += morph.offsets.vector(row) * morph.weight;
    return joints_.empty() ? position : skinned(position, row);
  }

 private:
  struct Morph {
    Accessor offsets;
    double weight;
  };
  struct Influences {
    Accessor joints, weights;
  };

  [[nodiscard]] Double3 skinned(const Double3& position, std::size_t row) const {
    Double3 sum;
    double total_weight = 0;
    for (const Influences& set : influences_) {
      for (std::size_t column = 0; column < vec4.width; ++column) {
        const double weight = set.weights.number(row, column);
        if (weight == 0) continue;
        const auto joint = index_below(joints_.size(), set.joints.number(row, column));
        if (!joint) attributes_.refuse("a vertex names a joint that its skin lacks");
        sum += joints_[*joint] * position * weight;
        total_weight += weight;
      }
    }
    return total_weight != 0 ? sum / total_weight : joints_[0] * position;
  }

  Field attributes_;
  std::span<const NodeTransform> joints_;
  std::vector<Morph> morphs_;
  std::vector<Influences> influences_;
};

}  // namespace

SceneSize primitive_size(const Field& primitive, const Accessors& accessors) {
  const Topology topology = topology_of(primitive);
  if (topology == Topology::none) return {.nodes = 1};
  const std::uint64_t vertices = accessors.count(primitive["attributes"]["POSITION"]);
  const Field indices = primitive["indices"];
  const std::uint64_t corners = indices ? accessors.count(indices) : vertices;
  return {1, static_cast<double>(std::min(vertices, corners)),
          static_cast<double>(triangle_count(topology, corners))};
}

Mesh read_primitive(const Field& primitive, const Field& weights,
                    std::span<const NodeTransform> joints, Accessors& accessors) {
  const Topology topology = topology_of(primitive);
  if (topology == Topology::none) return {};
  const Accessor positions = accessors.attribute(primitive, "POSITION", vec3);
  std::vector<std::uint32_t> corners = read_corners(primitive, positions.count, accessors);
  if (topology == Topology::list && corners.size() % 3 != 0) {
    primitive.refuse(std::to_string(corners.size()) + " corners do not make whole triangles");
  }

  const std::vector<std::uint32_t> rows = pick_rows(corners, positions.count);
  const Deformation deformation(primitive, weights, joints, positions.count, accessors);
  Mesh mesh{.triangles = assemble(topology, corners)};
  mesh.vertices.reserve(rows.size());
  for (const std::uint32_t row : rows) {
    mesh.vertices.push_back(to_vec3(deformation.apply(positions.vector(row), row)));
  }
  if (!joints.empty() && joints[0].mirrors()) {
    for (Triangle& triangle : mesh.triangles) std::swap(triangle[0], triangle[2]);
  }
  return mesh;
}

}  // namespace nestbox::detail::gltf
