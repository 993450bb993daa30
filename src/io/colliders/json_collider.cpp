#include "io/colliders/json_collider.hpp"

#include <algorithm>
#include <utility>

#include "io/colliders/json_members.hpp"
#include "io/colliders/json_nodes.hpp"
#include "io/colliders/json_parts.hpp"
#include "text/errors.hpp"
#include "text/printing.hpp"
#include "text/text.hpp"

namespace nestbox::detail {
namespace {

Result<int> version_from_json(const JsonValue& root) {
  const auto format = optional_member(root, "format");
  if (!format) return format.error();
  if (*format == nullptr || (*format)->text != "nestbox") {
    return fault_in(*format != nullptr ? **format : root,
                    R"(not a Nestbox collider: "format" must be "nestbox")");
  }
  const auto version = required_member(root, "version");
  if (!version) return version.error();
  const JsonValue& given = **version;
  if (given.kind != JsonKind::number)
    return fault_in(given, R"("version" must be a number, without quotes)");
  if (given.number == 1 || given.number == 2) return static_cast<int>(given.number);
  return at_line(given.line,
                 {ErrorCode::unsupported, "this is version " + print_numbers({given.number}, "") +
                                              ", and this Nestbox reads versions 1 and 2"});
}

Result<std::size_t> faces_from_json(const JsonValue& root) {
  const auto faces = optional_member(root, "faces");
  if (!faces) return faces.error();
  if (*faces == nullptr) return 0;
  if (!is_json_index(**faces)) return fault_in(**faces, R"("faces" must be a count of triangles)");
  return static_cast<std::size_t>((*faces)->number);
}

Result<Model> version_1_model(const JsonValue& root) {
  // Version 1 allows any key of the user's own, but parts that are skipped would leave holes.
  for (const JsonValue& item : root.items) {
    if (item.key == "parts" && std::ranges::any_of(item.items, is_json_part)) {
      return fault_in(item, R"("parts" needs "version": 2, in which it holds the boxes too)");
    }
  }
  const auto list = list_member(root, "boxes", "one box or more");
  if (!list) return list.error();
  std::vector<Box> boxes;
  for (const JsonValue& item : (*list)->items) {
    const Result<Box> box = box_from_json(item);
    if (!box) return box.error();
    boxes.push_back(*box);
  }
  return Model::from_boxes(boxes);
}

/// The union of the parts, which stand in `list`.
Result<Model> model_of_listed(std::span<const Part> parts, const JsonValue& list) {
  Result<Model> model = Model::from_parts(parts);
  // The error counts parts. The first that fails by itself gives the line.
  for (std::size_t index = 0; !model && index < parts.size(); ++index) {
    if (!Model::from_parts(parts.subspan(index, 1)))
      return at_line(list.items[index].line, model.error());
  }
  return model;
}

/// A file's text, parsed, and what both versions have.
struct JsonDocument {
  JsonValue root;
  int version = 0;
  std::size_t faces = 0;
};

Result<JsonDocument> parse_document(std::string bytes) {
  const Result<std::string> text = decode_text(std::move(bytes));
  if (!text) return text.error();
  if (trimmed(*text).empty()) return malformed("the file is empty");
  Result<JsonValue> root = parse_json(*text);
  if (!root) return root.error();
  const Result<int> version = version_from_json(*root);
  if (!version) return version.error();
  const Result<std::size_t> faces = faces_from_json(*root);
  if (!faces) return faces.error();
  return JsonDocument{*std::move(root), *version, *faces};
}

/// What version 2 holds, with the nodes in double.
struct PlacedParts {
  const JsonValue* list = nullptr;
  std::vector<NodeFrame> frames{};
  std::vector<Part> parts{};
  /// For a part with no node, one past the last.
  std::vector<std::uint32_t> node_of_part{};

  [[nodiscard]] Result<Model> at_rest() const {
    std::vector<Part> placed = parts;
    for (std::size_t i = 0; i < parts.size(); ++i) {
      if (node_of_part[i] < frames.size()) placed[i] = carried(parts[i], frames[node_of_part[i]]);
    }
    return model_of_listed(placed, *list);
  }
};

Result<PlacedParts> version_2_parts(const JsonValue& root) {
  for (const JsonValue& item : root.items) {
    if (item.key == "boxes") {
      return fault_in(item, R"(version 2 has no "boxes": put each in "parts", as {"box": {...}})");
    }
  }
  Result<std::vector<NodeFrame>> frames = frames_from_json(root);
  if (!frames) return frames.error();
  const auto list = list_member(root, "parts", "one part or more");
  if (!list) return list.error();
  PlacedParts placed{*list, *std::move(frames)};
  for (const JsonValue& item : (*list)->items) {
    Result<Part> part = part_from_json(item);
    if (!part) return part.error();
    const Result<std::uint32_t> node = node_of_json_part(item, *part, placed.frames);
    if (!node) return node.error();
    placed.parts.push_back(*std::move(part));
    placed.node_of_part.push_back(*node);
  }
  return placed;
}

Result<Model> version_2_model(const JsonValue& root) {
  const Result<PlacedParts> placed = version_2_parts(root);
  return placed ? placed->at_rest() : placed.error();
}

std::string print_document(int version, std::size_t faces, const std::string& lists) {
  return "{\n  \"format\": \"nestbox\",\n  \"version\": " + std::to_string(version) +
         ",\n  \"faces\": " + std::to_string(faces) + lists + "\n}\n";
}

/// A member that follows another, with the text of `item(index)` on each line.
template <class Item>
std::string print_list(std::string_view key, std::size_t count, Item item) {
  std::string text = ",\n  " + json_string(key) + ": [";
  for (std::size_t i = 0; i < count; ++i) append(text, i == 0 ? "\n    " : ",\n    ", item(i));
  return text + "\n  ]";
}

}  // namespace

Result<Collider> parse_json_collider(std::string bytes) {
  const Result<JsonDocument> document = parse_document(std::move(bytes));
  if (!document) return document.error();
  const auto& [root, version, faces] = *document;
  const Result<Model> model = version == 1 ? version_1_model(root) : version_2_model(root);
  if (!model) return model.error();
  return Collider{*model, faces};
}

Result<SceneCollider> parse_json_scene_collider(std::string bytes) {
  const Result<JsonDocument> document = parse_document(std::move(bytes));
  if (!document) return document.error();
  const auto& [root, version, faces] = *document;
  if (version == 1) {
    const Result<Model> model = version_1_model(root);
    if (!model) return model.error();
    return without_nodes(model->parts(), faces);
  }
  Result<PlacedParts> placed = version_2_parts(root);
  if (!placed) return placed.error();
  if (const auto valid = model_of_listed(placed->parts, *placed->list); !valid)
    return valid.error();
  auto nodes = nodes_from_json(root, placed->frames);
  if (!nodes) return nodes.error();
  if (std::ranges::max(placed->node_of_part) == nodes->size()) nodes->emplace_back();
  return SceneCollider{*std::move(nodes), std::move(placed->parts), std::move(placed->node_of_part),
                       faces};
}

std::string print_json_collider(const Collider& collider) {
  const std::span<const Box> boxes = collider.model.boxes();
  const std::span<const Part> parts = collider.model.parts();
  const auto box = [boxes](std::size_t i) { return json_box(boxes[i]); };
  const auto part = [parts](std::size_t i) { return json_part(parts[i]); };
  return boxes.empty() ? print_document(2, collider.faces, print_list("parts", parts.size(), part))
                       : print_document(1, collider.faces, print_list("boxes", boxes.size(), box));
}

std::string print_json_scene_collider(const SceneCollider& collider) {
  const auto node = [&collider](std::size_t i) { return json_node(collider.nodes[i]); };
  const auto part = [&collider](std::size_t i) {
    const std::uint32_t place = collider.node_of_part[i];
    return json_part_on(collider.parts[i], place, frame_of(collider.nodes[place].matrix));
  };
  return print_document(2, collider.faces,
                        print_list("nodes", collider.nodes.size(), node) +
                            print_list("parts", collider.parts.size(), part));
}

}  // namespace nestbox::detail
