#include "robot/urdf.hpp"

#include <fmt/format.h>

#include <map>
#include <numbers>
#include <pugixml.hpp>

#include "failure.hpp"
#include "loading.hpp"
#include "text/files.hpp"
#include "text/numbers.hpp"
#include "text/text.hpp"

namespace nestbox::cli {
namespace {

constexpr std::string_view xacro_advice =
    "this is a xacro file. Expand it first: xacro IN -o robot.urdf";

detail::Matrix rotation_about_axis(int axis, double angle) {
  const double sine = std::sin(angle), cosine = std::cos(angle);
  const int i = (axis + 1) % 3, j = (axis + 2) % 3;
  detail::Matrix turn;
  turn[i][i] = turn[j][j] = cosine, turn[i][j] = sine, turn[j][i] = -sine;
  return turn;
}

class UrdfReader {
 public:
  explicit UrdfReader(const std::string& path)
      : robot_{.path = path, .text = take(detail::read_file(path), path)} {}

  Robot run() && {
    const pugi::xml_node root = parse();
    for (const pugi::xml_node link : root.children("link")) add_link(link);
    if (robot_.links.empty()) fail(root, "the robot has no <link>");
    for (const pugi::xml_node joint : root.children("joint")) add_joint(joint);
    order_links(root);
    const pugi::xml_node compiler = root.child("mujoco").child("compiler");
    robot_.fuses_fixed_links = compiler.attribute("fusestatic").as_bool(true);
    robot_.has_mesh_folder = !compiler.attribute("meshdir").empty();
    return std::move(robot_);
  }

 private:
  pugi::xml_node parse() {
    const std::string& text = robot_.text;
    if (text.find('\0') != std::string::npos)
      throw BadInput(robot_.path + ": is not UTF-8, which ROS and MuJoCo need: save it so");
    // Comments and instructions are kept, since each tag ends where the next node begins.
    const pugi::xml_parse_result parsed = document_.load_buffer(
        text.data(), text.size(), pugi::parse_default | pugi::parse_comments | pugi::parse_pi,
        pugi::encoding_utf8);
    if (!parsed) {
      throw BadInput(fmt::format("{}: is not well-formed XML: {}", robot_.place(parsed.offset),
                                 parsed.description()));
    }
    const pugi::xml_node macro = document_.find_node(
        [](pugi::xml_node node) { return std::string_view(node.name()).starts_with("xacro:"); });
    if (!macro.empty()) fail(macro, xacro_advice);
    const pugi::xml_node root = document_.document_element();
    if (std::string_view(root.name()) != "robot")
      fail(root, "a URDF starts with <robot>, not " + detail::in_quotes(root.name()));
    return root;
  }

  [[noreturn]] void fail(pugi::xml_node node, std::string_view cause) const {
    throw BadInput(fmt::format("{}: {}", robot_.place(node.offset_debug()), cause));
  }

  /// Where a node begins, or for one that is not text, a few bytes into it.
  static std::size_t offset_of(pugi::xml_node node) { return node.offset_debug(); }

  [[nodiscard]] std::size_t begin_of(pugi::xml_node node) const {
    if (node.type() == pugi::node_pcdata) return offset_of(node);
    return robot_.text.rfind('<', offset_of(node) - 1);
  }

  /// Of an element, which ends at the last '>' before the next node or its parent's end tag.
  [[nodiscard]] std::size_t end_of(pugi::xml_node node) const {
    const std::string& text = robot_.text;
    std::size_t bound = text.size();
    if (!node.next_sibling().empty()) {
      bound = begin_of(node.next_sibling());
    } else if (node.parent() != document_) {
      bound = text.rfind('<', end_of(node.parent()) - 1);
    }
    return text.rfind('>', bound - 1) + 1;
  }

  [[nodiscard]] std::string_view text_of(pugi::xml_node node, const char* name) const {
    const std::string_view value = node.attribute(name).value();
    if (value.empty()) fail(node, fmt::format("<{}> needs a {}", node.name(), name));
    return value;
  }

  /// The same for what xacro may have been meant to work out.
  [[nodiscard]] std::string_view value_of(pugi::xml_node node, const char* name) const {
    const std::string_view value = text_of(node, name);
    if (value.find("${") != value.npos || value.find("$(") != value.npos) fail(node, xacro_advice);
    return value;
  }

  /// An attribute of one number or of three. Without a default it is required.
  [[nodiscard]] detail::Double3 numbers(pugi::xml_node node, const char* name, int count,
                                        std::optional<detail::Double3> absent = {}) const {
    if (absent && node.attribute(name).empty()) return *absent;
    const std::string_view value = value_of(node, name);
    std::string_view rest = value;
    detail::Double3 result;
    bool is_sound = true;
    for (int i = 0; i < count; ++i) {
      result[i] = detail::parse_double(detail::take_word(rest)).value_or(infinity);
      is_sound = is_sound && std::abs(result[i]) <= std::numeric_limits<float>::max();
    }
    if (!is_sound || !detail::trimmed(rest).empty()) {
      fail(node, fmt::format("{} of <{}> must be {}, not {}", name, node.name(),
                             count == 1 ? "a number" : "3 numbers with spaces between",
                             detail::in_quotes(value)));
    }
    return result;
  }

  [[nodiscard]] Vec3 sizes(pugi::xml_node node, const char* name, int count) const {
    const detail::Double3 result = numbers(node, name, count);
    if (smallest(result) < 0) fail(node, fmt::format("{} of <{}> is negative", name, node.name()));
    return to_vec3(result);
  }

  [[nodiscard]] detail::NodeFrame origin_in(pugi::xml_node parent) const {
    const pugi::xml_node origin = parent.child("origin");
    const auto [roll, pitch, yaw] = numbers(origin, "rpy", 3, detail::Double3());
    return {
        rotation_about_axis(2, yaw) * rotation_about_axis(1, pitch) * rotation_about_axis(0, roll),
        numbers(origin, "xyz", 3, detail::Double3())};
  }

  [[nodiscard]] decltype(LinkElement::geometry) geometry_of(pugi::xml_node shape) const {
    const std::string_view kind = shape.name();
    if (kind == "mesh") {
      const detail::Double3 scale = numbers(shape, "scale", 3, detail::Double3{1, 1, 1});
      if (smallest(abs(scale)) == 0) fail(shape, "scale of <mesh> has a 0 in it");
      return MeshReference{std::string(value_of(shape, "filename")), scale};
    }
    if (kind == "box") return Part(Box{{}, sizes(shape, "size", 3) * 0.5F});
    if (kind == "sphere") return Part(Sphere{{}, sizes(shape, "radius", 1).x});
    if (kind != "cylinder" && kind != "capsule") return {};
    const float radius = sizes(shape, "radius", 1).x;
    const double half = std::max(sizes(shape, "length", 1).x / 2, detail::tiny);
    if (kind == "capsule") return Part(Capsule{{0, 0, -half}, {0, 0, half}, radius});
    return Part(Cylinder{{0, 0, -half}, {0, 0, half}, radius});
  }

  [[nodiscard]] LinkElement element_of(pugi::xml_node node) const {
    LinkElement element{{begin_of(node), end_of(node)}, origin_in(node), {}, {}};
    int shapes = 0;
    for (const pugi::xml_node child : node.children()) {
      const std::string_view tag = child.name();
      if (child.type() != pugi::node_element || tag == "origin") continue;
      if (tag != "geometry") {
        if (element.other_tag.empty()) element.other_tag = tag;
        continue;
      }
      for (const pugi::xml_node shape : child.children()) {
        if (shape.type() == pugi::node_element) element.geometry = geometry_of(shape), ++shapes;
      }
    }
    if (shapes > 1) fail(node, fmt::format("<{}> has more than one shape", node.name()));
    return element;
  }

  void add_link(pugi::xml_node node) {
    Link link{.name = std::string(text_of(node, "name"))};
    if (!link_named_.emplace(link.name, robot_.links.size()).second)
      fail(node, "there is another link named " + detail::in_quotes(link.name));
    for (const pugi::xml_node each : node.children("collision"))
      link.collisions.push_back(element_of(each));
    for (const pugi::xml_node each : node.children("visual"))
      link.visuals.push_back(element_of(each));
    robot_.links.push_back(std::move(link));
  }

  [[nodiscard]] std::size_t link_of(pugi::xml_node joint, const char* role) const {
    const pugi::xml_node end = joint.child(role);
    if (end.empty()) fail(joint, fmt::format("<joint> needs a <{}>", role));
    const std::string name(text_of(end, "link"));
    const auto found = link_named_.find(name);
    if (found == link_named_.end()) fail(end, "there is no link named " + detail::in_quotes(name));
    return found->second;
  }

  void add_joint(pugi::xml_node node) {
    const std::string_view type = text_of(node, "type");
    Joint joint{.parent = link_of(node, "parent"), .frame = origin_in(node)};
    if (type == "revolute" || type == "continuous" || type == "prismatic") {
      const detail::Double3 x{1, 0, 0};
      joint.kind = type == "prismatic" ? Joint::Kind::sliding : Joint::Kind::turning;
      joint.axis = unit_or(numbers(node.child("axis"), "xyz", 3, x), x);
      joint.lower = numbers(node.child("limit"), "lower", 1, detail::Double3()).x;
      joint.upper = numbers(node.child("limit"), "upper", 1, detail::Double3()).x;
      if (type == "continuous") joint.lower = -std::numbers::pi, joint.upper = std::numbers::pi;
    } else if (type == "floating" || type == "planar" || type == "spherical") {
      joint.kind = Joint::Kind::free;
    } else if (type != "fixed") {
      fail(node, "there is no type of joint " + detail::in_quotes(type));
    }
    Link& child = robot_.links[link_of(node, "child")];
    if (child.joint) fail(node, detail::in_quotes(child.name) + " is the child of two joints");
    child.joint = joint;
  }

  void order_links(pugi::xml_node root) {
    std::vector<std::size_t>& order = robot_.from_root;
    std::vector<std::vector<std::size_t>> children(robot_.links.size());
    for (std::size_t i = 0; i < robot_.links.size(); ++i) {
      const std::optional<Joint>& joint = robot_.links[i].joint;
      (joint ? children[joint->parent] : order).push_back(i);
    }
    for (std::size_t i = 0; i < order.size(); ++i) {
      const std::vector<std::size_t>& next = children[order[i]];
      order.insert(order.end(), next.begin(), next.end());
    }
    if (order.size() < robot_.links.size()) fail(root, "the joints form a loop");
  }

  Robot robot_;
  pugi::xml_document document_;
  std::map<std::string, std::size_t> link_named_;
};

}  // namespace

std::string Robot::place(std::size_t offset) const {
  return fmt::format("{}: line {}", path, detail::line_at(text, offset));
}

Robot read_urdf(const std::string& path) {
  if (ending_of(path) == ".xacro") throw BadInput(fmt::format("{}: {}", path, xacro_advice));
  return UrdfReader(path).run();
}

std::string ros_package_name(const std::filesystem::path& folder) {
  const std::string text = detail::read_file(folder / "package.xml").value_or("");
  pugi::xml_document manifest;
  manifest.load_buffer(text.data(), text.size());
  return std::string(detail::trimmed(manifest.child("package").child_value("name")));
}

}  // namespace nestbox::cli
