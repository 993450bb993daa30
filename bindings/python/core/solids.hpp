// Tables of boxes and spheres.
#pragma once

#include <string>

#include "module.hpp"

namespace nestbox::python {

/// `tables` is what nestbox._arguments.box_rows or sphere_rows gives. All the solids are valid.
template <class Solid>
std::vector<Solid> solids_from(const py::tuple& tables, std::size_t count) {
  constexpr bool is_box = std::is_same_v<Solid, Box>;
  const Rows centers(tables[0], 3, count), sizes(tables[1], is_box ? 3 : 1, count);
  std::vector<Solid> solids(count);
  if constexpr (is_box) {
    const Rows rotations(tables[2], 4, count);
    for (std::size_t i = 0; i < count; ++i)
      solids[i] = {centers.point(i), sizes.vector(i), rotations.quaternion(i)};
  } else {
    for (std::size_t i = 0; i < count; ++i) solids[i] = {centers.point(i), sizes.number(i)};
  }
  for (std::size_t i = 0; i < count; ++i) {
    if (is_valid(solids[i])) continue;
    throw py::value_error(is_box ? "box " + std::to_string(i) +
                                       " has NaN, infinity or an all-zero rotation"
                                 : "sphere " + std::to_string(i) + " has NaN or infinity");
  }
  return solids;
}

}  // namespace nestbox::python
