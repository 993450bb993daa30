// A step along the normal, the usual way to leave a surface, can end behind the other face of a
// crease. But the incoming ray was in the open just before it went in, or just after it came out.
// So the new ray starts on that one, as near to the hit as it can without touching anything.
#include "query/ray/ray_from.hpp"

#include "query/posed.hpp"
#include "query/validity.hpp"

namespace nestbox {
namespace detail {
namespace {

/// The start is then within 2% of the size of the shape. A ray that is not free by then is inside.
constexpr int max_start_doublings = 14;
/// Below this slope, 3.6 degrees, the incoming ray is free only a long way from its hit.
constexpr double grazing_ray_slope = 1.0 / 16;

/// About how far above a face of the shape a point still touches it.
double touch_height(const Shape& shape, const Double3& normal) {
  const Posed posed(shape);
  const Double3 own = transposed_times(posed.rotation, normal);
  if (posed.model == nullptr)
    return touch_tolerance * (dot(abs(own), posed.half_size) + posed.radius);
  const Double3 in_model = times(own, posed.scale);
  const bool is_per_axis = !posed.model->is_mesh() && !posed.has_round_parts();
  return is_per_axis ? touch_tolerance * dot(abs(in_model), posed.model->half_size)
                     : posed.model->tolerance() * length(in_model);
}

class StartSearch {
 public:
  StartSearch(const Ray& incoming, const Hit& hit, const Shape& target, const Surroundings& around)
      : around_(around),
        origin_(incoming.origin),
        point_(hit.point),
        normal_(hit.normal),
        heading_(unit_or(incoming.direction, {})),
        traveled_(std::abs(dot(point_ - origin_, heading_))),
        touch_(touch_height(target, normal_)) {}

  [[nodiscard]] Double3 run() const {
    double distance = least_;
    for (int i = 0; !is_free(along(distance)); ++i) {
      if (i == max_start_doublings || distance >= farthest_) return in_narrow_gap();
      distance = std::min(2 * distance, farthest_);
    }
    const Double3 start = along(distance);
    if (!sees_hit(start)) return in_narrow_gap();
    if (slope_ > grazing_ray_slope) return start;

    // If it can, it goes back to the hit at the height that it has gained.
    const Ray back{to_point(start),
                   to_vec3(point_ + normal_ * std::max(height_, distance * slope_) - start), 1};
    const Double3 above = start + back.direction;
    return is_free(above) && !around_.blocks(back) ? above : start;
  }

 private:
  [[nodiscard]] Double3 along(double distance) const {
    return distance < farthest_ ? point_ + heading_ * (is_exit_ ? distance : -distance) : origin_;
  }

  [[nodiscard]] bool is_free(const Double3& point) const {
    // Far enough from the origin, rounding can move a point by more than counts as touching.
    return !around_.overlaps(to_point(point)) &&
           (rounding_ < touch_ ||
            !around_.overlaps(Sphere{to_point(point), static_cast<float>(rounding_ / 2)}));
  }

  /// False if there is another surface between, which the incoming ray may have passed through.
  [[nodiscard]] bool sees_hit(const Double3& from) const {
    const Double3 path = point_ - from;
    const double distance = length(path);
    const double blur = tie_ + (touch_tolerance * distance + error_) / slope_;
    return !(distance > blur) || !around_.blocks({to_point(from), to_vec3(path),
                                                  static_cast<float>(1 - blur / distance)});
  }

  /// For a ray that is nowhere free between the hit and the next surface: a free point beside it,
  /// or else one on it, which is at least on the right side of everything.
  [[nodiscard]] Double3 in_narrow_gap() const {
    double distance = least_;
    for (int i = 0; i < max_start_doublings && !sees_hit(along(distance)); ++i) distance /= 2;
    const Double3 lifted = along(distance) + normal_ * height_;
    const bool is_better = is_free(lifted) && sees_hit(lifted) &&
                           !around_.blocks({to_point(lifted), to_vec3(normal_ * -height_), 1});
    return is_better ? lifted : along(distance);
  }

  const Surroundings& around_;
  Double3 origin_, point_, normal_, heading_;
  double traveled_, touch_;
  bool is_exit_ = dot(normal_, heading_) > 0;
  double slope_ = std::max(std::abs(dot(normal_, heading_)), touch_tolerance);
  double rounding_ = position_error * largest(abs(point_));
  double error_ = rounding_ + pair_error * traveled_;  // Of the hit's point.
  double height_ = 2 * touch_ + error_ + tiny;         // At which a point is surely free.
  /// Times tie as floats, so the first hit may be on a face that is this far behind another.
  double tie_ = is_exit_ ? 0 : touch_tolerance / 2 * traveled_;
  // Distances from the hit, along the incoming ray.
  double farthest_ = is_exit_ ? infinity : traveled_;
  double least_ = std::min(tie_ + height_ / slope_, farthest_);
};

}  // namespace

Point start_after(const Ray& incoming, const Hit& hit, const Shape& target,
                  const Surroundings& around) {
  if (hit.started_inside || incoming.direction == Vec3{} || !valid(incoming) || !valid(target) ||
      !is_finite(Double3(hit.point) + hit.normal)) {
    return hit.point;
  }
  return to_point(StartSearch(incoming, hit, target, around).run());
}

}  // namespace detail

Ray ray_from(const Ray& incoming, const Hit& hit, const Shape& shape, const Vec3& direction,
             float max_t) {
  const Point start =
      detail::start_after(incoming, hit, shape,
                          {[&](const Shape& probe) { return overlaps(probe, shape); },
                           [&](const Ray& ray) { return raycast_any(ray, shape); }});
  return {start, direction, max_t};
}

}  // namespace nestbox
