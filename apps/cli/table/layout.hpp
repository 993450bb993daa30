// Where a table's rows begin, below any title and header, and which cell holds what.
#pragma once

#include <nestbox/result.hpp>
#include <span>
#include <string_view>
#include <vector>

namespace nestbox::cli {

struct Column {
  std::string_view name;
  std::string_view other_names;  ///< Between spaces, in small letters and digits only.
};

/// The columns that a reader wants, in the order that they have without a header.
struct TableKind {
  std::span<const Column> columns;
  std::size_t required;  ///< The rest may be missing or empty, and are then infinite.
  std::string_view row_form;
};

struct Layout {
  static constexpr std::size_t absent = SIZE_MAX;

  std::size_t first_line = 0;  ///< No row is above it.
  char separator = ',';
  std::vector<std::size_t> places;             ///< The index of each column's cell.
  std::size_t first_cell = 0, cell_count = 0;  ///< All the cells outside of these must be empty.
  bool has_header = false;
};

Result<Layout> find_layout(std::string_view text, const TableKind&);

}  // namespace nestbox::cli
