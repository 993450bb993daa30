// The values of flags. Each function throws a BadCall that names the flag.
#pragma once

#include <initializer_list>
#include <nestbox/geometry.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "commands.hpp"

namespace nestbox::cli {

/// Numbers with commas between them: as many as one of `counts`. `form` shows that in an error.
std::vector<double> flag_numbers(std::string_view flag, const std::string& value,
                                 std::initializer_list<std::size_t> counts, std::string_view form);

int flag_count(std::string_view flag, const std::string& value, int least);

/// A number that is not negative.
float flag_length(std::string_view flag, const std::string& value);

/// Always a valid transform.
Transform flag_pose(const PoseFlags&);

}  // namespace nestbox::cli
