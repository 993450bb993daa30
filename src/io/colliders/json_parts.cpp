#include "io/colliders/json_parts.hpp"

#include <algorithm>
#include <nestbox/shape.hpp>

#include "io/colliders/json_members.hpp"
#include "math/vector.hpp"
#include "text/errors.hpp"
#include "text/part_names.hpp"
#include "text/text.hpp"

namespace nestbox::detail {
namespace {

Double3 first_three(const JsonValue& list) {
  return {list.items[0].number, list.items[1].number, list.items[2].number};
}

Result<Point> point_member(const JsonValue& object, const std::string& key) {
  const auto list = numbers_member(object, key, 3);
  if (!list) return list.error();
  return to_point(first_three(**list));
}

Result<float> radius_member(const JsonValue& object) {
  const auto radius = number_member(object, "radius");
  if (!radius) return radius.error();
  if ((*radius)->number < 0) return fault_in(**radius, R"("radius" is negative)");
  return static_cast<float>((*radius)->number);
}

Result<Part> box_part_from_json(const JsonValue& object) {
  if (const auto keys = check_keys(object, "box", {"center", "half_size", "rotation"}); !keys)
    return keys.error();
  const Result<Box> box = box_from_json(object);
  if (!box) return box.error();
  return Part{*box};
}

Result<Part> sphere_from_json(const JsonValue& object) {
  if (const auto keys = check_keys(object, "sphere", {"center", "radius"}); !keys)
    return keys.error();
  const Result<Point> center = point_member(object, "center");
  if (!center) return center.error();
  const Result<float> radius = radius_member(object);
  if (!radius) return radius.error();
  return Part{Sphere{*center, *radius}};
}

template <class Rod>
Result<Part> rod_from_json(const JsonValue& object) {
  if (const auto keys = check_keys(object, object.key, {"a", "b", "radius"}); !keys)
    return keys.error();
  const Result<Point> a = point_member(object, "a");
  if (!a) return a.error();
  const Result<Point> b = point_member(object, "b");
  if (!b) return b.error();
  const Result<float> radius = radius_member(object);
  if (!radius) return radius.error();
  return Part{Rod{*a, *b, *radius}};
}

Result<Triangle> triangle_from_json(const JsonValue& list, std::size_t vertex_count) {
  if (const auto checked = check_numbers(list, "a triangle", 3); !checked) return checked.error();
  Triangle triangle{};
  for (int corner = 0; corner < 3; ++corner) {
    const JsonValue& index = list.items[corner];
    if (!is_json_index(index) || index.number >= static_cast<double>(vertex_count)) {
      return fault_in(index, "a triangle of this hull must have whole numbers from 0 to " +
                                 std::to_string(vertex_count - 1));
    }
    triangle[corner] = static_cast<std::uint32_t>(index.number);
  }
  return triangle;
}

Result<Part> hull_from_json(const JsonValue& object) {
  if (const auto keys = check_keys(object, "hull", {"vertices", "triangles"}); !keys)
    return keys.error();
  const auto vertices = list_member(object, "vertices", "points");
  if (!vertices) return vertices.error();
  const auto triangles = list_member(object, "triangles", "triples of indices");
  if (!triangles) return triangles.error();

  Mesh mesh;
  for (const JsonValue& item : (*vertices)->items) {
    if (const auto checked = check_numbers(item, "a vertex", 3); !checked) return checked.error();
    mesh.vertices.push_back(to_vec3(first_three(item)));
  }
  for (const JsonValue& item : (*triangles)->items) {
    const Result<Triangle> triangle = triangle_from_json(item, mesh.vertices.size());
    if (!triangle) return triangle.error();
    mesh.triangles.push_back(*triangle);
  }
  return Part{Hull{std::move(mesh)}};
}

Result<Part> shape_from_json(const JsonValue& object, PartKind kind) {
  switch (kind) {
    case PartKind::box: return box_part_from_json(object);
    case PartKind::sphere: return sphere_from_json(object);
    case PartKind::capsule: return rod_from_json<Capsule>(object);
    case PartKind::cylinder: return rod_from_json<Cylinder>(object);
    case PartKind::hull: break;
  }
  return hull_from_json(object);
}

}  // namespace

Result<Box> box_from_json(const JsonValue& object) {
  if (object.kind != JsonKind::object) {
    return fault_in(object, R"(a box must be an object with "center", "half_size" and "rotation")");
  }
  const Result<Point> center = point_member(object, "center");
  if (!center) return center.error();
  const auto half_size = numbers_member(object, "half_size", 3);
  if (!half_size) return half_size.error();
  const auto rotation = numbers_member(object, "rotation", 4);
  if (!rotation) return rotation.error();

  const Vec3 axis = to_vec3(first_three(**rotation));
  const Box box{*center,
                to_vec3(first_three(**half_size)),
                {axis.x, axis.y, axis.z, static_cast<float>((*rotation)->items[3].number)}};
  if (smallest(box.half_size) < 0) return fault_in(**half_size, R"("half_size" is negative)");
  if (!is_valid(box)) {
    return fault_in(**rotation, R"("rotation" is all zeros; [0, 0, 0, 1] is no turn)");
  }
  return box;
}

bool is_json_part(const JsonValue& value) {
  const auto places_a_shape = [](const JsonValue& item) {
    return item.key == "center" || item.key == "a" || item.key == "vertices";
  };
  return std::ranges::any_of(value.items, [&](const JsonValue& item) {
    return part_kind_named(item.key) && std::ranges::any_of(item.items, places_a_shape);
  });
}

Result<Part> part_from_json(const JsonValue& part) {
  const std::string kinds = "box, sphere, capsule, cylinder and hull";
  if (const auto keys = check_keys(part, "part", {"node"}); !keys) return keys.error();
  const JsonValue* shape = nullptr;
  for (const JsonValue& item : part.items) {
    if (part_kind_named(item.key)) {
      if (shape != nullptr) return fault_in(item, "a part has one shape, and this is its second");
      shape = &item;
    } else if (item.kind == JsonKind::object) {  // It may be a newer kind.
      return at_line(
          item.line,
          {ErrorCode::unsupported,
           in_quotes(item.key) + " is no kind of part that this Nestbox knows: it reads " + kinds});
    }
  }
  if (shape == nullptr) return fault_in(part, "a part must have one of the keys " + kinds);
  return shape_from_json(*shape, *part_kind_named(shape->key));
}

}  // namespace nestbox::detail
