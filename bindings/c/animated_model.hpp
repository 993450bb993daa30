// What is behind an animated model's handle, and how the caller's poses are read.
#pragma once

#include "meshes.hpp"

struct nestbox_animated_model {  // NOLINT(readability-identifier-naming)
  nestbox::AnimatedModel model;
};

namespace nestbox::c_api {

/// A null array is empty.
inline std::span<const Matrix4> bones_of(const float* bones, std::size_t count) {
  static_assert(sizeof(Matrix4) == 16 * sizeof(float) && alignof(Matrix4) == alignof(float));
  return {reinterpret_cast<const Matrix4*>(bones), bones != nullptr ? count : 0};
}

/// None, which no mesh takes, if the stride is too short.
inline Strided<Vec3> vertices_of(const void* first, std::size_t count, std::size_t stride) {
  if (stride == 0) stride = sizeof(Vec3);
  return {first, stride >= sizeof(Vec3) ? count : 0, stride};
}

}  // namespace nestbox::c_api
