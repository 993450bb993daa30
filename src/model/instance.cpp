// A model at a pose.
#include <nestbox/model.hpp>

#include "model/bound.hpp"
#include "model/model_data.hpp"
#include "query/validity.hpp"

namespace nestbox {

Instance::Instance(const detail::ModelData* model, const Transform& transform)
    : model_(model), transform_(transform), to_model_{}, valid_(detail::valid(transform)) {
  if (!valid_) return;
  const detail::Matrix rotation = detail::rotation_matrix(transform.rotation);
  const detail::Double3 scale = transform.scale;
  const detail::Double3 x = rotation[0] * (1 / scale.x), y = rotation[1] * (1 / scale.y),
                        z = rotation[2] * (1 / scale.z);
  to_model_ = {x.x, x.y, x.z, y.x, y.y, y.z, z.x, z.y, z.z};
}

Box Instance::bound() const {
  using namespace detail;
  if (!valid_) return {transform_.position, {-1, -1, -1}};  // Invalid too, so it hits nothing.

  const OrientedBox box(model_->bound);
  const Matrix to_world = scaled(rotation_matrix(transform_.rotation), transform_.scale);
  const Matrix directions = to_world * box.axes;
  const Matrix edges = scaled(directions, box.half_size);

  // Under shear the edges are no longer square. Follow the longest, and keep the axes' order.
  const int first =
      largest_axis({length_squared(edges[0]), length_squared(edges[1]), length_squared(edges[2])});
  const int second = (first + 1) % 3, third = (first + 2) % 3;
  const Matrix frame = frame_along(directions[first], directions[third]);
  Matrix axes;
  axes[first] = frame[0], axes[second] = frame[1], axes[third] = frame[2];

  const Quat rotation = to_quat(axes);
  const Double3 half = aligned_half_size(transposed(rotation_matrix(rotation)) * edges);
  return {to_point(to_world * box.center + transform_.position),
          {rounded_up(half.x), rounded_up(half.y), rounded_up(half.z)},
          rotation};
}

}  // namespace nestbox
