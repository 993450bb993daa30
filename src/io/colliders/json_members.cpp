#include "io/colliders/json_members.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <limits>

#include "text/errors.hpp"
#include "text/text.hpp"

namespace nestbox::detail {
namespace {

Result<void> check_number(const JsonValue& value, const std::string& name) {
  if (value.kind == JsonKind::text)
    return fault_in(value,
                    name + " has the text " + in_quotes(value.text) + " in place of a number");
  if (value.kind != JsonKind::number)
    return fault_in(value, name + " has a value that is not a number");
  if (std::abs(value.number) > std::numeric_limits<float>::max())
    return fault_in(value, name + " has a number too large for a float");
  return {};
}

}  // namespace

Error fault_in(const JsonValue& value, const std::string& cause) {
  return at_line(value.line, malformed(cause));
}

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

Result<const JsonValue*> list_member(const JsonValue& object, const std::string& key,
                                     const std::string& contents) {
  Result<const JsonValue*> member = required_member(object, key);
  if (member && ((*member)->kind != JsonKind::list || (*member)->items.empty()))
    return fault_in(**member, '"' + key + "\" must be a list of " + contents);
  return member;
}

Result<void> check_numbers(const JsonValue& list, const std::string& name, std::size_t count) {
  if (list.kind != JsonKind::list || list.items.size() != count)
    return fault_in(list, name + " must be a list of " + std::to_string(count) + " numbers");
  for (const JsonValue& item : list.items) {
    if (Result<void> checked = check_number(item, name); !checked) return checked;
  }
  return {};
}

Result<const JsonValue*> numbers_member(const JsonValue& object, const std::string& key,
                                        std::size_t count) {
  Result<const JsonValue*> member = required_member(object, key);
  if (!member) return member;
  const Result<void> checked = check_numbers(**member, '"' + key + '"', count);
  return checked ? member : checked.error();
}

Result<const JsonValue*> number_member(const JsonValue& object, const std::string& key) {
  Result<const JsonValue*> member = required_member(object, key);
  if (!member) return member;
  const Result<void> checked = check_number(**member, '"' + key + '"');
  return checked ? member : checked.error();
}

Result<void> check_keys(const JsonValue& object, std::string_view what,
                        std::initializer_list<std::string_view> allowed) {
  constexpr std::array<std::string_view, 10> placing{"node",     "matrix",   "center", "half_size",
                                                     "rotation", "a",        "b",      "radius",
                                                     "vertices", "triangles"};
  if (object.kind != JsonKind::object)
    return fault_in(object, "a " + std::string(what) + " must be an object");
  for (const JsonValue& item : object.items) {
    if (std::ranges::find(allowed, item.key) != allowed.end()) continue;
    if (std::ranges::any_of(placing, [&](auto key) { return is_keyword(item.key, key); }))
      return fault_in(item, "a " + std::string(what) + " has no key \"" + item.key + '"');
  }
  return {};
}

bool is_json_index(const JsonValue& value) {
  return value.kind == JsonKind::number && value.number >= 0 && value.number <= UINT32_MAX &&
         value.number == std::floor(value.number);
}

}  // namespace nestbox::detail
