// The kinds of part, and what files and programs call them.
#pragma once

#include <algorithm>
#include <array>
#include <nestbox/parts.hpp>
#include <optional>
#include <span>
#include <string_view>

namespace nestbox::detail {

/// In the order of Part's alternatives.
enum class PartKind { box, sphere, capsule, cylinder, hull };

inline constexpr std::array<std::string_view, std::variant_size_v<Part>> part_kind_names{
    "box", "sphere", "capsule", "cylinder", "hull"};

inline PartKind kind_of(const Part& part) { return static_cast<PartKind>(part.index()); }

inline bool are_all_boxes(std::span<const Part> parts) {
  return std::ranges::all_of(parts,
                             [](const Part& part) { return kind_of(part) == PartKind::box; });
}

inline std::string_view name_of(PartKind kind) { return part_kind_names[static_cast<int>(kind)]; }

inline std::optional<PartKind> part_kind_named(std::string_view name) {
  for (std::size_t index = 0; index < part_kind_names.size(); ++index) {
    if (part_kind_names[index] == name) return static_cast<PartKind>(index);
  }
  return std::nullopt;
}

}  // namespace nestbox::detail
