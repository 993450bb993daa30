// JSON whose values know their lines, so that a mistake in a hand-edited file can be pointed at.
#pragma once

#include <cstddef>
#include <nestbox/result.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace nestbox::detail {

struct JsonValue {
  enum class Kind { other, number, text, list, object };

  Kind kind = Kind::other;
  std::size_t line = 0;
  std::string key;  ///< If it is a member of an object.
  double number = 0;
  std::string text;
  std::vector<JsonValue> items;  ///< Of a list or an object.
};

/// Takes decoded text, which may have comments.
Result<JsonValue> parse_json(std::string_view text);

}  // namespace nestbox::detail
