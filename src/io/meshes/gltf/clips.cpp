#include "io/meshes/gltf/clips.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <tuple>

#include "text/numbers.hpp"
#include "text/text.hpp"

namespace nestbox::detail::gltf {
namespace {

Track::Interpolation interpolation_of(const Field& sampler) {
  const Field field = sampler["interpolation"];
  const std::string_view name = field ? field.text() : "LINEAR";
  if (name == "STEP") return Track::Interpolation::step;
  if (name == "LINEAR") return Track::Interpolation::linear;
  if (name == "CUBICSPLINE") return Track::Interpolation::cubic;
  field.refuse(in_quotes(name) + " is not STEP, LINEAR or CUBICSPLINE");
}

/// Removes "/word" from the start of a JSON pointer, and returns the word.
std::string_view take_pointer_step(std::string_view& pointer) {
  const std::string_view step = pointer.substr(0, pointer.find('/', 1));
  pointer.remove_prefix(step.size());
  return step.substr(std::min<std::size_t>(1, step.size()));
}

class ClipReader {
 public:
  ClipReader(const Field& document, std::span<const Rig::State> states, Accessors& accessors,
             AnimationBudget& budget)
      : nodes_(document["nodes"]), states_(states), accessors_(accessors), budget_(budget) {}

  Rig::Clip read(const Field& animation) {
    Rig::Clip clip;
    const Field samplers = animation["samplers"];
    std::map<std::tuple<std::uint32_t, bool, std::size_t>, std::uint64_t> sampler_of_property;
    for (const Field& channel : animation["channels"].items()) {
      const Field index = channel["sampler"], sampler = index.item_of(samplers);
      const Track::Numbers times = read_times(sampler["input"]);
      clip.duration = std::max(clip.duration, times->back());
      std::optional<Track> track = read_target(channel["target"]);
      if (!track) continue;
      const auto [entry, is_new] = sampler_of_property.try_emplace(
          {track->node, track->is_weights, track->first}, index.whole());
      if (entry->second != index.whole()) channel.refuse("an earlier channel has the same target");
      if (!is_new) continue;
      track->times = times;
      track->interpolation = interpolation_of(sampler);
      read_values(sampler["output"], *track);
      clip.tracks.push_back(std::move(*track));
    }
    return clip;
  }

 private:
  /// A track without its keys. Nothing for a target that moves no vertex, such as a color.
  [[nodiscard]] std::optional<Track> read_target(const Field& target) const {
    const Field path = target["path"];
    if (path.text() == "pointer") {
      return read_pointer(target["extensions"]["KHR_animation_pointer"]["pointer"]);
    }
    if (!target["node"]) return std::nullopt;
    const std::optional<Track> track = property(target["node"].index_into(nodes_), path.text());
    if (!track) path.refuse(in_quotes(path.text()) + " is not a property that a clip can move");
    return track->width > 0 ? track : std::nullopt;
  }

  /// Such as "/nodes/3/rotation" or "/nodes/3/weights/1".
  [[nodiscard]] std::optional<Track> read_pointer(const Field& pointer) const {
    std::string_view rest = pointer.text();
    const auto take_index = [&](std::size_t count) {
      const std::int64_t index = parse_integer(take_pointer_step(rest)).value_or(-1);
      if (index < 0 || static_cast<std::uint64_t>(index) >= count) {
        pointer.refuse(in_quotes(pointer.text()) + " points at nothing");
      }
      return static_cast<std::size_t>(index);
    };
    if (take_pointer_step(rest) != "nodes") return std::nullopt;
    const std::size_t node = take_index(states_.size());
    std::optional<Track> track = property(node, take_pointer_step(rest));
    if (track && !rest.empty()) {
      track->first = take_index(track->is_weights ? track->width : 0);
      track->width = 1;
    }
    return track && track->width > 0 ? track : std::nullopt;
  }

  [[nodiscard]] std::optional<Track> property(std::size_t index, std::string_view name) const {
    const auto node = static_cast<std::uint32_t>(index);
    if (name == "translation") return Track{node, false, trs_translation, 3};
    if (name == "rotation") return Track{node, false, trs_rotation, 4};
    if (name == "scale") return Track{node, false, trs_scale, 3};
    if (name == "weights") return Track{node, true, 0, states_[node].weight_count};
    return std::nullopt;
  }

  /// Two keys may share a time, which makes a jump.
  Track::Numbers read_times(const Field& input) {
    Track::Numbers times = read_numbers(input, scalar);
    budget_.spend(input, times->size());
    if (times->empty()) input.refuse("has no keys");
    const auto late = std::is_sorted_until(times->begin(), times->end());
    if (late != times->end()) {
      input.refuse("time runs backward at key " + std::to_string(late - times->begin()));
    }
    return times;
  }

  void read_values(const Field& output, Track& track) {
    const std::size_t per_key = track.interpolation == Track::Interpolation::cubic ? 3 : 1;
    const RowShape shape = track.is_weights ? scalar : track.is_rotation() ? vec4 : vec3;
    const std::uint64_t rows = track.times->size() * per_key * (track.width / shape.width);
    track.values = read_numbers(output, shape, rows);
    if (!track.is_rotation()) return;
    for (std::size_t key = 0; key < track.times->size(); ++key) {
      const float* q = &(*track.values)[4 * (key * per_key + per_key / 2)];
      if (std::all_of(q, q + 4, [](float x) { return x == 0; })) {
        output.refuse("the rotation of key " + std::to_string(key) + " is all zero");
      }
    }
  }

  /// Tracks that name one accessor share one copy of it.
  Track::Numbers read_numbers(const Field& index, RowShape shape,
                              std::optional<std::uint64_t> rows = {}) {
    Track::Numbers& copy = copies_[index.whole()];
    if (!copy) budget_.spend(index, accessors_.count(index));
    const Accessor accessor = accessors_.read(index, shape, rows);
    if (copy) return copy;

    std::vector<float> numbers(accessor.count * shape.width);
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      numbers[i] = static_cast<float>(accessor.number(i / shape.width, i % shape.width));
      if (!std::isfinite(numbers[i])) {
        index.refuse("element " + std::to_string(i / shape.width) + " is not finite");
      }
    }
    return copy = std::make_shared<const std::vector<float>>(std::move(numbers));
  }

  Field nodes_;
  std::span<const Rig::State> states_;
  Accessors& accessors_;
  AnimationBudget& budget_;
  std::map<std::uint64_t, Track::Numbers> copies_;
};

}  // namespace

std::vector<Rig::Clip> read_clips(const Field& document, std::span<const Rig::State> states,
                                  Accessors& accessors, AnimationBudget& budget) {
  ClipReader reader(document, states, accessors, budget);
  std::vector<Rig::Clip> clips;
  for (const Field& animation : document["animations"].items()) {
    clips.push_back(reader.read(animation));
  }
  return clips;
}

}  // namespace nestbox::detail::gltf
