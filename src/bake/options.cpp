#include "bake/options.hpp"

#include "bake/enclosing_hull.hpp"

namespace nestbox::detail::baking {
namespace {

// More would take minutes, and be slower to query than the triangles themselves.
constexpr int most_parts = 1024;
constexpr int most_hull_vertices = 255;  // The most that every physics engine takes.

}  // namespace

Result<void> check_options(const PartOptions& options) {
  const auto invalid = [](const char* message) { return Error{ErrorCode::invalid_input, message}; };
  if (options.max_parts < 1) return invalid("max_parts must be at least 1");
  if (std::isnan(options.tolerance) || options.tolerance < 0) {
    return invalid("tolerance must not be negative or NaN");
  }
  if (options.hull_vertices < fewest_hull_vertices || options.hull_vertices > most_hull_vertices) {
    return invalid("hull_vertices must be from 4 to 255");
  }
  if (options.mirror < Mirror::none || options.mirror > Mirror::z) {
    return invalid("mirror must be none, x, y or z");
  }
  if (options.shapes.hull && options.mirror != Mirror::none &&
      options.hull_vertices < 2 * fewest_hull_vertices) {
    return invalid("with a mirror, hull_vertices must be at least 8");
  }
  return {};
}

Palette palette_of(const PartOptions& options) {
  Palette palette{{}, static_cast<std::size_t>(options.hull_vertices)};
  const PartKinds& shapes = options.shapes;
  if (shapes.sphere) palette.kinds.push_back(Kind::sphere);
  if (shapes.capsule) palette.kinds.push_back(Kind::capsule);
  if (shapes.box) palette.kinds.push_back(Kind::box);
  if (shapes.cylinder) palette.kinds.push_back(Kind::cylinder);
  if (shapes.hull) palette.kinds.push_back(Kind::hull);
  if (palette.kinds.empty()) palette.kinds.push_back(Kind::box);
  return palette;
}

std::size_t part_limit(const PartOptions& options) {
  return static_cast<std::size_t>(std::min(options.max_parts, most_parts));
}

PartKinds without_round(const PartKinds& shapes) {
  return shapes.box || shapes.hull ? PartKinds{.box = shapes.box, .hull = shapes.hull} : shapes;
}

}  // namespace nestbox::detail::baking
