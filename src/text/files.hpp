// Whole files and their names.
#pragma once

#include <cstdint>
#include <filesystem>
#include <nestbox/result.hpp>
#include <string>

namespace nestbox::detail {

/// Room for 50 million triangles in the wordiest format, ASCII STL.
inline constexpr std::uint64_t max_file_size = std::uint64_t{16} << 30;

/// The bytes of an ordinary file: not a folder, nor a pipe or device, which might never end. Reads
/// no more than `wanted`. The error does not name the file; `in_file` does.
Result<std::string> read_file(const std::filesystem::path&, std::uint64_t wanted = UINT64_MAX);

Error in_file(const std::filesystem::path&, const Error&);

/// A path in UTF-8, on every platform.
std::string to_utf8(const std::filesystem::path&);

/// ".obj" for "SHIP.OBJ".
std::string lower_case_ending(const std::filesystem::path&);

}  // namespace nestbox::detail
