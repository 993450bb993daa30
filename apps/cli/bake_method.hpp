// How the flags of `bake` say to fit parts.
#pragma once

#include <nestbox/bake.hpp>
#include <variant>

#include "commands.hpp"

namespace nestbox::cli {

using Method = std::variant<PartOptions, FaceCubeOptions>;

/// Throws BadCall for a value that a flag cannot take, or for flags that are at odds.
Method method_of(const BakeCall&);

/// True if some flag steers the fit.
bool asks_for_a_fit(const BakeCall&);

}  // namespace nestbox::cli
