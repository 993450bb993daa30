// Turns Errors and exceptions into nestbox_errors.
#pragma once

#include <nestbox/nestbox.h>

#include <algorithm>
#include <exception>
#include <nestbox/result.hpp>
#include <new>
#include <string_view>
#include <type_traits>

namespace nestbox::c_api {

static_assert(NESTBOX_INVALID_INPUT == static_cast<int>(ErrorCode::invalid_input) &&
              NESTBOX_UNSUPPORTED == static_cast<int>(ErrorCode::unsupported) &&
              NESTBOX_TOO_LARGE == static_cast<int>(ErrorCode::too_large) &&
              NESTBOX_FILE_ACCESS == static_cast<int>(ErrorCode::file_access) &&
              NESTBOX_CANCELED == static_cast<int>(ErrorCode::canceled));

inline void report(nestbox_error* error, int code, std::string_view message) {
  if (error == nullptr) return;
  std::size_t size = std::min(message.size(), sizeof error->message - 1);
  // A cut does not split a UTF-8 character.
  while (size > 0 && size < message.size() && (message[size] & 0xC0) == 0x80) --size;
  error->code = code;
  error->message[message.copy(error->message, size)] = '\0';
}

inline Error invalid(std::string message) { return {ErrorCode::invalid_input, std::move(message)}; }

/// The value of the Result that `work` returns, or else null, zero or false.
template <class Work>
typename std::invoke_result_t<Work>::value_type guarded(nestbox_error* error, Work work) noexcept {
  const auto attempt = [&] {
    const auto result = work();
    report(error, result ? NESTBOX_OK : static_cast<int>(result.error().code),
           result.error().message);
    return result.value_or({});
  };
#ifdef __cpp_exceptions
  try {
    return attempt();
  } catch (const std::bad_alloc&) {
    report(error, NESTBOX_OUT_OF_MEMORY, "out of memory");
  } catch (const std::exception& exception) {
    report(error, NESTBOX_UNEXPECTED, exception.what());
  } catch (...) {
    report(error, NESTBOX_UNEXPECTED, "an unknown exception was thrown");
  }
  return {};
#else
  return attempt();
#endif
}

}  // namespace nestbox::c_api
