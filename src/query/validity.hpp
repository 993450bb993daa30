// What makes a shape valid.
#pragma once

#include <nestbox/shape.hpp>

#include "math/validity.hpp"
#include "model/model_data.hpp"

namespace nestbox::detail {

inline bool valid(const Instance& instance) { return Access::is_valid(instance); }

inline bool valid(const Shape& shape) {
  return std::visit([](const auto& held) { return valid(held); }, Access::held(shape));
}

}  // namespace nestbox::detail
