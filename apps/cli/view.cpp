// nestbox view: hands over to nestbox-view, so that this program needs no graphics libraries.
#include <cerrno>
#include <filesystem>

#include "commands.hpp"
#include "failure.hpp"

#ifdef _WIN32
#include <process.h>
#else
#include <unistd.h>
#endif

namespace nestbox::cli {
namespace {

constexpr const char* viewer_name = "nestbox-view";

/// The viewer beside this program, or else its bare name, which is looked for on the PATH.
std::string viewer_path() {
  std::error_code error;
  const std::filesystem::path self = std::filesystem::read_symlink("/proc/self/exe", error);
  const std::filesystem::path beside = self.parent_path() / viewer_name;
  return !error && std::filesystem::exists(beside, error) ? beside.string() : viewer_name;
}

std::string as_argument(const std::string& path) {
  std::string argument = path.starts_with('-') ? "./" + path : path;
#ifdef _WIN32
  // Windows joins the arguments into one line. No file's name there has a quote in it.
  return '"' + argument + '"';
#else
  return argument;
#endif
}

}  // namespace

ExitStatus view(const ViewCall& call) {
  const std::string viewer = viewer_path();
  const std::string model = as_argument(call.model), collider = as_argument(call.collider);
  const char* const last = call.collider.empty() ? nullptr : collider.c_str();
#ifdef _WIN32
  const auto status = _spawnlp(_P_WAIT, viewer.c_str(), viewer_name, model.c_str(), last, nullptr);
  if (status >= 0) return static_cast<ExitStatus>(status);
#else
  execlp(viewer.c_str(), viewer_name, model.c_str(), last, nullptr);
#endif
  const std::string cause =
      errno == ENOENT ? "it is not installed" : std::generic_category().message(errno);
  throw BadInput("cannot start " + viewer + ": " + cause +
                 "; `nestbox bake MODEL -o FILE.png` draws a picture without it");
}

}  // namespace nestbox::cli
