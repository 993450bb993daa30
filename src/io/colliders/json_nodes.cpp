#include "io/colliders/json_nodes.hpp"

#include <utility>

#include "io/colliders/json_members.hpp"
#include "text/errors.hpp"
#include "text/printing.hpp"

namespace nestbox::detail {
namespace {

Result<NodeFrame> frame_from_json(const JsonValue& object) {
  if (const auto keys = check_keys(object, "node", {"matrix"}); !keys) return keys.error();
  const auto list = numbers_member(object, "matrix", 16);
  if (!list) return list.error();
  std::array<double, 16> numbers{};
  std::ranges::transform((*list)->items, numbers.begin(), &JsonValue::number);
  if (const auto valid = check_node_matrix(numbers); !valid)
    return at_line((*list)->line, valid.error());
  return frame_of(numbers);
}

Result<SceneCollider::Node> node_from_json(const JsonValue& object, const NodeFrame& frame) {
  SceneCollider::Node node{.matrix = matrix_of(frame)};
  const auto name = optional_member(object, "name");
  if (!name) return name.error();
  if (*name != nullptr) {
    if ((*name)->kind != JsonKind::text) return fault_in(**name, R"("name" must be in quotes)");
    node.name = (*name)->text;
  }
  const auto index = optional_member(object, "index");
  if (!index) return index.error();
  if (*index != nullptr) {
    if (!is_json_index(**index))
      return fault_in(**index, R"("index" must be a node's number in the model, counting from 0)");
    node.index = static_cast<std::uint32_t>((*index)->number);
  }
  return node;
}

const Cylinder* slanted_cylinder(const Part& part, const NodeFrame& frame) {
  const Cylinder* const cylinder = std::get_if<Cylinder>(&part);
  return cylinder != nullptr && slants(*cylinder, frame.linear) ? cylinder : nullptr;
}

}  // namespace

Result<void> check_node_matrix(const std::array<double, 16>& m) {
  if (!std::ranges::all_of(m, [](double number) { return std::isfinite(number); }))
    return malformed(R"("matrix" has a number that is not finite)");
  if (m[3] != 0 || m[7] != 0 || m[11] != 0 || std::abs(m[15] - 1) > shear_tolerance) {
    return malformed(R"("matrix" goes column by column: elements 12, 13 and 14 are the position, )"
                     "and 3, 7, 11 and 15 must be 0, 0, 0 and 1");
  }
  const NodeFrame frame = frame_of(m);
  if (frame.determinant() == 0 && aligned_half_size(frame.linear) != Double3())
    return malformed(R"("matrix" has a scale of zero along some axes, but not all)");
  return {};
}

Result<std::vector<NodeFrame>> frames_from_json(const JsonValue& root) {
  const auto list = optional_member(root, "nodes");
  if (!list) return list.error();
  std::vector<NodeFrame> frames;
  if (*list == nullptr) return frames;
  if ((*list)->kind != JsonKind::list) return fault_in(**list, R"("nodes" must be a list)");
  for (const JsonValue& item : (*list)->items) {
    const Result<NodeFrame> frame = frame_from_json(item);
    if (!frame) return frame.error();
    frames.push_back(*frame);
  }
  return frames;
}

Result<std::vector<SceneCollider::Node>> nodes_from_json(const JsonValue& root,
                                                         std::span<const NodeFrame> frames) {
  std::vector<SceneCollider::Node> nodes;
  const JsonValue* const list = optional_member(root, "nodes").value_or(nullptr);
  for (std::size_t i = 0; list != nullptr && i < frames.size(); ++i) {
    Result<SceneCollider::Node> node = node_from_json(list->items[i], frames[i]);
    if (!node) return node.error();
    nodes.push_back(*std::move(node));
  }
  return nodes;
}

Result<std::uint32_t> node_of_json_part(const JsonValue& object, const Part& part,
                                        std::span<const NodeFrame> frames) {
  const auto member = optional_member(object, "node");
  if (!member) return member.error();
  if (*member == nullptr) return static_cast<std::uint32_t>(frames.size());

  const JsonValue& place = **member;
  if (!is_json_index(place) || place.number >= static_cast<double>(frames.size())) {
    return fault_in(place, R"("node" must be a place in "nodes", which has )" +
                               std::to_string(frames.size()) + ", counting from 0");
  }
  const auto node = static_cast<std::uint32_t>(place.number);
  if (slanted_cylinder(part, frames[node]) != nullptr) {
    return at_line(object.line, {ErrorCode::unsupported,
                                 "its node would shear this cylinder: use a hull, or give the "
                                 "node equal scales"});
  }
  return node;
}

std::string json_node(const SceneCollider::Node& node) {
  std::string text = R"({"name": )" + json_string(node.name);
  if (node.index != Scene::none) append(text, R"(, "index": )", std::to_string(node.index));
  std::string_view separator = R"(, "matrix": [)";
  for (const float number : node.matrix)
    append(text, std::exchange(separator, ", "), print_numbers({number}, ""));
  return text + "]}";
}

std::string json_part_on(const Part& part, std::uint32_t node, const NodeFrame& frame) {
  const Cylinder* const refused = slanted_cylinder(part, frame);
  const std::string shape =
      refused != nullptr ? json_part(Hull{tessellated(*refused, smooth_sides)}) : json_part(part);
  return R"({"node": )" + std::to_string(node) + ", " + shape.substr(1);
}

}  // namespace nestbox::detail
