#include "table/wrapped_cells.hpp"

#include <algorithm>
#include <utility>

#include "table/cells.hpp"
#include "text/text.hpp"

namespace nestbox::cli {
namespace {

bool is_cell_edge(std::string_view text, std::size_t place) {
  return place >= text.size() || text[place] == '\n' || separators.find(text[place]) != text.npos;
}

/// Two stray quotes must not swallow the rows between them.
bool hides_a_row(std::string_view cell) {
  detail::Lines lines(cell);
  while (const auto line = lines.next()) {
    const Cells cells = cells_of(*line, separator_of(*line));
    const std::size_t numbers = std::count_if(cells.begin(), cells.end(), cell_number);
    if (numbers >= narrowest_row) return true;
  }
  return false;
}

/// The quoted cell that begins at `start`, or else the one character there.
std::string_view piece_at(std::string_view text, std::size_t start) {
  const std::string_view character = text.substr(start, 1);
  if (character != "\"" || (start > 0 && !is_cell_edge(text, start - 1))) return character;
  std::size_t end = text.find('"', start + 1);
  while (end != text.npos && text.substr(end, 2) == "\"\"") end = text.find('"', end + 2);
  if (end == text.npos || !is_cell_edge(text, end + 1)) return character;

  const std::string_view cell = text.substr(start, end + 1 - start);
  const std::size_t wrap = cell.find('\n');
  return wrap != cell.npos && hides_a_row(cell.substr(wrap)) ? character : cell;
}

}  // namespace

std::string with_cells_unwrapped(std::string_view text) {
  std::string result;
  result.reserve(text.size());
  std::size_t owed_lines = 0;
  for (std::size_t place = 0; place < text.size();) {
    const std::string_view piece = piece_at(text, place);
    place += piece.size();
    if (piece == "\n") {
      result.append(1 + std::exchange(owed_lines, 0), '\n');
    } else {
      for (const char letter : piece) result += letter == '\n' ? ' ' : letter;
      owed_lines += std::ranges::count(piece, '\n');
    }
  }
  return result;
}

}  // namespace nestbox::cli
