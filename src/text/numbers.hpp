// Numbers in text, read the same in every locale.
#pragma once

#include <cstdint>
#include <nestbox/geometry.hpp>
#include <nestbox/result.hpp>
#include <optional>
#include <string>
#include <string_view>

namespace nestbox::detail {

// Each takes a whole word, which may start with '+'. "nan" and "inf" are numbers, and so is an
// overflow: the caller decides whether a value must be finite.
std::optional<float> parse_float(std::string_view word, char decimal_mark = '.');
std::optional<double> parse_double(std::string_view word, char decimal_mark = '.');
std::optional<std::int64_t> parse_integer(std::string_view word);

/// True of "1,250" and "-12,000"; not of "0,250", "1,25" or "1234,500".
bool could_be_thousands(std::string_view word);

/// Reads the coordinates of one file, whose exporter may have used its locale's decimal comma.
class CoordinateReader {
 public:
  /// A finite number.
  Result<float> read(std::string_view word);

  /// Removes three coordinates from the start of `line`.
  Result<Vec3> take_vertex(std::string_view& line);

  /// Fails if every comma that was read could as well have been a thousands separator.
  Result<void> finish() const;

 private:
  std::optional<float> parse(std::string_view word);
  [[nodiscard]] Error explain(std::string_view word) const;

  char decimal_mark_ = 0;  // Until a number shows it.
  std::string doubtful_word_;
};

}  // namespace nestbox::detail
