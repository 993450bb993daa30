#include "model/build.hpp"

#include <algorithm>

#include "math/rotation.hpp"
#include "model/bound.hpp"
#include "model/convexity.hpp"
#include "model/internal_edges.hpp"
#include "model/orientation.hpp"
#include "model/topology.hpp"

namespace nestbox::detail {

namespace {

template <class Tree, class IsChosen>
Anchors anchors_on(const Tree& tree, const IsChosen& is_chosen) {
  std::vector<PartSlot> slots;
  tree.for_each_slot([&](PartSlot slot) {
    if (is_chosen(tree.part(slot))) slots.push_back(slot);
  });
  return Anchors(std::move(slots));
}

template <class Visit>
void for_each_corner(std::span<const OrientedBox> boxes, const Visit& visit) {
  for (const OrientedBox& box : boxes) {
    for (int corner = 0; corner < 8; ++corner) {
      const Double3 signs((corner & 1) * 2 - 1, (corner & 2) - 1, (corner >> 1 & 2) - 1);
      visit(box.center + box.half_edges() * signs);
    }
  }
}

/// Made things tend to have their largest face, and one of its edges, along their best box.
Quat rotation_for(const Mesh& mesh) {
  Triangle largest_face{};
  double most = -1;
  for (const Triangle& each : mesh.triangles) {
    const Double3 corner = mesh.vertices[each[0]];
    const double size =
        length_squared(cross(mesh.vertices[each[1]] - corner, mesh.vertices[each[2]] - corner));
    if (size > most) most = size, largest_face = each;
  }
  const Corners face = corners_of(mesh, largest_face);
  std::vector<Matrix> hints(1);
  for (int i = 0; i < 3; ++i) {
    hints.push_back(frame_along(face[(i + 1) % 3] - face[i], normal_of(face)));
  }
  return bound_rotation(std::vector<Double3>(mesh.vertices.begin(), mesh.vertices.end()), hints);
}

Quat rotation_for(std::span<const OrientedBox> boxes) {
  std::vector<Double3> corners;
  for_each_corner(boxes, [&](const Double3& corner) { corners.push_back(corner); });
  std::vector<Matrix> hints(1);
  for (const OrientedBox& box : boxes) hints.push_back(box.axes);
  return bound_rotation(corners, hints);
}

/// The solid's vertices, or the corners of the box around it if it is round.
void add_points(const Solid& solid, const OrientedBox& box, std::vector<Double3>& points) {
  const auto add = [&](const Double3& point) { points.push_back(point); };
  solid.is_round() ? for_each_corner({&box, 1}, add) : solid.convex(no_stretch).each_vertex(add);
}

/// All of a fit that follows from `model.boxes`.
void fit_tree(ModelData& model) {
  model.least_half_size = infinity;
  for (const OrientedBox& box : model.boxes)
    model.least_half_size = std::min(model.least_half_size, smallest(box.half_size));
  model.box_tree.fit(model.boxes);
  fit_extent(model, model.box_tree.bounds);
}

void fit(ModelData& model, MeshView mesh) {
  model.triangles.fit(mesh);
  fit_extent(model, model.triangles.bounds);
  model.anchors.fit([&](PartSlot slot) { return centroid(model.triangles.triangle(slot)); });
  BoundFit bound(model.bound.rotation);
  for (const Vec3& vertex : mesh.vertices) bound.add(vertex);
  model.bound = bound.box();
}

void fit(ModelData& model, std::span<const Box> boxes) {
  std::ranges::copy(boxes, model.given_boxes.begin());
  std::ranges::copy(boxes, model.given_parts.begin());
  std::ranges::transform(boxes, model.boxes.begin(),
                         [](const Box& box) { return OrientedBox(box); });
  fit_tree(model);
  model.anchors.fit([&](PartSlot slot) { return model.boxes[model.box_tree.part(slot)].center; });
  BoundFit bound(model.bound.rotation);
  for_each_corner(model.boxes, [&](const Double3& corner) { bound.add(corner); });
  model.bound = boxes.size() == 1 ? boxes[0] : bound.box();
}

}  // namespace

void fit_extent(ModelData& model, const Aabb& aabb) {
  model.aabb = aabb;
  model.reach = largest(max(-aabb.least(), aabb.most()));
  model.middle = aabb.center();
  model.half_size = aabb.half_size();
  model.radius = length(model.half_size);
}

void fit_aligned_bound(ModelData& model) {
  constexpr double rounding_up = 1 + touch_tolerance / 2;
  model.bound = {to_point(model.middle), to_vec3(model.half_size * rounding_up)};
}

Box bound_around(std::span<const Solid> solids, const Quat& rotation) {
  const Matrix axes = rotation_matrix(rotation);
  BoundFit bound(rotation);
  for (const Solid& solid : solids) {
    for (const Double3& axis : axes.columns)
      bound.add(solid.farthest(axis)), bound.add(solid.farthest(-axis));
  }
  return bound.box();
}

OrientedBox box_around(const Solid& solid) {
  const OrientedBox& frame = solid.frame;
  if (solid.kind != Solid::Kind::hull)
    return {frame.center, frame.half_size + no_stretch * solid.radius, frame.axes};
  // A box mostly lies along an edge of one of the largest facets.
  constexpr std::size_t facets_to_try = 16;
  const Convex hull = solid.convex(no_stretch);
  std::vector<Double3> points;
  add_points(solid, frame, points);
  std::vector<Matrix> hints(1);
  for (const Polytope::Facet& facet :
       std::span(hull.hull->facets).first(std::min(hull.hull->facets.size(), facets_to_try))) {
    for (std::size_t i = 0; i < facet.corners.size(); ++i) {
      const Double3 edge =
          points[facet.corners[(i + 1) % facet.corners.size()]] - points[facet.corners[i]];
      hints.push_back(frame_along(edge, unit_or(hull.normals_from_cube() * facet.normal, {})));
    }
  }
  BoundFit fit(bound_rotation(points, hints));
  for (const Double3& point : points) fit.add(point);
  return OrientedBox(fit.box());
}

ModelData build_model(const Mesh& mesh, const MeshOptions& options) {
  ModelData model{.kind = ModelKind::mesh,
                  .part_count = static_cast<std::uint32_t>(mesh.triangles.size()),
                  .bound = {.rotation = rotation_for(mesh)},
                  .triangles = TriangleBvh::build(mesh),
                  .hollow = options.hollow || options.one_sided,
                  .one_sided = options.one_sided};
  const std::vector<bool> starts_component = component_starts(mesh);
  model.anchors =
      anchors_on(model.triangles, [&](std::uint32_t part) { return starts_component[part]; });
  fit(model, mesh);
  const Adjacency adjacency(mesh);
  model.flags = find_internal_edges(mesh, adjacency);
  // A mesh in a plane of the axes has no inside, and one point has no radius to divide by.
  if (!model.hollow && smallest(model.half_size) > 0) {
    model.interior = build_interior(model, mesh, orient(model, mesh, adjacency));
  }
  ConvexityScratch scratch(mesh);
  model.is_convex = is_convex_solid(model, mesh, adjacency, scratch);
  if (model.is_convex) model.hill_climb = std::make_shared<HillClimb>(mesh, model.flags);
  return model;
}

ModelData build_model(std::span<const Box> boxes) {
  ModelData model{.kind = ModelKind::boxes,
                  .part_count = static_cast<std::uint32_t>(boxes.size()),
                  .given_boxes = std::vector<Box>(boxes.size()),
                  .boxes = std::vector<OrientedBox>(boxes.begin(), boxes.end()),
                  .given_parts = std::vector<Part>(boxes.size())};
  model.is_convex = boxes.size() == 1;
  model.bound.rotation = rotation_for(model.boxes);
  model.box_tree = BoxBvh::build(model.boxes);
  model.anchors = anchors_on(model.box_tree, [](std::uint32_t) { return true; });
  fit(model, boxes);
  return model;
}

ModelData build_model(std::span<const Part> parts, Solids unpacked) {
  ModelData model{.kind = ModelKind::solids,
                  .part_count = static_cast<std::uint32_t>(parts.size()),
                  .is_convex = parts.size() == 1,
                  .given_parts = {parts.begin(), parts.end()},
                  .solids = std::move(unpacked)};
  std::vector<Double3> points;
  std::vector<Matrix> hints(1);
  for (const Solid& solid : model.solids.all()) {
    const OrientedBox& box = model.boxes.emplace_back(box_around(solid));
    add_points(solid, box, points);
    hints.push_back(box.axes);
  }
  model.box_tree = BoxBvh::build(model.boxes);
  fit_tree(model);
  model.anchors = anchors_on(model.box_tree, [](std::uint32_t) { return true; });
  model.anchors.fit(
      [&](PartSlot slot) { return model.solids[model.box_tree.part(slot)].frame.center; });
  model.bound = bound_around(model.solids.all(), bound_rotation(points, hints));
  return model;
}

ModelData build_model(TriangleBvh over_height_field) {
  const auto part_count = over_height_field.field.part_count();
  ModelData model{.kind = ModelKind::mesh,
                  .part_count = part_count,
                  .triangles = std::move(over_height_field),
                  .hollow = true};
  const TriangleBvh& tree = model.triangles;
  std::vector<PartSlot> slots{tree.slot(0)};
  if (tree.field.has_holes()) {
    const std::vector<bool> starts_component = component_starts(tree.field.mesh());
    std::size_t next = 0;  // The slots of a field come in the order of its mesh.
    slots.clear();
    tree.for_each_slot([&](PartSlot slot) {
      if (starts_component[next++]) slots.push_back(slot);
    });
  }
  model.anchors = Anchors(std::move(slots));
  model.anchors.fit([&](PartSlot slot) { return centroid(tree.triangle(slot)); });
  fit_extent(model, tree.bounds);
  BoundFit bound(Quat{});
  bound.add(tree.bounds.least()), bound.add(tree.bounds.most());
  model.bound = bound.box();
  return model;
}

}  // namespace nestbox::detail
