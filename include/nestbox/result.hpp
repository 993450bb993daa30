// How functions that take outside data report failure. Queries cannot fail.
#pragma once

#include <cstdlib>
#include <optional>
#include <string>
#include <utility>

namespace nestbox {

enum class ErrorCode {
  invalid_input = 1,  ///< Malformed or impossible data, or an option out of range.
  unsupported,        ///< A format, version or extension that this build cannot handle.
  too_large,          ///< Past a documented limit.
  file_access,        ///< A file could not be opened, read or written.
  canceled,           ///< The caller asked to stop.
};

struct Error {
  ErrorCode code = ErrorCode::invalid_input;
  std::string message;  ///< One line for a person: what is wrong, and where.
};

/// A value or an Error, used as std::expected<T, Error> is. Taking the value of an error aborts.
template <class T>
class [[nodiscard]] Result {
 public:
  using value_type = T;
  using error_type = Error;

  Result(const T& value) : value_(value) {}
  Result(T&& value) : value_(std::move(value)) {}
  Result(Error error) : error_(std::move(error)) {}

  [[nodiscard]] bool has_value() const { return value_.has_value(); }
  explicit operator bool() const { return has_value(); }

  T& value() & { return checked(value_); }
  const T& value() const& { return checked(value_); }
  // By value, so that `for (auto& box : *bake_boxes(mesh))` does not dangle.
  T value() && { return std::move(checked(value_)); }

  T& operator*() & { return value(); }
  const T& operator*() const& { return value(); }
  T operator*() && { return std::move(value()); }
  T* operator->() { return &value(); }
  const T* operator->() const { return &value(); }

  template <class U = T>
  [[nodiscard]] T value_or(U&& other) const {
    return value_.value_or(std::forward<U>(other));
  }

  [[nodiscard]] const Error& error() const { return error_; }

 private:
  template <class Optional>
  static auto& checked(Optional& value) {
    if (!value) std::abort();
    return *value;
  }

  std::optional<T> value_;
  Error error_;
};

/// Success or an Error.
template <>
class [[nodiscard]] Result<void> {
 public:
  using value_type = void;
  using error_type = Error;

  Result() = default;
  Result(Error error) : failed_(true), error_(std::move(error)) {}

  [[nodiscard]] bool has_value() const { return !failed_; }
  explicit operator bool() const { return has_value(); }
  void value() const {
    if (failed_) std::abort();
  }
  void operator*() const { value(); }
  [[nodiscard]] const Error& error() const { return error_; }

 private:
  bool failed_ = false;
  Error error_;
};

}  // namespace nestbox
