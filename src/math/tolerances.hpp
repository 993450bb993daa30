// Every tolerance of the core. Each is a share of some length, which its comment names.
//
// Queries cull in float, with padding, and decide in double.
#pragma once

namespace nestbox::detail {

/// A gap this small is a touch, as a share of a shape's radius. It is four float roundings of
/// 2^-24 each: what a size, a scale and a rotation that were meant to be exact can be off by.
inline constexpr double touch_tolerance = 0x1p-22;

/// What a few dozen operations in double can be off by, as a share of the largest coordinate.
inline constexpr double double_error = 0x1p-46;

/// Culling keeps whatever is this near, as a share of the largest coordinate. It covers the touch
/// tolerance, and two dozen float roundings on top.
inline constexpr double culling_pad = 0x1p-19;

/// Culling multiplies two coordinates in float, which must not overflow.
inline constexpr double largest_model_coordinate = 1e15;

}  // namespace nestbox::detail
