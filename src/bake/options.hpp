// PartOptions, checked and put in the baker's own terms.
#pragma once

#include <nestbox/bake.hpp>

#include "bake/fitting.hpp"

namespace nestbox::detail::baking {

Result<void> check_options(const PartOptions&);

// These take options that have been checked.
Palette palette_of(const PartOptions&);
std::size_t part_limit(const PartOptions&);

/// Without the round kinds, unless there are no others.
PartKinds without_round(const PartKinds&);

inline Error bake_canceled() { return {ErrorCode::canceled, "the bake was canceled"}; }

}  // namespace nestbox::detail::baking
