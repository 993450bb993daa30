// The first few of any number of results, kept in the caller's own buffer.
#pragma once

#include <algorithm>
#include <span>

namespace nestbox::detail {

/// `IsBefore` must leave no ties, so that the order in which results arrive does not matter.
template <class T, class IsBefore = std::less<T>>
class FirstFew {
 public:
  explicit FirstFew(std::span<T> buffer) : buffer_(buffer) {}

  void add(const T& result) {
    // A heap, with the last result on top.
    if (++count_ > buffer_.size()) {
      if (buffer_.empty() || !IsBefore()(result, buffer_.front())) return;
      std::pop_heap(buffer_.begin(), buffer_.end(), IsBefore());
    }
    kept().back() = result;
    std::push_heap(kept().begin(), kept().end(), IsBefore());
  }

  /// Puts the results in order, and returns how many were added.
  std::size_t finish() {
    std::sort_heap(kept().begin(), kept().end(), IsBefore());
    return count_;
  }

 private:
  [[nodiscard]] std::span<T> kept() const {
    return buffer_.first(std::min(count_, buffer_.size()));
  }

  std::span<T> buffer_;
  std::size_t count_ = 0;
};

}  // namespace nestbox::detail
