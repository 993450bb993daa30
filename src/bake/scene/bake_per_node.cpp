// bake_per_node: a still bake of each node's triangles in its own frame, and one for all the copies
// of a mesh.
#include <map>
#include <nestbox/bake_scene.hpp>

#include "bake/options.hpp"
#include "bake/scene/frames.hpp"
#include "bake/scene/poser.hpp"
#include "bake/uncovered.hpp"

namespace nestbox {
namespace detail::baking {
namespace {

struct Placement {
  std::uint32_t node;
  NodeFrame frame;
  std::vector<std::uint32_t> triangles;
  std::size_t job = 0;
};

/// One bake, for all the placements of a mesh.
struct NodeJob {
  const Placement* source;  // The one whose triangles are baked.
  bool is_uneven;
  double largest_scale = 0;
};

std::vector<Placement> placements_of(const Scene& scene) {
  std::vector<Placement> placements;
  placements.reserve(scene.nodes.size());
  for (std::uint32_t node = 0; node < scene.nodes.size(); ++node) {
    placements.push_back({node, frame_of(scene.nodes[node].matrix), {}});
  }
  for (std::uint32_t triangle = 0; triangle < scene.node_of_triangle.size(); ++triangle) {
    placements[scene.node_of_triangle[triangle]].triangles.push_back(triangle);
  }
  std::erase_if(placements, [](const Placement& placement) { return placement.triangles.empty(); });
  return placements;
}

/// The scene's vertices are rounded in model space, so a small copy far from the origin has lost
/// most of its shape. This is in proportion to that loss.
double coarseness_of(const Scene& scene, const Placement& placement) {
  const Stretch stretch(placement.frame);
  if (stretch.is_flat()) return unbounded;
  double reach = 0;
  for (const std::uint32_t triangle : placement.triangles) {
    for (const std::uint32_t vertex : scene.mesh.triangles[triangle]) {
      reach = std::max(reach, largest(abs(scene.mesh.vertices[vertex])));
    }
  }
  return reach / stretch.least();
}

std::vector<NodeJob> plan_jobs(const Scene& scene, const PartKinds& shapes,
                               std::span<Placement> placements) {
  const bool has_round = shapes.sphere || shapes.capsule || shapes.cylinder;
  std::vector<NodeJob> jobs;
  std::vector<double> coarsenesses;
  std::map<std::pair<std::uint32_t, bool>, std::size_t> job_of_mesh;
  for (Placement& placement : placements) {
    const Stretch stretch(placement.frame);
    const bool is_uneven = has_round && stretch.is_uneven();
    const std::uint32_t mesh = scene.nodes[placement.node].mesh;
    placement.job = jobs.size();
    if (mesh != Scene::none && !stretch.is_flat()) {
      placement.job = job_of_mesh.try_emplace({mesh, is_uneven}, jobs.size()).first->second;
    }
    if (placement.job == jobs.size()) {
      jobs.push_back({&placement, is_uneven});
      coarsenesses.push_back(unbounded);
    }
    NodeJob& job = jobs[placement.job];
    job.largest_scale = std::max(job.largest_scale, stretch.most());
    if (const double coarseness = coarseness_of(scene, placement);
        coarseness < coarsenesses[placement.job]) {
      coarsenesses[placement.job] = coarseness;
      job.source = &placement;
    }
  }
  return jobs;
}

Result<Mesh> mesh_in_node(const Scene& scene, const Placement& placement) {
  Mesh mesh;
  std::map<std::uint32_t, std::uint32_t> new_index;
  FitBox bound;
  for (const std::uint32_t triangle : placement.triangles) {
    Triangle corners = scene.mesh.triangles[triangle];
    for (std::uint32_t& corner : corners) {
      const auto [entry, is_new] =
          new_index.try_emplace(corner, static_cast<std::uint32_t>(mesh.vertices.size()));
      if (is_new) mesh.vertices.push_back(scene.mesh.vertices[corner]);
      bound.include(scene.mesh.vertices[corner]);
      corner = entry->second;
    }
    if (placement.frame.determinant() < 0) std::swap(corners[1], corners[2]);
    mesh.triangles.push_back(corners);
  }

  const Stretch stretch(placement.frame);
  const NodeFrame back = stretch.is_flat() ? NodeFrame{} : inverse_of(placement.frame);
  const double noise = hole_tolerance(length(bound.size()), length(bound.center()));
  for (Vec3& vertex : mesh.vertices) {
    const auto local = stretch.is_flat() ? stretch.preimage(vertex, {}, noise) : back * vertex;
    if (!local) {
      return Error{ErrorCode::invalid_input, "its scale is zero, but that of its triangles is not"};
    }
    vertex = to_vec3(*local);
  }
  return mesh;
}

Result<std::vector<Part>> run_job(const Scene& scene, const NodeJob& job, PartOptions options) {
  const Result<Mesh> mesh = mesh_in_node(scene, *job.source);
  if (!mesh) return mesh.error();
  if (job.is_uneven) options.shapes = without_round(options.shapes);
  if (job.largest_scale > 0) {
    options.tolerance = static_cast<float>(options.tolerance / job.largest_scale);
  }
  return bake_parts(*mesh, options);
}

}  // namespace
}  // namespace detail::baking

Result<SceneCollider> bake_per_node(const Scene& scene, const PartOptions& options) {
  using namespace detail::baking;
  if (const auto checked = check_options(options); !checked) return checked.error();
  if (const auto checked = check_scene(scene); !checked) return checked.error();
  std::vector<Placement> placements = placements_of(scene);
  const std::vector<NodeJob> jobs = plan_jobs(scene, options.shapes, placements);

  std::vector<std::vector<Part>> baked;
  PartOptions each = options;
  if (options.progress) {
    each.progress = [&](float done) {
      return options.progress((static_cast<float>(baked.size()) + done) /
                              static_cast<float>(jobs.size()));
    };
  }
  for (const NodeJob& job : jobs) {
    Result<std::vector<Part>> parts = run_job(scene, job, each);
    if (!parts) {
      const Error& error = parts.error();
      if (error.code == ErrorCode::canceled) return error;
      return Error{error.code, describe_node(scene, job.source->node) + ": " + error.message};
    }
    baked.push_back(std::move(*parts));
  }

  SceneCollider collider{.faces = scene.mesh.triangles.size()};
  for (const Placement& placement : placements) {
    for (Part part : baked[placement.job]) {
      if (auto* cylinder = std::get_if<Cylinder>(&part)) {
        *cylinder = lengthened(*cylinder, rim_overhang(*cylinder, placement.frame));
      }
      add_part(collider, std::move(part), scene, placement.node);
    }
  }
  return collider;
}

}  // namespace nestbox
