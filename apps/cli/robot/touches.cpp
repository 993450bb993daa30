#include "robot/touches.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nestbox/math.hpp>
#include <nestbox/queries.hpp>

#include "text/printing.hpp"

namespace nestbox::cli {
namespace {

/// About one a degree, for a joint that turns all the way.
constexpr int joint_range_steps = 360;

/// Where a link is with every joint at zero, and the first of the links that it is fixed to.
struct Placement {
  detail::NodeFrame frame;
  std::size_t body = 0;
};

std::vector<Placement> placements_of(const Robot& robot) {
  std::vector<Placement> placed(robot.links.size());
  for (const std::size_t i : robot.from_root) {
    placed[i].body = i;
    const std::optional<Joint>& joint = robot.links[i].joint;
    if (!joint) continue;
    placed[i].frame = placed[joint->parent].frame * joint->frame;
    if (joint->kind == Joint::Kind::fixed) placed[i].body = placed[joint->parent].body;
  }
  return placed;
}

bool links_touch(const LinkModels& a, const detail::NodeFrame& at_a, const LinkModels& b,
                 const detail::NodeFrame& at_b) {
  const auto posed = [](const Model& model, const detail::NodeFrame& frame) {
    return model.at({to_point(frame.origin), to_quat(frame.linear)});
  };
  return std::ranges::any_of(a, [&](const Model& of_a) {
    return std::ranges::any_of(
        b, [&](const Model& of_b) { return overlaps(posed(of_a, at_a), posed(of_b, at_b)); });
  });
}

detail::NodeFrame joint_motion(const Joint& joint, int step) {
  const double value = std::lerp(joint.lower, joint.upper, 1.0 * step / joint_range_steps);
  if (joint.kind == Joint::Kind::sliding) return {{}, joint.axis * value};
  return {detail::rotation_matrix(
      math::rotation_about(to_vec3(joint.axis), static_cast<float>(value)))};
}

}  // namespace

std::vector<LinkPair> touches_at_zero(const Robot& robot, std::span<const LinkModels> models) {
  const std::vector<Placement> placed = placements_of(robot);
  std::vector<LinkPair> pairs;
  for (std::size_t a = 0; a < placed.size(); ++a) {
    for (std::size_t b = a + 1; b < placed.size(); ++b) {
      if (links_touch(models[a], placed[a].frame, models[b], placed[b].frame))
        pairs.emplace_back(a, b);
    }
  }
  return pairs;
}

std::vector<LinkPair> touches_with_base(const Robot& robot, std::span<const LinkModels> models) {
  const std::vector<Placement> placed = placements_of(robot);
  const auto is_base = [&](std::size_t link) { return !robot.links[placed[link].body].joint; };
  std::vector<LinkPair> pairs;
  for (std::size_t moving = 0; moving < placed.size(); ++moving) {
    const std::optional<Joint>& joint = robot.links[placed[moving].body].joint;
    if (!joint || joint->kind == Joint::Kind::free || !is_base(joint->parent)) continue;
    const detail::NodeFrame& pivot = placed[placed[moving].body].frame;
    const detail::NodeFrame from_pivot = inverse_of(pivot) * placed[moving].frame;
    for (std::size_t still = 0; still < placed.size(); ++still) {
      for (int step = 0; is_base(still) && step <= joint_range_steps; ++step) {
        if (!links_touch(models[still], placed[still].frame, models[moving],
                         pivot * joint_motion(*joint, step) * from_pivot))
          continue;
        pairs.emplace_back(std::min(still, moving), std::max(still, moving));
        break;
      }
    }
  }
  std::ranges::sort(pairs);
  return pairs;
}

std::vector<std::string> mujoco_excludes(const Robot& robot, std::span<const LinkPair> pairs) {
  const std::vector<Placement> placed = placements_of(robot);
  const auto name_in_mujoco = [&](std::size_t link) {
    if (!robot.fuses_fixed_links) return detail::xml_escaped(robot.links[link].name);
    const Link& body = robot.links[placed[link].body];
    return body.joint ? detail::xml_escaped(body.name) : "world";
  };
  std::vector<std::string> lines;
  for (const auto& [a, b] : pairs) {
    const bool is_in_order = placed[a].body < placed[b].body;
    const std::string first = name_in_mujoco(is_in_order ? a : b),
                      second = name_in_mujoco(is_in_order ? b : a);
    std::string line = fmt::format(R"(<exclude body1="{}" body2="{}"/>)", first, second);
    if (placed[a].body != placed[b].body && first != second && std::ranges::count(lines, line) == 0)
      lines.push_back(std::move(line));
  }
  return lines;
}

}  // namespace nestbox::cli
