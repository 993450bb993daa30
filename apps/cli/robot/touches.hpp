// The links that touch, and so would jam a joint in a simulator.
#pragma once

#include <nestbox/model.hpp>
#include <span>

#include "robot/urdf.hpp"

namespace nestbox::cli {

/// What a link collides with, in its own frame.
using LinkModels = std::vector<Model>;

/// Places in Robot::links, the lower first.
using LinkPair = std::pair<std::size_t, std::size_t>;

/// Those that touch with every joint at zero, in order. There are models for each link.
std::vector<LinkPair> touches_at_zero(const Robot&, std::span<const LinkModels>);

/// The links of the fixed base, with those that are one joint from it and touch it somewhere in
/// that joint's range. MuJoCo lets any other parent and child overlap, but not these.
std::vector<LinkPair> touches_with_base(const Robot&, std::span<const LinkModels>);

/// MJCF's <exclude> elements for the pairs. MuJoCo merges links that are fixed to each other, so
/// there may be fewer, and under other names.
std::vector<std::string> mujoco_excludes(const Robot&, std::span<const LinkPair>);

}  // namespace nestbox::cli
