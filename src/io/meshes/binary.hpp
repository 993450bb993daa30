// Numbers in binary files, in either byte order and at any alignment.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>
#include <optional>
#include <type_traits>

namespace nestbox::detail {

template <class T>
T load_number(const char* source, std::endian order = std::endian::little) {
  std::array<char, sizeof(T)> bytes;
  std::memcpy(bytes.data(), source, sizeof(T));
  if (order != std::endian::native) std::reverse(bytes.begin(), bytes.end());
  return std::bit_cast<T>(bytes);
}

/// A type of number that a file picks for itself. A double holds them exactly, up to 2^53.
struct NumberType {
  std::size_t size;
  double (*load)(const char*, std::endian);
  double largest;
  bool is_integer;
};

template <class T>
inline constexpr NumberType number_type{sizeof(T),
                                        [](const char* source, std::endian order) {
                                          return static_cast<double>(load_number<T>(source, order));
                                        },
                                        static_cast<double>(std::numeric_limits<T>::max()),
                                        std::is_integral_v<T>};

/// A number from a file as an index, if it is in range.
inline std::optional<std::uint32_t> index_below(std::uint64_t count, double number) {
  if (number >= 0 && number < static_cast<double>(count)) return static_cast<std::uint32_t>(number);
  return std::nullopt;
}

}  // namespace nestbox::detail
