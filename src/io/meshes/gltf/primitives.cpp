#include "io/meshes/gltf/primitives.hpp"

#include <algorithm>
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

Primitive::Primitive(const Field& primitive, const Field& weights,
                     std::span<const NodeTransform> joints, Accessors& accessors)
    : primitive_(primitive), joints_(joints) {
  const Topology topology = topology_of(primitive);
  if (topology == Topology::none) return;
  positions_ = accessors.attribute(primitive, "POSITION", vec3);
  std::vector<std::uint32_t> corners = read_corners(primitive, positions_.count, accessors);
  if (topology == Topology::list && corners.size() % 3 != 0) {
    primitive.refuse(std::to_string(corners.size()) + " corners do not make whole triangles");
  }

  rows_ = pick_rows(corners, positions_.count);
  read_deformation(weights, accessors);
  mesh_.triangles = assemble(topology, corners);
  mesh_.vertices.reserve(rows_.size());
  for (const std::uint32_t row : rows_) {
    mesh_.vertices.push_back(to_vec3(joints.empty() ? morphed(row) : skinned(morphed(row), row)));
  }
  if (!joints.empty() && joints[0].mirrors()) {
    for (Triangle& triangle : mesh_.triangles) std::swap(triangle[0], triangle[2]);
  }
}

void Primitive::read_deformation(const Field& weights, Accessors& accessors) {
  const std::uint64_t rows = positions_.count;
  const Field targets = primitive_["targets"];
  for (std::size_t i = 0; i < std::min(targets.size(), weights.size()); ++i) {
    const Field offsets = targets.item(i)["POSITION"];
    const double weight = weights.item(i).number();
    if (offsets && weight != 0) morphs_.push_back({accessors.read(offsets, vec3, rows), weight});
  }
  while (!joints_.empty()) {
    const std::string set = std::to_string(sets_.size());
    if (!primitive_["attributes"]["JOINTS_" + set]) break;
    sets_.push_back({accessors.attribute(primitive_, "JOINTS_" + set, vec4, rows),
                     accessors.attribute(primitive_, "WEIGHTS_" + set, vec4, rows)});
  }
}

Double3 Primitive::morphed(std::size_t row) const {
  Double3 position = positions_.vector(row);
  for (const Morph& morph : morphs_) position += morph.offsets.vector(row) * morph.weight;
  return position;
}

/// Calls visit(joint, weight), and returns the sum of the weights.
template <class Visit>
double Primitive::visit_influences(std::size_t row, Visit visit) const {
  double total_weight = 0;
  for (const InfluenceSet& set : sets_) {
    for (std::size_t column = 0; column < vec4.width; ++column) {
      const double weight = set.weights.number(row, column);
      if (weight == 0) continue;
      const auto joint = index_below(joints_.size(), set.joints.number(row, column));
      if (!joint) primitive_["attributes"].refuse("a vertex names a joint that its skin lacks");
      visit(*joint, weight);
      total_weight += weight;
    }
  }
  return total_weight;
}

/// A vertex with no weight follows the first joint.
Double3 Primitive::skinned(const Double3& position, std::size_t row) const {
  Double3 sum;
  const double total_weight = visit_influences(
      row, [&](std::uint32_t joint, double weight) { sum += joints_[joint] * position * weight; });
  return total_weight != 0 ? sum / total_weight : joints_[0] * position;
}

void Primitive::append_influences(std::size_t row,
                                  std::vector<BoundShape::Influence>& influences) const {
  const double total_weight = visit_influences(row, [](std::uint32_t, double) {});
  if (total_weight == 0) {
    influences.push_back({0, 1});
    return;
  }
  visit_influences(row, [&](std::uint32_t joint, double weight) {
    influences.push_back({joint, static_cast<float>(weight / total_weight)});
  });
}

std::vector<std::uint32_t> Primitive::main_joints() const {
  std::vector<std::uint32_t> found;
  found.reserve(rows_.size());
  std::vector<BoundShape::Influence> influences;
  for (const std::uint32_t row : rows_) {
    influences.clear();
    append_influences(row, influences);
    found.push_back(std::ranges::max(influences, {}, &BoundShape::Influence::weight).joint);
  }
  return found;
}

std::vector<BoundShape::Offset> Primitive::read_offsets(const Field& index,
                                                        Accessors& accessors) const {
  if (!index) return {};
  const Accessor accessor = accessors.read(index, vec3, positions_.count);
  std::vector<BoundShape::Offset> offsets;
  for (std::uint32_t vertex = 0; vertex < rows_.size(); ++vertex) {
    const Double3 by = accessor.vector(rows_[vertex]);
    if (!is_finite(by)) index.refuse("element " + std::to_string(rows_[vertex]) + " is not finite");
    if (by != Double3()) offsets.push_back({vertex, to_vec3(by)});
  }
  return offsets;
}

BoundShape Primitive::bound_shape(bool keep_morphs, Accessors& accessors,
                                  AnimationBudget& budget) const {
  BoundShape shape;
  budget.spend(primitive_, sets_.size() * rows_.size());
  shape.positions.reserve(rows_.size());
  for (const std::uint32_t row : rows_) {
    shape.positions.push_back(to_vec3(keep_morphs ? positions_.vector(row) : morphed(row)));
    if (joints_.empty()) continue;
    append_influences(row, shape.influences);
    shape.influence_ends.push_back(shape.influences.size());
  }
  if (!keep_morphs) return shape;
  for (const Field& target : primitive_["targets"].items()) {
    budget.spend(target, positions_.count);
    shape.morphs.push_back(read_offsets(target["POSITION"], accessors));
  }
  return shape;
}

}  // namespace nestbox::detail::gltf
