// Text as people save it, and its lines and words. Nothing here depends on the locale.
#pragma once

#include <algorithm>
#include <cstddef>
#include <nestbox/result.hpp>
#include <optional>
#include <string>
#include <string_view>

namespace nestbox::detail {

/// Turns UTF-16 and UTF-32, with or without a byte-order mark, into UTF-8, drops the mark, and
/// makes every line end '\n'. Other 8-bit encodings pass through. Binary data is an error.
Result<std::string> decode_text(std::string bytes);

/// Text that is safe to print: any byte but printable ASCII becomes "\xNN".
std::string printable(std::string_view);

/// A piece of a file as a message shows it: printable, short and in quotes.
std::string in_quotes(std::string_view);

/// The number, counting from 1, of the line that holds a byte of decoded text.
std::size_t line_at(std::string_view text, std::size_t offset);

constexpr bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr char to_lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c + 32) : c; }
constexpr bool is_letter(char c) { return to_lower(c) >= 'a' && to_lower(c) <= 'z'; }

/// Whether `word`, in any case, is the lower-case `keyword`.
constexpr bool is_keyword(std::string_view word, std::string_view keyword) {
  return std::equal(word.begin(), word.end(), keyword.begin(), keyword.end(),
                    [](char a, char b) { return to_lower(a) == b; });
}

constexpr std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

/// A line up to its '#', unless that is in "1.#INF" or "-1.#IND", as Windows spells non-numbers.
constexpr std::string_view without_comment(std::string_view line) {
  const std::string_view before = line.substr(0, line.find('#'));
  return before.ends_with("1.") ? line : before;
}

/// Removes the first word from `text` and returns it; empty if there is none.
constexpr std::string_view take_word(std::string_view& text) {
  std::size_t start = 0;
  while (start < text.size() && is_space(text[start])) ++start;
  std::size_t end = start;
  while (end < text.size() && !is_space(text[end])) ++end;
  const std::string_view word(text.data() + start, end - start);
  text.remove_prefix(end);
  return word;
}

/// The lines of decoded text, one at a time.
class Lines {
 public:
  explicit Lines(std::string_view text) : rest_(text) {}

  std::optional<std::string_view> next() {
    if (rest_.empty()) return std::nullopt;
    const std::string_view line = rest_.substr(0, rest_.find('\n'));
    rest_.remove_prefix(std::min(line.size() + 1, rest_.size()));
    ++number_;
    return line;
  }

  /// Of the line last returned, counting from 1.
  [[nodiscard]] std::size_t number() const { return number_; }
  [[nodiscard]] std::string_view rest() const { return rest_; }

 private:
  std::string_view rest_;
  std::size_t number_ = 0;
};

}  // namespace nestbox::detail
