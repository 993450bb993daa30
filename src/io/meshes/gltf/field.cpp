#include "io/meshes/gltf/field.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "text/errors.hpp"
#include "text/text.hpp"

namespace nestbox::detail::gltf {
namespace {

Result<nlohmann::json> parse_json(const std::string& text) {
  try {
    return nlohmann::json::parse(text, nullptr, /*allow_exceptions=*/true,
                                 /*ignore_comments=*/true);
  } catch (const nlohmann::json::parse_error& error) {
    const std::size_t offset = std::min(error.byte - 1, text.size());
    const std::string after = text.substr(offset, 20);
    return at_line(line_at(text, offset),
                   malformed(after.empty() ? "the JSON is cut short"
                                           : "the JSON is not valid at " + in_quotes(after)));
  } catch (const nlohmann::json::out_of_range&) {
    return malformed("a number in the JSON is out of range");
  }
}

}  // namespace

Field Field::parse(std::string bytes) {
  std::string text = value_or_throw(decode_text(std::move(bytes)));
  auto document = parse_json(text);
  if (!document) {
    // Names in an 8-bit code page are not valid JSON, but they do not shape the mesh.
    std::replace_if(
        text.begin(), text.end(), [](unsigned char c) { return c >= 0x80; }, '?');
    document = parse_json(text);
  }
  if (document && !document->is_object()) throw malformed("the JSON is not a glTF object");
  return {std::make_shared<const nlohmann::json>(value_or_throw(std::move(document))), ""};
}

Field Field::operator[](std::string_view key) const {
  std::string path = path_ + (path_.empty() ? "" : ".") + std::string(key);
  if (!*this) return {nullptr, std::move(path)};
  if (!value_->is_object()) refuse_as_not("an object");
  const auto member = value_->find(key);
  if (member == value_->end() || member->is_null()) return {nullptr, std::move(path)};
  return {{value_, &*member}, std::move(path)};
}

std::size_t Field::size() const {
  if (!*this) return 0;
  if (!value_->is_array()) refuse_as_not("an array");
  return value_->size();
}

Field Field::item(std::size_t index) const {
  std::string path = path_ + "[" + std::to_string(index) + "]";
  if (index >= size()) return {nullptr, std::move(path)};
  return {{value_, &(*value_)[index]}, std::move(path)};
}

std::vector<Field> Field::items() const {
  std::vector<Field> all;
  all.reserve(size());
  for (std::size_t i = 0; i < size(); ++i) all.push_back(item(i));
  return all;
}

std::size_t Field::index_into(const Field& array) const {
  const std::uint64_t index = whole();
  if (index >= array.size()) refuse("there is no " + array.item(index).path_);
  return index;
}

std::uint64_t Field::whole() const {
  const double value = number();
  if (value < 0 || value > 0x1p48 || value != std::trunc(value)) {
    refuse_as_not("a whole number from 0 to 2^48");
  }
  return static_cast<std::uint64_t>(value);
}

double Field::number() const {
  if (!*this || !value_->is_number()) refuse_as_not("a number");
  return value_->get<double>();
}

std::string_view Field::text() const {
  if (!*this || !value_->is_string()) refuse_as_not("a string");
  return value_->get_ref<const std::string&>();
}

bool Field::is_true() const {
  if (*this && !value_->is_boolean()) refuse_as_not("true or false");
  return *this && value_->get<bool>();
}

bool Field::has(std::string_view key, std::string_view text) const {
  if (!*this) return false;
  const auto member = value_->find(key);
  return member != value_->end() && member->is_string() &&
         member->get_ref<const std::string&>() == text;
}

void Field::refuse(const std::string& cause, ErrorCode code) const {
  throw located(path_, {code, cause});
}

void Field::refuse_as_not(const std::string& wanted) const {
  refuse(*this ? "must be " + wanted : "is missing");
}

}  // namespace nestbox::detail::gltf
