// The files that `bake` writes: which they are, and what goes into each.
#pragma once

#include <nestbox/colliders.hpp>
#include <string>
#include <vector>

#include "commands.hpp"
#include "loading.hpp"

namespace nestbox::cli {

/// Throws BadCall, before any work is done, for an unknown ending, a flag that no output heeds,
/// two outputs of one name, or an output that is also an input. Throws BadInput for an output
/// that is a folder, or whose folder does not exist.
void check_outputs(const BakeCall&);

/// False if every output takes the exact triangles.
bool needs_parts(const BakeCall&);

std::vector<std::string> output_paths(const BakeCall&, const std::string& model);

/// Writes every output of one model, and returns their paths. A .glb gets `attached`, if there is
/// one, in place of the geometry's parts.
std::vector<std::string> write_outputs(const BakeCall&, const std::string& model, const Geometry&,
                                       const std::optional<SceneCollider>& attached = {});

}  // namespace nestbox::cli
