// The columns that a table should have, and a line that may name them.
#pragma once

#include <cstdint>
#include <nestbox/result.hpp>
#include <span>
#include <string_view>
#include <vector>

#include "table/cells.hpp"

namespace nestbox::cli {

struct Column {
  std::string_view name;
  std::string_view other_names;  ///< Between spaces, in small letters and digits only.
};

struct TableKind {
  std::span<const Column> columns;  ///< In the order that they have without a header.
  std::size_t required;             ///< One more column may follow: a limit, infinite if missing.
  std::string_view row_form;
};

inline constexpr std::size_t no_place = SIZE_MAX;

/// Any line, taken as the names of columns.
class Header {
 public:
  Header(std::string_view line, char separator, const TableKind&);
  /// With the separator that finds the most names.
  static Header of(std::string_view line, const TableKind&);

  [[nodiscard]] char separator() const { return separator_; }
  [[nodiscard]] std::size_t cell_count() const { return cells_.size(); }
  /// The index of the cell that names each column, or no_place.
  [[nodiscard]] const std::vector<std::size_t>& places() const { return places_; }
  /// How many required columns it names.
  [[nodiscard]] std::size_t named_count() const;
  /// Whether it names every required column.
  [[nodiscard]] bool is_complete() const { return named_count() == kind_->required; }

  /// For a complete header: fails if a column could be read in two ways.
  [[nodiscard]] Result<void> check_meaning(const Cells& first_row) const;
  /// For any other: fails if a name that it does have is not where `expected` puts it, or if a
  /// column of another name would become the limit.
  [[nodiscard]] Result<void> check_order(const std::vector<std::size_t>& expected) const;

 private:
  [[nodiscard]] Result<void> check_limit_name(std::size_t place) const;
  [[nodiscard]] std::size_t find(const Column&, std::size_t from) const;
  [[nodiscard]] bool may_end_in_unnamed_limit(const Cells& first_row) const;

  const TableKind* kind_;
  char separator_;
  Cells cells_;
  std::vector<std::size_t> places_;
};

}  // namespace nestbox::cli
