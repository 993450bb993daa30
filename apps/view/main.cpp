// nestbox-view: a window in which to see a model's collider, tune it and shoot at it.
#include <cstdio>

#include "graphics/window.hpp"
#include "view/panel.hpp"

namespace nestbox::view {
namespace {

void run(const std::string& first_model, const std::string& collider) {
  Workbench workbench;  // It outlives the window, which so closes without waiting for its threads.
  graphics::Window window("Nestbox");
  Stage stage;
  Panel panel;
  if (!first_model.empty()) workbench.open(first_model, collider);

  while (window.begin_frame()) {
    if (const auto& dropped = window.dropped_file()) workbench.open(*dropped);
    workbench.update();
    stage.show(workbench, Panel::width);
    panel.show(workbench, stage);
    window.end_frame();
  }
}

}  // namespace
}  // namespace nestbox::view

int main(int count, char** words) {
  const std::string model = count > 1 ? words[1] : "", collider = count > 2 ? words[2] : "";
  if (count > 3 || model.starts_with('-')) {
    const bool asked = model == "--help" || model == "-h";
    std::fputs("usage: nestbox-view [MODEL [COLLIDER]]\n", asked ? stdout : stderr);
    return asked ? 0 : 2;
  }
  return nestbox::graphics::exit_status_of("nestbox-view",
                                           [&] { nestbox::view::run(model, collider); });
}
