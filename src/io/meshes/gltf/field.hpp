// A place in a glTF file's JSON. Nearly every look at it can fail, so within this folder a failure
// is a thrown Error, which read_gltf catches.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <nestbox/result.hpp>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "io/meshes/throwing.hpp"

namespace nestbox::detail::gltf {

/// A value that may be missing, and its path for messages: "nodes[2].scale".
class Field {
 public:
  static Field parse(std::string bytes);

  explicit operator bool() const { return value_ != nullptr; }

  /// The members of a missing object are missing, and a missing array is empty.
  Field operator[](std::string_view key) const;
  [[nodiscard]] std::size_t size() const;
  [[nodiscard]] Field item(std::size_t index) const;
  [[nodiscard]] std::vector<Field> items() const;

  /// This value as an index into `array`, and the item there.
  [[nodiscard]] std::size_t index_into(const Field& array) const;
  [[nodiscard]] Field item_of(const Field& array) const { return array.item(index_into(array)); }

  /// A whole number from 0 to 2^48, so that a count times a stride cannot overflow.
  [[nodiscard]] std::uint64_t whole() const;
  [[nodiscard]] std::uint64_t whole_or(std::uint64_t usual) const {
    return *this ? whole() : usual;
  }
  [[nodiscard]] double number() const;
  [[nodiscard]] std::string_view text() const;
  [[nodiscard]] bool is_true() const;
  /// Whether this is an object with that text under `key`. Any other value is no error.
  [[nodiscard]] bool has(std::string_view key, std::string_view text) const;

  template <std::size_t Count>
  [[nodiscard]] std::array<double, Count> numbers_or(std::array<double, Count> numbers) const {
    if (!*this) return numbers;
    if (size() != Count) refuse_as_not(std::to_string(Count) + " numbers");
    for (std::size_t i = 0; i < Count; ++i) numbers[i] = item(i).number();
    return numbers;
  }

  [[noreturn]] void refuse(const std::string& cause,
                           ErrorCode code = ErrorCode::invalid_input) const;

  /// Throws the error of a result, if it has one, as a fault of this field.
  template <class T>
  T check(Result<T> result) const {
    if (!result) refuse(result.error().message, result.error().code);
    return std::move(result).value();
  }

 private:
  Field(std::shared_ptr<const nlohmann::json> value, std::string path)
      : value_(std::move(value)), path_(std::move(path)) {}

  [[noreturn]] void refuse_as_not(const std::string& wanted) const;

  std::shared_ptr<const nlohmann::json> value_;  // Shares ownership of the whole document.
  std::string path_;
};

}  // namespace nestbox::detail::gltf
