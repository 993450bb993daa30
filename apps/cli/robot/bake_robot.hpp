// nestbox bake robot.urdf: replaces the mesh collisions of each link with baked parts.
#pragma once

#include "commands.hpp"
#include "loading.hpp"

namespace nestbox::cli {

inline bool is_robot(const std::string& path) {
  return ending_of(path) == ".urdf" || ending_of(path) == ".xacro";
}

ExitStatus bake_robot(const BakeCall&);

}  // namespace nestbox::cli
