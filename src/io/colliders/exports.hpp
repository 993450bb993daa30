// The files that other programs take, one function and one source file a format.
#pragma once

#include <nestbox/colliders.hpp>
#include <span>
#include <string>
#include <vector>

namespace nestbox::detail {

/// The boxes as engines need them: with unit quaternions, never flat, and large enough to hold the
/// original after the engine has rounded the center to float.
std::vector<Box> boxes_for_engines(std::span<const Box>);

// Each takes boxes_for_engines(), and options with a name.
std::string export_obj(std::span<const Box>, const ExportOptions&);
Result<std::string> export_glb(std::span<const Box>, const ExportOptions&);
std::string export_tscn(std::span<const Box>, const ExportOptions&);
std::string export_urdf(std::span<const Box>, const ExportOptions&);
std::string export_mjcf(std::span<const Box>, const ExportOptions&);

/// The stem with "_00", "_01" and so on.
inline std::string numbered(const std::string& stem, std::size_t index) {
  return stem + (index < 10 ? "_0" : "_") + std::to_string(index);
}

}  // namespace nestbox::detail
