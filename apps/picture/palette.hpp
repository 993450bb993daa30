// The colors that pictures and windows have in common.
#pragma once

namespace nestbox {

/// In sRGB, from 0 to 1.
struct Color {
  float red = 0, green = 0, blue = 0, alpha = 1;

  [[nodiscard]] constexpr Color faded(float share) const {
    return {red, green, blue, alpha * share};
  }
  [[nodiscard]] constexpr Color lit(float light) const {
    return {red * light, green * light, blue * light, alpha};
  }
  /// This color with `paint` laid over it.
  [[nodiscard]] constexpr Color under(const Color& paint) const {
    return {red + (paint.red - red) * paint.alpha, green + (paint.green - green) * paint.alpha,
            blue + (paint.blue - blue) * paint.alpha, alpha};
  }
};

namespace palette {

inline constexpr Color backdrop_top{0.11F, 0.135F, 0.19F}, backdrop_bottom{0.04F, 0.05F, 0.075F};
inline constexpr Color surface{0.72F, 0.75F, 0.84F};
inline constexpr Color uncovered{1.0F, 0.2F, 0.18F};
inline constexpr Color box{0.2F, 0.95F, 0.4F};
inline constexpr Color bound{0.45F, 0.62F, 0.9F};
inline constexpr Color struck{1.0F, 0.75F, 0.15F};
inline constexpr Color text{0.9F, 0.92F, 0.96F};

/// How much is left of a line that lies behind the model.
inline constexpr float hidden_line = 0.18F;

}  // namespace palette
}  // namespace nestbox
