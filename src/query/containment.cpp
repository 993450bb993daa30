#include "query/containment.hpp"

#include "convex/gjk.hpp"
#include "convex/separation.hpp"
#include "model/inside.hpp"
#include "query/midphase/candidates.hpp"
namespace nestbox::detail {
namespace {

bool sphere_meets_part(const Posed& shape, const Double3& center, double radius) {
  Posed sphere{Point{}};
  sphere.size = sphere.reach = sphere.radius = radius;
  const Pair pair{sphere, shape, {}, center};
  return find_touching(pair, [&](Candidate candidate) {
    const Convex a = pair.convex_a(candidate), b = pair.convex_b(candidate);
    return b.hull != nullptr ? are_within(a, b, radius + noise_of(a, b))
                             : distance_between(a, b).gap <= 0;
  });
}

/// A part of `inner` with a point inside `outer`, and that point in the frame of `outer`.
std::optional<std::pair<PartSlot, Double3>> inner_point(const Posed& inner, const Matrix& rotation,
                                                        const Double3& offset, const Posed& outer,
                                                        double depth) {
  if (inner.model == nullptr) {
    if (!is_deep_inside(outer, offset, depth)) return std::nullopt;
    return {{0, offset}};
  }
  const Matrix rows = transposed(scaled(rotation, inner.scale));
  const double pad = culling_pad * (inner.reach + outer.reach);
  const Vec3 shift = to_vec3(offset - outer.middle());
  const Vec3 half_size =
      to_vec3(times(outer.model->half_size, abs(outer.scale)) + Double3{pad, pad, pad});
  const AnchorWindow window{
      {to_vec3(rows[0]), to_vec3(rows[1]), to_vec3(rows[2])}, shift, half_size};
  std::optional<std::pair<PartSlot, Double3>> found;
  const auto try_part = [&](PartSlot slot) {
    const Convex part = inner.convex(slot);
    const Double3 point = rotation * part.center() + offset;
    // Around the center of a round part there is more of it, which is deeper still.
    if (is_deep_inside(outer, point, part.radius > depth ? 0 : depth)) found = {slot, point};
    return found.has_value();
  };
  if (inner.has_all_parts()) {
    inner.model->anchors.find(window, try_part);
  } else {
    // Refused parts may cut a component in two, so each part near the mesh is its own anchor.
    const Posed bounds(Box{.half_size = half_size});
    find_touching(
        {bounds, inner, transposed(rotation), transposed_times(rotation, outer.middle() - offset)},
        [&](Candidate candidate) { return try_part(candidate.b); });
  }
  return found;
}

}  // namespace

bool is_deep_inside(const Posed& mesh, const Double3& point, double depth) {
  return encloses(*mesh.model, mesh.to_model(point)) &&
         (depth == 0 || !sphere_meets_part(mesh, point, depth));
}

bool is_clear(const Posed& shape, const Double3& center, double radius) {
  return !sphere_meets_part(shape, center, radius) &&
         !(shape.is_solid_mesh() && is_deep_inside(shape, center, 0));
}

std::optional<Contained> find_contained(const Pair& pair, double depth) {
  if (pair.b.is_solid_mesh()) {
    if (const auto found = inner_point(pair.a, pair.rotation, pair.offset, pair.b, depth)) {
      return Contained{found->second, found->first, true};
    }
  }
  if (pair.a.is_solid_mesh()) {
    if (const auto found =
            inner_point(pair.b, transposed(pair.rotation), pair.to_a({}), pair.a, depth)) {
      return Contained{pair.from_a(found->second), found->first, false};
    }
  }
  return std::nullopt;
}

}  // namespace nestbox::detail
