#include "robot/bake_robot.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <chrono>
#include <iterator>

#include "advice.hpp"
#include "bake_method.hpp"
#include "batch.hpp"
#include "failure.hpp"
#include "outputs.hpp"
#include "report.hpp"
#include "robot/link_meshes.hpp"
#include "robot/touches.hpp"
#include "robot/write_urdf.hpp"
#include "text/printing.hpp"
#include "text/text.hpp"

namespace nestbox::cli {
namespace {

void check_robot_call(const BakeCall& call) {
  if (call.models.size() > 1) throw BadCall("bake one .urdf at a time, and no mesh with it");
  if (call.exact || call.unreal || call.animated || call.per_node || call.attach ||
      call.method != "tight" || call.conversion.scale || call.conversion.up) {
    throw BadCall(
        "a .urdf takes none of --exact, --unreal, --animated, --per-node, --attach, --method, "
        "--scale and --up");
  }
  const std::string program = call.conversion.program.value_or("ros");
  if (program != "ros" && program != "mujoco")
    throw BadCall("with a .urdf, --for takes ros or mujoco");
  const auto is_urdf = [](const std::string& path) { return ending_of(path) == ".urdf"; };
  if (call.outputs.size() > 1 || !std::ranges::all_of(call.outputs, is_urdf))
    throw BadCall("a .urdf is baked into one other: give -o FILE.urdf");
  check_outputs(call);
}

bool has_mesh(std::span<const LinkElement> elements) {
  return std::ranges::any_of(elements, [](const auto& each) { return each.mesh() != nullptr; });
}

struct BakedLink {
  std::size_t link = 0;
  Mesh mesh{};
  Replacement replacement{};
  BoxScore score{};
};

class RobotBaking {
 public:
  RobotBaking(const BakeCall& call, PartOptions options)
      : call_(call),
        options_(std::move(options)),
        robot_(read_urdf(call.models[0])),
        meshes_(robot_, call.package_paths) {}

  ExitStatus run() {
    for (std::size_t link = 0; link < robot_.links.size(); ++link) prepare(link);
    if (baked_.empty()) {
      throw BadInput(robot_.path +
                     (call_.visuals ? ": no link has a mesh, so there is nothing to bake"
                                    : ": no <collision> is a mesh; --visuals bakes the visuals"));
    }
    const std::vector<std::string> names(baked_.size(), robot_.path);
    if (run_batch(names, [&](std::size_t i, const Progress& progress) {
          return bake_link(baked_[i], progress);
        }) > 0) {
      return ExitStatus::bad_input;
    }

    Report report;
    report.add("Robot", "robot", name_figure(robot_.path));
    add_links(report);
    add_touches(report);
    const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start_;
    report.add("Time", "seconds",
               {fmt::format("{:.2f} s", time.count()), fmt::format("{:.3f}", time.count())});
    for (const std::string& path : output_paths(call_, robot_.path)) {
      write(path);
      report.add("Wrote", "", name_figure(path));
    }
    report.add("", "warning",
               warnings_.empty() ? Figure{"", "null"}
                                 : name_figure(fmt::format("{}", fmt::join(warnings_, "\n"))));
    print_result(report.spelled(call_.json));
    for (const std::string& warning : warnings_) print_error(warning);
    return ExitStatus::answer;
  }

 private:
  void warn(const LinkElement& element, const std::string& warning) {
    warnings_.push_back(robot_.place(element.range.begin) + ": warning: " + warning);
  }

  [[nodiscard]] std::string subject(std::size_t link) const {
    return robot_.path + ": link " + detail::in_quotes(robot_.links[link].name);
  }

  /// Reads a link's meshes, and works out what is to be replaced.
  void prepare(std::size_t index) {
    const Link& link = robot_.links[index];
    const bool uses_visuals = call_.visuals && has_mesh(link.visuals);
    BakedLink baked{index, meshes_.read(link.collisions)};
    LinkModels &before = before_.emplace_back(), &after = after_.emplace_back();
    if (const std::vector<Part> primitives = primitives_of(link.collisions); !primitives.empty())
      before.push_back(take(Model::from_parts(primitives), subject(index)));
    if (!uses_visuals) after = before;
    if (has_mesh(link.collisions))
      before.push_back(take(Model::from_mesh(baked.mesh), subject(index)));

    for (const LinkElement& element : link.collisions) {
      if (element.mesh() != nullptr || uses_visuals) {
        baked.replacement.removed.push_back(element.range);
        if (!element.other_tag.empty())
          warn(element,
               "the new collisions lack this one's " + detail::in_quotes(element.other_tag));
      } else if (element.geometry.index() == 0) {
        warn(element, "this collision has no shape that URDF defines, and is not checked");
      }
    }
    if (uses_visuals) {
      baked.mesh = meshes_.read(link.visuals);
      append_mesh(baked.mesh, detail::mesh_of_parts(primitives_of(link.visuals)));
      baked.replacement.neighbor = link.visuals.back().range;
    }
    if (uses_visuals || has_mesh(link.collisions)) baked_.push_back(std::move(baked));
  }

  /// Runs on many threads at once.
  Printout bake_link(BakedLink& baked, const Progress& progress) {
    PartOptions options = options_;
    options.progress = [&progress](float done) {
      progress(done);
      return true;
    };
    const std::string name = subject(baked.link);
    std::vector<Part>& parts = baked.replacement.parts;
    parts = take(bake_parts(baked.mesh, options), name);
    baked.score = take(score_parts(baked.mesh, parts, {.hollow = options.hollow}), name);
    after_[baked.link].push_back(take(Model::from_parts(parts), name));
    return {};
  }

  void add_links(Report& report) {
    std::vector<std::string> objects;
    for (const auto& [link, mesh, replacement, score] : baked_) {
      const std::string& name = robot_.links[link].name;
      const Figure shapes = shapes_figure(replacement.parts);
      report.add("Link", "",
                 {fmt::format("{}: {}, slack {:.3g} m", detail::plain_name(name), shapes.text,
                              score.slack),
                  ""});
      Report own;
      own.add("", "name", name_figure(name));
      own.add("", "faces", count_figure(mesh.triangles.size()));
      own.add_parts(replacement.parts);
      own.add("", "shapes", shapes);
      own.add_score(score, mesh);
      objects.emplace_back(detail::trimmed(own.spelled(true)));
      if (const auto advice = warning_for(mesh, options_, replacement.parts, score))
        warnings_.push_back(subject(link) + ": warning: " + *advice);
    }
    report.add("", "links", list_figure(objects));
  }

  void add_pairs(Report& report, const std::string& label, const std::string& key,
                 std::span<const LinkPair> pairs) const {
    std::vector<std::string> lists;
    for (const auto& [a, b] : pairs) {
      const std::string &first = robot_.links[a].name, &second = robot_.links[b].name;
      report.add(label, "", {detail::plain_name(fmt::format("{} and {}", first, second)), ""});
      lists.push_back(list_figure({detail::json_string(first), detail::json_string(second)}).json);
    }
    report.add("", key, list_figure(lists));
  }

  void add_touches(Report& report) const {
    const std::vector<LinkPair> now = touches_at_zero(robot_, after_),
                                earlier = touches_at_zero(robot_, before_),
                                with_base = touches_with_base(robot_, after_);
    std::vector<LinkPair> added, kept, excluded;
    std::ranges::set_difference(now, earlier, std::back_inserter(added));
    std::ranges::set_intersection(now, earlier, std::back_inserter(kept));
    std::ranges::set_union(added, with_base, std::back_inserter(excluded));
    if (added.empty()) report.add("New touch", "", {"none", ""});
    add_pairs(report, "New touch", "new_touches", added);
    add_pairs(report, "Old touch", "old_touches", kept);
    add_pairs(report, "Rubs base", "base_touches", with_base);
    add_excludes(report, excluded, kept);
  }

  /// An old touch may be a true collision of the zero pose, so its line comes apart from the rest.
  void add_excludes(Report& report, std::span<const LinkPair> pairs,
                    std::span<const LinkPair> old_pairs) const {
    const std::vector<std::string> lines = mujoco_excludes(robot_, pairs);
    std::vector<std::string> old_lines = mujoco_excludes(robot_, old_pairs);
    std::erase_if(old_lines, [&](const auto& line) { return std::ranges::count(lines, line) > 0; });

    const std::string line_break = '\n' + std::string(Report::label_width, ' ');
    std::string text;
    const auto add_lines = [&](const std::string& key, std::vector<std::string> group) {
      for (std::string& line : group) {
        detail::append(text, line_break, "  ", line);
        line = detail::json_string(line);
      }
      report.add("", key, list_figure(group));
    };
    add_lines("mujoco_excludes", lines);
    if (!old_lines.empty()) text += line_break + "  <!-- These touched before baking, too. -->";
    add_lines("mujoco_old_excludes", old_lines);
    if (!text.empty())
      report.add("For MuJoCo", "", {"<contact>" + text + line_break + "</contact>", ""});
  }

  void write(const std::string& path) {
    std::vector<Replacement> replacements;
    bool has_hulls = false;
    for (const BakedLink& baked : baked_) {
      replacements.push_back(baked.replacement);
      for (const Part& part : baked.replacement.parts)
        has_hulls = has_hulls || std::holds_alternative<Hull>(part);
    }
    write_urdf(path, robot_, replacements, meshes_.files());
    if (has_hulls && robot_.has_mesh_folder)
      warnings_.push_back(path + ": warning: MuJoCo will look for the hulls in its meshdir");
    const auto folder_of = [](const std::string& file) {
      return std::filesystem::absolute(file).parent_path();
    };
    if (!std::filesystem::equivalent(folder_of(path), folder_of(robot_.path)))
      warn_of_relative_visuals(path);
  }

  void warn_of_relative_visuals(const std::string& path) {
    for (const Link& link : robot_.links) {
      for (const LinkElement& visual : link.visuals) {
        if (visual.mesh() == nullptr || !is_relative_reference(visual.mesh()->filename)) continue;
        return warn(visual, "visuals have relative paths, and " + path + " is in another folder");
      }
    }
  }

  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  const BakeCall& call_;
  PartOptions options_;
  Robot robot_;
  LinkMeshes meshes_;
  std::vector<BakedLink> baked_;
  std::vector<LinkModels> before_, after_;  // For each link.
  std::vector<std::string> warnings_;
};

}  // namespace

ExitStatus bake_robot(const BakeCall& call) {
  check_robot_call(call);
  return RobotBaking(call, std::get<PartOptions>(method_of(call))).run();
}

}  // namespace nestbox::cli
