// Writes a URDF again with other collisions. Every other byte stays as it was.
#pragma once

#include <span>

#include "robot/urdf.hpp"

namespace nestbox::cli {

/// New collisions for one link.
struct Replacement {
  std::vector<Part> parts;
  /// In order. The parts take the place of the first...
  std::vector<TextRange> removed;
  /// ...or if there is none, they go after this.
  TextRange neighbor;
};

/// Writes a file beside it for each hull, but never over one of `inputs`. Throws BadInput.
void write_urdf(const std::string& path, const Robot&, std::span<const Replacement>,
                std::span<const std::filesystem::path> inputs);

}  // namespace nestbox::cli
