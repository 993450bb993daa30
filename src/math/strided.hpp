// Reads the values of a Strided, which need not be aligned.
#pragma once

#include <cstring>
#include <nestbox/geometry.hpp>
#include <vector>

namespace nestbox::detail {

template <class T>
T element(Strided<T> array, std::size_t index) {
  T value;
  std::memcpy(&value, static_cast<const std::byte*>(array.first) + index * array.stride, sizeof(T));
  return value;
}

template <class T>
std::vector<T> elements(Strided<T> array) {
  std::vector<T> values(array.count);
  for (std::size_t i = 0; i < array.count; ++i) values[i] = element(array, i);
  return values;
}

}  // namespace nestbox::detail
