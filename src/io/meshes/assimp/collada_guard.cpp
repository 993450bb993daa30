#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <pugixml.hpp>
#include <string>
#include <utility>
#include <vector>

#include "io/meshes/assimp/guards.hpp"
#include "io/meshes/limits.hpp"
#include "io/meshes/scene_graph.hpp"
#include "text/errors.hpp"
#include "text/numbers.hpp"
#include "text/text.hpp"

namespace nestbox::detail {
namespace {

/// These are left out, so that no fault in one of them can stop Assimp.
bool is_beside_the_geometry(std::string_view element) {
  constexpr std::array<std::string_view, 10> names{"library_effects",    "library_images",
                                                   "library_lights",     "library_cameras",
                                                   "library_animations", "library_animation_clips",
                                                   "instance_light",     "instance_camera",
                                                   "bind_vertex_input",  "extra"};
  return std::find(names.begin(), names.end(), element) != names.end();
}

std::string url_of(pugi::xml_node element, const char* key) {
  return std::string("#") + element.attribute(key).value();
}

/// Assimp takes either decimal mark.
std::optional<double> parse_any_double(std::string_view word) {
  const auto number = parse_double(word);
  return number ? number : parse_double(word, ',');
}

class ColladaGuard {
 public:
  explicit ColladaGuard(std::string_view text) : text_(text) {}

  Result<void> check(pugi::xml_node root) && {
    if (auto done = survey(root, no_node, 0); !done) return done.error();
    for (const auto& [owner, element] : instances_) {
      if (auto done = link(owner, element); !done) return at(element.offset_debug(), done.error());
    }
    if (const auto size = measure_scene(graph_, scenes_); !size) return size.error();
    return {};
  }

 private:
  static constexpr std::size_t no_node = SIZE_MAX;

  [[nodiscard]] Error at(std::size_t offset, const Error& error) const {
    return at_line(line_at(text_, offset), error);
  }

  /// `owner` is the node that the element is in.
  Result<void> survey(pugi::xml_node element, std::size_t owner, std::size_t depth) {
    if (auto done = check_element(element, depth); !done) {
      return at(element.offset_debug(), done.error());
    }
    const std::string_view name = element.name();
    if (name == "node" || name == "visual_scene") owner = add_node(element, owner);
    if (name == "geometry") add_geometry(element);
    if (owner != no_node && (name == "instance_node" || name == "instance_geometry")) {
      instances_.emplace_back(owner, element);
    }
    for (pugi::xml_node next = element.first_child(); next;) {
      const pugi::xml_node child = std::exchange(next, next.next_sibling());
      if (is_beside_the_geometry(child.name())) {
        element.remove_child(child);
      } else if (auto done = survey(child, owner, depth + 1); !done) {
        return done;
      }
    }
    return {};
  }

  [[nodiscard]] Result<void> check_element(pugi::xml_node element, std::size_t depth) const {
    if (depth > nesting_limit.most) return nesting_limit.exceeded();
    // Whatever is counted takes at least a byte.
    if (element.attribute("count").as_ullong() > text_.size()) {
      return malformed("a count claims more than the file holds");
    }
    const std::string_view name = element.name();
    if (name == "ph") {
      return Error{ErrorCode::unsupported, "polygons with holes ('ph') are not supported"};
    }
    // Assimp never gets past anything else in a list of indices.
    std::string_view indices = name == "p" || name == "vcount" ? element.text().get() : "";
    for (auto word = take_word(indices); !word.empty(); word = take_word(indices)) {
      if (!parse_integer(word)) return malformed(in_quotes(word) + " is not a whole number");
    }
    return {};
  }

  /// Assimp looks for a node among the libraries' own, and then takes the first by id or name.
  std::size_t add_node(pugi::xml_node element, std::size_t parent) {
    const std::size_t index = graph_.size();
    graph_.emplace_back();
    if (parent != no_node) graph_[parent].children.push_back(index);
    if (element.name() == std::string_view("visual_scene")) scenes_.push_back(index);

    if (parent == no_node) nodes_by_url_[url_of(element, "id")] = index;
    for (const char* key : {"id", "name"}) nodes_by_url_.try_emplace(url_of(element, key), index);
    if (!element.attribute("name")) {
      element.append_attribute("name") = element.attribute("id").value();
    }
    return index;
  }

  void add_geometry(pugi::xml_node element) {
    double& triangles = triangles_by_url_[url_of(element, "id")];
    for (const pugi::xml_node part : element.child("mesh").children()) {
      triangles += static_cast<double>(part.attribute("count").as_ullong());
    }
  }

  /// Assimp would skip an instance of what it cannot find.
  Result<void> link(std::size_t owner, pugi::xml_node instance) {
    const std::string url = instance.attribute("url").value();
    if (instance.name() == std::string_view("instance_node")) {
      if (const auto node = nodes_by_url_.find(url); node != nodes_by_url_.end()) {
        graph_[owner].children.push_back(node->second);
        return {};
      }
    } else if (const auto mesh = triangles_by_url_.find(url); mesh != triangles_by_url_.end()) {
      graph_[owner].own.triangles += mesh->second;
      return {};
    }
    return malformed("an instance names " + in_quotes(url) + ", which is not in this file");
  }

  std::string_view text_;
  std::vector<GraphNode> graph_;
  std::vector<std::size_t> scenes_;
  std::vector<std::pair<std::size_t, pugi::xml_node>> instances_;
  std::map<std::string, std::size_t> nodes_by_url_;
  std::map<std::string, double> triangles_by_url_;
};

/// Assimp applies a bind shape only to the bones, so each gets a node of its own. Where it is the
/// identity, exporters leave the mesh's place to its node.
Result<void> place_bind_shapes(pugi::xml_node root) {
  std::map<std::string, const char*> matrices;
  for (const pugi::xpath_node& found : root.select_nodes("library_controllers/controller")) {
    const char* matrix = found.node().child("skin").child_value("bind_shape_matrix");
    std::string_view rest = matrix;
    for (int i = 0; i < 16 && *matrix != '\0'; ++i) {
      const std::string_view word = take_word(rest);
      const auto number = parse_any_double(word);
      if (!number) return malformed("a bind_shape_matrix has " + in_quotes(word) + " for a number");
      if (*number != (i % 5 == 0 ? 1 : 0)) matrices[url_of(found.node(), "id")] = matrix;
    }
  }
  // By the specification it leads to the scene. Blender writes and reads it within the armature.
  const bool is_blenders =
      root.select_node("asset/contributor/authoring_tool[starts-with(., 'Blender')]");
  const std::string holder_name(is_blenders ? bind_shape_in_parent : bind_shape_in_scene);
  for (const pugi::xpath_node& found : root.select_nodes("//node/instance_controller")) {
    const auto matrix = matrices.find(found.node().attribute("url").value());
    if (matrix == matrices.end()) continue;
    pugi::xml_node holder = found.parent().insert_child_before("node", found.node());
    holder.append_attribute("name") = holder_name.c_str();
    holder.append_child("matrix").text() = matrix->second;
    holder.append_move(found.node());
  }
  return {};
}

/// Gives every material one empty effect, and puts the one for faces without any first.
void keep_only_material_names(pugi::xml_node root) {
  root.prepend_child("library_effects").append_child("effect").append_attribute("id") = "effect";
  pugi::xml_node blank = root.prepend_child("library_materials").append_child("material");
  blank.append_attribute("id") = " ";  // Assimp sorts them by id.
  blank.append_attribute("name") = std::string(no_material).c_str();
  for (const pugi::xpath_node& found : root.select_nodes("library_materials/material")) {
    found.node().remove_children();
    found.node().append_child("instance_effect").append_attribute("url") = "#effect";
  }
}

double meters_per_unit(pugi::xml_node root) {
  const pugi::xml_attribute meter = root.child("asset").child("unit").attribute("meter");
  return meter ? parse_any_double(trimmed(meter.value())).value_or(0) : 1;
}

Double3 up_axis(pugi::xml_node root) {
  const std::string_view name = root.child("asset").child_value("up_axis");
  return name == "X_UP" ? Double3(1, 0, 0) : name == "Z_UP" ? Double3(0, 0, 1) : Double3(0, 1, 0);
}

}  // namespace

Result<Collada> checked_collada(std::string_view text) {
  pugi::xml_document document;
  // Assimp stumbles on a space before a number.
  const unsigned options = pugi::parse_default | pugi::parse_trim_pcdata;
  const auto parsed = document.load_buffer(text.data(), text.size(), options, pugi::encoding_utf8);
  if (!parsed) {
    const std::string cause = parsed.description();
    return at_line(line_at(text, parsed.offset),
                   malformed("the XML is cut short or not valid: " + cause));
  }
  const pugi::xml_node root = document.child("COLLADA");
  if (!root) return malformed("this is not a COLLADA file");
  if (auto done = ColladaGuard(text).check(root); !done) return done.error();
  if (auto done = place_bind_shapes(root); !done) return done.error();
  keep_only_material_names(root);

  // No stream, since pugixml may have been built with another standard library.
  struct : pugi::xml_writer {
    std::string text;
    void write(const void* bytes, std::size_t size) override {
      text.append(static_cast<const char*>(bytes), size);
    }
  } checked;
  root.print(checked, "", pugi::format_raw);
  return Collada{std::move(checked.text), meters_per_unit(root), up_axis(root)};
}

}  // namespace nestbox::detail
