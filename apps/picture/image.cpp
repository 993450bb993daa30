#include "picture/image.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

#include "text/replace_file.hpp"

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#include <stb_easy_font.h>
#include <stb_image_write.h>

namespace nestbox::picture {
namespace {

constexpr int pixels_per_font_dot = 3;

/// stb_easy_font draws with rectangles, as four of these each, clockwise from the top left.
struct StrokeCorner {
  float x, y, z;
  std::uint32_t color;
};
using Stroke = std::array<StrokeCorner, 4>;

std::vector<Stroke> strokes_of(std::string& text) {
  constexpr std::size_t most_strokes_per_letter = 16;
  std::vector<Stroke> strokes(text.size() * most_strokes_per_letter);
  strokes.resize(stb_easy_font_print(0, 0, text.data(), nullptr, strokes.data(),
                                     static_cast<int>(strokes.size() * sizeof(Stroke))));
  return strokes;
}

void append_bytes(void* file, void* bytes, int count) {
  static_cast<std::string*>(file)->append(static_cast<const char*>(bytes), count);
}

}  // namespace

int Image::print(int left, int top, std::string text, const Color& color) {
  const auto pixels = [](float dots) { return static_cast<int>(dots) * pixels_per_font_dot; };
  // Each stroke gets one pixel more, which joins those that meet at a corner.
  for (const Stroke& stroke : strokes_of(text)) {
    for (int y = top + pixels(stroke[0].y); y <= top + pixels(stroke[2].y); ++y) {
      for (int x = left + pixels(stroke[0].x); x <= left + pixels(stroke[2].x); ++x) {
        if (has(x, y)) at(x, y) = color;
      }
    }
  }
  return left + stb_easy_font_width(text.data()) * pixels_per_font_dot;
}

Result<void> Image::write_png(const std::filesystem::path& path) const {
  std::vector<std::uint8_t> channels;
  for (const Color& pixel : pixels_) {
    for (const float share : {pixel.red, pixel.green, pixel.blue}) {
      channels.push_back(static_cast<std::uint8_t>(std::lrint(255 * std::min(share, 1.0F))));
    }
  }
  std::string file;
  if (stbi_write_png_to_func(append_bytes, &file, width_, height_, 3, channels.data(), 0) == 0) {
    return Error{ErrorCode::too_large, path.string() + ": out of memory"};
  }
  const Result<void> written = detail::replace_file(path, file);
  if (written) return {};
  return Error{written.error().code, path.string() + ": " + written.error().message};
}

}  // namespace nestbox::picture
