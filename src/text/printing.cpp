#include "text/printing.hpp"

#include <array>
#include <charconv>

#include "text/part_names.hpp"

namespace nestbox::detail {
namespace {

constexpr int float_digits = 9;

template <class... Style>
std::string print_number(double value, Style... style) {
  std::array<char, 32> digits{};
  char* const first = digits.data();
  // Adding zero turns -0 into 0.
  return {first, std::to_chars(first, first + digits.size(), value + 0.0, style...).ptr};
}

std::string print_rounded(double value) {
  return print_number(value, std::chars_format::general, float_digits);
}

/// How many bytes the first character of `text` takes, or 0 if they are not UTF-8.
std::size_t character_length(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) return 1;
  const std::size_t length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
  if (lead < 0xC2 || lead > 0xF4 || text.size() < length) return 0;
  char32_t code = lead & (0x7FU >> length);
  for (const char next : text.substr(1, length - 1)) {
    if ((next & 0xC0) != 0x80) return 0;
    code = code << 6 | (next & 0x3F);
  }
  const bool overlong = code < (length == 4 ? 0x10000U : length == 3 ? 0x800U : 0x80U);
  const bool reserved = (code >= 0xD800 && code <= 0xDFFF) || code == 0xFFFE || code == 0xFFFF;
  return overlong || reserved || code > 0x10FFFF ? 0 : length;
}

/// Copies `text`, with each ASCII character passed through `spell`.
template <class Spell>
std::string respelled(std::string_view text, std::string_view for_bad_byte, Spell spell) {
  std::string result;
  while (!text.empty()) {
    const std::size_t length = character_length(text);
    if (length == 1) {
      result += spell(text[0]);
    } else {
      result += length == 0 ? for_bad_byte : text.substr(0, length);
    }
    text.remove_prefix(length == 0 ? 1 : length);
  }
  return result;
}

std::string json_shape(const Box& box) { return json_box(box); }

std::string json_shape(const Sphere& sphere) {
  return R"({"center": [)" + print_position(sphere.center, ", ") +  //
         R"(], "radius": )" + print_size(sphere.radius) + "}";
}

/// A capsule or a cylinder.
template <class Rod>
std::string json_shape(const Rod& rod) {
  return R"({"a": [)" + print_position(rod.a, ", ") +    //
         R"(], "b": [)" + print_position(rod.b, ", ") +  //
         R"(], "radius": )" + print_size(rod.radius) + "}";
}

std::string json_shape(const Hull& hull) {
  std::string vertices, triangles;
  for (const auto& [x, y, z] : hull.mesh.vertices)
    append(vertices, vertices.empty() ? "[" : ", [", print_numbers({x, y, z}, ", "), ']');
  for (const auto& [a, b, c] : hull.mesh.triangles) {
    append(triangles, triangles.empty() ? "[" : ", [", std::to_string(a), ", ", std::to_string(b),
           ", ", std::to_string(c), ']');
  }
  return R"({"vertices": [)" + vertices + R"(], "triangles": [)" + triangles + "]}";
}

}  // namespace

std::string print_numbers(std::initializer_list<double> values, std::string_view separator) {
  std::string text;
  for (const double value : values)
    append(text, text.empty() ? "" : separator, print_rounded(value));
  return text;
}

std::string print_position(const Point& point, std::string_view separator) {
  std::string text = print_number(point.x);
  append(text, separator, print_number(point.y), separator, print_number(point.z));
  return text;
}

std::string print_size(float size) {
  // Steps of at most one in the ninth digit. They end well short of the next float.
  for (double value = size;; value *= 1 + 1e-9) {
    std::string text = print_rounded(value);
    double printed = 0;
    std::from_chars(text.data(), text.data() + text.size(), printed);
    if (printed >= size) return text;
  }
}

std::string print_size(const Vec3& size, std::string_view separator) {
  std::string text = print_size(size.x);
  append(text, separator, print_size(size.y), separator, print_size(size.z));
  return text;
}

std::string print_vertices(std::span<const Vec3> vertices, std::string_view separator) {
  std::string text;
  for (const auto& [x, y, z] : vertices)
    append(text, text.empty() ? "" : separator, print_numbers({x, y, z}, separator));
  return text;
}

std::string json_box(const Box& box) {
  const auto [x, y, z, w] = box.rotation;
  return R"({"center": [)" + print_position(box.center, ", ") +      //
         R"(], "half_size": [)" + print_size(box.half_size, ", ") +  //
         R"(], "rotation": [)" + print_numbers({x, y, z, w}, ", ") + "]}";
}

std::string json_part(const Part& part) {
  const std::string shape = std::visit([](const auto& held) { return json_shape(held); }, part);
  return "{" + json_string(name_of(kind_of(part))) + ": " + shape + "}";
}

std::string json_string(std::string_view text) {
  const auto escaped = [](char letter) -> std::string {
    constexpr std::string_view hex = "0123456789abcdef";
    if (letter == '"' || letter == '\\') return {'\\', letter};
    if (letter < ' ') return {'\\', 'u', '0', '0', hex[letter / 16], hex[letter % 16]};
    return {letter};
  };
  return '"' + respelled(text, "\\ufffd", escaped) + '"';
}

std::string plain_name(std::string_view name, std::string_view forbidden) {
  return respelled(name, "_", [forbidden](char letter) {
    return letter < ' ' || forbidden.find(letter) != std::string_view::npos ? '_' : letter;
  });
}

std::string xml_escaped(std::string_view name) {
  return respelled(plain_name(name), "_", [](char letter) -> std::string {
    switch (letter) {
      case '&': return "&amp;";
      case '<': return "&lt;";
      case '>': return "&gt;";
      case '"': return "&quot;";
      default: return {letter};
    }
  });
}

}  // namespace nestbox::detail
