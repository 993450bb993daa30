#include "text/printing.hpp"

#include <array>
#include <charconv>
#include <nlohmann/json.hpp>

#include "text/numbers.hpp"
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
    if (parse_double(text).value_or(0) >= size) return text;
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
  return "{\"" + std::string(name_of(kind_of(part))) + "\": " + shape + "}";
}

std::string json_string(std::string_view text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string plain_name(std::string_view name, std::string_view forbidden) {
  auto plain = nlohmann::json::parse(json_string(name)).get<std::string>();
  // U+FFFD now stands for the bytes that were not UTF-8. XML forbids the two that follow it.
  for (const std::string_view unfit : {"\xEF\xBF\xBD", "\xEF\xBF\xBE", "\xEF\xBF\xBF"}) {
    for (std::size_t at = 0; (at = plain.find(unfit, at)) != plain.npos;)
      plain.replace(at, unfit.size(), 1, '_');
  }
  const auto is_unfit = [forbidden](char letter) {
    return static_cast<unsigned char>(letter) < ' ' || forbidden.find(letter) != forbidden.npos;
  };
  std::ranges::replace_if(plain, is_unfit, '_');
  return plain;
}

std::string xml_escaped(std::string_view name) {
  std::string text;
  for (const char letter : plain_name(name)) {
    switch (letter) {
      case '&': text += "&amp;"; break;
      case '<': text += "&lt;"; break;
      case '>': text += "&gt;"; break;
      case '"': text += "&quot;"; break;
      default: text += letter;
    }
  }
  return text;
}

}  // namespace nestbox::detail
