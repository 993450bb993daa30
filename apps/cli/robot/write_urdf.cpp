#include "robot/write_urdf.hpp"

#include <algorithm>

#include "failure.hpp"
#include "text/printing.hpp"
#include "text/text.hpp"
#include "text/urdf_parts.hpp"

namespace nestbox::cli {
namespace {

/// The line break and the indentation that come just before a tag. Empty if it starts no line.
std::string_view break_before(std::string_view text, std::size_t tag) {
  std::size_t begin = text.find_last_not_of(" \t", tag - 1);
  if (text[begin] != '\n') return {};
  if (text[begin - 1] == '\r') --begin;
  return text.substr(begin, tag - begin);
}

/// The lines of urdf_collisions, each after `line_break` and with the first's indentation gone.
std::string laid_out(std::string_view collisions, std::string_view line_break) {
  std::string text;
  detail::Lines lines(collisions);
  const std::size_t indentation = collisions.find('<');
  while (const auto line = lines.next())
    detail::append(text, line_break, line->substr(indentation));
  return text;
}

void check_spares(const std::filesystem::path& hull,
                  std::span<const std::filesystem::path> inputs) {
  std::error_code ignored;
  if (!std::filesystem::exists(hull, ignored)) return;
  for (const std::filesystem::path& input : inputs) {
    if (std::filesystem::equivalent(hull, input, ignored))
      throw BadInput("a hull would replace the input " + input.string() + ": give another -o");
  }
}

}  // namespace

void write_urdf(const std::string& path, const Robot& robot,
                std::span<const Replacement> replacements,
                std::span<const std::filesystem::path> inputs) {
  std::string text;
  std::size_t copied = 0, part_count = 0;
  std::vector<detail::NewFile> hulls;
  for (const auto& [parts, removed, neighbor] : replacements) {
    const std::size_t first = removed.empty() ? neighbor.begin : removed[0].begin;
    const std::string_view line_break = break_before(robot.text, first);
    const std::size_t place = removed.empty() ? neighbor.end : first - line_break.size();
    text.append(robot.text, copied, place - copied);
    copied = place;
    for (detail::EnginePart& part : detail::parts_for_engines(parts, detail::z_axis)) {
      part.index = part_count++;
      text += laid_out(detail::urdf_collisions(part, path), line_break);
      if (part.kind != detail::PartKind::hull) continue;
      hulls.push_back(take(detail::urdf_hull_file(part, path), path));
      check_spares(hulls.back().path, inputs);
    }
    for (const auto& [begin, end] : removed) {
      text.append(robot.text, copied, begin - break_before(robot.text, begin).size() - copied);
      copied = end;
    }
  }
  text.append(robot.text, copied);
  take(detail::replace_files(path, text, hulls), path);
}

}  // namespace nestbox::cli
