// bake_animated: cuts the skin into patches, searches for hit boxes on some poses, and then builds
// each around its patches in all poses.
#include <nestbox/bake_scene.hpp>
#include <numeric>

#include "bake/enclosing_hull.hpp"
#include "bake/options.hpp"
#include "bake/scene/hitbox_search.hpp"
#include "bake/scene/outlines.hpp"

namespace nestbox {
namespace detail::baking {
namespace {

constexpr double patches_per_hitbox = 80, fewest_patches = 1000, most_patches = 20'000;

// In bone space. It takes in the outlines' resolution, and what another player's rounding moves.
constexpr double hitbox_padding = 5 * outline_resolution;
// The same for the rounding of the part itself, as a share of its reach in the node's frame.
constexpr double stored_rounding = 0x1p-21;

/// Where each stage ends, as a share of the whole bake.
constexpr double keys_chosen = 0.05, lines_drawn = 0.1, search_done = 0.85, outlines_traced = 0.97;

Result<void> check_animated_options(const PartOptions& options) {
  if (options.mirror != Mirror::none) {
    return Error{ErrorCode::invalid_input, "an animated bake takes no mirror"};
  }
  if (options.tolerance > 0) {
    return Error{ErrorCode::invalid_input, "an animated bake takes no tolerance"};
  }
  return check_options(options);
}

Result<Part> round_part_around(std::span<const Double3> outline, const Form& form, const Bone& bone,
                               double padding) {
  PointSet points;
  for (const Double3& point : outline) points.add(to_vec3(point));
  WorkMeter meter = WorkMeter::unlimited();
  Fit fit = fit_around(points, form, 0, meter);
  for (const Double3& point : outline) fit.include(point);
  fit = fit.grown(padding / bone.scale);

  const Double3 half_axis = fit.box.axes[2] * fit.half_length();
  const Point a = to_point(Rounding().rounded(bone.in_node(fit.box.center() - half_axis)));
  const Point b = to_point(Rounding().rounded(bone.in_node(fit.box.center() + half_axis)));
  const double radius = fit.radius() * bone.scale;
  if (!std::isfinite(radius) || radius > Rounding::largest_float) {
    return Error{ErrorCode::too_large, "a round part would be too large for a float"};
  }
  if (fit.kind == Kind::sphere) return Part{Sphere{a, rounded_up(radius)}};
  if (fit.kind == Kind::capsule) return Part{Capsule{a, b, rounded_up(radius)}};
  // Rounding the ends of a flat cylinder tilts it, which moves the rim farther than the padding.
  const Double3 axis = unit_or(Double3(b) - a, {});
  const double rim = radius * length(cross(axis, fit.box.axes[2]));
  return Part{lengthened({a, b, rounded_up(radius)}, rim)};
}

/// In the frame of the bone's node.
Result<Part> part_around(std::span<const Double3> outline, const Form& form, const Bone& bone,
                         std::size_t hull_vertices) {
  std::vector<Double3> points(outline.size());
  std::ranges::transform(outline, points.begin(), [&](auto& p) { return bone.in_node(p); });
  const FitBox bound = bounding_box(points);
  const double padding =
      hitbox_padding * bone.scale + stored_rounding * length(max(abs(bound.low), abs(bound.high)));
  if (is_round(form.kind)) return round_part_around(outline, form, bone, padding);

  if (form.kind == Kind::box) {
    const Rounding to_floats;
    const auto corners = corners_of(bounding_box(points, form.axes).grown(padding));
    const Result<Box> box = box_around(corners, form.axes, &to_floats);
    return box ? Result<Part>(*box) : box.error();
  }
  // Padding makes a cluster of each vertex, which the limit collapses again.
  const std::size_t limit = std::min(hull_vertices, std::max<std::size_t>(8, 2 * points.size()));
  Result<Hull> hull = enclosing_hull(widened(points, all_axes(padding)), limit, {},
                                     [](const Double3&) { return false; });
  return hull ? Result<Part>(std::move(*hull)) : hull.error();
}

Result<void> lengthen_cylinders(const Rig& rig, SceneCollider& collider) {
  std::vector<double> overhangs(collider.parts.size());
  std::vector<Matrix4> matrices(rig.scene().nodes.size());
  for (const Moment& moment : rig.moments()) {
    if (auto posed = pose_at(rig.scene(), moment, matrices, {}); !posed) return posed;
    for (std::size_t part = 0; part < overhangs.size(); ++part) {
      const auto* cylinder = std::get_if<Cylinder>(&collider.parts[part]);
      const NodeFrame frame = frame_of(matrices[collider.nodes[collider.node_of_part[part]].index]);
      if (cylinder) overhangs[part] = std::max(overhangs[part], rim_overhang(*cylinder, frame));
    }
  }
  for (std::size_t part = 0; part < overhangs.size(); ++part) {
    auto* cylinder = std::get_if<Cylinder>(&collider.parts[part]);
    if (cylinder) *cylinder = lengthened(*cylinder, overhangs[part]);
  }
  return {};
}

class AnimatedBake {
 public:
  AnimatedBake(const Rig& rig, const PartOptions& options) : rig_(rig), options_(options) {}

  Result<SceneCollider> run() const {
    const double count = patches_per_hitbox * static_cast<double>(part_limit(options_));
    const auto patches = cut_into_patches(rig_, std::clamp(count, fewest_patches, most_patches));
    if (!patches) return patches.error();
    const Result<std::vector<Hitbox>> hitboxes = search(*patches);
    if (!hitboxes) return hitboxes.error();
    const auto outlines =
        outlines_of(rig_, *patches, *hitboxes, stage(search_done, outlines_traced));
    if (!outlines) return outlines.error();
    return collider_of(*hitboxes, *outlines);
  }

 private:
  Progress stage(double from, double to) const {
    return [&progress = options_.progress, from, to](double share) {
      return !progress || progress(static_cast<float>(from + share * (to - from)));
    };
  }

  /// They come in the order of their nodes, and on each the largest first.
  Result<std::vector<Hitbox>> search(std::span<const Patch> patches) const {
    Result<std::vector<Pose>> keys = key_poses(rig_, patches, stage(0, keys_chosen));
    if (!keys) return keys.error();
    Sweeps sweeps(patches, std::move(*keys));
    const std::size_t limit = part_limit(options_);
    const auto lines =
        NearMisses::from(rig_, sweeps.ranges(), limit, stage(keys_chosen, lines_drawn));
    if (!lines) return lines.error();

    const Progress progress = stage(lines_drawn, search_done);
    WorkMeter meter(work_for_hitboxes(limit, rig_.bones().size()), progress);
    const PartOptions uneven{without_round(options_.shapes), 1, options_.hull_vertices};
    Workshop shop{rig_.bones(),       patches, sweeps, *lines, meter, palette_of(options_),
                  palette_of(uneven), limit};
    std::vector<Hitbox> hitboxes = search_hitboxes(shop);
    if (meter.canceled()) return bake_canceled();
    std::ranges::stable_sort(hitboxes, {}, [&](const Hitbox& hitbox) {
      return std::pair(rig_.bones()[hitbox.bone].node, -hitbox.fit.area());
    });
    return hitboxes;
  }

  Result<SceneCollider> collider_of(std::span<const Hitbox> hitboxes,
                                    std::span<const std::vector<Double3>> outlines) const {
    const Progress progress = stage(outlines_traced, 1);
    SceneCollider collider{.faces = rig_.scene().mesh.triangles.size()};
    for (std::size_t index = 0; index < hitboxes.size(); ++index) {
      if (!progress(static_cast<double>(index) / static_cast<double>(hitboxes.size()))) {
        return bake_canceled();
      }
      if (outlines[index].empty()) continue;
      const Bone& bone = rig_.bones()[hitboxes[index].bone];
      Result<Part> part = part_around(outlines[index], hitboxes[index].fit.form(), bone,
                                      static_cast<std::size_t>(options_.hull_vertices));
      if (!part) return part.error();
      add_part(collider, std::move(*part), rig_.scene(), bone.node);
    }
    if (options_.shapes.cylinder) {
      if (const auto done = lengthen_cylinders(rig_, collider); !done) return done.error();
    }
    if (!progress(1)) return bake_canceled();
    return collider;
  }

  const Rig& rig_;
  const PartOptions& options_;
};

}  // namespace
}  // namespace detail::baking

Result<SceneCollider> bake_animated(const Scene& scene, const PartOptions& options,
                                    std::span<const std::size_t> clips) {
  using namespace detail::baking;
  if (const auto checked = check_animated_options(options); !checked) return checked.error();
  if (const auto checked = check_scene(scene); !checked) return checked.error();
  const Result<Rig> rig = Rig::from(scene, clips);
  if (!rig) return rig.error();
  return AnimatedBake(*rig, options).run();
}

}  // namespace nestbox
