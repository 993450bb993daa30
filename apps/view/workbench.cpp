#include "view/workbench.hpp"

#include <nestbox/bake_scene.hpp>
#include <utility>

#include "cli/failure.hpp"
#include "cli/outputs.hpp"
#include "cli/report.hpp"
#include "cli/scenes.hpp"
#include "graphics/window.hpp"
#include "math/node_frames.hpp"

namespace nestbox::view {
namespace {

using Progress = std::function<bool(float)>;

std::shared_ptr<const Subject> load(const std::array<std::string, 2>& paths) {
  return std::make_shared<Subject>(load_subject(paths[0], paths[1]));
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

Result<std::vector<Part>> fit_still(const Mesh& mesh, const Recipe& recipe,
                                    const PartOptions& options) {
  if (recipe.method == Recipe::Method::tight) return bake_parts(mesh, options);
  const Result<std::vector<Box>> cubes = face_cubes(mesh, {.size = recipe.cube_size});
  if (!cubes) return cubes.error();
  return std::vector<Part>(cubes->begin(), cubes->end());
}

Result<SceneCollider> fit(const Subject& subject, const Recipe& recipe,
                          const PartOptions& options) {
  const cli::Geometry& file = subject.file;
  if (recipe.method == Recipe::Method::animated) return bake_animated(subject.scene, options);
  if (recipe.method == Recipe::Method::per_node) return bake_per_node(subject.scene, options);
  if (recipe.method == Recipe::Method::as_in_file)
    return file.on_nodes ? *file.on_nodes : detail::without_nodes(file.parts, file.faces);
  const Result<std::vector<Part>> parts = fit_still(subject.scene.mesh, recipe, options);
  if (!parts) return parts.error();
  return detail::without_nodes(*parts, file.faces);
}

std::optional<SceneCollider> nodes_of(const SceneCollider& collider) {
  return detail::has_nodes(collider) ? std::optional(collider) : std::nullopt;
}

/// Null if it was canceled.
std::shared_ptr<const Baked> bake(const std::shared_ptr<const Subject>& subject,
                                  const Recipe& recipe, const Progress& progress) {
  const Result<SceneCollider> fitted = fit(*subject, recipe, options_of(recipe, progress));
  if (!progress(1)) return nullptr;
  const Scene& scene = subject->scene;
  const SceneCollider collider = cli::take(fitted, subject->path);
  const std::vector<Part> parts = detail::parts_at_rest(collider);
  const bool is_as_in_file = recipe.method == Recipe::Method::as_in_file;
  Baked baked{subject, collider, cli::take(Model::from_parts(parts), subject->path),
              is_as_in_file && !subject->has_triangles()};

  cli::Report report;
  const std::size_t faces = subject->file.faces;
  report.add(faces > 0 ? "Faces" : "", "", cli::count_figure(faces));
  report.add_parts(parts);
  if (!baked.stands_alone) {
    const bool hollow = recipe.hollow && recipe.takes_part_options();
    const BoxScore score =
        cli::take(cli::score_at_rest(scene, parts, nodes_of(collider), hollow), subject->path);
    baked.has_hole = score.hole.has_value();
    if (!scene.clips.empty() && cli::follows_nodes(collider)) {
      const AnimatedScore posed = cli::take(score_animated(scene, collider), subject->path);
      report.add_score(score, posed, scene);
      baked.covers_clips = !posed.hole;
    } else if (subject->has_triangles()) {
      report.add_score(score, scene.mesh);
    }
  }
  baked.figures = report.spelled(false);
  return std::make_shared<Baked>(std::move(baked));
}

/// Someone may have placed a file's parts by hand, so they are shown as they are.
Recipe::Method first_method(const Subject& subject, Recipe::Method last) {
  if (!subject.file.parts.empty()) return Recipe::Method::as_in_file;
  if (!subject.scene.clips.empty()) return Recipe::Method::animated;
  return last == Recipe::Method::face_cubes ? last : Recipe::Method::tight;
}

std::string write(const std::shared_ptr<const Baked>& baked, const std::string& path) {
  const Subject& subject = *baked->subject;
  const cli::BakeCall call{.models = {subject.path}, .outputs = {path}};
  cli::check_outputs(call);
  cli::Geometry geometry = subject.file;
  geometry.parts.assign(baked->at_rest.parts().begin(), baked->at_rest.parts().end());
  geometry.on_nodes = nodes_of(baked->parts);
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
    recipe.method = first_method(*subject_, recipe.method);
    announce("Opened " + subject_->path);
    if (!subject_->warning.empty()) announce(subject_->warning, true);
  }
  if (next_paths_ && !loading_.valid()) {
    notice_ = {"Opening " + next_paths_->front()};
    loading_ = std::async(std::launch::async, load, *next_paths_);
    next_paths_.reset();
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
