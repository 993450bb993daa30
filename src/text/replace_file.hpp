// Writing a file so that no failure can leave half of one.
#pragma once

#include <filesystem>
#include <nestbox/result.hpp>
#include <span>
#include <string_view>

namespace nestbox::detail {

/// Writes under a temporary name in the same folder, then renames. An earlier file keeps its
/// permissions, and a link to it stays a link. The error gives the cause, without the path.
Result<void> replace_file(const std::filesystem::path&, std::string_view contents);

struct NewFile {
  std::filesystem::path path;
  std::string contents;
};

/// The same for a file and those that it refers to. None is renamed until all are written, and the
/// file itself comes last. An error in one of the others names it.
Result<void> replace_files(const std::filesystem::path&, std::string_view contents,
                           std::span<const NewFile> others);

}  // namespace nestbox::detail
