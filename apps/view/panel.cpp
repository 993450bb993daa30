#include "view/panel.hpp"

#include <imgui_stdlib.h>

#include <filesystem>
#include <sstream>

#include "cli/advice.hpp"
#include "graphics/window.hpp"
#include "text/part_names.hpp"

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

void show_recipe(Workbench& workbench) {
  Recipe& recipe = workbench.recipe;
  method_button("Tight", Recipe::Method::tight, recipe);
  ImGui::SameLine(100);
  method_button("Face cubes", Recipe::Method::face_cubes, recipe);
  if (workbench.subject() && !workbench.subject()->file.parts.empty()) {
    ImGui::SameLine();
    method_button("File's", Recipe::Method::as_in_file, recipe);
  }

  if (recipe.method == Recipe::Method::face_cubes) {
    ImGui::SliderFloat("Cube size", &recipe.cube_size, 0.05F, 1, "%.2f", slider);
  } else {
    const Recipe before = recipe;
    show_part_options(recipe);
    if (recipe != before) recipe.method = Recipe::Method::tight;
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
void begin_overlay(const char* id, float anchor) {
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({Panel::width, anchor * screen.y}, ImGuiCond_Always, {0, anchor});
  ImGui::SetNextWindowSize({screen.x - Panel::width, 0});
  ImGui::Begin(id, nullptr, fixed_window | ImGuiWindowFlags_NoInputs);
}

void show_notice(const Notice& notice) {
  begin_overlay("notice", 0);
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
  ImGui::TextColored(to_imgui(palette::box), "Colls: %zu", baked.collider.parts().size());
  ImGui::SameLine(0, 48);
  if (shot) {
    ImGui::TextColored(to_imgui(palette::struck), "%s", shot->verdict.c_str());
  } else {
    ImGui::TextDisabled("Drag to orbit, scroll to zoom, click to shoot");
  }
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

  show_notice(workbench.notice());
  if (workbench.baked()) show_caption(*workbench.baked(), stage.shot());
}

}  // namespace nestbox::view
