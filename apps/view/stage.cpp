#include "view/stage.hpp"

#include <algorithm>
#include <cmath>

#include "graphics/window.hpp"
#include "math/node_frames.hpp"

namespace nestbox::view {

using graphics::Drawable;
using graphics::Style;

namespace {

std::vector<Part> parts_at(const Baked& baked, const Moment& moment) {
  const SceneCollider& collider = baked.parts;
  const std::vector<Matrix4> frames = frames_at(baked.subject->scene, collider, moment);
  std::vector<Part> parts;
  for (std::size_t part = 0; part < collider.parts.size(); ++part) {
    const Matrix4& frame = frames[collider.node_of_part[part]];
    parts.push_back(detail::carried(collider.parts[part], detail::frame_of(frame)));
  }
  return parts;
}

}  // namespace

Stage::Surface::Surface(std::shared_ptr<const Subject> subject, const Moment& when)
    : source(std::move(subject)),
      mesh(mesh_at(source->scene, when)),
      triangles(Drawable::surface(mesh)) {}

Stage::Parts::Parts(std::shared_ptr<const Baked> baked, const Moment& when)
    : source(std::move(baked)),
      posed(parts_at(*source, when)),
      may_have_hole(source->has_hole || (when.clip && !source->covers_clips)),
      edges(Drawable::edges(posed)),
      sides(Drawable::surface(std::span(posed).first(may_have_hole ? posed.size() : 0))),
      bound(Drawable::edges(std::array{Part{source->at_rest.bound()}})) {}

void Stage::show(const Workbench& workbench, float covered_width) {
  follow(workbench);
  const ImGuiIO& io = ImGui::GetIO();
  if (spins) spin_ = graphics::turned(spin_, Vec3{0.2F, 0.7F, 0.35F} * io.DeltaTime);
  // The model fills the space beside the panel, whether that is wide or narrow.
  const float free_width = std::max(io.DisplaySize.x - covered_width, covered_width);
  camera_.spread = std::max(0.3F, 0.34F * io.DisplaySize.y / free_width);
  camera_.shift = covered_width / io.DisplaySize.x;
  camera_.rotation = graphics::turned(graphics::turned({}, {0, yaw_, 0}), {pitch_, 0, 0});
  camera_.eye = math::rotate(camera_.rotation, {0, 0, distance_});
  if (!io.WantCaptureMouse) follow_mouse();
  draw();
}

void Stage::follow(const Workbench& workbench) {
  const auto& subject = workbench.subject();
  const auto& baked = workbench.baked();
  if (!subject) return;
  if (!surface_ || surface_->source != subject) {
    surface_ = nullptr;
    parts_ = nullptr;
    shot_.reset();
    spin_ = {};
    moment = subject->scene.clips.empty() ? Moment{} : Moment{0};
    if (moment.clip) {  // A character faces +z, and needs room to move.
      yaw_ = 0.6F;
      pitch_ = -0.2F;
      distance_ = 3.8F;
    }
  }
  if (parts_ && parts_->source != baked) {
    parts_ = nullptr;
    shot_.reset();
  }
  if (moment.clip && plays) {
    const float duration = subject->scene.clips[*moment.clip].duration;
    moment.time = duration > 0 ? std::fmod(moment.time + ImGui::GetIO().DeltaTime, duration) : 0;
  }
  if (!surface_ || moment != shown_) surface_ = std::make_unique<Surface>(subject, moment);
  if (baked && (!parts_ || moment != shown_)) parts_ = std::make_unique<Parts>(baked, moment);
  shown_ = moment;
}

void Stage::follow_mouse() {
  constexpr float radians_per_pixel = 0.008F, zoom_per_notch = 0.88F, steepest = 1.57F;
  const ImGuiIO& io = ImGui::GetIO();
  distance_ = std::clamp(distance_ * std::pow(zoom_per_notch, io.MouseWheel), 0.2F, 40.0F);
  if (ImGui::IsMouseDragging(ImGuiMouseButton_Left)) {
    is_dragging_ = true;
    yaw_ -= io.MouseDelta.x * radians_per_pixel;
    pitch_ = std::clamp(pitch_ - io.MouseDelta.y * radians_per_pixel, -steepest, steepest);
  } else if (ImGui::IsMouseReleased(ImGuiMouseButton_Left)) {
    if (!is_dragging_ && parts_) shoot(graphics::mouse_ray(camera_));
    is_dragging_ = false;
  }
}

void Stage::shoot(const Ray& ray) {
  shot_ = fire(ray, *parts_->source, pose(), shown_);
  graphics::log_line(shot_->verdict);
}

/// Whatever the model's units and origin, this puts its middle at 0 and makes its radius 1.
Transform Stage::pose() const {
  const Box bound = surface_->source->exact.bound();
  const float radius = math::length(bound.half_size);
  const Vec3 scale = stretch * (radius > 0 ? 1 / radius : 1);
  const Vec3 middle = bound.center - Point{};
  const Vec3 scaled_middle{middle.x * scale.x, middle.y * scale.y, middle.z * scale.z};
  return {-math::rotate(spin_, scaled_middle), spin_, scale};
}

void Stage::draw() {
  const Vec3 sun = math::rotate(camera_.rotation, {-0.48F, 0.64F, 0.6F});
  renderer_.begin(camera_, sun, palette::backdrop_top, palette::backdrop_bottom);
  if (!surface_) return;
  const Transform now = pose();
  renderer_.draw(surface_->triangles, {now, palette::surface}, Style::shaded);
  if (!parts_) return;
  if (parts_->may_have_hole) {
    renderer_.repaint_outside(surface_->triangles, parts_->sides, {now, palette::uncovered});
  }
  if (!shown_.clip) renderer_.draw(parts_->bound, {now, palette::bound.faded(0.7F)}, Style::x_ray);
  renderer_.draw(parts_->edges, {now, palette::box}, Style::x_ray);
  if (shot_) draw_shot(*shot_, now);
}

void Stage::draw_shot(const Shot& shot, const Transform& now) {
  if (shot.part && shot.part->part != no_part) {
    const auto part = std::span(parts_->posed).subspan(shot.part->part, 1);
    renderer_.draw(Drawable::surface(part), {now, palette::struck.faded(0.3F)}, Style::x_ray);
    renderer_.draw(Drawable::edges(part), {now, palette::struck}, Style::x_ray);
  }
  if (shot.triangle && shot.triangle->part != no_part) {
    constexpr Color magenta{1, 0.25F, 0.8F};
    const Mesh& mesh = surface_->mesh;
    const auto [a, b, c] = mesh.triangles[shot.triangle->part];
    const Mesh triangle{{mesh.vertices[a], mesh.vertices[b], mesh.vertices[c]}, {{0, 1, 2}}};
    renderer_.draw(Drawable::surface(triangle), {now, magenta}, Style::x_ray);
    renderer_.draw(Drawable::edges(triangle), {now, magenta}, Style::x_ray);
  }
}

}  // namespace nestbox::view
