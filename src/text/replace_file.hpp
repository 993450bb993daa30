// Writing a file so that no failure can leave half of one.
#pragma once

#include <filesystem>
#include <nestbox/result.hpp>
#include <string_view>

namespace nestbox::detail {

/// Writes under a temporary name in the same folder, then renames. An earlier file keeps its
/// permissions, and a link to it stays a link. The error gives the cause, without the path.
Result<void> replace_file(const std::filesystem::path&, std::string_view contents);

}  // namespace nestbox::detail
