// score_animated: exact clipping in every pose, and Monte Carlo for phantom hits in some.
#include <nestbox/bake_scene.hpp>

#include "bake/random_lines.hpp"
#include "bake/scene/frames.hpp"
#include "bake/scene/poser.hpp"
#include "bake/stored.hpp"
#include "bake/uncovered.hpp"

namespace nestbox {
namespace detail::baking {
namespace {

constexpr std::size_t most_phantom_poses = 40;
constexpr double phantom_lines = 800'000;  // For all those poses together.

Result<void> check_collider(const Scene& scene, const SceneCollider& collider) {
  const auto invalid = [](std::string message) {
    return Error{ErrorCode::invalid_input, std::move(message)};
  };
  if (const auto checked = Model::from_parts(collider.parts); !checked) return checked.error();
  if (collider.node_of_part.size() != collider.parts.size()) {
    return invalid("node_of_part must have one entry for each part");
  }
  for (std::size_t part = 0; part < collider.parts.size(); ++part) {
    const std::string name = "part " + std::to_string(part);
    if (collider.node_of_part[part] >= collider.nodes.size()) {
      return invalid(name + " has a node that the collider does not list");
    }
    const SceneCollider::Node& node = collider.nodes[collider.node_of_part[part]];
    if (node.index == Scene::none) {
      if (std::ranges::all_of(node.matrix, [](float x) { return std::isfinite(x); })) continue;
      return invalid(name + " has a node whose matrix is not finite");
    }
    if (node.index >= scene.nodes.size()) {
      return invalid(name + " follows node " + std::to_string(node.index) + ", but the scene has " +
                     std::to_string(scene.nodes.size()) + " nodes");
    }
  }
  return {};
}

/// The scene and the collider in one pose after another.
class PoseJudge {
 public:
  PoseJudge(const Scene& scene, const SceneCollider& collider)
      : scene_(scene),
        collider_(collider),
        nodes_(scene.nodes.size()),
        vertices_(scene.mesh.vertices.size()),
        last_holder_(scene.mesh.triangles.size()) {
    for (const Part& part : collider.parts) fits_.push_back(fit_of(part));
    for (const Triangle& triangle : scene.mesh.triangles) {
      used_.insert(used_.end(), triangle.begin(), triangle.end());
    }
    std::ranges::sort(used_);
    used_.erase(std::unique(used_.begin(), used_.end()), used_.end());
  }

  Result<void> move_to(const Moment& moment) {
    if (auto posed = pose_at(scene_, moment, nodes_, vertices_); !posed) return posed;
    bound_ = {};
    for (const std::uint32_t vertex : used_) bound_.include(vertices_[vertex]);
    return {};
  }

  /// True if the clip has shrunk the whole mesh to a point.
  bool is_gone() const { return bound_.low == bound_.high; }

  std::optional<Hole> largest_hole() {
    const Double3 center = bound_.center();
    const double size = length(bound_.size());
    // Both the vertices and the matrices are rounded, the matrices at each link of their chain.
    constexpr double roundings = 4;
    const double tolerance = roundings * hole_tolerance(1, largest(abs(center)) / size);
    std::vector<Fit> fits = posed_fits(center, 1 / size);
    for (Fit& fit : fits) fit = fit.grown(tolerance);

    const auto corners = [&](std::size_t triangle) {
      const auto [a, b, c] = scene_.mesh.triangles[triangle];
      const auto at = [&](std::uint32_t v) {
        return (Double3(vertices_[v]) - center) * (1 / size);
      };
      return Corners{at(a), at(b), at(c)};
    };
    std::vector<std::uint32_t> open;
    for (std::uint32_t triangle = 0; triangle < last_holder_.size(); ++triangle) {
      if (!has_holder(corners(triangle), fits, last_holder_[triangle])) open.push_back(triangle);
    }
    const std::vector<BarePatch> bare = uncovered_surface(
        open.size(), [&](std::size_t index) { return corners(open[index]); }, fits, tolerance);
    if (bare.empty()) return std::nullopt;
    const BarePatch& worst = *std::ranges::max_element(bare, {}, &BarePatch::area);
    return Hole{open[worst.triangle], to_vec3(worst.point * size + center)};
  }

  Result<double> phantom_hits(double line_count) const {
    const auto mesh = UnitMesh::from({vertices_, scene_.mesh.triangles}, {.hollow = true});
    if (!mesh) return mesh.error();
    return phantom_share(*mesh, posed_fits(mesh->point_in_model({}), mesh->length_from_model(1)),
                         line_count);
  }

 private:
  /// The part that held a triangle in the last pose mostly still does. If not, another one is
  /// tried in the next pose.
  static bool has_holder(const Corners& corners, std::span<const Fit> fits, std::uint32_t& last) {
    const auto holds_all = [&](const Fit& fit) {
      return std::ranges::all_of(corners, [&](const Double3& p) { return fit.holds(p); });
    };
    if (last < fits.size() && holds_all(fits[last])) return true;
    const auto found = std::ranges::find_if(fits, holds_all);
    last = static_cast<std::uint32_t>(found - fits.begin());
    return found != fits.end();
  }

  std::vector<Fit> posed_fits(const Double3& origin, double scale) const {
    const NodeFrame to_unit{scaled({}, all_axes(scale)), -origin * scale};
    std::vector<Fit> posed;
    for (std::size_t part = 0; part < fits_.size(); ++part) {
      const SceneCollider::Node& node = collider_.nodes[collider_.node_of_part[part]];
      const Matrix4& matrix = node.index == Scene::none ? node.matrix : nodes_[node.index];
      if (matrix != Matrix4{}) posed.push_back(posed_fit(fits_[part], to_unit * frame_of(matrix)));
    }
    return posed;
  }

  const Scene& scene_;
  const SceneCollider& collider_;
  std::vector<Fit> fits_;
  std::vector<std::uint32_t> used_;
  std::vector<Matrix4> nodes_;
  std::vector<Vec3> vertices_;
  FitBox bound_;
  std::vector<std::uint32_t> last_holder_;
};

}  // namespace
}  // namespace detail::baking

Result<AnimatedScore> score_animated(const Scene& scene, const SceneCollider& collider,
                                     std::span<const std::size_t> clips) {
  using namespace detail::baking;
  if (const auto checked = check_scene(scene); !checked) return checked.error();
  if (const auto checked = check_collider(scene, collider); !checked) return checked.error();
  const auto moments = moments_of(scene, clips);
  if (!moments) return moments.error();

  AnimatedScore score{.poses = moments->size()};
  const std::size_t phantom_poses = std::min(score.poses, most_phantom_poses);
  double phantom_sum = 0, phantom_count = 0;
  PoseJudge judge(scene, collider);
  for (std::size_t index = 0; index < score.poses; ++index) {
    const Moment& moment = (*moments)[index];
    if (const auto moved = judge.move_to(moment); !moved) return moved.error();
    if (judge.is_gone()) continue;
    if (const auto hole = judge.largest_hole(); hole && score.poses_with_holes++ == 0) {
      score.hole = hole;
      score.clip = moment.clip;
      score.time = moment.time;
    }
    if (index * phantom_poses % score.poses >= phantom_poses) continue;
    const auto share = judge.phantom_hits(phantom_lines / static_cast<double>(phantom_poses));
    if (!share) return share.error();
    phantom_sum += *share;
    phantom_count += 1;
  }
  if (phantom_count > 0) score.phantom_hits = phantom_sum / phantom_count;
  return score;
}

}  // namespace nestbox
