// The games cannot go on without their assets, so they turn an error into an exception.
#pragma once

#include <nestbox/result.hpp>
#include <stdexcept>

template <class T>
T value_of(nestbox::Result<T> result) {
  if (!result) throw std::runtime_error(result.error().message);
  return *std::move(result);
}
