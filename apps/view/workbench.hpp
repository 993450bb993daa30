// The model on view and its collider. Loading, baking and exporting happen on other threads.
#pragma once

#include <array>
#include <atomic>
#include <future>
#include <memory>
#include <nestbox/bake.hpp>
#include <nestbox/model.hpp>
#include <optional>
#include <string>

#include "view/subject.hpp"

namespace nestbox::view {

struct Recipe {
  enum class Method { tight, per_node, animated, face_cubes, as_in_file };
  Method method = Method::tight;
  /// Whether each kind may be used, in the order of Part's alternatives.
  std::array<bool, std::variant_size_v<Part>> shapes{true};
  int max_parts = PartOptions{}.max_parts;
  int hull_vertices = PartOptions{}.hull_vertices;
  bool hollow = false;
  Mirror mirror = Mirror::none;
  float cube_size = FaceCubeOptions{}.size;

  [[nodiscard]] bool takes_part_options() const {
    return method != Method::face_cubes && method != Method::as_in_file;
  }
  friend bool operator==(const Recipe&, const Recipe&) = default;
};

struct Baked {
  std::shared_ptr<const Subject> subject;
  SceneCollider parts;
  Model at_rest;
  bool stands_alone;  ///< It is a file's own, with no mesh to compare it with.
  bool has_hole = false, covers_clips = false;
  std::string figures;  ///< The lines that `nestbox bake` would print.
};

struct Notice {
  std::string text;
  bool is_error = false;
};

class Workbench {
 public:
  ~Workbench() { is_canceled_ = true; }

  /// A file that fails to load leaves a notice, and the last model in place.
  void open(const std::string& model, const std::string& collider = "") {
    next_paths_ = {model, collider};
  }
  /// Writes the collider on view in the format of the path's ending. Needs can_export().
  void export_to(const std::string& path);
  [[nodiscard]] bool can_export() const { return baked_ && !exporting_.valid(); }

  /// Collects finished work, and starts whatever is due. Call it once a frame.
  void update();

  /// Changing this starts another bake, and cancels the one under way.
  Recipe recipe;

  [[nodiscard]] const std::shared_ptr<const Subject>& subject() const { return subject_; }
  /// The last finished bake of this subject, or null.
  [[nodiscard]] const std::shared_ptr<const Baked>& baked() const { return baked_; }
  /// From 0 to 1 while a bake is under way.
  [[nodiscard]] std::optional<float> progress() const;
  [[nodiscard]] const Notice& notice() const { return notice_; }

 private:
  void update_loading();
  void update_baking();
  void announce(const std::string& text, bool is_error = false);
  template <class T>
  std::optional<T> collect(std::future<T>&);

  std::shared_ptr<const Subject> subject_;
  std::shared_ptr<const Baked> baked_;
  Notice notice_;
  std::optional<std::array<std::string, 2>> next_paths_;
  std::optional<Recipe> started_;  // What the subject's latest bake was asked for.
  std::atomic<float> progress_ = 0;
  std::atomic<bool> is_canceled_ = false;
  // These come last, since each waits for its thread, which uses the members above.
  std::future<std::shared_ptr<const Subject>> loading_;
  std::future<std::shared_ptr<const Baked>> baking_;
  std::future<std::string> exporting_;
};

}  // namespace nestbox::view
