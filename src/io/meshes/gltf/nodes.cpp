#include "io/meshes/gltf/nodes.hpp"

namespace nestbox::detail::gltf {
namespace {

/// A node should not have both forms, but some write an identity matrix beside the other.
std::optional<NodeTransform> stated_matrix(const Field& node) {
  const auto m = node["matrix"].numbers_or<16>({1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1});
  const auto column = [&](std::size_t i) { return Double3{m[4 * i], m[4 * i + 1], m[4 * i + 2]}; };
  const NodeTransform matrix{{{column(0), column(1), column(2)}}, column(3)};
  if (matrix.linear.columns != Matrix().columns || matrix.translation != Double3()) return matrix;
  return std::nullopt;
}

Trs stated_trs(const Field& node) {
  const auto t = node["translation"].numbers_or<3>({0, 0, 0});
  const auto r = node["rotation"].numbers_or<4>({0, 0, 0, 1});
  const auto s = node["scale"].numbers_or<3>({1, 1, 1});
  if (r == decltype(r){}) node["rotation"].refuse("is all zero");
  return {t[0], t[1], t[2], r[0], r[1], r[2], r[3], s[0], s[1], s[2]};
}

Field instance_attributes(const Field& node) {
  return node["extensions"]["EXT_mesh_gpu_instancing"]["attributes"];
}

}  // namespace

NodeTransform local_transform(const Field& node) {
  const auto matrix = stated_matrix(node);
  return matrix ? *matrix : trs_transform(stated_trs(node));
}

Trs local_trs(const Field& node) {
  const auto matrix = stated_matrix(node);
  return matrix ? decomposed(*matrix) : stated_trs(node);
}

Field morph_weights(const Field& node, const Field& meshes) {
  return node["weights"] ? node["weights"] : node["mesh"].item_of(meshes)["weights"];
}

std::optional<std::uint64_t> instance_count(const Field& node, const Accessors& accessors) {
  const Field attributes = instance_attributes(node);
  for (const char* name : {"TRANSLATION", "ROTATION", "SCALE"}) {
    if (const Field index = attributes[name]) return accessors.count(index);
  }
  return std::nullopt;
}

std::vector<NodeTransform> read_instances(const Field& node, Accessors& accessors) {
  const Field attributes = instance_attributes(node);
  std::optional<std::uint64_t> count;
  const auto read = [&](std::string_view name, RowShape shape) -> std::optional<Accessor> {
    const Field index = attributes[name];
    if (!index) return std::nullopt;
    const Accessor accessor = accessors.read(index, shape, count);
    count = accessor.count;
    return accessor;
  };
  const auto t = read("TRANSLATION", vec3), r = read("ROTATION", vec4), s = read("SCALE", vec3);

  std::vector<NodeTransform> instances(count.value_or(1));
  for (std::size_t i = 0; i < instances.size(); ++i) {
    auto& [linear, translation] = instances[i];
    if (t) translation = t->vector(i);
    if (r) {
      const Double3 axis = r->vector(i);
      linear = rotation_matrix(axis.x, axis.y, axis.z, r->number(i, 3));
    }
    if (s) linear = scaled(linear, s->vector(i));
  }
  return instances;
}

std::vector<Rig::Joint> read_joints(const Field& skin, const Field& nodes, Accessors& accessors) {
  std::vector<Rig::Joint> joints;
  for (const Field& joint : skin["joints"].items()) {
    joints.push_back({static_cast<std::uint32_t>(joint.index_into(nodes)), {}});
  }
  if (joints.empty()) skin.refuse("has no joints");
  if (const Field inverses = skin["inverseBindMatrices"]) {
    const Accessor m = accessors.read(inverses, mat4);
    if (m.count < joints.size()) inverses.refuse("has fewer matrices than there are joints");
    for (std::size_t i = 0; i < joints.size(); ++i) {
      joints[i].inverse_bind = {{{m.vector(i, 0), m.vector(i, 4), m.vector(i, 8)}},
                                m.vector(i, 12)};
    }
  }
  return joints;
}

}  // namespace nestbox::detail::gltf
