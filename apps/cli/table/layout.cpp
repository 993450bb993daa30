#include "table/layout.hpp"

#include <algorithm>
#include <iterator>
#include <numeric>
#include <optional>

#include "text/errors.hpp"
#include "text/text.hpp"

namespace nestbox::cli {
namespace {

/// No title and header are this long.
constexpr std::size_t most_opening_lines = 1000;

struct Line {
  std::size_t number;
  std::string_view text;  // Without the '#' of a comment, which NumPy puts before its header.
  bool is_comment;
  std::string_view whole;  // With any comment.

  [[nodiscard]] Cells cells() const { return cells_of(text, separator_of(text)); }
};

bool has_only_numbers(const Cells& cells) {
  return !cells.empty() && std::ranges::all_of(cells, [](std::string_view cell) {
    return cell.empty() || cell_number(cell);
  });
}

bool is_meant_as_number(std::string_view cell) {
  const std::size_t first = cell.find_first_not_of("+-.([");
  return cell_number(cell) || (first != cell.npos && detail::is_digit(cell[first])) ||
         is_among(cell, "n/a #n/a na null none");
}

/// Beyond ASCII, anything may be a letter.
bool is_word(std::string_view cell) {
  const auto may_be_letter = [](char c) { return detail::is_letter(c) || (c & 0x80) != 0; };
  return !is_meant_as_number(cell) && std::ranges::any_of(cell, may_be_letter);
}

/// Whether a line is a row, though perhaps a spoiled one, rather than a title. In doubt it is a
/// row, which gets an error: a row taken for a title would shift every answer.
bool looks_like_row(const Line& line) {
  if (line.is_comment) return false;
  const Cells cells = line.cells();
  const std::size_t numbers = std::ranges::count_if(cells, is_meant_as_number);
  // A title may hold a number among its words, but it has a word.
  const bool may_be_prose = separator_of(line.text) == ' ' && std::ranges::any_of(cells, is_word);
  const std::size_t enough = may_be_prose ? cells.size() / 2 + 1 : 1;
  return has_only_numbers(cells) || (cells.size() >= narrowest_row && numbers >= enough);
}

bool is_row_of_units(const Line& line) {
  const auto is_unit = [](std::string_view cell) {
    return cell.empty() || cell.starts_with('(') || cell.starts_with('[') ||
           is_among(cell, "- m mm cm km in ft s unit units meters metres");
  };
  const auto splits_into_units = [&](char separator) {
    const Cells cells = cells_of(line.text, separator);
    return cells.size() >= narrowest_row && std::ranges::all_of(cells, is_unit);
  };
  return !looks_like_row(line) && std::ranges::any_of(separators, splits_into_units);
}

/// The lines that are not empty, down to the first that can only be a row.
std::vector<Line> opening_lines(std::string_view text) {
  std::vector<Line> opening;
  detail::Lines lines(text);
  while (const auto line = lines.next()) {
    const std::string_view row = without_row_comment(*line);
    if (!is_empty_row(row)) {
      opening.push_back({lines.number(), row, false, *line});
      const Cells cells = opening.back().cells();
      if (cells.size() >= narrowest_row && has_only_numbers(cells)) break;
    } else if (row.size() < line->size()) {
      opening.push_back({lines.number(), line->substr(row.size() + 1), true, *line});
    }
    if (opening.size() == most_opening_lines) break;
  }
  return opening;
}

/// A header is sometimes typed over rows that use another separator.
char separator_under(const Header& header, const Line& row) {
  const Cells cells = row.cells();
  const bool has_own_separator = cells.size() >= narrowest_row && has_only_numbers(cells);
  const bool suits = cells_of(row.whole, header.separator()).size() >= narrowest_row;
  return suits && !has_own_separator ? header.separator() : separator_of(row.text);
}

/// "Points as x y z" holds all the names, but not above their columns.
bool is_sentence(const Header& header, const Line& line, const Cells& row) {
  return (header.separator() == ' ' || line.is_comment) && header.cell_count() != row.size() &&
         std::ranges::is_sorted(header.places());
}

Layout layout_under(const Header& header, const Line& line, std::size_t first_line,
                    char separator) {
  const std::size_t count = header.cell_count();
  // Between spaces, nothing shows which cell is missing, unless the last is the one that may be.
  const bool may_be_short = separator != ' ' || header.places().back() == count - 1;
  return {.header_line = line.number,
          .first_line = first_line,
          .separator = separator,
          .places = header.places(),
          .fewest_cells = may_be_short ? 0 : count,
          .most_cells = count,
          .width_rule = "the header has " + std::to_string(count)};
}

/// The line as a header that does not name all the columns, unless it is more like a title.
std::optional<Header> partial_header(const Line& line, const Layout& layout, std::size_t row_width,
                                     const TableKind& kind) {
  const Line uncommented{line.number, line.text, false, line.whole};
  if (is_row_of_units(line) || looks_like_row(uncommented)) return std::nullopt;
  const Header named = Header::of(line.text, kind);
  const Header header = named.named_count() > 0 ? named : Header(line.text, layout.separator, kind);
  const std::size_t count = header.cell_count();
  if (count == row_width) return header;
  const bool fits =
      count >= layout.margin + kind.required && count <= layout.margin + layout.most_cells;
  const bool may_be_prose =
      header.separator() == ' ' && (header.named_count() == 0 || header.is_complete());
  return fits && !may_be_prose ? std::optional(header) : std::nullopt;
}

/// Without a header that names them all, the columns are taken in order.
Result<Layout> layout_by_order(const std::vector<Line>& opening, const TableKind& kind) {
  const auto row = std::ranges::find_if(opening, looks_like_row);
  if (row == opening.end())
    return detail::malformed("there are no rows of " + std::string(kind.row_form));
  Layout layout{.first_line = row->number,
                .separator = separator_of(row->text),
                .places = std::vector<std::size_t>(kind.columns.size()),
                .fewest_cells = kind.required,
                .most_cells = kind.columns.size(),
                .width_rule = "should have " + std::string(kind.row_form)};
  // A table may stand to the right of a sheet's first column.
  const Cells cells = row->cells();
  if (cells.size() - margin_of(cells) >= kind.required) layout.margin = margin_of(cells);
  std::iota(layout.places.begin(), layout.places.end(), layout.margin);

  for (auto above = std::make_reverse_iterator(row); above != opening.rend(); ++above) {
    const std::optional<Header> header = partial_header(*above, layout, cells.size(), kind);
    if (!header) continue;
    const Result<void> checked = header->check_order(layout.places);
    if (!checked) return detail::at_line(above->number, checked.error());
    if (header->cell_count() < layout.margin + layout.most_cells) {
      layout.most_cells = kind.required;
      layout.width_rule = "the header has " + std::to_string(kind.required);
    }
    break;
  }
  return layout;
}

bool is_ignored(const Layout& layout, std::size_t place) {
  return place >= layout.margin && std::ranges::count(layout.places, place) == 0;
}

}  // namespace

std::string_view Layout::row_in(std::string_view line) const {
  std::string_view row = without_row_comment(line);
  while (row.size() < line.size() && !is_empty_row(row)) {
    const std::size_t after_mark = row.size() + 1;
    const std::size_t place = cells_of(line.substr(0, after_mark), separator).size() - 1;
    const bool stands_alone = separator == ' ' && line.substr(after_mark).starts_with(' ');
    if (stands_alone || !is_ignored(*this, place) || place + 1 >= most_cells) break;
    row = without_row_comment(line, after_mark);
  }
  return row;
}

bool Layout::may_be_row(std::string_view comment) const {
  const std::size_t mark = comment.find('#');
  if (mark == comment.npos) return false;
  const Cells cells = cells_of(without_row_comment(comment, mark + 1), separator);
  if (!is_ignored(*this, margin_of(cells))) return false;
  const std::size_t numbers = std::ranges::count_if(
      places, [&](std::size_t place) { return place < cells.size() && cell_number(cells[place]); });
  // Most of the numbers are enough: a spoiled row must not vanish either.
  return cells.size() >= fewest_cells && cells.size() <= most_cells && numbers > places.size() / 2;
}

Result<Layout> find_layout(std::string_view text, const TableKind& kind) {
  const std::vector<Line> opening = opening_lines(text);
  for (auto line = opening.begin(); line != opening.end(); ++line) {
    const Header header = Header::of(line->text, kind);
    if (!header.is_complete()) continue;
    const auto row = std::find_if(std::next(line), opening.end(), [](const Line& below) {
      return !below.is_comment && !is_row_of_units(below);
    });
    if (row == opening.end())
      return layout_under(header, *line, opening.back().number + 1, header.separator());

    Layout layout = layout_under(header, *line, row->number, separator_under(header, *row));
    const Cells cells = cells_of(layout.row_in(row->whole), layout.separator);
    if (is_sentence(header, *line, cells)) continue;
    const Result<void> checked = header.check_meaning(cells);
    if (!checked) return detail::at_line(line->number, checked.error());
    return layout;
  }
  return layout_by_order(opening, kind);
}

}  // namespace nestbox::cli
