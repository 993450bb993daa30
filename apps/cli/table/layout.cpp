#include "table/layout.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <optional>
#include <string>

#include "io/errors.hpp"
#include "io/text.hpp"
#include "table/cells.hpp"

namespace nestbox::cli {
namespace {

using detail::at_line;
using detail::in_quotes;
using detail::malformed;

/// No title and header are this long.
constexpr std::size_t most_opening_lines = 1000;

struct Line {
  std::size_t number;
  std::string_view text;  // Without the '#' of a comment, which NumPy puts before its header.
  bool is_comment;
};

bool is_among(std::string_view word, std::string_view words) {
  while (!words.empty()) {
    if (detail::take_word(words) == word) return true;
  }
  return false;
}

/// "originx" for "Origin X (mm)".
std::string simple_name(std::string_view cell) {
  std::string name;
  for (const char c : cell.substr(0, cell.find_first_of("([/"))) {
    if (detail::is_letter(c) || detail::is_digit(c)) name += detail::to_lower(c);
  }
  return name;
}

bool is_row_of_numbers(std::string_view line) {
  const Cells cells = cells_of(line, separator_of(line));
  return !cells.empty() && std::all_of(cells.begin(), cells.end(), [](std::string_view cell) {
    return cell.empty() || cell_number(cell);
  });
}

/// Whether a line is a row, though perhaps a spoiled one, rather than a title. In doubt it is a
/// row, which gets an error: a row taken for a title would shift every answer.
bool looks_like_row(const Line& line) {
  if (line.is_comment) return false;
  const char separator = separator_of(line.text);
  const Cells cells = cells_of(line.text, separator);
  const std::size_t numbers = std::count_if(cells.begin(), cells.end(), [](std::string_view cell) {
    const std::size_t first = cell.find_first_not_of("+-.([");
    return cell_number(cell) || (first != cell.npos && detail::is_digit(cell[first]));
  });
  const std::size_t enough = separator == ' ' ? cells.size() / 2 + 1 : 1;
  return is_row_of_numbers(line.text) || (cells.size() >= 3 && numbers >= enough);
}

bool is_row_of_units(const Line& line) {
  const auto is_unit = [](std::string_view cell) {
    return cell.empty() || cell.starts_with('(') || cell.starts_with('[') ||
           is_among(cell, "- m mm cm km in ft s unit units meters metres");
  };
  return !looks_like_row(line) &&
         std::any_of(separators.begin(), separators.end(), [&](char separator) {
           const Cells cells = cells_of(line.text, separator);
           return cells.size() >= 3 && std::all_of(cells.begin(), cells.end(), is_unit);
         });
}

/// The lines that are not empty, down to the first that can only be a row.
std::vector<Line> opening_lines(std::string_view text) {
  std::vector<Line> opening;
  detail::Lines lines(text);
  while (const auto line = lines.next()) {
    const std::string_view row = without_row_comment(*line);
    if (!is_empty_row(row)) {
      opening.push_back({lines.number(), row, false});
      if (is_row_of_numbers(row) && cells_of(row, separator_of(row)).size() >= 3) break;
    } else if (row.size() < line->size()) {
      opening.push_back({lines.number(), line->substr(row.size() + 1), true});
    }
    if (opening.size() == most_opening_lines) break;
  }
  return opening;
}

/// A line taken as the names of columns.
struct Header {
  char separator;
  Cells cells;
  std::vector<std::size_t> places;

  Header(std::string_view line, char between, const TableKind& kind)
      : separator(between), cells(cells_of(line, between)) {
    for (const Column& column : kind.columns) {
      const auto cell = std::find_if(cells.begin(), cells.end(), [&](std::string_view each) {
        const std::string name = simple_name(each);
        return name == simple_name(column.name) || is_among(name, column.other_names);
      });
      places.push_back(cell != cells.end() ? cell - cells.begin() : Layout::absent);
    }
  }

  /// How many of the first `count` columns it names.
  [[nodiscard]] std::size_t named(std::size_t count) const {
    return count - std::count(places.begin(), places.begin() + count, Layout::absent);
  }
};

Header as_header(std::string_view line, const TableKind& kind) {
  Header best(line, separators[0], kind);
  for (const char separator : separators.substr(1)) {
    Header other(line, separator, kind);
    if (other.named(kind.required) > best.named(kind.required)) best = std::move(other);
  }
  return best;
}

/// One more column of numbers, with a strange name, may be the optional one or may be anything.
Result<void> check_last_column(const Header& header, const Line& row, char separator,
                               const TableKind& kind) {
  const std::size_t last = kind.required;
  const Cells cells = cells_of(row.text, separator);
  if (last == kind.columns.size() || header.places[last] != Layout::absent ||
      header.cells.size() != last + 1 ||
      std::count(header.places.begin(), header.places.end(), last) > 0 || cells.size() <= last ||
      !cell_number(cells[last]) || simple_name(header.cells[last]) == "id") {
    return {};
  }
  const std::string name(kind.columns[last].name);
  return malformed("if the column " + in_quotes(header.cells[last]) + " is " + name + ", name it " +
                   name + "; if it is to be ignored, name it id");
}

/// The layout under the first line that names all the columns, if there is one.
std::optional<Result<Layout>> layout_by_names(std::span<const Line> opening,
                                              const TableKind& kind) {
  for (auto line = opening.begin(); line != opening.end(); ++line) {
    const Header header = as_header(line->text, kind);
    if (header.named(kind.required) < kind.required) continue;
    const auto row = std::find_if(line + 1, opening.end(), [](const Line& below) {
      return !below.is_comment && !is_row_of_units(below);
    });
    Layout layout{
        opening.back().number + 1, header.separator, header.places, 0, header.cells.size(), true};
    if (row == opening.end()) return layout;

    layout.first_line = row->number;
    if (cells_of(row->text, header.separator).size() < kind.required ||
        is_row_of_numbers(row->text)) {
      layout.separator = separator_of(row->text);
    }
    // A sentence, such as "Points as x y z", may happen to hold the names.
    const bool may_be_sentence = header.separator == ' ' || line->is_comment;
    if (may_be_sentence && cells_of(row->text, layout.separator).size() != header.cells.size())
      continue;
    const Result<void> checked = check_last_column(header, *row, layout.separator, kind);
    if (!checked) return at_line(line->number, checked.error());
    return layout;
  }
  return std::nullopt;
}

/// Columns with strange names are taken in order, unless a known name shows that to be wrong.
Result<void> check_order(const Line& above, const Layout& layout, std::size_t cell_count,
                         const TableKind& kind) {
  const Header header(above.text, layout.separator, kind);
  if (header.cells.size() < cell_count ||
      (layout.separator == ' ' && header.cells.size() > cell_count)) {
    return {};
  }
  for (std::size_t column = 0; column < kind.required; ++column) {
    const bool is_misplaced =
        header.places[column] != Layout::absent && header.places[column] != layout.places[column];
    if (!is_misplaced) continue;
    const auto lacking = std::find(header.places.begin(), header.places.end(), Layout::absent);
    if (lacking == header.places.end()) break;
    const Column& missing = kind.columns[lacking - header.places.begin()];
    return at_line(above.number,
                   malformed("the header has no column " + std::string(missing.name)));
  }
  return {};
}

Result<Layout> layout_by_order(std::span<const Line> opening, const TableKind& kind) {
  const auto row = std::find_if(opening.begin(), opening.end(), looks_like_row);
  if (row == opening.end()) {
    return malformed("there are no rows of " + std::string(kind.row_form));
  }
  Layout layout{row->number, separator_of(row->text),
                std::vector<std::size_t>(kind.columns.size())};
  // A table may stand to the right of a sheet's first column.
  const Cells cells = cells_of(row->text, layout.separator);
  const auto first =
      std::find_if(cells.begin(), cells.end(), [](auto cell) { return !cell.empty(); });
  if (cells.end() - first >= std::ptrdiff_t(kind.required))
    layout.first_cell = first - cells.begin();
  layout.cell_count = kind.columns.size();
  std::iota(layout.places.begin(), layout.places.end(), layout.first_cell);

  if (row != opening.begin()) {
    if (const auto checked = check_order(row[-1], layout, cells.size(), kind); !checked)
      return checked.error();
  }
  return layout;
}

}  // namespace

Result<Layout> find_layout(std::string_view text, const TableKind& kind) {
  const std::vector<Line> opening = opening_lines(text);
  const std::optional<Result<Layout>> named = layout_by_names(opening, kind);
  return named ? *named : layout_by_order(opening, kind);
}

}  // namespace nestbox::cli
