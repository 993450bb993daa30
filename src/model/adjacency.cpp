#include "model/adjacency.hpp"

#include <memory>
#include <numeric>

namespace nestbox::detail {
namespace {

/// Calls `visit(half, low, high)` with the two vertices of each half-edge, in rising order.
template <class Visit>
void for_each_half_edge(const Mesh& mesh, const Visit& visit) {
  for (std::uint32_t part = 0; part < mesh.triangles.size(); ++part) {
    if (is_collapsed(mesh.triangles[part])) continue;
    const auto visit_edge = [&](int edge, std::uint32_t from, std::uint32_t to) {
      const std::uint32_t low = from < to ? from : to;
      visit(half_edge(part, edge), low, from ^ to ^ low);
    };
    const auto [a, b, c] = mesh.triangles[part];
    visit_edge(0, a, b);
    visit_edge(1, b, c);
    visit_edge(2, c, a);
  }
}

}  // namespace

// A counting sort by the lower vertex. Within its run, the higher vertex tells the edges apart.
Adjacency::Adjacency(const Mesh& mesh)
    : triangles_(mesh.triangles), next_(4 * mesh.triangles.size()) {
  std::iota(next_.begin(), next_.end(), 0);
  std::vector<std::uint32_t> places(mesh.vertices.size() + 1);
  for_each_half_edge(mesh, [&](HalfEdge, std::uint32_t low, std::uint32_t) { ++places[low + 1]; });
  std::partial_sum(places.begin(), places.end(), places.begin());

  struct Entry {
    HalfEdge half;
    std::uint32_t low, high;
  };
  const std::size_t count = places.back();
  const auto sorted = std::make_unique_for_overwrite<Entry[]>(count);
  for_each_half_edge(mesh, [&](HalfEdge half, std::uint32_t low, std::uint32_t high) {
    sorted[places[low]++] = {half, low, high};
  });

  struct Latest {
    HalfEdge half = 0;
    std::uint32_t low = ~0U;
  };
  std::vector<Latest> latest_at(mesh.vertices.size());
  for (const Entry& entry : std::span(sorted.get(), count)) {
    Latest& latest = latest_at[entry.high];
    // A mask, since a branch would be a coin toss. The first on its edge is linked to itself.
    const std::uint32_t same_edge = 0U - std::uint32_t{latest.low == entry.low};
    const HalfEdge before = entry.half ^ ((entry.half ^ latest.half) & same_edge);
    next_[entry.half] = next_[before];
    next_[before] = entry.half;
    latest = {entry.half, entry.low};
  }
}

}  // namespace nestbox::detail
