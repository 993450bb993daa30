// The records of an ASCII FBX file: `Name: value, value { children }`.
#include <algorithm>

#include "io/meshes/fbx/records.hpp"
#include "io/meshes/limits.hpp"
#include "text/errors.hpp"
#include "text/numbers.hpp"
#include "text/text.hpp"

namespace nestbox::detail::fbx {
namespace {

constexpr bool is_gap(char c) { return is_space(c) || c == ','; }
constexpr bool is_mark(char c) { return c == ':' || c == '{' || c == '}'; }

/// Removes a word, a string in its quotes or a single mark from the text. Empty at the end.
std::string_view take_token(std::string_view& text) {
  while (!text.empty() && (is_gap(text.front()) || text.front() == ';')) {
    text.remove_prefix(text.front() == ';' ? std::min(text.find('\n'), text.size()) : 1);
  }
  if (text.empty()) return text;
  const auto ends_word = [](char c) { return is_gap(c) || is_mark(c) || c == ';' || c == '"'; };
  const std::size_t size =
      text.front() == '"'
          ? std::min(text.find('"', 1), text.size()) + 1
          : std::max<std::size_t>(std::ranges::find_if(text, ends_word) - text.begin(), 1);
  const std::string_view token = text.substr(0, size);
  text.remove_prefix(token.size());
  return token;
}

Error missing_brace() { return malformed("the file is cut short: a '}' is missing"); }

/// Takes the braces of `*3 { a: 1,2,3 }`.
Array take_ascii_array(std::string_view count_word, std::string_view& rest) {
  const auto count = parse_integer(count_word.substr(1));
  if (!count) throw malformed(in_quotes(count_word) + " is not the length of an array");
  if (static_cast<std::uint64_t>(*count) > rest.size()) throw claims_too_much();
  if (take_token(rest) != "{") throw malformed("an array has no '{'");
  const std::size_t end = rest.find('}');
  if (end == rest.npos) throw missing_brace();
  const Array array{rest.substr(0, end), static_cast<std::uint64_t>(*count)};
  rest.remove_prefix(end + 1);
  return array;
}

Value take_ascii_value(std::string_view token, std::string_view& rest) {
  if (token.starts_with('*')) return take_ascii_array(token, rest);
  if (token.starts_with('"')) {
    if (token.size() < 2 || !token.ends_with('"')) throw malformed("a string is cut short");
    return token.substr(1, token.size() - 2);
  }
  if (const auto integer = parse_integer(token)) return *integer;
  if (const auto number = parse_double(token)) return *number;
  return token;
}

std::vector<Record> take_ascii_records(std::string_view& rest, std::size_t depth) {
  if (depth > nesting_limit.most) throw nesting_limit.exceeded();
  std::vector<Record> records;
  for (auto token = take_token(rest); token != "}"; token = take_token(rest)) {
    if (token.empty() && depth == 0) return records;
    if (token.empty()) throw missing_brace();
    if (std::string_view ahead = rest; take_token(ahead) == ":") {
      records.push_back({token});
      rest = ahead;
    } else if (records.empty() || !records.back().children.empty()) {
      throw malformed(in_quotes(token) + " does not start an FBX record");
    } else if (token == "{") {
      records.back().children = take_ascii_records(rest, depth + 1);
    } else {
      records.back().values.push_back(take_ascii_value(token, rest));
    }
  }
  if (depth == 0) throw malformed("a '}' closes nothing");
  return records;
}

}  // namespace

Record parse_ascii(std::string_view text) {
  std::string_view rest = text;
  try {
    return {.children = take_ascii_records(rest, 0)};
  } catch (const Error& error) {
    throw at_line(line_at(text, text.size() - rest.size()), error);
  }
}

std::vector<double> unpack_ascii(const Array& array) {
  std::string_view rest = array.bytes;
  std::vector<double> numbers;
  numbers.reserve(std::min<std::uint64_t>(array.count, rest.size()));
  if (take_token(rest) == "a" && take_token(rest) == ":") {
    for (auto word = take_token(rest); !word.empty(); word = take_token(rest)) {
      const auto number = parse_double(word);
      if (!number) throw malformed(in_quotes(word) + " is not a number");
      numbers.push_back(*number);
    }
  }
  if (numbers.size() < array.count) {
    throw malformed("the array is damaged: it claims " + std::to_string(array.count) +
                    " numbers, but has " + std::to_string(numbers.size()));
  }
  return numbers;
}

}  // namespace nestbox::detail::fbx
