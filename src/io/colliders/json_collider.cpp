#include "io/colliders/json_collider.hpp"

#include <algorithm>
#include <utility>

#include "io/colliders/json_members.hpp"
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

Result<Model> version_2_model(const JsonValue& root) {
  for (const JsonValue& item : root.items) {
    if (item.key == "boxes") {
      return fault_in(item, R"(version 2 has no "boxes": put each in "parts", as {"box": {...}})");
    }
  }
  const Result<std::vector<NodeFrame>> nodes = nodes_from_json(root);
  if (!nodes) return nodes.error();
  const auto list = list_member(root, "parts", "one part or more");
  if (!list) return list.error();
  std::vector<Part> parts;
  for (const JsonValue& item : (*list)->items) {
    Result<Part> part = part_from_json(item, *nodes);
    if (!part) return part.error();
    parts.push_back(*std::move(part));
  }
  Result<Model> model = Model::from_parts(parts);
  // The error counts parts. The first that fails by itself gives the line.
  for (std::size_t index = 0; !model && index < parts.size(); ++index) {
    if (!Model::from_parts({&parts[index], 1}))
      return at_line((*list)->items[index].line, model.error());
  }
  return model;
}

}  // namespace

Result<Collider> parse_json_collider(std::string bytes) {
  const Result<std::string> text = decode_text(std::move(bytes));
  if (!text) return text.error();
  if (trimmed(*text).empty()) return malformed("the file is empty");
  const Result<JsonValue> root = parse_json(*text);
  if (!root) return root.error();

  const Result<int> version = version_from_json(*root);
  if (!version) return version.error();
  const Result<std::size_t> faces = faces_from_json(*root);
  if (!faces) return faces.error();
  const Result<Model> model = *version == 1 ? version_1_model(*root) : version_2_model(*root);
  if (!model) return model.error();
  return Collider{*model, *faces};
}

std::string print_json_collider(const Collider& collider) {
  const bool only_boxes = !collider.model.boxes().empty();
  std::string text = "{\n  \"format\": \"nestbox\",\n";
  append(text, "  \"version\": ", only_boxes ? "1" : "2", ",\n");
  append(text, "  \"faces\": ", std::to_string(collider.faces), ",\n");
  append(text, "  \"", only_boxes ? "boxes" : "parts", "\": [");
  std::string_view separator = "\n";
  for (const Part& part : collider.model.parts()) {
    append(text, std::exchange(separator, ",\n"), "    ",
           only_boxes ? json_box(std::get<Box>(part)) : json_part(part));
  }
  return text + "\n  ]\n}\n";
}

}  // namespace nestbox::detail
