// The commands, and the words that each was called with. They print their results, and throw
// BadCall or BadInput.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace nestbox::cli {

enum class ExitStatus { answer = 0, bad_input = 1, bad_call = 2 };

/// A flag's value as it was typed, if the flag was given.
using Flag = std::optional<std::string>;

struct PoseFlags {
  Flag position, rotation, scale;
  bool hollow = false;
};

struct ConversionFlags {
  Flag program, scale, up;
};

struct InfoCall {
  std::string model;
  bool json = false;
};
ExitStatus info(const InfoCall&);

struct BakeCall {
  std::vector<std::string> models, outputs;
  Flag shapes, parts, boxes, hull_vertices, mirror, tolerance, cube_size, max_overlaps;
  std::string method = "tight";
  bool exact = false, hollow = false, unreal = false, json = false;
  bool animated = false, per_node = false, attach = false;
  std::vector<std::string> clips{};
  ConversionFlags conversion{};
  std::vector<std::string> package_paths{};
  bool visuals = false;
};
ExitStatus bake(const BakeCall&);

struct CheckCall {
  std::string model, collider;
  bool hollow = false, rest = false, json = false;
  std::vector<std::string> clips;
  ConversionFlags conversion;
};
ExitStatus check(const CheckCall&);

struct HitCall {
  std::string model;
  Flag point, ray, points, rays;
  bool names = false;
  PoseFlags pose;
};
ExitStatus hit(const HitCall&);

struct CollideCall {
  std::string model_a, model_b;
  PoseFlags pose;
  bool json = false;
};
ExitStatus collide(const CollideCall&);

struct ViewCall {
  std::string model, collider;
};
ExitStatus view(const ViewCall&);

}  // namespace nestbox::cli
