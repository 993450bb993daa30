// A model is built once, in its own space. An instance is that model at a pose.
#pragma once

#include <nestbox/export.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <nestbox/mesh.hpp>
#include <nestbox/parts.hpp>
#include <nestbox/primitives.hpp>
#include <nestbox/result.hpp>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace nestbox {

namespace detail {
struct ModelData;
struct Access;
}  // namespace detail

/// A posed model. It is cheap to make, and valid while any copy of its Model lives.
class NESTBOX_API Instance {
 public:
  /// The model's bound in the world. Where the scale shears it, a box around that.
  [[nodiscard]] Box bound() const;
  [[nodiscard]] const Transform& transform() const { return transform_; }
  /// The same model at another pose.
  [[nodiscard]] Instance at(const Transform& transform) const { return {model_, transform}; }

 private:
  friend class Model;
  friend struct detail::Access;
  Instance(const detail::ModelData*, const Transform&);

  const detail::ModelData* model_;
  Transform transform_;
  std::array<std::array<double, 4>, 3> to_model_;  // Undoes rotation and scale, by columns.
  bool valid_;
};

struct MeshOptions {
  /// Makes the mesh a bare surface with no inside: for rooms and terrain.
  bool hollow = false;
  /// Makes it hollow too, and nothing hits it from behind. A front is wound counterclockwise.
  bool one_sided = false;
};

/// Triangles or parts, ready for queries. Immutable, cheap to copy, safe to share between threads.
class NESTBOX_API Model {
 public:
  /// Fails for no triangles, an index out of range, or a used vertex that is not finite.
  static Result<Model> from_mesh(MeshView, const MeshOptions& = {});
  /// The union of the boxes. Fails for no boxes, or an invalid one.
  static Result<Model> from_boxes(std::span<const Box>);
  /// The union of the parts. Fails for no parts, an invalid one, or a hull that is not convex or
  /// not closed, and names it.
  static Result<Model> from_parts(std::span<const Part>);
  /// Hollow terrain, from heights row by row: sample (row, column) is at x = column, z = row. Each
  /// cell is two parts, row by row. NaN is a hole: the triangles that touch it are left out.
  /// Fails for fewer than 2 rows or columns, a part of a row, an infinite height, or only holes.
  static Result<Model> from_heights(std::span<const float> heights, std::uint32_t columns);
  /// Reads what to_bytes wrote, in this release or any earlier one. Damaged bytes are an error.
  static Result<Model> from_bytes(std::span<const std::byte>);
  /// The contents of an .nbx file.
  [[nodiscard]] std::vector<std::byte> to_bytes() const;

  // A move copies, so that no Model is ever empty.
  Model(const Model&) = default;
  Model& operator=(const Model&) = default;
  ~Model() = default;

  /// An oriented box around the whole model, in model space.
  [[nodiscard]] Box bound() const;
  /// The parts as they were given. Empty for a mesh model.
  [[nodiscard]] std::span<const Part> parts() const;
  /// The same as boxes. Empty unless every part is a box.
  [[nodiscard]] std::span<const Box> boxes() const;
  /// The triangles in the order given, over welded vertices. Empty for a model of parts.
  /// The holes of a height field are left out, so the triangles after one move up.
  [[nodiscard]] Mesh mesh() const;
  /// The corners of a part, in model space. Nothing if it is no triangle, or does not exist.
  [[nodiscard]] std::optional<std::array<Vec3, 3>> triangle(std::uint32_t part) const;
  /// False for a hollow mesh, a sheet, and a mesh whose faces are all doubled back to back.
  [[nodiscard]] bool has_inside() const;

  [[nodiscard]] Instance at(const Transform& transform) const& { return {data_.get(), transform}; }
  Instance at(const Transform&) const&& = delete;  // The instance would outlive its model.

 private:
  friend struct detail::Access;
  explicit Model(std::shared_ptr<const detail::ModelData> data) : data_(std::move(data)) {}

  std::shared_ptr<const detail::ModelData> data_;
};

}  // namespace nestbox
