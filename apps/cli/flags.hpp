// The values of flags. Each function throws a BadCall that names the flag.
#pragma once

#include <initializer_list>
#include <limits>
#include <nestbox/bake.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "commands.hpp"

namespace nestbox::cli {

/// Numbers with commas between them: as many as one of `counts`. `form` shows that in an error.
std::vector<double> flag_numbers(std::string_view flag, const std::string& value,
                                 std::initializer_list<std::size_t> counts, std::string_view form);

inline constexpr int no_most = std::numeric_limits<int>::max();
int flag_count(std::string_view flag, const std::string& value, int least, int most = no_most);

/// Names of kinds, with commas between them.
PartKinds flag_shapes(const std::string& value);

Mirror flag_mirror(const std::string& value);

/// A number that is not negative.
float flag_length(std::string_view flag, const std::string& value);

/// Always a valid transform.
Transform flag_pose(const PoseFlags&);

}  // namespace nestbox::cli
