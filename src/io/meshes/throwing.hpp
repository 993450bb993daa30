// For the readers within which a failure is a thrown Error.
#pragma once

#include <nestbox/result.hpp>
#include <utility>

namespace nestbox::detail {

template <class T>
T value_or_throw(Result<T> result) {
  if (!result) throw Error(result.error());
  return std::move(result).value();
}

}  // namespace nestbox::detail
