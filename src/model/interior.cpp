#include "model/interior.hpp"

#include <algorithm>

#include "model/model_data.hpp"
#include "model/winding.hpp"

namespace nestbox::detail {
namespace {

constexpr std::size_t cells_per_triangle = 32;  // At two bits a cell, 8 bytes.
constexpr std::size_t min_cells = 1 << 11, max_cells = 1 << 21;
constexpr std::size_t max_open_probes = 256;

}  // namespace

bool has_clear_inside(const ModelData& model, MeshView mesh, const Winding& winding) {
  const double offset = probe_offset(model, winding);
  const auto is_beside_inside = [&](const Corners& triangle) {
    const Double3 step = unit_or(normal_of(triangle), {}) * offset;
    if (step == Double3{}) return false;
    return std::ranges::any_of(std::array{-step, step}, [&](const Double3& side) {
      return insideness(model, winding, centroid(triangle) + side) > clearly_inside;
    });
  };

  const std::size_t stride = winding.closed ? 1 : mesh.triangles.size() / max_open_probes + 1;
  for (std::size_t part = 0; part < mesh.triangles.size(); part += stride) {
    const auto [a, b, c] = mesh.triangles[part];
    if (is_beside_inside({mesh.vertices[a], mesh.vertices[b], mesh.vertices[c]})) return true;
  }
  // The stride may have skipped a whole component.
  return std::ranges::any_of(model.anchors.slots(), [&](PartSlot slot) {
    return is_beside_inside(model.triangles.triangle(slot));
  });
}

std::optional<Interior> build_interior(const ModelData& model, MeshView mesh, Winding winding) {
  if (!has_clear_inside(model, mesh, winding)) return std::nullopt;

  const std::size_t cells =
      std::clamp(cells_per_triangle * mesh.triangles.size(), min_cells, max_cells);
  Interior interior{std::move(winding), CellGrid(model.aabb, cells, 4 * model.tolerance())};
  interior.grid.mark_crossed_by(mesh);
  return interior;
}

}  // namespace nestbox::detail
