#include "text/files.hpp"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <system_error>

#include "text/errors.hpp"
#include "text/text.hpp"

namespace nestbox::detail {
namespace {

Error unreadable(const std::string& cause) {
  return {ErrorCode::file_access, "cannot be read: " + cause};
}

Result<std::uint64_t> ordinary_file_size(const std::filesystem::path& path) {
  std::error_code failure;
  const auto status = std::filesystem::status(path, failure);
  if (failure) return unreadable(failure.message());
  if (is_directory(status)) return unreadable("it is a folder");
  if (!is_regular_file(status)) return unreadable("it is not an ordinary file");
  const std::uint64_t size = std::filesystem::file_size(path, failure);
  if (failure) return unreadable(failure.message());
  return size;
}

}  // namespace

Result<std::string> read_file(const std::filesystem::path& path, std::uint64_t wanted) {
  const auto whole_size = ordinary_file_size(path);
  if (!whole_size) return whole_size.error();
  const std::uint64_t size = std::min(*whole_size, wanted);
  if (size > std::min<std::uint64_t>(max_file_size, std::string().max_size())) {
    return Error{ErrorCode::too_large,
                 "the file is over the limit of " + std::to_string(max_file_size >> 30) + " GiB"};
  }

  std::ifstream file(path, std::ios::binary);
  if (!file) return unreadable(std::generic_category().message(errno));
  std::string bytes(size, '\0');
  if (!file.read(bytes.data(), static_cast<std::streamsize>(size))) {
    return unreadable("it ended before its stated size");
  }
  return bytes;
}

Error in_file(const std::filesystem::path& path, const Error& error) {
  return located(to_utf8(path), error);
}

std::string to_utf8(const std::filesystem::path& path) {
  const std::u8string name = path.u8string();
  return {name.begin(), name.end()};
}

std::string lower_case_ending(const std::filesystem::path& path) {
  std::string ending = to_utf8(path.extension());
  for (char& letter : ending) letter = to_lower(letter);
  return ending;
}

}  // namespace nestbox::detail
