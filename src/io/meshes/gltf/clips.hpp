// The animations of a glTF file, checked and copied out of it.
#pragma once

#include <vector>

#include "io/meshes/gltf/accessors.hpp"
#include "io/meshes/gltf/rig.hpp"

namespace nestbox::detail::gltf {

/// `states` says how many morph targets each node has.
std::vector<Rig::Clip> read_clips(const Field& document, std::span<const Rig::State> states,
                                  Accessors&, AnimationBudget&);

}  // namespace nestbox::detail::gltf
