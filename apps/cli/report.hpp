// What the commands print: named figures, as lines for a person or as JSON for a program.
#pragma once

#include <nestbox/bake_scene.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace nestbox::cli {

/// One value in both spellings.
struct Figure {
  std::string text, json;
};

Figure count_figure(std::size_t);
Figure number_figure(double);
Figure yes_or_no(bool);
Figure name_figure(const std::string&);
Figure vector_figure(const Point&);
/// How many parts there are of each kind.
Figure shapes_figure(std::span<const Part>);
/// The items as they are, in a JSON list. It has no text.
Figure list_figure(const std::vector<std::string>& json_items);

/// When the score's hole is open: "at rest", or "in clip "Run" at 0.433 s".
std::string moment_of(const AnimatedScore&, const Scene&);

class Report {
 public:
  /// The column at which figures start.
  static constexpr std::size_t label_width = 14;

  /// An empty label leaves the figure out of the text, and an empty key out of the JSON.
  void add(std::string label, std::string key, Figure);
  /// How many parts there are, and in the text their kinds, unless all are boxes.
  void add_parts(std::span<const Part>);
  /// Coverage, phantom hits, slack, and the largest hole if there is one.
  void add_score(const BoxScore&, MeshView);
  /// The same over every pose, with the first hole. Coverage and slack are those at rest.
  void add_score(const BoxScore& at_rest, const AnimatedScore&, const Scene&);

  /// A line for each figure, or one line of JSON.
  [[nodiscard]] std::string spelled(bool as_json) const;

 private:
  void add_fit(const BoxScore&, MeshView);

  struct Row {
    std::string label, key;
    Figure figure;
  };
  std::vector<Row> rows_;
};

/// To standard output.
void print_result(std::string_view);
/// Throws BadInput if any result could not be written.
void flush_results();
/// To standard error, after the program's name.
void print_error(const std::string& message);

}  // namespace nestbox::cli
