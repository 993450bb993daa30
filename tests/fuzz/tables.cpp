#include "table/table.hpp"
#include "targets.hpp"

namespace fuzz {

bool table(std::string_view bytes) {
  const bool has_points = is_accepted(nestbox::cli::parse_points(std::string(bytes)));
  const bool has_rays = is_accepted(nestbox::cli::parse_rays(std::string(bytes)));
  return has_points || has_rays;
}

}  // namespace fuzz
