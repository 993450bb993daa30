// Numbers of 4 or 8 bytes as stored files hold them, on a machine of any byte order.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

namespace nestbox::detail {

template <class Number>
using BitsOf = std::conditional_t<sizeof(Number) == 4, std::uint32_t, std::uint64_t>;

/// `Bytes` is a string, or a vector of bytes.
template <class Bytes, class... Numbers>
void append_little_endian(Bytes& bytes, Numbers... numbers) {
  const auto append_bits = [&bytes](auto bits) {
    for (std::size_t i = 0; i < sizeof bits; ++i) {
      bytes.push_back(static_cast<typename Bytes::value_type>(bits >> (8 * i) & 0xFF));
    }
  };
  (append_bits(std::bit_cast<BitsOf<Numbers>>(numbers)), ...);
}

/// Removes the numbers from the start of `bytes`, which must be long enough.
template <class... Numbers>
void take_little_endian(std::span<const std::byte>& bytes, Numbers&... numbers) {
  const auto take_bits = [&bytes](auto bits) {
    for (std::size_t i = 0; i < sizeof bits; ++i) {
      bits |= std::to_integer<decltype(bits)>(bytes[i]) << (8 * i);
    }
    bytes = bytes.subspan(sizeof bits);
    return bits;
  };
  ((numbers = std::bit_cast<Numbers>(take_bits(BitsOf<Numbers>{0}))), ...);
}

}  // namespace nestbox::detail
