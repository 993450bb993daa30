#include "loading.hpp"

#include <nestbox/io.hpp>

#include "failure.hpp"

namespace nestbox::cli {
namespace {

bool is_baked(const std::string& path) {
  const Result<ColliderFormat> format = collider_format(path);
  return format && (*format == ColliderFormat::json || *format == ColliderFormat::nbx);
}

}  // namespace

Collider load_model(const std::string& path, const MeshOptions& options) {
  if (is_baked(path) && !options.hollow) return take(read_collider(path));
  const Geometry geometry = load_geometry(path);
  if (!geometry.parts.empty()) {
    throw BadInput(path + ": holds parts, which are always solid; --hollow is for triangles");
  }
  return {take(Model::from_mesh(geometry.mesh, options), path), geometry.faces};
}

Geometry load_geometry(const std::string& path) {
  if (is_baked(path)) {
    const auto [model, faces] = take(read_collider(path));
    return {model.mesh(), {model.parts().begin(), model.parts().end()}, faces};
  }
  Geometry geometry{take(read_mesh(path))};
  geometry.faces = geometry.mesh.triangles.size();
  return geometry;
}

}  // namespace nestbox::cli
