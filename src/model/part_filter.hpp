// Leaves some parts of a model out of a query, for Filter::accept.
#pragma once

#include <cstdint>

#include "math/function_ref.hpp"

namespace nestbox::detail {

/// Takes the caller's index of a part, or `no_part` for the inside of a solid mesh.
using PartFilter = FunctionRef<bool(std::uint32_t part)>;

/// A null filter accepts all.
inline bool accepts(const PartFilter* filter, std::uint32_t part) {
  return filter == nullptr || (*filter)(part);
}

}  // namespace nestbox::detail
