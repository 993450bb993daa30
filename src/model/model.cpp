// Checks a caller's triangles, parts or heights, and builds a model from them.
#include <array>
#include <nestbox/model.hpp>
#include <string>

#include "model/build.hpp"
#include "model/checks.hpp"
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

// The message of each check of a part goes on from the part's name.

Result<void> check_reach(const Double3& point, const Double3& size) {
  if (largest(abs(point) + size) <= largest_model_coordinate) return {};
  return Error{ErrorCode::too_large, "has a coordinate beyond 1e15"};
}

Result<void> check_part(const Box& box) {
  if (!is_valid(box.center)) return Error{.message = "has a center that is NaN or infinite"};
  if (!is_valid(Box{{}, box.half_size}))
    return Error{.message = "has a negative, NaN or infinite size"};
  if (!is_valid(box)) return Error{.message = "has an all-zero, NaN or infinite rotation"};
  return check_reach(box.center, box.half_size);
}

Result<void> check_round(const Point& a, const Point& b, float radius, const std::string& point) {
  if (!is_valid(a) || !is_valid(b))
    return Error{.message = "has " + point + " that is NaN or infinite"};
  if (!is_valid(Sphere{{}, radius}))
    return Error{.message = "has a negative, NaN or infinite radius"};
  return check_reach(max(abs(Double3(a)), abs(Double3(b))), no_stretch * radius);
}

Result<void> check_part(const Sphere& sphere) {
  return check_round(sphere.center, sphere.center, sphere.radius, "a center");
}
Result<void> check_part(const Capsule& capsule) {
  return check_round(capsule.a, capsule.b, capsule.radius, "an end");
}
Result<void> check_part(const Cylinder& cylinder) {
  return check_round(cylinder.a, cylinder.b, cylinder.radius, "an end");
}

Result<void> check_part(const Hull& hull) {
  // Even a vertex that is not in use is stored and exported.
  for (std::size_t i = 0; i < hull.mesh.vertices.size(); ++i) {
    if (!is_finite(hull.mesh.vertices[i]))
      return error_at(ErrorCode::invalid_input, "is not valid: vertex", i, "is NaN or infinite");
  }
  const Result<void> checked = check_mesh(hull.mesh);
  if (checked) return {};
  return Error{checked.error().code, "is not valid: " + checked.error().message};
}

Result<void> check_boxes(std::span<const Box> boxes) {
  for (std::size_t part = 0; part < boxes.size(); ++part) {
    if (const auto checked = check_part(boxes[part]); !checked)
      return error_at(checked.error().code, "box", part, checked.error().message);
  }
  return check_count(boxes.size(), "boxes");
}

Error error_in(std::span<const Part> parts, std::size_t index, const Error& fault) {
  constexpr std::array kinds{"box", "sphere", "capsule", "cylinder", "hull"};
  static_assert(kinds.size() == std::variant_size_v<Part>);
  return error_at(fault.code, "part", index,
                  "(a " + std::string(kinds[parts[index].index()]) + ") " + fault.message);
}

Result<void> check_parts(std::span<const Part> parts) {
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const auto checked = std::visit([](const auto& held) { return check_part(held); }, parts[i]);
    if (!checked) return error_in(parts, i, checked.error());
  }
  return check_count(parts.size(), "parts");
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

Result<Solids> solids_of(std::span<const Part> parts) {
  if (const auto checked = check_parts(parts); !checked) return checked.error();
  Solids solids;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (const auto added = solids.add(parts[i]); !added) return error_in(parts, i, added.error());
  }
  return solids;
}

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

Result<Model> Model::from_parts(std::span<const Part> parts) {
  using namespace detail;
  std::vector<Box> boxes;
  for (const Part& part : parts) {
    if (const auto* box = std::get_if<Box>(&part)) boxes.push_back(*box);
  }
  if (boxes.size() == parts.size()) {
    if (const auto checked = check_parts(parts); !checked) return checked.error();
    return from_boxes(boxes);
  }
  const Result<Solids> solids = solids_of(parts);
  if (!solids) return solids.error();
  return Model(std::make_shared<ModelData>(build_model(parts, *solids)));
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
std::span<const Part> Model::parts() const { return data_->given_parts; }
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
