#include "io/colliders/json_collider.hpp"

#include <algorithm>
#include <cmath>
#include <nestbox/shape.hpp>
#include <utility>

#include "io/colliders/json_value.hpp"
#include "math/vector.hpp"
#include "text/errors.hpp"
#include "text/printing.hpp"
#include "text/text.hpp"

namespace nestbox::detail {
namespace {

using JsonKind = JsonValue::Kind;

Error fault_in(const JsonValue& value, const std::string& cause) {
  return at_line(value.line, malformed(cause));
}

/// Null if there is none. A repeated key is an error: either one might be meant.
Result<const JsonValue*> optional_member(const JsonValue& object, const std::string& key) {
  const JsonValue* found = nullptr;
  for (const JsonValue& item : object.items) {
    if (item.key != key) continue;
    if (found != nullptr) return fault_in(item, '"' + key + "\" is given twice");
    found = &item;
  }
  return found;
}

Result<const JsonValue*> required_member(const JsonValue& object, const std::string& key) {
  Result<const JsonValue*> member = optional_member(object, key);
  if (member && *member == nullptr) return fault_in(object, '"' + key + "\" is missing");
  return member;
}

bool is_json_float(const JsonValue& value) {
  return value.kind == JsonKind::number &&
         std::abs(value.number) <= std::numeric_limits<float>::max();
}

/// A list of `count` numbers.
Result<const JsonValue*> numbers_member(const JsonValue& box, const std::string& key,
                                        std::size_t count) {
  Result<const JsonValue*> member = required_member(box, key);
  if (!member) return member;
  const JsonValue& list = **member;
  if (list.kind != JsonKind::list || list.items.size() != count) {
    return fault_in(list, '"' + key + "\" must be a list of " + std::to_string(count) + " numbers");
  }
  const auto odd = std::find_if_not(list.items.begin(), list.items.end(), is_json_float);
  if (odd == list.items.end()) return member;
  return fault_in(*odd, '"' + key + "\" has " +
                            (odd->kind == JsonKind::number ? "a number too large for a float"
                             : odd->kind == JsonKind::text
                                 ? "the text " + in_quotes(odd->text) + " in place of a number"
                                 : "a value that is not a number"));
}

Double3 first_three(const JsonValue& list) {
  return {list.items[0].number, list.items[1].number, list.items[2].number};
}

Result<Box> box_from_json(const JsonValue& object) {
  if (object.kind != JsonKind::object) {
    return fault_in(object, R"(a box must be an object with "center", "half_size" and "rotation")");
  }
  const auto center = numbers_member(object, "center", 3);
  if (!center) return center.error();
  const auto half_size = numbers_member(object, "half_size", 3);
  if (!half_size) return half_size.error();
  const auto rotation = numbers_member(object, "rotation", 4);
  if (!rotation) return rotation.error();

  const Vec3 axis = to_vec3(first_three(**rotation));
  const Box box{to_point(first_three(**center)),
                to_vec3(first_three(**half_size)),
                {axis.x, axis.y, axis.z, static_cast<float>((*rotation)->items[3].number)}};
  if (smallest(box.half_size) < 0) return fault_in(**half_size, R"("half_size" is negative)");
  if (!is_valid(box)) {
    return fault_in(**rotation, R"("rotation" is all zeros; [0, 0, 0, 1] is no turn)");
  }
  return box;
}

Result<void> check_format_and_version(const JsonValue& root) {
  const auto format = optional_member(root, "format");
  if (!format) return format.error();
  if (*format == nullptr || (*format)->text != "nestbox") {
    return fault_in(*format != nullptr ? **format : root,
                    R"(not a Nestbox collider: "format" must be "nestbox")");
  }
  const auto version = required_member(root, "version");
  if (!version) return version.error();
  const JsonValue& given = **version;
  if (given.kind != JsonKind::number)
    return fault_in(given, R"("version" must be a number, without quotes)");
  if (given.number == 1) return {};
  return at_line(given.line,
                 {ErrorCode::unsupported, "this is version " + print_numbers({given.number}, "") +
                                              ", and this Nestbox reads version 1"});
}

Result<std::size_t> faces_from_json(const JsonValue& root) {
  const auto faces = optional_member(root, "faces");
  if (!faces) return faces.error();
  if (*faces == nullptr) return 0;
  const double count = (*faces)->number;
  if ((*faces)->kind != JsonKind::number || count < 0 || count > UINT32_MAX ||
      count != std::floor(count)) {
    return fault_in(**faces, R"("faces" must be a count of triangles)");
  }
  return static_cast<std::size_t>(count);
}

Result<Model> model_from_json(const JsonValue& root) {
  const auto list = required_member(root, "boxes");
  if (!list) return list.error();
  if ((*list)->kind != JsonKind::list || (*list)->items.empty()) {
    return fault_in(**list, R"("boxes" must be a list of one box or more)");
  }
  std::vector<Box> boxes;
  for (const JsonValue& item : (*list)->items) {
    const Result<Box> box = box_from_json(item);
    if (!box) return box.error();
    boxes.push_back(*box);
  }
  return Model::from_boxes(boxes);
}

}  // namespace

Result<Collider> parse_json_collider(std::string bytes) {
  const Result<std::string> text = decode_text(std::move(bytes));
  if (!text) return text.error();
  if (trimmed(*text).empty()) return malformed("the file is empty");
  const Result<JsonValue> root = parse_json(*text);
  if (!root) return root.error();

  if (const auto checked = check_format_and_version(*root); !checked) return checked.error();
  const Result<std::size_t> faces = faces_from_json(*root);
  if (!faces) return faces.error();
  const Result<Model> model = model_from_json(*root);
  if (!model) return model.error();
  return Collider{*model, *faces};
}

std::string print_json_collider(const Collider& collider) {
  std::string text = "{\n  \"format\": \"nestbox\",\n  \"version\": 1,\n";
  append(text, "  \"faces\": ", std::to_string(collider.faces), ",\n  \"boxes\": [");
  std::string_view separator = "\n";
  for (const Box& box : collider.model.boxes()) {
    append(text, std::exchange(separator, ",\n"), "    ", json_box(box));
  }
  return text + "\n  ]\n}\n";
}

}  // namespace nestbox::detail
