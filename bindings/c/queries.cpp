#include <array>

#include "meshes.hpp"
#include "shapes.hpp"

namespace nestbox::c_api {
namespace {

template <class Position>
std::size_t count_inside(const Shape& shape, const void* points, std::size_t count,
                         std::size_t stride, std::uint8_t* inside) {
  if (stride == 0) stride = sizeof(Position);
  if (points == nullptr || stride < sizeof(Position)) {
    if (inside != nullptr) std::fill_n(inside, count, 0);
    return 0;
  }
  if (inside != nullptr)
    return contains(shape, Strided<Position>{points, count, stride}, {inside, count});

  std::array<std::uint8_t, 1024> unwanted;
  std::size_t total = 0;
  for (std::size_t done = 0; done < count; done += unwanted.size()) {
    const void* rest = static_cast<const std::byte*>(points) + done * stride;
    total += contains(shape, Strided<Position>{rest, count - done, stride}, unwanted);
  }
  return total;
}

}  // namespace

extern "C" {

NESTBOX_API nestbox_shape nestbox_point_shape(nestbox_point point) { return pack(to_cpp(point)); }

NESTBOX_API nestbox_shape nestbox_sphere_shape(nestbox_point center, float radius) {
  return pack(Sphere{to_cpp(center), radius});
}

NESTBOX_API nestbox_shape nestbox_capsule_shape(nestbox_point a, nestbox_point b, float radius) {
  return pack(Capsule{to_cpp(a), to_cpp(b), radius});
}

NESTBOX_API nestbox_shape nestbox_box_shape(const nestbox_box* box) {
  return pack(box != nullptr ? to_cpp(*box) : invalid_box);
}

NESTBOX_API nestbox_shape nestbox_model_at(const nestbox_model* model,
                                           const nestbox_transform* transform) {
  return model != nullptr ? pack(model->model.at(or_default(transform))) : nestbox_shape{};
}

NESTBOX_API bool nestbox_shape_is_valid(const nestbox_shape* shape) {
  return is_valid(unpack(shape));
}

NESTBOX_API nestbox_box nestbox_instance_bound(const nestbox_shape* instance) {
  const Shape shape = unpack(instance);
  const auto* held = shape.get_if<Instance>();
  return to_c(held != nullptr ? held->bound() : invalid_box);
}

NESTBOX_API bool nestbox_contains(const nestbox_shape* shape, nestbox_point point) {
  return contains(unpack(shape), to_cpp(point));
}

NESTBOX_API size_t nestbox_contains_floats(const nestbox_shape* shape, const float* points,
                                           size_t count, size_t stride, uint8_t* inside) {
  return count_inside<Vec3>(unpack(shape), points, count, stride, inside);
}

NESTBOX_API size_t nestbox_contains_doubles(const nestbox_shape* shape, const double* points,
                                            size_t count, size_t stride, uint8_t* inside) {
  return count_inside<Point>(unpack(shape), points, count, stride, inside);
}

NESTBOX_API bool nestbox_raycast(const nestbox_ray* ray, const nestbox_shape* shape,
                                 nestbox_hit* hit) {
  return deliver(raycast(ray_of(ray), unpack(shape)), hit);
}

NESTBOX_API size_t nestbox_raycast_batch(const nestbox_ray* rays, size_t count,
                                         const nestbox_shape* shape, nestbox_hit* hits) {
  const Shape target = unpack(shape);
  std::size_t total = 0;
  std::array<Ray, 256> group;
  std::array<std::optional<Hit>, group.size()> answers;
  for (std::size_t first = 0; first < count; first += group.size()) {
    const std::size_t size = std::min(group.size(), count - first);
    for (std::size_t i = 0; i < size; ++i)
      group[i] = ray_of(rays != nullptr ? &rays[first + i] : nullptr);
    total += raycast(std::span(group).first(size), target, answers);
    for (std::size_t i = 0; hits != nullptr && i < size; ++i)
      hits[first + i] = to_c(answers[i].value_or(no_hit));
  }
  return total;
}

NESTBOX_API bool nestbox_raycast_any(const nestbox_ray* ray, const nestbox_shape* shape) {
  return raycast_any(ray_of(ray), unpack(shape));
}

NESTBOX_API size_t nestbox_raycast_all(const nestbox_ray* ray, const nestbox_shape* shape,
                                       nestbox_hit* hits, size_t capacity) {
  return raycast_all(ray_of(ray), unpack(shape), span_of(hits, capacity));
}

NESTBOX_API size_t nestbox_raycast_through(const nestbox_ray* ray, const nestbox_shape* shape,
                                           nestbox_passage* passages, size_t capacity) {
  return raycast_through(ray_of(ray), unpack(shape), span_of(passages, capacity));
}

NESTBOX_API nestbox_ray nestbox_ray_from(const nestbox_ray* incoming, const nestbox_hit* hit,
                                         const nestbox_shape* shape, nestbox_vec3 direction,
                                         float max_t) {
  if (hit == nullptr) return to_c(ray_of(nullptr));
  return to_c(ray_from(ray_of(incoming), to_cpp(*hit), unpack(shape), to_cpp(direction), max_t));
}

NESTBOX_API bool nestbox_overlaps(const nestbox_shape* a, const nestbox_shape* b) {
  return overlaps(unpack(a), unpack(b));
}

NESTBOX_API size_t nestbox_overlapping_parts(const nestbox_shape* a, const nestbox_shape* b,
                                             nestbox_part_pair* pairs, size_t capacity) {
  return overlapping_parts(unpack(a), unpack(b), span_of(pairs, capacity));
}

NESTBOX_API bool nestbox_closest(const nestbox_shape* a, const nestbox_shape* b, float max_distance,
                                 nestbox_gap* gap) {
  return deliver(closest(unpack(a), unpack(b), max_distance), gap);
}

NESTBOX_API bool nestbox_signed_distance(nestbox_point point, const nestbox_shape* shape,
                                         float max_distance, nestbox_signed_gap* gap) {
  return deliver(signed_distance(to_cpp(point), unpack(shape), max_distance), gap);
}

NESTBOX_API bool nestbox_contact(const nestbox_shape* a, const nestbox_shape* b,
                                 nestbox_penetration* penetration) {
  return deliver(contact(unpack(a), unpack(b)), penetration);
}

NESTBOX_API size_t nestbox_contacts(const nestbox_shape* a, const nestbox_shape* b, float margin,
                                    nestbox_penetration* contacts, size_t capacity) {
  return nestbox::contacts(unpack(a), unpack(b), span_of(contacts, capacity), margin);
}

NESTBOX_API bool nestbox_push_out(const nestbox_shape* a, const nestbox_shape* b,
                                  nestbox_vec3* push) {
  return deliver(push_out(unpack(a), unpack(b)), push);
}

NESTBOX_API bool nestbox_sweep(const nestbox_shape* mover, const nestbox_motion* motion,
                               const nestbox_shape* target, const nestbox_motion* target_motion,
                               nestbox_hit* hit) {
  return deliver(
      sweep(unpack(mover), or_default(motion), unpack(target), or_default(target_motion)), hit);
}

}  // extern "C"
}  // namespace nestbox::c_api
