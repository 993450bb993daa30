// One line of a table, and its cells.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

namespace nestbox::cli {

using Cells = std::vector<std::string_view>;

/// Those that a table may use. A space stands for any run of spaces and tabs.
constexpr std::string_view separators = ";\t, ";

/// Every kind of table has at least this many columns.
inline constexpr std::size_t narrowest_row = 3;

/// Fills `cells`, without their quotes, the spaces around them, or the empty ones at the end.
void split_cells(std::string_view line, char separator, Cells& cells);
Cells cells_of(std::string_view line, char separator);

/// How many empty cells come before the first that is not.
std::size_t margin_of(const Cells&);

/// Whether the cell, in any letter case, is one of the words, which have spaces between them.
bool is_among(std::string_view cell, std::string_view words);

/// The line without a comment that starts at `from` or later. A spreadsheet's "#N/A" is no comment,
/// nor is a '#' between quotes.
std::string_view without_row_comment(std::string_view line, std::size_t from = 0);

/// True of a line that holds only separators, or is a Markdown code fence.
bool is_empty_row(std::string_view line);

/// With a decimal point or a decimal comma. NaN and infinity are numbers too.
std::optional<double> cell_number(std::string_view cell);

bool fits_float(double);

/// The separator that splits the line into the most numbers.
char separator_of(std::string_view line);

}  // namespace nestbox::cli
