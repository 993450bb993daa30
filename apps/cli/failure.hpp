// The two ways in which a command fails. main() turns them into a message and an exit status.
#pragma once

#include <nestbox/result.hpp>
#include <stdexcept>
#include <string>

namespace nestbox::cli {

/// The command line itself is wrong.
struct BadCall : std::runtime_error {
  using runtime_error::runtime_error;
};

/// A file is wrong, or cannot be read or written.
struct BadInput : std::runtime_error {
  using runtime_error::runtime_error;
};

/// The value, or else BadInput. Give `file` where the error does not name one itself.
template <class T>
T take(Result<T> result, const std::string& file = "") {
  if (!result) throw BadInput((file.empty() ? "" : file + ": ") + result.error().message);
  return std::move(result).value();
}

}  // namespace nestbox::cli
