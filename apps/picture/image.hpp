// Pixels, text on them, and their PNG file.
#pragma once

#include <filesystem>
#include <nestbox/result.hpp>
#include <string>
#include <vector>

#include "picture/palette.hpp"

namespace nestbox::picture {

class Image {
 public:
  Image(int width, int height) : width_(width), height_(height), pixels_(width * height) {}

  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return height_; }
  /// Row 0 is at the top.
  Color& at(int x, int y) { return pixels_[y * width_ + x]; }
  [[nodiscard]] const Color& at(int x, int y) const { return pixels_[y * width_ + x]; }
  [[nodiscard]] bool has(int x, int y) const {
    return x >= 0 && x < width_ && y >= 0 && y < height_;
  }

  /// Writes printable ASCII from its top left corner, and returns the x at which it ends.
  int print(int left, int top, std::string text, const Color&);

  /// A failure names the file, and leaves any earlier one whole.
  Result<void> write_png(const std::filesystem::path&) const;

 private:
  int width_, height_;
  std::vector<Color> pixels_;
};

}  // namespace nestbox::picture
