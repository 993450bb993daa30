#include "outputs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <map>

#include "conversion.hpp"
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

bool is_picture(const std::string& path) { return ending_of(path) == ".png"; }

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

void check_attach(const BakeCall& call) {
  if (count_outputs(call, ColliderFormat::glb) == 0) throw BadCall("--attach needs -o FILE.glb");
  if (call.conversion.scale || call.conversion.up)
    throw BadCall("--attach keeps the model as it is, so it takes neither --scale nor --up");
  for (const std::string& model : call.models) {
    const std::string ending = ending_of(model);
    if (ending != ".glb" && ending != ".gltf" && ending != ".vrm")
      throw BadCall("--attach needs a glTF model, not " + model);
  }
}

void write_output(const BakeCall& call, const std::string& model, Geometry geometry,
                  const std::string& path) {
  const Conversion conversion(call.conversion);
  transform(geometry, conversion.world_to(path));
  if (is_picture(path)) {
    const picture::Subject subject{geometry.mesh, geometry.parts, geometry.faces};
    take(take(picture::draw(subject), model).write_png(path));
    return;
  }
  ExportOptions options{name_of(model), geometry.mesh, call.unreal || conversion.wants_meshes()};
  if (has_format(path, ColliderFormat::glb)) {
    if (call.attach) options.attach_to = model;
    if (!call.unreal) conversion.cover_round_parts(geometry);
  }
  const bool exact = call.exact && has_format(path, ColliderFormat::nbx);
  if (geometry.on_nodes && !exact) {
    take(write_scene_collider(path, *geometry.on_nodes, options));
    return;
  }
  const Model stored = take(exact ? Model::from_mesh(geometry.mesh, {.hollow = call.hollow})
                                  : Model::from_parts(geometry.parts),
                            model);
  take(write_collider(path, {stored, geometry.faces}, options));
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
  if ((call.animated || call.per_node) && !needs_parts(call)) {
    throw BadCall("--animated and --per-node are for parts, and with --exact an .nbx has none");
  }
  if (call.attach) check_attach(call);
  if (call.unreal && count_outputs(call, ColliderFormat::glb) == 0) {
    throw BadCall("--unreal needs -o FILE.glb");
  }
  check_paths(call);
}

bool needs_parts(const BakeCall& call) {
  return !call.exact || count_outputs(call, ColliderFormat::nbx) < call.outputs.size();
}

std::vector<std::string> output_paths(const BakeCall& call, const std::string& model) {
  std::vector<std::string> paths;
  paths.reserve(call.outputs.size());
  for (const std::string& pattern : call.outputs) paths.push_back(output_path(pattern, model));
  return paths;
}

std::vector<std::string> write_outputs(const BakeCall& call, const std::string& model,
                                       const Geometry& geometry,
                                       const std::optional<SceneCollider>& attached) {
  std::vector<std::string> paths = output_paths(call, model);
  for (const std::string& path : paths) {
    Geometry own = geometry;
    if (attached && has_format(path, ColliderFormat::glb)) own.on_nodes = attached;
    write_output(call, model, std::move(own), path);
  }
  return paths;
}

}  // namespace nestbox::cli
