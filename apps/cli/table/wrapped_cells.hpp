// A spreadsheet saves a cell of several lines in quotes, line ends and all.
#pragma once

#include <string>
#include <string_view>

namespace nestbox::cli {

/// Puts each such cell on one line. Empty lines after its row keep all the line numbers right.
std::string with_cells_unwrapped(std::string_view text);

}  // namespace nestbox::cli
