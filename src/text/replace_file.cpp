#include "text/replace_file.hpp"

#include <cerrno>
#include <cstdio>
#include <random>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace nestbox::detail {
namespace {

namespace fs = std::filesystem;

// The "x" makes opening fail rather than write through anything that has the name already.
#ifdef _WIN32
std::FILE* create_file(const fs::path& path) { return _wfopen(path.c_str(), L"wbx"); }
bool reaches_disk(std::FILE* file) { return _commit(_fileno(file)) == 0; }
#else
std::FILE* create_file(const fs::path& path) { return std::fopen(path.c_str(), "wbx"); }
bool reaches_disk(std::FILE* file) { return fsync(fileno(file)) == 0 || errno == EINVAL; }
#endif

std::error_code last_error() { return {errno, std::generic_category()}; }

std::error_code fill_and_close(std::FILE* file, std::string_view contents) {
  std::error_code error;
  if (std::fwrite(contents.data(), 1, contents.size(), file) != contents.size() ||
      std::fflush(file) != 0 || !reaches_disk(file)) {
    error = last_error();
  }
  if (std::fclose(file) != 0 && !error) error = last_error();
  return error;
}

Error cannot_write(const std::string& cause) {
  return {ErrorCode::file_access, "cannot be written: " + cause};
}

}  // namespace

Result<void> replace_file(const fs::path& path, std::string_view contents) {
  std::error_code error, ignored;
  const fs::file_status earlier = fs::status(path, ignored);
  const bool exists = fs::exists(earlier);
  if (exists && !fs::is_regular_file(earlier)) return cannot_write("it is not an ordinary file");
  const fs::path target = exists ? fs::canonical(path, error) : path;
  if (error) return cannot_write(error.message());

  const fs::path temporary =
      target.parent_path() / (".nestbox-" + std::to_string(std::random_device{}()) + ".tmp");
  std::FILE* const file = create_file(temporary);
  if (file == nullptr) {
    return cannot_write(errno == ENOENT ? "its folder does not exist" : last_error().message());
  }
  if (exists) fs::permissions(temporary, earlier.permissions(), ignored);
  error = fill_and_close(file, contents);
  if (!error) fs::rename(temporary, target, error);
  if (!error) return {};
  fs::remove(temporary, ignored);
  return cannot_write(error.message());
}

}  // namespace nestbox::detail
