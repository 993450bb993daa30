#include "view/panel.hpp"

#include <imgui_stdlib.h>

#include <algorithm>
#include <filesystem>
#include <sstream>

#include "cli/advice.hpp"
#include "graphics/window.hpp"
#include "text/part_names.hpp"
#include "text/printing.hpp"

namespace nestbox::view {
namespace {

using graphics::to_imgui;

constexpr float label_width = 84, value_column = 120;
constexpr ImGuiSliderFlags slider = ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp;
constexpr ImGuiWindowFlags fixed_window =
    ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove;

void heading(const char* text) {
  ImGui::Dummy({0, 6});
  ImGui::TextColored(to_imgui(palette::bound), "%s", text);
  ImGui::Separator();
}

/// A field with a button beside it. True when either the button or Enter is pressed.
bool path_field(const char* id, const char* action, std::string& path) {
  const bool entered = ImGui::InputText(
      id, &path, ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
  ImGui::SameLine();
  return (ImGui::Button(action, {-1, 0}) || entered) && !path.empty();
}

void method_button(const char* label, Recipe::Method method, Recipe& recipe) {
  if (ImGui::RadioButton(label, recipe.method == method)) recipe.method = method;
}

void show_part_options(Recipe& recipe) {
  ImGui::SliderInt("At most", &recipe.max_parts, 1, 256, "%d", slider);
  constexpr std::size_t kinds_in_a_row = 3;
  for (std::size_t kind = 0; kind < recipe.shapes.size(); ++kind) {
    if (kind % kinds_in_a_row != 0) ImGui::SameLine(100.0F * (kind % kinds_in_a_row) + 8);
    ImGui::Checkbox(std::string(detail::part_kind_names[kind]).c_str(), &recipe.shapes[kind]);
  }
  // No kind at all means boxes.
  if (recipe.shapes == decltype(recipe.shapes){}) recipe.shapes = Recipe{}.shapes;
  if (recipe.shapes[static_cast<int>(detail::PartKind::hull)]) {
    ImGui::SliderInt("Vertices", &recipe.hull_vertices, cli::fewest_hull_vertices,
                     cli::most_hull_vertices, "%d", slider);
  }
  ImGui::Checkbox("Hollow", &recipe.hollow);
  ImGui::SameLine(108);
  ImGui::SetNextItemWidth(-label_width);
  auto mirror = static_cast<int>(recipe.mirror);
  ImGui::Combo("Mirror", &mirror, "none\0x\0y\0z\0");
  recipe.mirror = static_cast<Mirror>(mirror);
}

/// Those that only some files allow.
void show_other_methods(const Subject& subject, Recipe& recipe) {
  if (!subject.file.parts.empty()) {
    ImGui::SameLine();
    method_button("File's", Recipe::Method::as_in_file, recipe);
  }
  const std::vector<std::uint32_t>& nodes = subject.scene.node_of_triangle;
  const bool has_several_nodes =
      std::ranges::adjacent_find(nodes, std::not_equal_to{}) != nodes.end();
  if (!subject.scene.clips.empty()) {
    method_button("On bones", Recipe::Method::animated, recipe);
    if (has_several_nodes) ImGui::SameLine();
  }
  if (has_several_nodes) method_button("Per node", Recipe::Method::per_node, recipe);
}

void show_recipe(Workbench& workbench) {
  Recipe& recipe = workbench.recipe;
  method_button("Tight", Recipe::Method::tight, recipe);
  ImGui::SameLine(100);
  method_button("Face cubes", Recipe::Method::face_cubes, recipe);
  if (const auto& subject = workbench.subject()) show_other_methods(*subject, recipe);

  if (recipe.method == Recipe::Method::face_cubes) {
    ImGui::SliderFloat("Cube size", &recipe.cube_size, 0.05F, 1, "%.2f", slider);
  } else {
    const Recipe before = recipe;
    show_part_options(recipe);
    if (recipe != before && !recipe.takes_part_options()) {
      const bool has_clips = workbench.subject() && !workbench.subject()->scene.clips.empty();
      recipe.method = has_clips ? Recipe::Method::animated : Recipe::Method::tight;
    }
  }
  ImGui::ProgressBar(workbench.progress().value_or(0), {-1, 4}, "");
}

/// Shows lines of "label: value" in two columns. A long value gets a line of its own.
void show_figures(const std::string& figures) {
  std::istringstream lines(figures);
  for (std::string label, value; std::getline(std::getline(lines, label, ':') >> std::ws, value);) {
    ImGui::TextDisabled("%s", label.c_str());
    if (value_column + ImGui::CalcTextSize(value.c_str()).x < Panel::width - 16)
      ImGui::SameLine(value_column);
    ImGui::TextWrapped("%s", value.c_str());
  }
}

void show_pose(Stage& stage) {
  const auto stretch_slider = [](const char* label, float& factor) {
    ImGui::SliderFloat(label, &factor, 0.25F, 4, "%.2f", slider);
  };
  stretch_slider("Stretch x", stage.stretch.x);
  stretch_slider("Stretch y", stage.stretch.y);
  stretch_slider("Stretch z", stage.stretch.z);
  ImGui::Checkbox("Spin", &stage.spins);
  ImGui::SameLine(100);
  if (ImGui::Button("Unstretch")) stage.stretch = {1, 1, 1};
}

/// Text over the scene. `anchor` is 0 for the top, and 1 for the bottom.
void begin_overlay(const char* id, float anchor, bool takes_input = false) {
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({Panel::width, anchor * screen.y}, ImGuiCond_Always, {0, anchor});
  ImGui::SetNextWindowSize({screen.x - Panel::width, 0});
  ImGui::Begin(id, nullptr, fixed_window | (takes_input ? 0 : ImGuiWindowFlags_NoInputs));
}

/// The number tells apart clips of one name. To ImGui, "##" would end a label.
std::string clip_label(const Scene& scene, const std::optional<std::size_t>& clip) {
  if (!clip) return "At rest";
  return std::to_string(*clip) + "  " + detail::plain_name(scene.clips[*clip].name, "#");
}

void show_playback(const Scene& scene, Stage& stage) {
  Moment& moment = stage.moment;
  if (ImGui::Button(stage.plays ? "Pause" : "Play", {64, 0})) stage.plays = !stage.plays;
  ImGui::SameLine();
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x / 2);
  if (ImGui::BeginCombo("##clip", clip_label(scene, moment.clip).c_str(),
                        ImGuiComboFlags_HeightLarge)) {
    const auto offer = [&](const std::optional<std::size_t>& clip) {
      if (ImGui::Selectable(clip_label(scene, clip).c_str(), clip == moment.clip)) moment = {clip};
    };
    offer(std::nullopt);
    for (std::size_t clip = 0; clip < scene.clips.size(); ++clip) offer(clip);
    ImGui::EndCombo();
  }
  if (!moment.clip) return;
  ImGui::SameLine();
  ImGui::SetNextItemWidth(-1);
  if (ImGui::SliderFloat("##time", &moment.time, 0, scene.clips[*moment.clip].duration, "%.3f s",
                         ImGuiSliderFlags_AlwaysClamp)) {
    stage.plays = false;
  }
}

void show_heading(const Workbench& workbench, Stage& stage) {
  const Notice& notice = workbench.notice();
  const bool has_clips = workbench.subject() && !workbench.subject()->scene.clips.empty();
  begin_overlay("notice", 0, has_clips);
  if (has_clips) show_playback(workbench.subject()->scene, stage);
  ImGui::PushTextWrapPos();
  ImGui::TextColored(to_imgui(notice.is_error ? palette::uncovered : palette::text), "%s",
                     notice.text.empty() ? "Drop a model on this window" : notice.text.c_str());
  ImGui::PopTextWrapPos();
  ImGui::End();
}

void show_caption(const Baked& baked, const std::optional<Shot>& shot) {
  begin_overlay("caption", 1);
  if (baked.subject->file.faces > 0) {
    ImGui::Text("Faces: %zu", baked.subject->file.faces);
    ImGui::SameLine(0, 24);
  }
  ImGui::TextColored(to_imgui(palette::box), "Colls: %zu", baked.parts.parts.size());
  const char* text = shot ? shot->verdict.c_str() : "Drag to orbit, scroll to zoom, click to shoot";
  ImGui::SameLine(0, 48);
  if (ImGui::CalcTextSize(text).x > ImGui::GetContentRegionAvail().x) ImGui::NewLine();
  ImGui::PushTextWrapPos();
  ImGui::TextColored(
      shot ? to_imgui(palette::struck) : ImGui::GetStyle().Colors[ImGuiCol_TextDisabled], "%s",
      text);
  ImGui::PopTextWrapPos();
  ImGui::End();
}

}  // namespace

void Panel::show_files(Workbench& workbench) {
  if (workbench.subject() != named_after_) {
    named_after_ = workbench.subject();
    model_path_ = named_after_->path;
    export_path_ = std::filesystem::path(model_path_).stem().string() + ".json";
  }
  if (path_field("##model", "Open", model_path_)) workbench.open(model_path_);

  std::error_code ignored;
  const bool exists = std::filesystem::exists(export_path_, ignored);
  if (path_field("##export", exists ? "Replace" : "Export", export_path_) &&
      workbench.can_export()) {
    workbench.export_to(export_path_);
  }
  ImGui::TextDisabled("json nbx obj glb tscn urdf xml png");
}

void Panel::show(Workbench& workbench, Stage& stage) {
  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize({width, ImGui::GetIO().DisplaySize.y});
  ImGui::Begin("panel", nullptr, fixed_window);
  ImGui::PushItemWidth(-label_width);
  heading("Files");
  show_files(workbench);
  heading("Pose");
  show_pose(stage);
  heading("Collider");
  show_recipe(workbench);
  if (workbench.baked()) show_figures(workbench.baked()->figures);
  ImGui::PopItemWidth();
  ImGui::End();

  show_heading(workbench, stage);
  if (workbench.baked()) show_caption(*workbench.baked(), stage.shot());
}

}  // namespace nestbox::view
