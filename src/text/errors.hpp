// Errors gain their place on the way out: "ship.obj: line 12: 'x' is not a number".
#pragma once

#include <cstddef>
#include <nestbox/result.hpp>
#include <string>
#include <utility>

namespace nestbox::detail {

inline Error malformed(std::string cause) { return {ErrorCode::invalid_input, std::move(cause)}; }

inline Error located(const std::string& place, const Error& error) {
  return {error.code, place + ": " + error.message};
}

inline Error at_line(std::size_t line, const Error& error) {
  return located("line " + std::to_string(line), error);
}

}  // namespace nestbox::detail
