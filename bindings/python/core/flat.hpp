// Small structs cross to and from Python as flat tuples of numbers, in the order of their members.
#pragma once

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <nestbox/nestbox.hpp>
#include <tuple>
#include <type_traits>

namespace nestbox::python {

namespace py = pybind11;

inline auto members(Vec3& v) { return std::tie(v.x, v.y, v.z); }
inline auto members(Point& p) { return std::tie(p.x, p.y, p.z); }
inline auto members(Quat& q) { return std::tie(q.x, q.y, q.z, q.w); }
inline auto members(Transform& t) { return std::tie(t.position, t.rotation, t.scale); }
inline auto members(Motion& m) { return std::tie(m.translation, m.rotation); }
inline auto members(Sphere& s) { return std::tie(s.center, s.radius); }
inline auto members(Capsule& c) { return std::tie(c.a, c.b, c.radius); }
inline auto members(Cylinder& c) { return std::tie(c.a, c.b, c.radius); }
inline auto members(Box& b) { return std::tie(b.center, b.half_size, b.rotation); }
inline auto members(Ray& r) { return std::tie(r.origin, r.direction, r.max_t); }
inline auto members(Hit& h) {
  return std::tie(h.t, h.point, h.normal, h.part, h.mover_part, h.started_inside, h.u, h.v);
}
inline auto members(Passage& p) { return std::tie(p.in, p.out); }
inline auto members(Closest& c) { return std::tie(c.distance, c.on_a, c.on_b, c.part_a, c.part_b); }
inline auto members(Contact& c) { return std::tie(c.depth, c.point, c.normal, c.part_a, c.part_b); }
inline auto members(BodyHit& h) { return std::tie(static_cast<Hit&>(h), h.body); }
inline auto members(BodyPassage& p) { return std::tie(static_cast<Passage&>(p), p.body); }
inline auto members(BodyClosest& c) { return std::tie(static_cast<Closest&>(c), c.body); }
inline auto members(BodyContact& c) { return std::tie(static_cast<Contact&>(c), c.body); }
inline auto members(SlideOptions& o) {
  return std::tie(o.up, o.max_slope, o.step_height, o.snap_distance);
}
inline auto members(BodyOptions& o) { return std::tie(o.layers, o.collides_with, o.group); }

template <class T>
concept Flat = std::is_class_v<T> && requires(T& value) {
  nestbox::python::members(value);
};

template <class T, class Visit>
void for_each_number(T& value, const Visit& visit) {
  if constexpr (Flat<T>) {
    std::apply([&](auto&... member) { (for_each_number(member, visit), ...); }, members(value));
  } else {
    visit(value);
  }
}

/// In Python a body is one int, which sorts as its BodyId does. No body is -1.
inline std::int64_t number_of(BodyId id) {
  return id.generation == 0 ? -1 : std::int64_t{id.index} << 32 | id.generation;
}
inline BodyId body_of(std::int64_t number) {
  if (number < 0) return {};
  return {static_cast<std::uint32_t>(number >> 32), static_cast<std::uint32_t>(number)};
}

}  // namespace nestbox::python

namespace pybind11::detail {

template <>
struct type_caster<nestbox::BodyId> {
  PYBIND11_TYPE_CASTER(nestbox::BodyId, const_name("int"));

  bool load(handle source, bool /*convert*/) {
    const auto number = reinterpret_steal<object>(PyNumber_Index(source.ptr()));
    if (!number) throw error_already_set();
    int overflow = 0;  // Which gives -1.
    value = nestbox::python::body_of(PyLong_AsLongLongAndOverflow(number.ptr(), &overflow));
    return true;
  }
  static handle cast(nestbox::BodyId id, return_value_policy, handle) {
    return PyLong_FromLongLong(nestbox::python::number_of(id));
  }
};

template <class T>
struct type_caster<T, std::enable_if_t<nestbox::python::Flat<T>>> {
  PYBIND11_TYPE_CASTER(T, const_name("tuple"));

  bool load(handle source, bool /*convert*/) {
    if (!isinstance<tuple>(source)) return false;
    const auto numbers = reinterpret_borrow<tuple>(source);
    std::size_t next = 0;
    nestbox::python::for_each_number(value, [&]<class Number>(Number& number) {
      number = pybind11::cast<Number>(numbers[next++]);
    });
    return next == numbers.size();
  }
  static handle cast(T source, return_value_policy, handle) {
    list numbers;
    nestbox::python::for_each_number(source, [&](auto number) { numbers.append(number); });
    return tuple(numbers).release();
  }
};

}  // namespace pybind11::detail
