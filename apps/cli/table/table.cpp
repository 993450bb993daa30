#include "table/table.hpp"

#include <algorithm>
#include <array>

#include "math/vector.hpp"
#include "table/cells.hpp"
#include "table/decimal_marks.hpp"
#include "table/layout.hpp"
#include "table/wrapped_cells.hpp"
#include "text/errors.hpp"
#include "text/text.hpp"

namespace nestbox::cli {
namespace {

using detail::in_quotes;
using detail::malformed;

constexpr std::array<Column, 7> ray_columns{{
    {"x", "px ox posx positionx pointx originx startx"},
    {"y", "py oy posy positiony pointy originy starty"},
    {"z", "pz oz posz positionz pointz originz startz"},
    {"dx", "dirx directionx"},
    {"dy", "diry directiony"},
    {"dz", "dirz directionz"},
    {"max_t", "tmax tfar max limit"},
}};
constexpr TableKind point_table{std::span(ray_columns).first(3), 3, "3 numbers (x, y, z)"};
constexpr TableKind ray_table{ray_columns, 6, "6 or 7 numbers (x, y, z, dx, dy, dz, max_t)"};

using RowNumbers = std::array<double, ray_columns.size()>;

class RowReader {
 public:
  RowReader(const TableKind& kind, const Layout& layout)
      : kind_(kind), layout_(layout), marks_(layout.separator) {}

  Result<RowNumbers> read(std::string_view row, std::size_t line) {
    split(row);
    if (const Result<void> checked = check_width(); !checked) return checked.error();
    RowNumbers numbers{};
    for (std::size_t column = 0; column < kind_.columns.size(); ++column) {
      const Result<double> number = read_column(column, line);
      if (!number) return number.error();
      numbers[column] = *number;
    }
    return numbers;
  }

  [[nodiscard]] Result<void> finish() const { return marks_.finish(); }

 private:
  void split(std::string_view row) {
    // Tabs that only line the numbers up are no empty cells, if every column has its number.
    if (layout_.separator == '\t') {
      split_cells(row, ' ', cells_);
      if (cells_.size() == layout_.most_cells &&
          std::all_of(cells_.begin(), cells_.end(), cell_number)) {
        cells_.insert(cells_.begin(), layout_.margin, "");
        return;
      }
    }
    split_cells(row, layout_.separator, cells_);
  }

  [[nodiscard]] Result<void> check_width() const {
    const std::size_t margin = std::min(margin_of(cells_), layout_.margin);
    const std::size_t count = cells_.size() - margin;
    if (margin < layout_.margin) return malformed("the row starts to the left of the first row");
    if (count >= layout_.fewest_cells && count <= layout_.most_cells) return {};
    return malformed("the row has " + std::to_string(count) + (count == 1 ? " cell" : " cells") +
                     ", and " + layout_.width_rule);
  }

  Result<double> read_column(std::size_t column, std::size_t line) {
    const std::size_t place = layout_.places[column];
    const std::string_view cell = place < cells_.size() ? cells_[place] : "";
    const bool is_limit = column >= kind_.required;
    const auto fault = [&](const std::string& cause) {
      return malformed(std::string(kind_.columns[column].name) + " is " + cause);
    };
    if (cell.empty()) return is_limit ? Result<double>(infinity) : fault("missing");

    const std::optional<double> number = cell_number(cell);
    if (!number) return fault(in_quotes(cell) + ", not a plain number such as -1234.5");
    if (const Result<void> noted = marks_.note(cell, line); !noted) return noted.error();
    if (is_limit && *number < 0) return fault(in_quotes(cell) + ", which is negative");
    if (fits_float(*number)) return *number;
    if (is_limit && *number > 0) return infinity;
    return fault(in_quotes(cell) + ", which is not a finite 32-bit number");
  }

  const TableKind& kind_;
  const Layout& layout_;
  DecimalMarks marks_;
  Cells cells_;
};

template <class Item>
Result<std::vector<Item>> parse_table(std::string bytes, const TableKind& kind,
                                      Item (*make)(const RowNumbers&)) {
  Result<std::string> text = detail::decode_text(std::move(bytes));
  if (!text) return text.error();
  if (text->find('"') != text->npos) *text = with_cells_unwrapped(*text);
  const Result<Layout> layout = find_layout(*text, kind);
  if (!layout) return layout.error();

  std::vector<Item> items;
  RowReader reader(kind, *layout);
  detail::Lines lines(*text);
  while (const auto line = lines.next()) {
    const std::string_view row = layout->row_in(*line);
    if (is_empty_row(row) && lines.number() > layout->header_line && layout->may_be_row(*line)) {
      return detail::at_line(lines.number(),
                             malformed("this may be a row or a comment: put quotes around the cell "
                                       "with the '#', or remove the line"));
    }
    if (lines.number() < layout->first_line || is_empty_row(row)) continue;
    const Result<RowNumbers> numbers = reader.read(row, lines.number());
    if (!numbers) return detail::at_line(lines.number(), numbers.error());
    items.push_back(make(*numbers));
  }
  if (const Result<void> finished = reader.finish(); !finished) return finished.error();
  return items;
}

Point point_in(const RowNumbers& row) { return {row[0], row[1], row[2]}; }

Ray ray_in(const RowNumbers& row) {
  return {point_in(row), detail::to_vec3({row[3], row[4], row[5]}), static_cast<float>(row[6])};
}

}  // namespace

Result<std::vector<Point>> parse_points(std::string bytes) {
  return parse_table(std::move(bytes), point_table, point_in);
}

Result<std::vector<Ray>> parse_rays(std::string bytes) {
  return parse_table(std::move(bytes), ray_table, ray_in);
}

}  // namespace nestbox::cli
