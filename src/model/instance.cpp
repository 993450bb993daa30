// A model at a pose.
#include <nestbox/model.hpp>

#include "math/rotation.hpp"
#include "math/validity.hpp"
#include "model/model_data.hpp"

namespace nestbox {
namespace detail {
namespace {

/// Square axes for a box that may be sheared, in the order of its own. They follow its longest edge
/// and its largest face, so that a rod stays thin and a plate flat.
Matrix frame_for(const Matrix& directions, const Matrix& edges) {
  const Double3 sizes{length_squared(edges[0]), length_squared(edges[1]), length_squared(edges[2])};
  const int first = largest_axis(sizes), second = (first + 1) % 3, third = (first + 2) % 3;
  const Matrix frame =
      frame_along(directions[first], sizes[third] >= sizes[second]
                                         ? directions[third]
                                         : cross(directions[first], directions[second]));
  Matrix axes;
  axes[first] = frame[0], axes[second] = frame[1], axes[third] = frame[2];
  return axes;
}

}  // namespace
}  // namespace detail

Instance::Instance(const detail::ModelData* model, const Transform& transform)
    : model_(model), transform_(transform), valid_(detail::valid(transform)) {
  if (!valid_) [[unlikely]] {
    to_model_ = {};  // There may be no inverse.
    return;
  }
  const detail::Matrix rotation = detail::rotation_matrix(transform.rotation);
  const detail::Double3 scale = transform.scale;
  const detail::Double3 x = rotation[0] * (1 / scale.x), y = rotation[1] * (1 / scale.y),
                        z = rotation[2] * (1 / scale.z);
  to_model_ = {{{x.x, y.x, z.x, 0}, {x.y, y.y, z.y, 0}, {x.z, y.z, z.z, 0}}};
}

Box Instance::bound() const {
  using namespace detail;
  // Invalid too, so it hits nothing.
  if (!Access::is_valid(*this)) return {transform_.position, {-1, -1, -1}};

  const OrientedBox box(model_->bound);
  const Matrix to_world = scaled(rotation_matrix(transform_.rotation), transform_.scale);
  const Matrix directions = to_world * box.axes;
  const Matrix edges = scaled(directions, box.half_size);
  const Quat rotation = to_quat(frame_for(directions, edges));
  const Matrix to_bound = transposed(rotation_matrix(rotation));

  // Far from the origin, even a double rounds the center by more than a small box's tolerance.
  const Double3 offset = to_world * box.center, center = offset + transform_.position;
  const Double3 lost = offset - (center - transform_.position);
  const Double3 half = aligned_half_size(to_bound * edges) + abs(to_bound * lost) +
                       no_stretch * model_->swell(transform_.scale);
  return {to_point(center), {rounded_up(half.x), rounded_up(half.y), rounded_up(half.z)}, rotation};
}

}  // namespace nestbox
