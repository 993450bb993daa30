// An FBX file, binary or ASCII, is a tree of named records, each with a list of values. Within this
// folder a failure is a thrown Error, which read_fbx catches.
#pragma once

#include <bit>
#include <cstdint>
#include <nestbox/result.hpp>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "io/meshes/binary.hpp"
#include "io/meshes/throwing.hpp"

namespace nestbox::detail::fbx {

/// It stays packed until it is wanted, since most hold normals, texture coordinates or keys.
struct Array {
  std::string_view bytes;
  std::uint64_t count;
  /// Null in an ASCII file.
  const NumberType* type = nullptr;
  std::endian order = std::endian::little;
  bool is_deflated = false;
};

using Value = std::variant<std::int64_t, double, std::string_view, Array>;

/// Its text and arrays point into the file's bytes.
struct Record {
  std::string_view name{};
  std::vector<Value> values{};
  std::vector<Record> children{};

  /// The first child of that name, or an empty record.
  const Record& operator[](std::string_view child) const;

  /// Empty unless that value is text.
  [[nodiscard]] std::string_view text(std::size_t index) const;
  [[nodiscard]] std::int64_t integer(std::size_t index) const;
  [[nodiscard]] double number(std::size_t index) const;
  /// The numbers of its array. None if it has no values.
  [[nodiscard]] std::vector<double> array() const;
};

inline bool is_binary(std::string_view bytes) { return bytes.starts_with("Kaydara FBX Binary"); }

/// Each gives a record that holds the file's own.
Record parse_binary(std::string_view bytes);
Record parse_ascii(std::string_view text);

std::vector<double> unpack_binary(const Array&);
std::vector<double> unpack_ascii(const Array&);

inline Error claims_too_much() {
  return {ErrorCode::invalid_input,
          "cut short or damaged: a record claims more than the file holds"};
}

}  // namespace nestbox::detail::fbx
