#include "model/part_lists.hpp"

#include <algorithm>
#include <array>

namespace nestbox::detail {
namespace {

static_assert(std::is_same_v<Part, std::variant<Box, Sphere, Capsule, Cylinder, Hull>>,
              "files store the index of a part's kind");

void append(PartLists& lists, const Box& box) { lists.boxes.push_back(box); }
void append(PartLists& lists, const Sphere& sphere) { lists.spheres.push_back(sphere); }
void append(PartLists& lists, const Capsule& capsule) { lists.capsules.push_back(capsule); }
void append(PartLists& lists, const Cylinder& cylinder) { lists.cylinders.push_back(cylinder); }
void append(PartLists& lists, const Hull& hull) {
  const auto& [vertices, triangles] = hull.mesh;
  lists.hulls.push_back(
      {static_cast<std::uint32_t>(vertices.size()), static_cast<std::uint32_t>(triangles.size())});
  lists.mesh.vertices.insert(lists.mesh.vertices.end(), vertices.begin(), vertices.end());
  lists.mesh.triangles.insert(lists.mesh.triangles.end(), triangles.begin(), triangles.end());
}

template <class T>
std::vector<T> take_first(std::span<const T>& rest, std::size_t count) {
  const std::span<const T> first = rest.first(count);
  rest = rest.subspan(count);
  return {first.begin(), first.end()};
}

}  // namespace

PartLists PartLists::of(std::span<const Part> parts) {
  PartLists lists;
  for (const Part& part : parts) {
    lists.kinds.push_back(static_cast<std::uint32_t>(part.index()));
    std::visit([&](const auto& held) { append(lists, held); }, part);
  }
  return lists;
}

bool PartLists::knows_all_kinds() const {
  return std::ranges::all_of(kinds,
                             [](std::uint32_t kind) { return kind < std::variant_size_v<Part>; });
}

std::optional<std::vector<Part>> PartLists::joined() const {
  std::array<std::vector<Part>, std::variant_size_v<Part>> by_kind{
      {{boxes.begin(), boxes.end()},
       {spheres.begin(), spheres.end()},
       {capsules.begin(), capsules.end()},
       {cylinders.begin(), cylinders.end()}}};
  MeshView rest = mesh;
  for (const auto& [vertices, triangles] : hulls) {
    if (vertices > rest.vertices.size() || triangles > rest.triangles.size()) return std::nullopt;
    by_kind.back().emplace_back(
        Hull{{take_first(rest.vertices, vertices), take_first(rest.triangles, triangles)}});
  }
  if (!rest.vertices.empty() || !rest.triangles.empty()) return std::nullopt;

  std::vector<Part> parts(kinds.size());
  for (std::size_t i = parts.size(); i-- > 0;) {
    std::vector<Part>& list = by_kind[kinds[i]];
    if (list.empty()) return std::nullopt;
    parts[i] = std::move(list.back());
    list.pop_back();
  }
  if (!std::ranges::all_of(by_kind, [](const auto& list) { return list.empty(); }))
    return std::nullopt;
  return parts;
}

}  // namespace nestbox::detail
