#include "table/header.hpp"

#include <algorithm>
#include <string>

#include "text/errors.hpp"
#include "text/text.hpp"

namespace nestbox::cli {
namespace {

/// "originx" for "Origin X (mm)".
std::string simple_name(std::string_view cell) {
  std::string name;
  for (const char c : cell.substr(0, cell.find_first_of("([/"))) {
    if (detail::is_letter(c) || detail::is_digit(c)) name += detail::to_lower(c);
  }
  return name;
}

}  // namespace

Header::Header(std::string_view line, char separator, const TableKind& kind)
    : kind_(&kind), separator_(separator), cells_(cells_of(line, separator)) {
  for (const Column& column : kind.columns) places_.push_back(find(column, 0));
}

Header Header::of(std::string_view line, const TableKind& kind) {
  Header best(line, separators[0], kind);
  for (const char separator : separators.substr(1)) {
    Header other(line, separator, kind);
    if (other.named_count() > best.named_count()) best = std::move(other);
  }
  return best;
}

Result<void> Header::check_meaning(const Cells& first_row) const {
  for (std::size_t index = 0; index < places_.size(); ++index) {
    const Column& column = kind_->columns[index];
    if (places_[index] != no_place && find(column, places_[index] + 1) != no_place) {
      return detail::malformed("two columns may be " + std::string(column.name) + ": rename one");
    }
  }
  if (!may_end_in_unnamed_limit(first_row)) return {};
  const std::string limit(kind_->columns.back().name);
  return detail::malformed("if the column " + detail::in_quotes(cells_.back()) + " is " + limit +
                           ", name it " + limit + "; if it is to be ignored, name it id");
}

Result<void> Header::check_order(const std::vector<std::size_t>& expected) const {
  const auto agrees = [](std::size_t place, std::size_t due) {
    return place == no_place || place == due;
  };
  if (is_complete()) return {};
  if (std::equal(places_.begin(), places_.end(), expected.begin(), agrees)) {
    return expected.size() > kind_->required ? check_limit_name(expected.back()) : Result<void>();
  }
  const auto lacking = std::find(places_.begin(), places_.end(), no_place) - places_.begin();
  return detail::malformed("the header has no column " + std::string(kind_->columns[lacking].name));
}

std::size_t Header::named_count() const {
  return kind_->required - std::count(places_.begin(), places_.begin() + kind_->required, no_place);
}

Result<void> Header::check_limit_name(std::size_t place) const {
  // After x,y,z,x,y,z or the like, t is the usual short name.
  if (place >= cells_.size() || places_.back() == place || simple_name(cells_[place]) == "t")
    return {};
  const std::string limit(kind_->columns.back().name);
  const auto lacking = std::ranges::find(places_, no_place) - places_.begin();
  return detail::malformed("if the column " + detail::in_quotes(cells_[place]) + " is " + limit +
                           ", name it " + limit +
                           "; if not, name the others, for the header has no column " +
                           std::string(kind_->columns[lacking].name));
}

std::size_t Header::find(const Column& column, std::size_t from) const {
  for (std::size_t place = from; place < cells_.size(); ++place) {
    const std::string name = simple_name(cells_[place]);
    if (name == simple_name(column.name) || is_among(name, column.other_names)) return place;
  }
  return no_place;
}

/// Whether numbers under a strange name stand just where a table with no header has its limit.
bool Header::may_end_in_unnamed_limit(const Cells& first_row) const {
  const std::size_t last = kind_->required;
  const bool lacks_limit = places_.back() == no_place;
  const bool has_one_stranger =
      cells_.size() == last + 1 && std::count(places_.begin(), places_.end(), last) == 0;
  return lacks_limit && has_one_stranger && simple_name(cells_[last]) != "id" &&
         first_row.size() > last && cell_number(first_row[last]);
}

}  // namespace nestbox::cli
