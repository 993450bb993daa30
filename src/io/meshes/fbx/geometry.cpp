#include "io/meshes/fbx/geometry.hpp"

#include <nestbox/scene.hpp>
#include <optional>
#include <utility>

#include "io/meshes/mesh_builder.hpp"
#include "text/errors.hpp"

namespace nestbox::detail::fbx {
namespace {

/// Materials shape nothing, so a fault in them only leaves them out.
class MaterialSlots {
 public:
  explicit MaterialSlots(const Record& layer)
      : is_by_polygon_(layer["MappingInformationType"].text(0) == "ByPolygon") {
    try {
      slots_ = layer["Materials"].array();
      if (slots_.empty()) slots_.push_back(0);
    } catch (const Error&) {
      slots_.clear();
    }
  }

  [[nodiscard]] std::uint32_t of(std::size_t polygon) const {
    const std::size_t place = is_by_polygon_ ? polygon : 0;
    if (place >= slots_.size()) return Scene::none;
    return index_below(Scene::none, slots_[place]).value_or(Scene::none);
  }

 private:
  bool is_by_polygon_;
  std::vector<double> slots_;
};

}  // namespace

Geometry read_geometry(const Record& record, bool with_materials) {
  const std::vector<double> coordinates = record["Vertices"].array();
  const std::vector<double> indices = record["PolygonVertexIndex"].array();
  if (coordinates.size() % 3 != 0) throw malformed("the vertices are damaged: one is cut short");
  std::optional<MaterialSlots> slots;
  if (with_materials) slots.emplace(record["LayerElementMaterial"]);

  Geometry geometry;
  MeshBuilder builder;
  std::vector<std::uint32_t> corners;
  for (std::size_t i = 0, polygon = 0; i < indices.size(); ++i) {
    // The last corner of a polygon has its bits inverted.
    const bool is_last = indices[i] < 0;
    const auto vertex = index_below(coordinates.size() / 3, is_last ? -1 - indices[i] : indices[i]);
    if (!vertex) throw malformed("a face is damaged: it names a vertex that is not there");
    const double* xyz = &coordinates[std::size_t{3} * *vertex];
    corners.push_back(builder.vertex_count());
    value_or_throw(builder.add_vertex(to_vec3({xyz[0], xyz[1], xyz[2]})));
    if (!is_last && i + 1 < indices.size()) continue;

    if (corners.size() >= 3) value_or_throw(builder.add_face(corners));
    if (slots) geometry.material_slots.resize(builder.triangle_count(), slots->of(polygon));
    corners.clear();
    ++polygon;
  }
  if (builder.triangle_count() > 0) geometry.mesh = value_or_throw(std::move(builder).finish());
  return geometry;
}

}  // namespace nestbox::detail::fbx
