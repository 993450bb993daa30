#include "view/workbench.hpp"

#include <utility>

#include "cli/failure.hpp"
#include "cli/outputs.hpp"
#include "cli/report.hpp"
#include "graphics/window.hpp"
#include "math/tessellation.hpp"

namespace nestbox::view {
namespace {

using Progress = std::function<bool(float)>;

std::shared_ptr<const Subject> load(const std::string& path) {
  cli::Geometry file = cli::load_geometry(path);
  Mesh mesh = file.parts.empty() ? file.mesh : detail::mesh_of_parts(file.parts);
  const Model exact = cli::take(Model::from_mesh(mesh, {.hollow = true}), path);
  return std::make_shared<Subject>(Subject{path, std::move(file), std::move(mesh), exact});
}

PartOptions options_of(const Recipe& recipe, const Progress& progress) {
  const auto [box, sphere, capsule, cylinder, hull] = recipe.shapes;
  return {.shapes = {box, sphere, capsule, cylinder, hull},
          .max_parts = recipe.max_parts,
          .hull_vertices = recipe.hull_vertices,
          .hollow = recipe.hollow,
          .mirror = recipe.mirror,
          .progress = progress};
}

Result<std::vector<Part>> fit(const Subject& subject, const Recipe& recipe,
                              const PartOptions& options) {
  if (recipe.method == Recipe::Method::as_in_file) return subject.file.parts;
  if (recipe.method == Recipe::Method::tight) return bake_parts(subject.mesh, options);
  const Result<std::vector<Box>> cubes = face_cubes(subject.mesh, {.size = recipe.cube_size});
  if (!cubes) return cubes.error();
  return std::vector<Part>(cubes->begin(), cubes->end());
}

/// Null if it was canceled.
std::shared_ptr<const Baked> bake(const std::shared_ptr<const Subject>& subject,
                                  const Recipe& recipe, const Progress& progress) {
  const PartOptions options = options_of(recipe, progress);
  const Result<std::vector<Part>> fitted = fit(*subject, recipe, options);
  if (!progress(1)) return nullptr;
  const std::vector<Part> parts = cli::take(fitted, subject->path);
  const Model collider = cli::take(Model::from_parts(parts), subject->path);

  cli::Report report;
  const std::size_t faces = subject->file.faces;
  report.add(faces > 0 ? "Faces" : "", "", cli::count_figure(faces));
  report.add_parts(parts);
  const bool is_as_in_file = recipe.method == Recipe::Method::as_in_file;
  bool has_hole = false;
  if (!is_as_in_file) {
    const bool hollow = recipe.hollow && recipe.method == Recipe::Method::tight;
    const BoxScore score = cli::take(score_parts(subject->mesh, parts, {hollow}), subject->path);
    if (subject->file.parts.empty()) report.add_score(score, subject->mesh);
    has_hole = score.hole.has_value();
  }
  return std::make_shared<Baked>(
      Baked{subject, collider, is_as_in_file, has_hole, report.spelled(false)});
}

std::string write(const std::shared_ptr<const Baked>& baked, const std::string& path) {
  const Subject& subject = *baked->subject;
  const cli::BakeCall call{.models = {subject.path}, .outputs = {path}};
  cli::check_outputs(call);
  cli::Geometry geometry = subject.file;
  geometry.parts.assign(baked->collider.parts().begin(), baked->collider.parts().end());
  return cli::write_outputs(call, subject.path, geometry).front();
}

}  // namespace

/// The result of work that has just ended well. A failure becomes the notice.
template <class T>
std::optional<T> Workbench::collect(std::future<T>& work) {
  if (!work.valid() || work.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
    return std::nullopt;
  }
  try {
    return work.get();
  } catch (const std::exception& error) {
    announce(error.what(), true);
    return std::nullopt;
  }
}

void Workbench::announce(const std::string& text, bool is_error) {
  notice_ = {text, is_error};
  if (is_error) {
    cli::print_error(text);
  } else {
    graphics::log_line(text);
  }
}

void Workbench::export_to(const std::string& path) {
  exporting_ = std::async(std::launch::async, write, baked_, path);
}

void Workbench::update() {
  update_loading();
  update_baking();
  if (const auto path = collect(exporting_)) announce("Wrote " + *path);
}

void Workbench::update_loading() {
  if (const auto loaded = collect(loading_)) {
    subject_ = *loaded;
    baked_ = nullptr;
    started_.reset();
    // Someone may have placed a file's parts by hand, so they are shown as they are.
    if (!subject_->file.parts.empty()) {
      recipe.method = Recipe::Method::as_in_file;
    } else if (recipe.method == Recipe::Method::as_in_file) {
      recipe.method = Recipe::Method::tight;
    }
    announce("Opened " + subject_->path);
  }
  if (next_path_ && !loading_.valid()) {
    notice_ = {"Opening " + *next_path_};
    loading_ = std::async(std::launch::async, load, *next_path_);
    next_path_.reset();
  }
}

void Workbench::update_baking() {
  if (const auto baked = collect(baking_); baked && *baked && (*baked)->subject == subject_) {
    baked_ = *baked;
    graphics::log_line(baked_->figures);
  }
  if (!subject_ || started_ == recipe) return;
  if (baking_.valid()) {
    is_canceled_ = true;
    started_.reset();  // Even if the recipe changes back, this bake will bring nothing.
    return;
  }
  is_canceled_ = false;
  progress_ = 0;
  started_ = recipe;
  const Progress watch = [this](float done) {
    progress_ = done;
    return !is_canceled_;
  };
  baking_ = std::async(std::launch::async, bake, subject_, recipe, watch);
}

std::optional<float> Workbench::progress() const {
  return baking_.valid() ? std::optional(progress_.load()) : std::nullopt;
}

}  // namespace nestbox::view
