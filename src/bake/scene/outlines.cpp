#include "bake/scene/outlines.hpp"

#include <algorithm>
#include <map>

#include "bake/options.hpp"
#include "bake/polytope.hpp"
#include "bake/uncovered.hpp"

namespace nestbox::detail::baking {
namespace {

constexpr std::size_t fewest_points_to_reduce = 2000, filter_vertices = 24;
constexpr double filter_rounding = 1e-6;  // Of the filter's reach: it is tested in float.

/// The convex hull of a stream of points.
class StreamingHull {
 public:
  void add(std::span<const Double3> points) {
    PointSet rounded;
    rounded.reserve(points.size());
    for (const Double3& point : points) rounded.add(to_vec3(point));
    const Subset inside = points_in(rounded, filter_);
    for (std::size_t index = 0; index < points.size(); ++index) {
      if (!inside.has(index)) points_.push_back(points[index]);
    }
    if (points_.size() > next_reduction_) reduce();
  }

  std::vector<Double3> finish() {
    reduce();
    return std::move(points_);
  }

 private:
  void reduce() {
    if (points_.empty()) return;
    const FitBox bound = bounding_box(points_);
    const Grid grid(bound, finest_grid_bits);
    if (const auto hull = quickhull(points_, grid, points_.size())) {
      points_ = sources_of(hull->polytope, points_);
    }
    if (const auto inner = quickhull(points_, grid, filter_vertices)) {
      filter_ = hull_fit(inner->polytope.facets(grid), sources_of(inner->polytope, points_))
                    .grown(-filter_rounding * length(max(abs(bound.low), abs(bound.high))));
    }
    next_reduction_ = 2 * points_.size() + fewest_points_to_reduce;
  }

  std::vector<Double3> points_;
  Fit filter_;  // Lies within the hull, and spares most points a closer look.
  std::size_t next_reduction_ = fewest_points_to_reduce;
};

/// The patches of one hit box that come and go together, as one.
struct Duty {
  std::size_t hitbox;
  Patch patch;
  std::vector<Double3> last_taken;
};

std::vector<Duty> duties_of(std::span<const Patch> patches, std::span<const Hitbox> hitboxes) {
  std::vector<Duty> duties;
  for (std::size_t hitbox = 0; hitbox < hitboxes.size(); ++hitbox) {
    std::map<std::pair<std::uint32_t, bool>, std::size_t> duty_of;
    for (const std::uint32_t index : hitboxes[hitbox].patches) {
      const Patch& patch = patches[index];
      const auto [entry, is_new] =
          duty_of.try_emplace({patch.bone, patch.is_remnant}, duties.size());
      if (is_new) duties.push_back({hitbox, {{}, patch.bone, patch.home, patch.is_remnant}, {}});
      std::vector<SkinPoint>& points = duties[entry->second].patch.points;
      points.insert(points.end(), patch.points.begin(), patch.points.end());
    }
  }
  for (Duty& duty : duties) {
    std::vector<SkinPoint>& points = duty.patch.points;
    remove_repeats(points);
    // A point between vertices that are all here adds nothing.
    const std::vector<SkinPoint> all = points;
    const auto has = [&](std::uint32_t vertex) {
      return std::binary_search(all.begin(), all.end(), SkinPoint::at_vertex(vertex));
    };
    std::erase_if(points, [&](const SkinPoint& point) {
      return (point.second != 0 || point.third != 0) && std::ranges::all_of(point.vertices, has);
    });
    duty.last_taken.assign(points.size(), all_axes(unbounded));
  }
  return duties;
}

class OutlineTracer {
 public:
  OutlineTracer(std::span<const Patch> patches, std::span<const Hitbox> hitboxes)
      : hitboxes_(hitboxes), duties_(duties_of(patches, hitboxes)), hulls_(hitboxes.size()) {}

  /// False if some patch is where no hit box can reach.
  bool trace(const Pose& pose) {
    for (Duty& duty : duties_) {
      if (!duty.patch.is_in(pose)) continue;
      if (!frame_of_hitbox(duty.hitbox, pose).is_collapsed) {
        take(duty, pose);
      } else if (!take_flattened(duty, pose) && !pass_on(duty, pose)) {
        return false;
      }
    }
    return true;
  }

  std::vector<std::vector<Double3>> finish() {
    std::vector<std::vector<Double3>> outlines;
    outlines.reserve(hulls_.size());
    for (StreamingHull& hull : hulls_) outlines.push_back(hull.finish());
    return outlines;
  }

 private:
  const Pose::Frame& frame_of_hitbox(std::size_t hitbox, const Pose& pose) const {
    return pose.frames[hitboxes_[hitbox].bone];
  }

  void take(Duty& duty, const Pose& pose) {
    const NodeFrame& from_model = frame_of_hitbox(duty.hitbox, pose).from_model;
    taken_.clear();
    for (std::size_t index = 0; index < duty.last_taken.size(); ++index) {
      const Double3 point = from_model * duty.patch.points[index].in(pose);
      if (length_squared(point - duty.last_taken[index]) <=
          outline_resolution * outline_resolution) {
        continue;
      }
      duty.last_taken[index] = point;
      taken_.push_back(point);
    }
    hulls_[duty.hitbox].add(taken_);
  }

  /// A collapsed part still covers what has collapsed with it. That must do if all have.
  bool take_flattened(const Duty& duty, const Pose& pose) {
    const auto is_live = [&](const Hitbox& hitbox) {
      return !pose.frames[hitbox.bone].is_collapsed;
    };
    if (!pose.is_all_collapsed && std::ranges::any_of(hitboxes_, is_live)) return false;
    const NodeFrame& frame = frame_of_hitbox(duty.hitbox, pose).to_model;
    const Stretch stretch(frame);
    const double noise = hole_tolerance(stretch.most() / 2, 2 * length(frame.origin));
    taken_.clear();
    for (const SkinPoint& point : duty.patch.points) {
      const auto found =
          stretch.preimage(point.in(pose), hitboxes_[duty.hitbox].fit.box.center(), noise);
      if (!found) return false;
      taken_.push_back(*found);
    }
    hulls_[duty.hitbox].add(taken_);
    return true;
  }

  /// To the hit box that is not collapsed and has the least way to grow.
  bool pass_on(const Duty& duty, const Pose& pose) {
    std::optional<std::size_t> best;
    double least_growth = unbounded;
    for (std::size_t hitbox = 0; hitbox < hitboxes_.size(); ++hitbox) {
      const Pose::Frame& frame = frame_of_hitbox(hitbox, pose);
      if (frame.is_collapsed) continue;
      double growth = -unbounded;
      for (const SkinPoint& point : duty.patch.points) {
        growth =
            std::max(growth, hitboxes_[hitbox].fit.box.excess(frame.from_model * point.in(pose)));
      }
      if (growth >= least_growth) continue;
      least_growth = growth;
      best = hitbox;
    }
    if (!best) return false;
    Duty passed{*best, duty.patch, {duty.last_taken.size(), all_axes(unbounded)}};
    take(passed, pose);
    return true;
  }

  std::span<const Hitbox> hitboxes_;
  std::vector<Duty> duties_;
  std::vector<StreamingHull> hulls_;
  std::vector<Double3> taken_;
};

}  // namespace

Result<std::vector<std::vector<Double3>>> outlines_of(const Rig& rig,
                                                      std::span<const Patch> patches,
                                                      std::span<const Hitbox> hitboxes,
                                                      const Progress& progress) {
  OutlineTracer tracer(patches, hitboxes);
  const std::size_t count = rig.moments().size();
  Pose pose;
  for (std::size_t moment = 0; moment < count; ++moment) {
    if (!progress(static_cast<double>(moment) / static_cast<double>(count))) return bake_canceled();
    if (const auto posed = rig.pose(moment, pose); !posed) return posed.error();
    if (tracer.trace(pose)) continue;
    return Error{ErrorCode::invalid_input,
                 describe(rig.scene(), rig.moments()[moment]) +
                     ", the bones of all the parts are scaled to zero, but the mesh is not: allow "
                     "more parts, or leave the clip out"};
  }
  return tracer.finish();
}

}  // namespace nestbox::detail::baking
