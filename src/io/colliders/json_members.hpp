// The members of a JSON object, checked. Every error names its line.
#pragma once

#include "io/colliders/json_value.hpp"

namespace nestbox::detail {

using JsonKind = JsonValue::Kind;

Error fault_in(const JsonValue&, const std::string& cause);

/// Null if there is none. A repeated key is an error: either one might be meant.
Result<const JsonValue*> optional_member(const JsonValue& object, const std::string& key);
Result<const JsonValue*> required_member(const JsonValue& object, const std::string& key);

/// A list that is not empty. `contents` describes it in an error.
Result<const JsonValue*> list_member(const JsonValue& object, const std::string& key,
                                     const std::string& contents);

/// Fails unless it is a list of `count` numbers that fit a float. An error calls it `name`.
Result<void> check_numbers(const JsonValue& list, const std::string& name, std::size_t count);
Result<const JsonValue*> numbers_member(const JsonValue& object, const std::string& key,
                                        std::size_t count);
/// One such number.
Result<const JsonValue*> number_member(const JsonValue& object, const std::string& key);

/// Users may add keys of their own. But to skip one that places a part, because it is in the wrong
/// object or letter case, would put the part elsewhere than was meant. An error calls it a `what`.
Result<void> check_keys(const JsonValue& object, std::string_view what,
                        std::initializer_list<std::string_view> allowed);

/// A whole number that fits in 32 bits without a sign.
bool is_json_index(const JsonValue&);

}  // namespace nestbox::detail
