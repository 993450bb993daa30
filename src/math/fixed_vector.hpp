// A vector with a fixed capacity, on the stack. Unlike an array, it costs nothing to make.
#pragma once

#include <cstddef>
#include <memory>
#include <type_traits>

namespace nestbox::detail {

template <class T, std::size_t Capacity>
class FixedVector {
 public:
  static_assert(std::is_trivially_destructible_v<T>);

  static constexpr std::size_t capacity = Capacity;

  FixedVector() {}  // With `= default`, the union would have none.
  FixedVector(const FixedVector&) = delete;
  FixedVector& operator=(const FixedVector&) = delete;
  ~FixedVector() = default;

  /// It must not be full.
  T& push_back(const T& value) { return *std::construct_at(&items_[size_++], value); }
  /// Puts the last item in the place of this one.
  void remove(std::size_t index) { items_[index] = items_[--size_]; }
  void clear() { size_ = 0; }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] bool is_full() const { return size_ == Capacity; }
  T& operator[](std::size_t index) { return items_[index]; }
  const T& operator[](std::size_t index) const { return items_[index]; }
  T* begin() { return items_; }
  T* end() { return items_ + size_; }
  [[nodiscard]] const T* begin() const { return items_; }
  [[nodiscard]] const T* end() const { return items_ + size_; }

 private:
  union {
    T items_[Capacity];
  };
  std::size_t size_ = 0;
};

}  // namespace nestbox::detail
