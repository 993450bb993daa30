// The viewer's controls and figures.
#pragma once

#include "view/stage.hpp"
#include "view/workbench.hpp"

namespace nestbox::view {

class Panel {
 public:
  static constexpr float width = 320;

  void show(Workbench&, Stage&);

 private:
  void show_files(Workbench&);

  std::shared_ptr<const Subject> named_after_;
  std::string model_path_, export_path_;
};

}  // namespace nestbox::view
