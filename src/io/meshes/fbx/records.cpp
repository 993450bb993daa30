#include "io/meshes/fbx/records.hpp"

#include <algorithm>

#include "io/meshes/limits.hpp"
#include "text/errors.hpp"
#include "text/text.hpp"

namespace nestbox::detail::fbx {
namespace {

template <class T>
const T* value_as(const Record& record, std::size_t index) {
  return index < record.values.size() ? std::get_if<T>(&record.values[index]) : nullptr;
}

Error lacks(const Record& record, const std::string& what) {
  const std::string_view label = record.text(0).empty() ? record.name : record.text(0);
  return malformed(in_quotes(label) + " is damaged: it lacks " + what);
}

}  // namespace

const Record& Record::operator[](std::string_view child) const {
  static const Record missing;
  const auto found = std::ranges::find(children, child, &Record::name);
  return found != children.end() ? *found : missing;
}

std::string_view Record::text(std::size_t index) const {
  const auto* text = value_as<std::string_view>(*this, index);
  return text != nullptr ? *text : "";
}

std::int64_t Record::integer(std::size_t index) const {
  if (const auto* integer = value_as<std::int64_t>(*this, index)) return *integer;
  throw lacks(*this, "a whole number");
}

double Record::number(std::size_t index) const {
  if (const auto* number = value_as<double>(*this, index)) return *number;
  if (const auto* integer = value_as<std::int64_t>(*this, index)) {
    return static_cast<double>(*integer);
  }
  throw lacks(*this, "a number");
}

std::vector<double> Record::array() const {
  if (values.empty()) return {};
  const auto* array = value_as<Array>(*this, 0);
  if (array == nullptr) throw lacks(*this, "an array");
  if (array->count > 3 * vertex_limit.most) throw vertex_limit.exceeded();
  try {
    return array->type != nullptr ? unpack_binary(*array) : unpack_ascii(*array);
  } catch (const Error& error) {
    throw located(printable(name), error);
  }
}

}  // namespace nestbox::detail::fbx
