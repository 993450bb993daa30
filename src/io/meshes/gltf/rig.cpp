#include "io/meshes/gltf/rig.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>

namespace nestbox::detail::gltf {
namespace {

using Quaternion = std::array<double, 4>;

Quaternion unit_quaternion(const float* q) {
  const double size = std::sqrt(
      std::inner_product(q, q + 4, q, 0.0, std::plus(), [](double a, double b) { return a * b; }));
  return {q[0] / size, q[1] / size, q[2] / size, q[3] / size};
}

/// Along the shorter arc. The result is not of unit length.
void slerp(const Quaternion& from, const Quaternion& to, double share, std::span<double> result) {
  const double cosine = std::inner_product(from.begin(), from.end(), to.begin(), 0.0);
  double of_from = 1 - share, of_to = share;
  if (std::abs(cosine) < 1) {
    const double angle = std::acos(std::abs(cosine));
    of_from = std::sin(of_from * angle);
    of_to = std::sin(of_to * angle);
  }
  if (cosine < 0) of_to = -of_to;
  for (std::size_t i = 0; i < 4; ++i) result[i] = from[i] * of_from + to[i] * of_to;
}

void sample(const Track& track, float time, std::span<double> result) {
  const std::vector<float>& times = *track.times;
  const bool is_cubic = track.interpolation == Track::Interpolation::cubic;
  const std::size_t width = track.width, stride = is_cubic ? 3 * width : width;
  const std::size_t next = std::upper_bound(times.begin(), times.end(), time) - times.begin();
  const std::size_t key = std::max<std::size_t>(next, 1) - 1;
  const float* from = track.values->data() + key * stride + (is_cubic ? width : 0);
  if (next == 0 || next == times.size() || track.interpolation == Track::Interpolation::step) {
    std::copy_n(from, width, result.begin());
    return;
  }

  const float* to = from + stride;
  const double span = double{times[next]} - times[key], t = (double{time} - times[key]) / span;
  if (is_cubic) {
    // A cubic Hermite spline.
    const float *leaving = from + width, *arriving = to - width;
    const double of_to = t * t * (3 - 2 * t);
    const double of_leaving = span * t * (1 - t) * (1 - t), of_arriving = span * t * t * (t - 1);
    for (std::size_t i = 0; i < width; ++i) {
      result[i] = from[i] * (1 - of_to) + to[i] * of_to + leaving[i] * of_leaving +
                  arriving[i] * of_arriving;
    }
    // Halfway from q to -q, which are one rotation, the spline passes through zero.
    if (std::all_of(result.begin(), result.end(), [](double x) { return x == 0; }) &&
        track.is_rotation()) {
      std::copy_n(from, width, result.begin());
    }
  } else if (track.is_rotation()) {
    slerp(unit_quaternion(from), unit_quaternion(to), t, result);
  } else {
    for (std::size_t i = 0; i < width; ++i) result[i] = from[i] * (1 - t) + to[i] * t;
  }
}

/// For each of the file's nodes, its Trs if a track has changed it.
using MovedNodes = std::vector<std::optional<Trs>>;

std::vector<NodeTransform> node_frames(const Rig& rig, const MovedNodes& moved) {
  std::vector<NodeTransform> frames(rig.nodes.size());
  for (const std::size_t index : rig.parents_first) {
    const auto& [at_rest, parent, source] = rig.nodes[index];
    const std::optional<Trs>& trs = source < moved.size() ? moved[source] : std::nullopt;
    const NodeTransform local = trs ? trs_transform(*trs) : at_rest;
    frames[index] = parent == Scene::none ? local : frames[parent] * local;
  }
  return frames;
}

void morph(const BoundShape& shape, std::span<const double> weights, std::vector<Double3>& points) {
  points.assign(shape.positions.begin(), shape.positions.end());
  for (std::size_t target = 0; target < shape.morphs.size(); ++target) {
    if (weights[target] == 0) continue;
    for (const auto& [vertex, by] : shape.morphs[target]) {
      points[vertex] += Double3(by) * weights[target];
    }
  }
}

void blend(const BoundShape& shape, std::span<const NodeTransform> joints,
           std::span<Double3> points) {
  std::size_t next = 0;
  for (std::size_t vertex = 0; vertex < points.size(); ++vertex) {
    Double3 sum;
    for (; next < shape.influence_ends[vertex]; ++next) {
      const auto& [joint, weight] = shape.influences[next];
      sum += joints[joint] * points[vertex] * weight;
    }
    points[vertex] = sum;
  }
}

void place_vertices(const Rig& rig, std::span<const NodeTransform> frames,
                    std::span<const double> weights, std::span<Vec3> vertices) {
  std::vector<std::vector<NodeTransform>> palettes(rig.skins.size());
  for (std::size_t skin = 0; skin < palettes.size(); ++skin) {
    palettes[skin].reserve(rig.skins[skin].size());
    for (const auto& [node, inverse_bind] : rig.skins[skin]) {
      palettes[skin].push_back(frames[node] * inverse_bind);
    }
  }
  std::vector<Double3> points;
  auto next = vertices.begin();
  for (const Rig::Piece& piece : rig.pieces) {
    const BoundShape& shape = rig.shapes[piece.shape];
    const bool is_skinned = piece.skin != Scene::none;
    morph(shape, weights.subspan(rig.states[piece.source].first_weight), points);
    if (is_skinned) blend(shape, palettes[piece.skin], points);
    const NodeTransform& frame = is_skinned ? piece.instance : frames[piece.node];
    for (const Double3& point : points) *next++ = to_vec3(frame * point);
  }
}

}  // namespace

NodeTransform trs_transform(const Trs& trs) {
  const double *t = &trs[trs_translation], *r = &trs[trs_rotation], *s = &trs[trs_scale];
  return {scaled(rotation_matrix(r[0], r[1], r[2], r[3]), {s[0], s[1], s[2]}), {t[0], t[1], t[2]}};
}

Trs decomposed(const NodeTransform& transform) {
  const auto& [linear, t] = transform;
  Double3 s{length(linear[0]), length(linear[1]), length(linear[2])};
  if (transform.mirrors()) s.x = -s.x;
  const bool is_flat = s.x == 0 || s.y == 0 || s.z == 0;
  const Quat r = is_flat ? Quat() : to_quat(scaled(linear, {1 / s.x, 1 / s.y, 1 / s.z}));
  return {t.x, t.y, t.z, r.x, r.y, r.z, r.w, s.x, s.y, s.z};
}

std::vector<NodeTransform> Rig::frames_at_rest() const { return node_frames(*this, {}); }

bool Rig::pose(std::size_t clip, float time, std::span<Matrix4> bones,
               std::span<Vec3> vertices) const {
  if (clip >= clips.size() || !std::isfinite(time) ||
      (!bones.empty() && bones.size() != nodes.size()) ||
      (!vertices.empty() && vertices.size() != vertex_count)) {
    return false;
  }
  time = std::clamp(time, 0.0F, clips[clip].duration);
  MovedNodes moved(states.size());
  std::vector<double> posed_weights = weights;
  for (const Track& track : clips[clip].tracks) {
    const State& state = states[track.node];
    std::optional<Trs>& trs = moved[track.node];
    if (!track.is_weights && !trs) trs = state.trs;
    double* numbers = track.is_weights ? &posed_weights[state.first_weight] : trs->data();
    sample(track, time, {numbers + track.first, track.width});
  }

  const std::vector<NodeTransform> frames = node_frames(*this, moved);
  for (std::size_t node = 0; node < bones.size(); ++node) bones[node] = to_matrix4(frames[node]);
  if (!vertices.empty()) place_vertices(*this, frames, posed_weights, vertices);
  return std::all_of(bones.begin(), bones.end(), is_finite_frame) &&
         std::all_of(vertices.begin(), vertices.end(), [](const Vec3& v) { return is_finite(v); });
}

}  // namespace nestbox::detail::gltf
