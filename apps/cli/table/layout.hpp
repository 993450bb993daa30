// Where a table's rows begin, below any title and header, and which cell holds what.
#pragma once

#include <nestbox/result.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "table/header.hpp"

namespace nestbox::cli {

struct Layout {
  std::size_t header_line = 0;  ///< 0 unless a header names all the columns.
  std::size_t first_line = 0;   ///< No row is above it.
  char separator = ',';
  std::vector<std::size_t> places;               ///< The index of each column's cell, or no_place.
  std::size_t margin = 0;                        ///< How many empty cells each row starts with.
  std::size_t fewest_cells = 0, most_cells = 0;  ///< After the margin.
  std::string width_rule;                        ///< The same, as an error puts it.

  /// The line without a comment. A '#' in an ignored cell is text if other cells are due after it.
  [[nodiscard]] std::string_view row_in(std::string_view line) const;
  /// Whether a comment may as well be a row whose first cell is ignored, such as "#ff0000,1,2,3".
  [[nodiscard]] bool may_be_row(std::string_view comment) const;
};

Result<Layout> find_layout(std::string_view text, const TableKind&);

}  // namespace nestbox::cli
