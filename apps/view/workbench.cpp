#include "view/workbench.hpp"

#include <utility>

#include "cli/failure.hpp"
#include "cli/outputs.hpp"
#include "cli/report.hpp"
#include "graphics/window.hpp"
#include "math/box_mesh.hpp"

namespace nestbox::view {
namespace {

using Progress = std::function<bool(float)>;

std::shared_ptr<const Subject> load(const std::string& path) {
  cli::Geometry file = cli::load_geometry(path);
  Mesh mesh = file.boxes.empty() ? file.mesh : detail::mesh_of_boxes(file.boxes);
  const Model exact = cli::take(Model::from_mesh(mesh, {.hollow = true}), path);
  return std::make_shared<Subject>(Subject{path, std::move(file), std::move(mesh), exact});
}

Result<std::vector<Box>> fit(const Subject& subject, const Recipe& recipe,
                             const Progress& progress) {
  if (recipe.method == Recipe::Method::as_in_file) return subject.file.boxes;
  if (recipe.method == Recipe::Method::face_cubes) {
    return face_cubes(subject.mesh, {.size = recipe.cube_size});
  }
  return bake_boxes(subject.mesh, {.max_boxes = recipe.max_boxes, .progress = progress});
}

/// Null if it was canceled.
std::shared_ptr<const Baked> bake(const std::shared_ptr<const Subject>& subject,
                                  const Recipe& recipe, const Progress& progress) {
  const Result<std::vector<Box>> fitted = fit(*subject, recipe, progress);
  if (!progress(1)) return nullptr;
  const Model boxes = cli::take(Model::from_boxes(cli::take(fitted, subject->path)), subject->path);
  const BoxScore score = cli::take(score_boxes(subject->mesh, boxes.boxes()), subject->path);

  cli::Report report;
  const std::size_t faces = subject->file.faces;
  report.add(faces > 0 ? "Faces" : "", "", cli::count_figure(faces));
  report.add("Colls", "", cli::count_figure(boxes.boxes().size()));
  if (subject->file.boxes.empty()) report.add_score(score, subject->mesh);
  return std::make_shared<Baked>(Baked{subject, boxes, score, report.spelled(false)});
}

std::string write(const std::shared_ptr<const Baked>& baked, const std::string& path) {
  const Subject& subject = *baked->subject;
  const cli::BakeCall call{.models = {subject.path}, .outputs = {path}};
  cli::check_outputs(call);
  cli::Geometry geometry = subject.file;
  geometry.boxes.assign(baked->boxes.boxes().begin(), baked->boxes.boxes().end());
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
    // Someone may have placed a file's boxes by hand, so they are shown as they are.
    if (!subject_->file.boxes.empty()) {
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
