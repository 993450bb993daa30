#include "text/numbers.hpp"

#include <fast_float/fast_float.h>

#include <array>
#include <charconv>
#include <cmath>

#include "text/errors.hpp"
#include "text/text.hpp"

namespace nestbox::detail {
namespace {

std::string_view without_plus(std::string_view word) {
  if (word.starts_with('+') && !word.starts_with("+-")) word.remove_prefix(1);
  return word;
}

template <class Real>
std::optional<Real> parse_real(std::string_view word, char decimal_mark) {
  word = without_plus(word);
  const char* end = word.data() + word.size();
  const fast_float::parse_options options(fast_float::chars_format::general, decimal_mark);
  Real value = 0;
  const auto parsed = fast_float::from_chars_advanced(word.data(), end, value, options);
  if (parsed.ec == std::errc::invalid_argument || parsed.ptr != end) return std::nullopt;
  return value;
}

}  // namespace

std::optional<float> parse_float(std::string_view word, char decimal_mark) {
  return parse_real<float>(word, decimal_mark);
}

std::optional<double> parse_double(std::string_view word, char decimal_mark) {
  return parse_real<double>(word, decimal_mark);
}

std::optional<std::int64_t> parse_integer(std::string_view word) {
  word = without_plus(word);
  const char* end = word.data() + word.size();
  std::int64_t value = 0;
  const auto parsed = std::from_chars(word.data(), end, value);
  if (parsed.ec != std::errc() || parsed.ptr != end) return std::nullopt;
  return value;
}

bool could_be_thousands(std::string_view word) {
  if (word.starts_with('-') || word.starts_with('+')) word.remove_prefix(1);
  const std::size_t comma = word.find(',');
  return comma >= 1 && comma <= 3 && word.front() != '0' && word.size() == comma + 4 &&
         std::all_of(word.begin() + comma + 1, word.end(), is_digit);
}

Result<float> CoordinateReader::read(std::string_view word) {
  const auto value = parse(word);
  if (!value || !std::isfinite(*value)) return explain(word);
  return *value;
}

Result<Vec3> CoordinateReader::take_vertex(std::string_view& line) {
  std::array<float, 3> coordinates{};
  for (float& coordinate : coordinates) {
    const std::string_view word = take_word(line);
    if (word.empty()) return malformed("a vertex needs three coordinates");
    const auto value = parse(word);
    if (!value || !std::isfinite(*value)) return explain(word);
    coordinate = *value;
  }
  return Vec3{coordinates[0], coordinates[1], coordinates[2]};
}

Result<void> CoordinateReader::finish() const {
  if (doubtful_word_.empty()) return {};
  return malformed("the comma in " + in_quotes(doubtful_word_) +
                   " may be a decimal comma or a thousands separator: use decimal points");
}

std::optional<float> CoordinateReader::parse(std::string_view word) {
  if (decimal_mark_ == '.') return parse_real<float>(word, '.');

  const std::size_t mark = word.find_first_of(".,");
  if (mark == std::string_view::npos) return parse_float(word);
  if (mark + 1 == word.size() && word[mark] == ',') return std::nullopt;  // A list: "1, 2, 3".
  if (decimal_mark_ == 0) {
    decimal_mark_ = word[mark];
    if (decimal_mark_ == ',') doubtful_word_ = word;
  }
  if (!could_be_thousands(word)) doubtful_word_.clear();
  return parse_float(word, decimal_mark_);
}

Error CoordinateReader::explain(std::string_view word) const {
  const auto with_point = parse_float(word), with_comma = parse_float(word, ',');
  const auto value = with_point ? with_point : with_comma;
  if (!value || word.ends_with(',')) return malformed(in_quotes(word) + " is not a number");
  if (!std::isfinite(*value)) return malformed(in_quotes(word) + " is not a finite 32-bit number");
  return malformed(in_quotes(word) +
                   (decimal_mark_ == '.'
                        ? " has a comma, but earlier numbers have decimal points"
                        : " has a point, but earlier numbers have decimal commas"));
}

}  // namespace nestbox::detail
