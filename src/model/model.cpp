// Checks a caller's triangles, boxes or heights, and builds a model from them.
#include <nestbox/model.hpp>
#include <string>

#include "model/build.hpp"
#include "model/model_data.hpp"
#include "model/topology.hpp"

namespace nestbox {
namespace detail {
namespace {

Result<void> check_count(std::size_t count, const std::string& parts,
                         std::size_t limit = max_parts) {
  if (count == 0) return Error{ErrorCode::invalid_input, "there are no " + parts};
  if (count <= limit) return {};
  return Error{ErrorCode::too_large, "there are " + std::to_string(count) + " " + parts +
                                         ", and the limit is " + std::to_string(limit)};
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

Result<void> check_side(std::size_t count, const std::string& lines) {
  if (count < 2) {
    return Error{ErrorCode::invalid_input,
                 "a height field needs at least 2 " + lines + ", and has " + std::to_string(count)};
  }
  return check_count(count, lines, HeightField::max_side);
}

Result<void> check_heights(std::span<const float> heights, std::size_t columns) {
  if (auto checked = check_side(columns, "columns"); !checked) return checked;
  if (heights.size() % columns != 0) {
    return Error{
        ErrorCode::invalid_input,
        std::to_string(heights.size()) + " heights do not fill rows of " + std::to_string(columns)};
  }
  const std::size_t rows = heights.size() / columns;
  if (auto checked = check_side(rows, "rows"); !checked) return checked;
  for (std::size_t i = 0; i < heights.size(); ++i) {
    if (!std::isgreater(std::abs(heights[i]), largest_model_coordinate)) continue;
    return std::isinf(heights[i]) ? error_at(ErrorCode::invalid_input, "height", i, "is infinite")
                                  : error_at(ErrorCode::too_large, "height", i, "is beyond 1e15");
  }
  return check_count(2 * (rows - 1) * (columns - 1), "triangles");
}

}  // namespace
}  // namespace detail

Result<Model> Model::from_mesh(MeshView mesh, const MeshOptions& options) {
  if (const auto checked = detail::check_mesh(mesh); !checked) return checked.error();
  return Model(
      std::make_shared<detail::ModelData>(detail::build_model(detail::welded(mesh), options)));
}

Result<Model> Model::from_boxes(std::span<const Box> boxes) {
  if (const auto checked = detail::check_boxes(boxes); !checked) return checked.error();
  return Model(std::make_shared<detail::ModelData>(detail::build_model(boxes)));
}

Result<Model> Model::from_heights(std::span<const float> heights, std::uint32_t columns) {
  if (const auto checked = detail::check_heights(heights, columns); !checked)
    return checked.error();
  auto tree = detail::TriangleBvh::over({heights, columns});
  if (!tree)
    return Error{ErrorCode::invalid_input, "there are no triangles: each has a corner that is NaN"};
  return Model(std::make_shared<detail::ModelData>(detail::build_model(std::move(*tree))));
}

Box Model::bound() const { return data_->bound; }
std::span<const Box> Model::boxes() const { return data_->given_boxes; }
bool Model::has_inside() const { return !data_->is_mesh() || data_->interior.has_value(); }

std::optional<std::array<Vec3, 3>> Model::triangle(std::uint32_t part) const {
  if (!data_->is_mesh() || part >= data_->part_count) return std::nullopt;
  if (data_->triangles.is_field() && data_->triangles.field.is_hole(part)) return std::nullopt;
  const auto [a, b, c] = data_->triangles.triangle(data_->triangles.slot(part));
  return {{to_vec3(a), to_vec3(b), to_vec3(c)}};
}

Mesh Model::mesh() const {
  if (!data_->is_mesh()) return {};
  if (data_->triangles.is_field()) return detail::welded(data_->triangles.field.mesh());
  Mesh soup{std::vector<Vec3>(3 * std::size_t{data_->part_count}),
            std::vector<Triangle>(data_->part_count)};
  data_->triangles.for_each_slot([&](detail::PartSlot slot) {
    const std::uint32_t part = data_->triangles.part(slot);
    const detail::Corners corners = data_->triangles.triangle(slot);
    for (std::uint32_t i = 0; i < 3; ++i) {
      soup.triangles[part][i] = 3 * part + i;
      soup.vertices[3 * part + i] = to_vec3(corners[i]);
    }
  });
  return detail::welded(soup);
}

}  // namespace nestbox
