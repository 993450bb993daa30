#include "table/cells.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <string>

#include "text/numbers.hpp"
#include "text/text.hpp"

namespace nestbox::cli {
namespace {

using detail::is_space;
using detail::trimmed;

/// Removes the first cell from `line`, and the separator after it.
std::string_view take_cell(std::string_view& line, char separator) {
  const auto separates = [separator](char c) {
    return separator == ' ' ? is_space(c) : c == separator;
  };
  // Quotes hide separators only in a cell that starts with one: 5" is a length.
  const std::size_t start = line.find_first_not_of(' ');
  const bool has_quotes = start != line.npos && line[start] == '"';
  std::size_t end = 0;
  for (bool quoted = false; end < line.size() && (quoted || !separates(line[end])); ++end) {
    if (has_quotes && line[end] == '"') quoted = !quoted;
  }
  const std::string_view cell = trimmed(line.substr(0, end));
  line.remove_prefix(std::min(end + 1, line.size()));
  const bool is_quoted = cell.size() >= 2 && cell.front() == cell.back() &&
                         (cell.front() == '"' || cell.front() == '\'');
  return is_quoted ? trimmed(cell.substr(1, cell.size() - 2)) : cell;
}

/// In any language, these are in capitals: #DIV/0!, #N/A, #WERT!. A narrow column shows #####.
bool starts_with_spreadsheet_error(std::string_view text) {
  const std::string_view word = text.substr(0, text.find_first_of(separators));
  const auto is_capital = [](char c) { return c >= 'A' && c <= 'Z'; };
  const auto is_small = [](char c) { return c >= 'a' && c <= 'z'; };
  if (word.starts_with("###")) return word.size() < text.size() && text[word.size()] != ' ';
  return std::any_of(word.begin(), word.end(), is_capital) &&
         std::none_of(word.begin(), word.end(), is_small);
}

/// Only a line's own '#', or one between spaces: "shot #3" is a cell's text.
bool starts_comment(std::string_view line, std::size_t mark) {
  if (starts_with_spreadsheet_error(line.substr(mark))) return false;
  const std::string_view before = line.substr(0, mark), after = line.substr(mark + 1);
  if (trimmed(before).empty()) return true;
  return is_space(before.back()) &&
         (after.starts_with(' ') || after.find_first_of(",;\t") == after.npos);
}

/// The closing quote of the cell that opens at `start`, or `start` if no quoted cell does.
std::size_t end_of_quotes(std::string_view line, std::size_t start) {
  if (start > 0 && separators.find(line[start - 1]) == separators.npos) return start;
  std::size_t end = line.find('"', start + 1);
  while (end != line.npos && line.substr(end, 2) == "\"\"") end = line.find('"', end + 2);
  return end == line.npos ? start : end;
}

}  // namespace

void split_cells(std::string_view line, char separator, Cells& cells) {
  cells.clear();
  while (true) {
    if (separator == ' ') line = trimmed(line);
    if (line.empty()) break;
    cells.push_back(take_cell(line, separator));
  }
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
}

Cells cells_of(std::string_view line, char separator) {
  Cells cells;
  split_cells(line, separator, cells);
  return cells;
}

std::size_t margin_of(const Cells& cells) {
  return std::ranges::find_if(cells, [](std::string_view cell) { return !cell.empty(); }) -
         cells.begin();
}

bool is_among(std::string_view cell, std::string_view words) {
  while (!words.empty()) {
    if (detail::is_keyword(cell, detail::take_word(words))) return true;
  }
  return false;
}

std::string_view without_row_comment(std::string_view line, std::size_t from) {
  if (line.find('#', from) == line.npos) return line;
  for (std::size_t place = from; place < line.size(); ++place) {
    if (line[place] == '#' && starts_comment(line, place)) return line.substr(0, place);
    if (line[place] == '"') place = end_of_quotes(line, place);
  }
  return line;
}

bool is_empty_row(std::string_view line) {
  return line.find_first_not_of(";\t, \"") == line.npos || line.starts_with("```");
}

std::optional<double> cell_number(std::string_view cell) {
  constexpr std::string_view typographic_minus = "\xE2\x88\x92";
  if (cell.starts_with(typographic_minus)) {
    return cell_number(std::string("-").append(cell.substr(typographic_minus.size())));
  }
  if (cell.empty() || cell.back() == ',') return std::nullopt;  // A list: "1, 2, 3".
  return detail::parse_double(cell, cell.find(',') != cell.npos ? ',' : '.');
}

bool fits_float(double number) { return std::abs(number) <= std::numeric_limits<float>::max(); }

char separator_of(std::string_view line) {
  // A semicolon shows that the commas are decimal, even in a row with one bad number.
  const auto merit = [line](char separator) {
    const Cells cells = cells_of(line, separator);
    const auto numbers = std::count_if(cells.begin(), cells.end(), cell_number);
    return std::pair(cells.size() >= 3 && separator == ';', cells.size() > 1 ? numbers : -1);
  };
  return *std::max_element(separators.begin(), separators.end(),
                           [&](char a, char b) { return merit(a) < merit(b); });
}

}  // namespace nestbox::cli
