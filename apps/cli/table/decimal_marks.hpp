// Keeps a thousands separator from being read as a decimal mark.
#pragma once

#include <cstddef>
#include <nestbox/result.hpp>
#include <string_view>

#include "text/errors.hpp"
#include "text/numbers.hpp"
#include "text/text.hpp"

namespace nestbox::cli {

/// A table uses points or commas, not both. Its commas are decimal if it has semicolons between
/// its cells, or once a number such as 0,5 shows it.
class DecimalMarks {
 public:
  explicit DecimalMarks(char separator) : commas_are_decimal_(separator == ';') {}

  /// Takes each number in turn. Their text must outlive this object.
  Result<void> note(std::string_view number, std::size_t line) {
    const bool has_comma = number.find(',') != number.npos;
    if (!has_comma && number.find('.') == number.npos) return {};
    if (has_comma && !detail::could_be_thousands(number)) commas_are_decimal_ = true;
    if (first_.empty()) {
      first_ = number;
      first_line_ = line;
      uses_commas_ = has_comma;
    }
    if (has_comma == uses_commas_) return {};
    return detail::malformed(
        detail::in_quotes(number) + " and, on line " + std::to_string(first_line_) + ", " +
        detail::in_quotes(first_) +
        " mix points and commas: use one decimal mark, and no thousands separators");
  }

  [[nodiscard]] Result<void> finish() const {
    if (!uses_commas_ || commas_are_decimal_) return {};
    return detail::at_line(
        first_line_,
        detail::malformed("the comma in " + detail::in_quotes(first_) +
                          " may be a decimal comma or a thousands separator: use decimal points"));
  }

 private:
  bool commas_are_decimal_, uses_commas_ = false;
  std::string_view first_;  // The first number with a mark.
  std::size_t first_line_ = 0;
};

}  // namespace nestbox::cli
