#pragma once

#include <array>
#include <cstdint>

namespace nestbox {

/// The twelve edges, as pairs of the corners that detail::corners_of gives.
inline constexpr std::array<std::array<std::uint32_t, 2>, 12> box_edges{{{0, 1},
                                                                         {2, 3},
                                                                         {4, 5},
                                                                         {6, 7},
                                                                         {0, 2},
                                                                         {1, 3},
                                                                         {4, 6},
                                                                         {5, 7},
                                                                         {0, 4},
                                                                         {1, 5},
                                                                         {2, 6},
                                                                         {3, 7}}};

}  // namespace nestbox
