// What `bake` says when a result falls short.
#pragma once

#include <nestbox/bake.hpp>
#include <optional>
#include <string>

namespace nestbox::cli {

/// The limits of PartOptions.
inline constexpr int most_parts = 1024, fewest_hull_vertices = 4, most_hull_vertices = 255;

/// What is wrong with parts that were baked with these options, and which flags may help. Nothing
/// if they are good enough.
std::optional<std::string> warning_for(MeshView, const PartOptions&, std::span<const Part>,
                                       const BoxScore&);

}  // namespace nestbox::cli
