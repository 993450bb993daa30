#include "outputs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <locale>
#include <map>

#include "failure.hpp"
#include "picture/picture.hpp"

namespace nestbox::cli {
namespace {

constexpr std::string_view name_placeholder = "{name}";

std::string name_of(const std::string& model) {
  return std::filesystem::path(model).stem().string();
}

std::string output_path(std::string pattern, const std::string& model) {
  const std::string name = name_of(model);
  for (std::size_t at = 0; (at = pattern.find(name_placeholder, at)) != pattern.npos;
       at += name.size()) {
    pattern.replace(at, name_placeholder.size(), name);
  }
  return pattern;
}

bool is_picture(const std::string& path) {
  std::string ending = std::filesystem::path(path).extension().string();
  for (char& letter : ending) letter = std::tolower(letter, std::locale::classic());
  return ending == ".png";
}

bool has_format(const std::string& path, ColliderFormat format) {
  const Result<ColliderFormat> found = collider_format(path);
  return found && *found == format;
}

std::size_t count_outputs(const BakeCall& call, ColliderFormat format) {
  return std::count_if(call.outputs.begin(), call.outputs.end(),
                       [format](const std::string& path) { return has_format(path, format); });
}

/// One spelling for all the paths that lead to a file, whether or not it exists yet.
std::filesystem::path resolved(const std::string& path) {
  std::error_code error;
  auto result = std::filesystem::weakly_canonical(std::filesystem::absolute(path, error), error);
  return error ? std::filesystem::path(path) : result;
}

void check_spares_inputs(const std::string& output, const std::vector<std::string>& models) {
  std::error_code ignored;
  if (!std::filesystem::exists(output, ignored)) return;
  for (const std::string& model : models) {
    if (std::filesystem::equivalent(output, model, ignored)) {
      throw BadCall(fmt::format("-o {} would overwrite the input {}", output, model));
    }
  }
}

void check_destination(const std::string& output) {
  std::error_code ignored;
  const std::filesystem::path folder = std::filesystem::path(output).parent_path();
  if (!folder.empty() && !std::filesystem::is_directory(folder, ignored)) {
    throw BadInput(
        fmt::format("{}: cannot be written: there is no folder {}", output, folder.string()));
  }
  if (std::filesystem::is_directory(output, ignored)) {
    throw BadInput(fmt::format("{}: cannot be written: it is a folder", output));
  }
}

void check_paths(const BakeCall& call) {
  std::map<std::filesystem::path, std::string> writers;
  for (const std::string& model : call.models) {
    for (const std::string& pattern : call.outputs) {
      const std::string output = output_path(pattern, model);
      check_spares_inputs(output, call.models);
      check_destination(output);
      const auto [writer, is_first] = writers.emplace(resolved(output), model);
      if (!is_first && writer->second != model) {
        throw BadCall(
            fmt::format("{} and {} would both be written to {}", writer->second, model, output));
      }
    }
  }
}

void write_output(const BakeCall& call, const std::string& model, const Geometry& geometry,
                  const std::string& path) {
  if (is_picture(path)) {
    const picture::Subject subject{geometry.mesh, geometry.parts, geometry.faces};
    take(take(picture::draw(subject), model).write_png(path));
    return;
  }
  const bool exact = call.exact && has_format(path, ColliderFormat::nbx);
  const Model stored = take(exact ? Model::from_mesh(geometry.mesh, {.hollow = call.hollow})
                                  : Model::from_parts(geometry.parts),
                            model);
  take(
      write_collider(path, {stored, geometry.faces}, {name_of(model), geometry.mesh, call.unreal}));
}

}  // namespace

void check_outputs(const BakeCall& call) {
  for (const std::string& pattern : call.outputs) {
    if (const auto format = collider_format(pattern); !format && !is_picture(pattern)) {
      throw BadCall(format.error().message + ", or a picture's in .png");
    }
    if (call.models.size() > 1 && pattern.find(name_placeholder) == pattern.npos) {
      throw BadCall("with several models, each -o needs {name} in it, as in -o 'out/{name}.json'");
    }
  }
  if (call.exact && count_outputs(call, ColliderFormat::nbx) == 0) {
    throw BadCall("--exact needs -o FILE.nbx, the one format that holds triangles");
  }
  if ((call.shapes || call.mirror) && !needs_parts(call)) {
    throw BadCall("--shapes and --mirror are for parts, and with --exact an .nbx has none");
  }
  if (call.unreal && count_outputs(call, ColliderFormat::glb) == 0) {
    throw BadCall("--unreal needs -o FILE.glb");
  }
  check_paths(call);
}

bool needs_parts(const BakeCall& call) {
  return !call.exact || count_outputs(call, ColliderFormat::nbx) < call.outputs.size();
}

std::vector<std::string> write_outputs(const BakeCall& call, const std::string& model,
                                       const Geometry& geometry) {
  std::vector<std::string> paths;
  for (const std::string& pattern : call.outputs) {
    paths.push_back(output_path(pattern, model));
    write_output(call, model, geometry, paths.back());
  }
  return paths;
}

}  // namespace nestbox::cli
