// Checks a caller's triangles or boxes, and builds a model from them.
#include <algorithm>
#include <nestbox/model.hpp>
#include <string>

#include "model/bound.hpp"
#include "model/model_data.hpp"
#include "model/topology.hpp"

namespace nestbox {
namespace detail {
namespace {

Result<void> check_count(std::size_t count, const std::string& parts) {
  if (count == 0) return Error{ErrorCode::invalid_input, "there are no " + parts};
  if (count <= max_parts) return {};
  return Error{ErrorCode::too_large, "there are " + std::to_string(count) + " " + parts +
                                         ", and the limit is " + std::to_string(max_parts)};
}

Error error_at(ErrorCode code, const std::string& element, std::size_t index,
               const std::string& fault) {
  return {code, element + " " + std::to_string(index) + " " + fault};
}

Error too_far_out(const std::string& element, std::size_t index) {
  return error_at(ErrorCode::too_large, element, index, "has a coordinate beyond 1e15");
}

Result<void> check_mesh(MeshView mesh) {
  for (std::size_t part = 0; part < mesh.triangles.size(); ++part) {
    for (const std::uint32_t corner : mesh.triangles[part]) {
      if (corner >= mesh.vertices.size()) {
        return error_at(ErrorCode::invalid_input, "triangle", part,
                        "uses vertex " + std::to_string(corner) + ", but there are only " +
                            std::to_string(mesh.vertices.size()) + " vertices");
      }
      const Double3 vertex = mesh.vertices[corner];
      if (!is_finite(vertex)) {
        return error_at(ErrorCode::invalid_input, "vertex", corner, "is NaN or infinite");
      }
      if (largest(abs(vertex)) > largest_model_coordinate) return too_far_out("vertex", corner);
    }
  }
  return check_count(mesh.triangles.size(), "triangles");
}

Result<void> check_boxes(std::span<const Box> boxes) {
  for (std::size_t part = 0; part < boxes.size(); ++part) {
    const Box& box = boxes[part];
    const auto fault = [&](const char* text) {
      return error_at(ErrorCode::invalid_input, "box", part, text);
    };
    if (!is_valid(box.center)) return fault("has a center that is NaN or infinite");
    if (!is_valid(Box{{}, box.half_size})) return fault("has a negative, NaN or infinite size");
    if (!is_valid(box)) return fault("has an all-zero, NaN or infinite rotation");
    if (largest(abs(Double3(box.center)) + box.half_size) > largest_model_coordinate) {
      return too_far_out("box", part);
    }
  }
  return check_count(boxes.size(), "boxes");
}

/// Starts a model with its tree, and returns which parts each leaf is to hold.
std::vector<LeafParts> plant_tree(ModelData& model, std::span<const Bounds> parts) {
  BuiltTree built = build_tree(parts);
  model.tree = std::move(built.tree);
  model.part_count = static_cast<std::uint32_t>(parts.size());
  model.reach = largest(max(-model.tree.bounds.least(), model.tree.bounds.most()));
  model.middle = model.tree.bounds.center();
  model.half_size = model.tree.bounds.half_size();
  model.radius = length(model.half_size);
  return std::move(built.leaves);
}

void add_anchor(ModelData& model, const Double3& point, std::size_t leaf, int lane) {
  if (model.anchors.empty() || model.anchors.back().used == LaneSet::first(width)) {
    model.anchors.push_back({});
  }
  Anchors& anchors = model.anchors.back();
  const int count = std::popcount(anchors.used.bits);
  anchors.points.set(count, to_vec3(point));
  anchors.slots[count] = static_cast<std::uint32_t>(leaf * width + lane);
  anchors.used = LaneSet::first(count + 1);
}

bool is_spare(const LeafParts& parts, int lane) {
  return lane > 0 && parts[lane] == parts[lane - 1];
}

Corners corners_of(const Mesh& mesh, const Triangle& triangle) {
  return {mesh.vertices[triangle[0]], mesh.vertices[triangle[1]], mesh.vertices[triangle[2]]};
}

/// Made things tend to have their largest face, and one of its edges, along their best box.
Box bound_of(const Mesh& mesh) {
  const Corners face = corners_of(mesh, std::ranges::max(mesh.triangles, {}, [&](const auto& each) {
                                    return length_squared(normal_of(corners_of(mesh, each)));
                                  }));
  std::vector<Matrix> hints(1);
  for (int i = 0; i < 3; ++i) {
    hints.push_back(frame_along(face[(i + 1) % 3] - face[i], normal_of(face)));
  }
  return oriented_bound(std::vector<Double3>(mesh.vertices.begin(), mesh.vertices.end()), hints);
}

Box bound_of(std::span<const OrientedBox> boxes) {
  std::vector<Double3> corners;
  std::vector<Matrix> hints(1);
  for (const OrientedBox& box : boxes) {
    hints.push_back(box.axes);
    for (int corner = 0; corner < 8; ++corner) {
      const Double3 signs((corner & 1) * 2 - 1, (corner & 2) - 1, (corner >> 1 & 2) - 1);
      corners.push_back(box.center + box.half_edges() * signs);
    }
  }
  return oriented_bound(corners, hints);
}

void fill_with_mesh(ModelData& model, const Mesh& mesh) {
  std::vector<Bounds> bounds(mesh.triangles.size());
  for (std::size_t part = 0; part < bounds.size(); ++part) {
    for (const std::uint32_t corner : mesh.triangles[part]) {
      bounds[part].add({mesh.vertices[corner], mesh.vertices[corner]});
    }
  }
  const std::vector<LeafParts> leaves = plant_tree(model, bounds);
  const std::vector<bool> starts_piece = starts_of_pieces(mesh);
  model.triangle_leaves.resize(leaves.size());
  for (std::size_t index = 0; index < leaves.size(); ++index) {
    TriangleLeaf& leaf = model.triangle_leaves[index];
    leaf.parts = leaves[index];
    for (int lane = 0; lane < width; ++lane) {
      const Triangle& triangle = mesh.triangles[leaf.parts[lane]];
      for (int i = 0; i < 3; ++i) leaf.corners[i].set(lane, mesh.vertices[triangle[i]]);
      if (starts_piece[leaf.parts[lane]] && !is_spare(leaf.parts, lane)) {
        add_anchor(model, centroid(leaf.triangle(lane)), index, lane);
      }
    }
  }
  model.slabs = fit_slabs(model.tree, model.triangle_leaves);
  model.bound = bound_of(mesh);
  if (!model.hollow) model.interior = build_interior(model, mesh, edges_cancel(mesh));
}

void fill_with_boxes(ModelData& model, std::span<const Box> boxes) {
  model.given_boxes.assign(boxes.begin(), boxes.end());
  model.boxes = std::vector<OrientedBox>(boxes.begin(), boxes.end());
  std::vector<Bounds> bounds;
  for (const OrientedBox& box : model.boxes) {
    const Double3 half = aligned_half_size(box.half_edges());
    bounds.emplace_back(to_vec3(box.center - half), to_vec3(box.center + half));
  }
  const std::vector<LeafParts> leaves = plant_tree(model, bounds);
  model.box_leaves.resize(leaves.size());
  for (std::size_t index = 0; index < leaves.size(); ++index) {
    BoxLeaf& leaf = model.box_leaves[index];
    leaf.parts = leaves[index];
    for (int lane = 0; lane < width; ++lane) {
      const OrientedBox& box = model.boxes[leaf.parts[lane]];
      leaf.center.set(lane, to_vec3(box.center));
      leaf.half_size.set(lane, to_vec3(box.half_size));
      for (int i = 0; i < 3; ++i) leaf.axes[i].set(lane, to_vec3(box.axes[i]));
      if (!is_spare(leaf.parts, lane)) add_anchor(model, box.center, index, lane);
    }
  }
  model.bound = boxes.size() == 1 ? boxes[0] : bound_of(model.boxes);
}

}  // namespace
}  // namespace detail

Result<Model> Model::from_mesh(MeshView mesh, const MeshOptions& options) {
  if (const auto checked = detail::check_mesh(mesh); !checked) return checked.error();
  auto data = std::make_shared<detail::ModelData>();
  data->hollow = options.hollow;
  detail::fill_with_mesh(*data, detail::welded(mesh));
  return Model(std::move(data));
}

Result<Model> Model::from_boxes(std::span<const Box> boxes) {
  if (const auto checked = detail::check_boxes(boxes); !checked) return checked.error();
  auto data = std::make_shared<detail::ModelData>();
  detail::fill_with_boxes(*data, boxes);
  return Model(std::move(data));
}

Box Model::bound() const { return data_->bound; }
std::span<const Box> Model::boxes() const { return data_->given_boxes; }
bool Model::has_inside() const { return !data_->is_mesh() || data_->interior.has_value(); }

Mesh Model::mesh() const {
  if (!data_->is_mesh()) return {};
  Mesh soup{std::vector<Vec3>(3 * std::size_t{data_->part_count}),
            std::vector<Triangle>(data_->part_count)};
  for (const detail::TriangleLeaf& leaf : data_->triangle_leaves) {
    for (int lane = 0; lane < detail::width; ++lane) {
      const std::uint32_t part = leaf.parts[lane];
      for (std::uint32_t i = 0; i < 3; ++i) {
        soup.triangles[part][i] = 3 * part + i;
        soup.vertices[3 * part + i] = leaf.corners[i].get(lane);
      }
    }
  }
  return detail::welded(soup);
}

}  // namespace nestbox
