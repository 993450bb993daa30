// Numbers and names as text, whatever the locale.
#pragma once

#include <initializer_list>
#include <nestbox/parts.hpp>
#include <string>
#include <string_view>

namespace nestbox::detail {

/// Appends each piece of text in turn.
template <class... Pieces>
void append(std::string& text, const Pieces&... pieces) {
  ((text += pieces), ...);
}

/// To nine digits, which tell all floats apart.
std::string print_numbers(std::initializer_list<double>, std::string_view separator);

/// With as many digits as give the same doubles back.
std::string print_position(const Point&, std::string_view separator);

/// To nine digits, rounded up, so that a reader in double sees nothing smaller.
std::string print_size(float);
std::string print_size(const Vec3&, std::string_view separator);

/// All their coordinates in a row, to nine digits.
std::string print_vertices(std::span<const Vec3>, std::string_view separator);

/// A BOX of the .json collider, on one line.
std::string json_box(const Box&);

/// A PART of the .json collider, on one line.
std::string json_part(const Part&);

/// In quotes. Bytes that are not UTF-8 become the replacement character.
std::string json_string(std::string_view);

/// Valid UTF-8 on one line: other bytes, control characters and those in `forbidden` become '_'.
std::string plain_name(std::string_view, std::string_view forbidden = "");

/// A plain name, fit to stand between an attribute's double quotes.
std::string xml_escaped(std::string_view);

}  // namespace nestbox::detail
