// Small rigs, and a slow check of parts on bones that shares no code with the library.
#pragma once

#include <nestbox/bake_scene.hpp>

#include "bake/reference.hpp"

namespace baking_checks {

/// An affine map, in double.
struct Affine {
  std::array<Point, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  Point origin{};

  static Affine of(const Matrix4& m) {
    return {{{{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}}}, {m[12], m[13], m[14]}};
  }
  static Affine of(const Transform& pose) {
    const auto& [position, rotation, scale] = pose;
    return {{turn(rotation, {scale.x, 0, 0}), turn(rotation, {0, scale.y, 0}),
             turn(rotation, {0, 0, scale.z})},
            position};
  }

  Matrix4 matrix() const {
    const Vec3 x = to_float(axes[0]), y = to_float(axes[1]), z = to_float(axes[2]),
               at = to_float(origin);
    return {x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, at.x, at.y, at.z, 1};
  }
  double determinant() const { return dot_of(cross_of(axes[0], axes[1]), axes[2]); }

  Point along(const Point& v) const {
    const auto& [x, y, z] = axes;
    return {dot_of({x.x, y.x, z.x}, v), dot_of({x.y, y.y, z.y}, v), dot_of({x.z, y.z, z.z}, v)};
  }
  Point operator()(const Point& p) const { return minus(along(p), minus({}, origin)); }
  Affine operator*(const Affine& inner) const {
    return {{along(inner.axes[0]), along(inner.axes[1]), along(inner.axes[2])},
            (*this)(inner.origin)};
  }
  /// By Cramer's rule.
  Point undone(const Point& p) const {
    const auto solved = [&](int k) {
      return dot_of(cross_of(axes[(k + 1) % 3], axes[(k + 2) % 3]), minus(p, origin)) /
             determinant();
    };
    return {solved(0), solved(1), solved(2)};
  }
  /// By power iteration, which comes to it from below.
  double largest_scale() const {
    double scale = 0;
    for (Point v : Affine().axes) {
      for (int step = 0; step < 60; ++step) {
        const Point image = along(v);
        v = {dot_of(axes[0], image), dot_of(axes[1], image), dot_of(axes[2], image)};
        v = mix({}, v, 1 / norm(v));
      }
      scale = std::max(scale, norm(along(v)));
    }
    return scale;
  }
};

/// A collider in one pose. A round part stays round, and a bone with no volume holds nothing.
class PosedParts {
 public:
  PosedParts(const SceneCollider& collider, std::span<const Matrix4> bones) : collider_(collider) {
    for (const SceneCollider::Node& node : collider.nodes) {
      frames_.push_back(Affine::of(bones[node.index]));
      scales_.push_back(frames_.back().determinant() != 0 ? frames_.back().largest_scale() : 0);
    }
  }

  /// With a `bone`, only its parts count.
  bool holds(const Point& point, std::uint32_t bone = Scene::none) const {
    for (std::size_t part = 0; part < collider_.parts.size(); ++part) {
      const std::uint32_t node = collider_.node_of_part[part];
      if (scales_[node] == 0 || (bone != Scene::none && collider_.nodes[node].index != bone))
        continue;
      if (holds(collider_.parts[part], frames_[node], scales_[node], point)) return true;
    }
    return false;
  }

 private:
  static bool holds(const Part& part, const Affine& frame, double scale, const Point& point) {
    const auto near_axis = [&](const Point& a, const Point& b, double radius, bool has_flat_ends) {
      return Holds{point}.near_axis(frame(a), frame(b), radius * scale, has_flat_ends);
    };
    if (const auto* s = std::get_if<Sphere>(&part))
      return near_axis(s->center, s->center, s->radius, false);
    if (const auto* c = std::get_if<Capsule>(&part)) return near_axis(c->a, c->b, c->radius, false);
    if (const auto* c = std::get_if<Cylinder>(&part)) return near_axis(c->a, c->b, c->radius, true);
    return std::visit(Holds{frame.undone(point)}, part);
  }

  const SceneCollider& collider_;
  std::vector<Affine> frames_;
  std::vector<double> scales_;
};

inline bool any_holds(const PosedParts& parts, const Point& point) { return parts.holds(point); }

inline std::vector<Matrix4> bones_at_rest(const Scene& scene) {
  std::vector<Matrix4> bones;
  for (const Scene::Node& node : scene.nodes) bones.push_back(node.matrix);
  return bones;
}

/// As bare_points, at rest and at every 1/30 s of every clip.
inline int bare_points_in_all_poses(const Scene& scene, const SceneCollider& collider,
                                    int count = 300) {
  Mesh mesh = scene.mesh;
  std::vector<Matrix4> bones = bones_at_rest(scene);
  int bare = bare_points(mesh, PosedParts(collider, bones), count);
  for (std::size_t clip = 0; clip < scene.clips.size(); ++clip) {
    for (int step = 0; step / 30.0 <= scene.clips[clip].duration + 1e-6; ++step) {
      if (!scene.pose(clip, static_cast<float>(step / 30.0), bones, mesh.vertices)) return -1;
      bare += bare_points(mesh, PosedParts(collider, bones), count);
    }
  }
  return bare;
}

/// Builds a scene with linear blend skinning. Parents come before their children.
class Puppet {
 public:
  /// Changes a bone's pose in its parent's frame.
  using Mover = std::function<void(std::uint32_t bone, float time, Transform&)>;

  std::uint32_t add_bone(std::string name, std::uint32_t parent, const Transform& pose) {
    const Affine above = parent == Scene::none ? Affine() : Affine::of(scene_.nodes[parent].matrix);
    scene_.nodes.push_back({std::move(name), parent, (above * Affine::of(pose)).matrix()});
    poses_.push_back(pose);
    return static_cast<std::uint32_t>(poses_.size() - 1);
  }

  /// The mesh is in the bone's frame. Within `blend` of the joint, the parent has a share in it.
  void add_skin(std::uint32_t bone, Mesh mesh, double blend = 0) {
    for (Vec3& vertex : mesh.vertices) {
      parent_shares_.push_back(blend > 0 ? std::max(0.0, 1 - norm(vertex) / blend) / 2 : 0);
      vertex = to_float(Affine::of(scene_.nodes[bone].matrix)(vertex));
    }
    scene_.mesh = joined(std::move(scene_.mesh), mesh);
    scene_.bone_of_vertex.resize(scene_.mesh.vertices.size(), bone);
    scene_.node_of_triangle.resize(scene_.mesh.triangles.size(), bone);
  }

  void add_clip(std::string name, float duration, Mover mover) {
    scene_.clips.push_back({std::move(name), duration});
    movers_.push_back(std::move(mover));
  }

  Scene scene() const {
    Scene scene = scene_;
    scene.pose = [puppet = *this](std::size_t clip, float time, std::span<Matrix4> bones,
                                  std::span<Vec3> vertices) {
      puppet.pose(clip, std::min(time, puppet.scene_.clips[clip].duration), bones, vertices);
      return true;
    };
    return scene;
  }

 private:
  void pose(std::size_t clip, float time, std::span<Matrix4> bones,
            std::span<Vec3> vertices) const {
    std::vector<Affine> frames;
    for (std::uint32_t bone = 0; bone < poses_.size(); ++bone) {
      Transform local = poses_[bone];
      movers_[clip](bone, time, local);
      const std::uint32_t parent = scene_.nodes[bone].parent;
      frames.push_back((parent == Scene::none ? Affine() : frames[parent]) * Affine::of(local));
      if (!bones.empty()) bones[bone] = frames.back().matrix();
    }
    for (std::size_t index = 0; index < vertices.size(); ++index) {
      const auto carried_by = [&](std::uint32_t bone) {
        return frames[bone](
            Affine::of(scene_.nodes[bone].matrix).undone(scene_.mesh.vertices[index]));
      };
      const std::uint32_t bone = scene_.bone_of_vertex[index];
      const double share = parent_shares_[index];
      vertices[index] =
          to_float(share > 0 ? mix(carried_by(bone), carried_by(scene_.nodes[bone].parent), share)
                             : carried_by(bone));
    }
  }

  Scene scene_;
  std::vector<Transform> poses_;
  std::vector<double> parent_shares_;
  std::vector<Mover> movers_;
};

}  // namespace baking_checks
