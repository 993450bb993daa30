#include "text/replace_file.hpp"

#include <cerrno>
#include <cstdio>
#include <random>
#include <vector>

#include "text/errors.hpp"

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

/// Files under temporary names. Those that were never renamed are removed with it.
class StagedFiles {
 public:
  StagedFiles() = default;
  StagedFiles(const StagedFiles&) = delete;
  StagedFiles& operator=(const StagedFiles&) = delete;
  ~StagedFiles() {
    std::error_code ignored;
    for (const File& file : files_) fs::remove(file.temporary, ignored);
  }

  Result<void> add(const fs::path& path, std::string_view contents) {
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
    files_.push_back({temporary, target});
    if (error) return cannot_write(error.message());
    return {};
  }

  /// The last that was added goes first.
  Result<void> rename() {
    for (std::error_code error; !files_.empty(); files_.pop_back()) {
      fs::rename(files_.back().temporary, files_.back().target, error);
      if (error) return cannot_write(error.message());
    }
    return {};
  }

 private:
  struct File {
    fs::path temporary, target;
  };
  std::vector<File> files_;
};

}  // namespace

Result<void> replace_file(const fs::path& path, std::string_view contents) {
  return replace_files(path, contents, {});
}

Result<void> replace_files(const fs::path& path, std::string_view contents,
                           std::span<const NewFile> others) {
  StagedFiles staged;
  if (Result<void> added = staged.add(path, contents); !added) return added;
  for (const NewFile& other : others) {
    if (const Result<void> added = staged.add(other.path, other.contents); !added) {
      const std::u8string name = other.path.filename().u8string();
      return located({name.begin(), name.end()}, added.error());
    }
  }
  return staged.rename();
}

}  // namespace nestbox::detail
