// A greedy matching of neighboring triangles, which prefers the pairs with the smallest bounds.
#include "bvh/quads.hpp"

#include "bvh/binned_sah.hpp"

namespace nestbox::detail {
namespace {

/// Edge i of a triangle runs from its corner i to the next, and has the number 4 * part + i.
using FaceEdge = std::uint32_t;
constexpr FaceEdge no_edge = ~0U;

class Matching {
 public:
  explicit Matching(MeshView mesh)
      : mesh_(mesh),
        last_from_(mesh.vertices.size(), no_edge),
        is_paired_(mesh.triangles.size()),
        longest_(mesh.triangles.size()) {
    const auto count = static_cast<std::uint32_t>(mesh.triangles.size());
    quads_.reserve(count);
    for (std::uint32_t part = 0; part < count; ++part) longest_[part] = longest_edge(part);

    // The halves of a quad mostly share their longest edge, so those go first.
    for (std::uint32_t part = 0; part < count; ++part) {
      const FaceEdge edge = 4 * part + longest_[part];
      FaceEdge twin = no_edge;
      for_each_twin(edge, [&](FaceEdge other) { twin = other; });
      twin != no_edge ? pair(twin, edge) : offer(edge);
    }

    std::ranges::fill(last_from_, no_edge);
    offers_.clear();
    for (std::uint32_t part = 0; part < count; ++part) {
      for (int i = 0; i < 3 && !is_paired_[part]; ++i) offer(4 * part + i);
    }
    for (std::uint32_t part = 0; part < count; ++part) {
      if (!is_paired_[part]) pair_with_best(part);
    }
    for (std::uint32_t part = 0; part < count; ++part) {
      if (!is_paired_[part]) quads_.push_back({LeafPart(part), LeafPart(part).as_spare()});
    }
  }

  std::vector<Quad> quads() && { return std::move(quads_); }

 private:
  /// At the hub of a fan a search gives up, and the same edge is found from its other end.
  static constexpr int max_search = 16;

  struct Offer {
    FaceEdge edge;
    std::uint32_t to, earlier;  // The vertex that it ends at, and the next offer from its start.
  };

  [[nodiscard]] std::uint32_t from(FaceEdge edge) const {
    return mesh_.triangles[edge / 4][edge % 4];
  }
  [[nodiscard]] std::uint32_t to(FaceEdge edge) const {
    return mesh_.triangles[edge / 4][(edge % 4 + 1) % 3];
  }

  [[nodiscard]] std::uint8_t longest_edge(std::uint32_t part) const {
    const auto [a, b, c] = mesh_.triangles[part];
    const Double3 p = mesh_.vertices[a], q = mesh_.vertices[b], r = mesh_.vertices[c];
    return static_cast<std::uint8_t>(
        largest_axis({length_squared(q - p), length_squared(r - q), length_squared(p - r)}));
  }

  void offer(FaceEdge edge) {
    offers_.push_back({edge, to(edge), last_from_[from(edge)]});
    last_from_[from(edge)] = static_cast<std::uint32_t>(offers_.size() - 1);
  }

  /// Visits the offered edges of other unpaired triangles that are the reverse of `edge`.
  template <class Visit>
  void for_each_twin(FaceEdge edge, const Visit& visit) const {
    std::uint32_t next = last_from_[to(edge)];
    for (int steps = 0; next != no_edge && steps < max_search; ++steps) {
      const Offer& other = offers_[next];
      if (other.to == from(edge) && other.edge / 4 != edge / 4 && !is_paired_[other.edge / 4]) {
        visit(other.edge);
      }
      next = other.earlier;
    }
  }

  void pair(FaceEdge a, FaceEdge b) {
    is_paired_[a / 4] = is_paired_[b / 4] = 1;
    quads_.push_back({LeafPart(a / 4, a % 4), LeafPart(b / 4, b % 4)});
  }

  void pair_with_best(std::uint32_t part) {
    const Aabb own = aabb_of(mesh_, part);
    float least = infinity;
    FaceEdge best = no_edge, best_twin = no_edge;
    for (FaceEdge edge = 4 * part; edge < 4 * part + 3; ++edge) {
      for_each_twin(edge, [&](FaceEdge twin) {
        Aabb both = aabb_of(mesh_, twin / 4);
        const float alone = half_area(both);
        both.add(own);
        const float growth = half_area(both) - alone;
        if (growth < least) least = growth, best = edge, best_twin = twin;
      });
    }
    if (best != no_edge) pair(best, best_twin);
  }

  MeshView mesh_;
  std::vector<std::uint32_t> last_from_;  // For each vertex, the last offer that starts there.
  std::vector<Offer> offers_;
  std::vector<std::uint8_t> is_paired_, longest_;
  std::vector<Quad> quads_;
};

}  // namespace

std::vector<Quad> pair_triangles(MeshView mesh) { return Matching(mesh).quads(); }

}  // namespace nestbox::detail
