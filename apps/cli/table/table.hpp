// Tables of points and rays, as people and spreadsheets save them. docs/command-line.md has the
// rules. Each function takes a file's bytes, in any encoding, and an error names the line.
#pragma once

#include <nestbox/primitives.hpp>
#include <nestbox/result.hpp>
#include <string>
#include <vector>

namespace nestbox::cli {

Result<std::vector<Point>> parse_points(std::string bytes);
Result<std::vector<Ray>> parse_rays(std::string bytes);

}  // namespace nestbox::cli
