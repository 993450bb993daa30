// The nestbox program: its arguments and its exit status.
#include <CLI/CLI.hpp>
#include <cstdio>
#include <nestbox/simd_target.hpp>

#include "commands.hpp"
#include "failure.hpp"
#include "footers.hpp"
#include "report.hpp"

namespace nestbox::cli {
namespace {

constexpr const char* model_help = "A mesh, or a baked .json or .nbx";

CLI::Option* add_value(CLI::App& command, const char* name, const char* form, Flag& flag,
                       const char* help) {
  const auto keep = [&flag](const std::string& value) { flag = value; };
  return command.add_option_function<std::string>(name, keep, help)->type_name(form);
}

template <class Paths>
void add_file(CLI::App& command, const char* name, Paths& paths, const char* help) {
  command.add_option(name, paths, help)->required()->type_name("");
}

void add_pose(CLI::App& command, PoseFlags& pose, const std::string& heading) {
  add_value(command, "--position", "X,Y,Z", pose.position, "Where its origin is")->group(heading);
  add_value(command, "--rotation", "X,Y,Z,W", pose.rotation, "A quaternion, of any length")
      ->group(heading);
  add_value(command, "--scale", "S|X,Y,Z", pose.scale, "Negative mirrors it")->group(heading);
  command.add_flag("--hollow", pose.hollow, "A bare surface with no inside, as for a room")
      ->group(heading);
}

void add_conversion(CLI::App& command, ConversionFlags& flags, const std::string& heading) {
  add_value(command, "--for", "PROGRAM", flags.program,
            "As blender, godot, unity, unreal, ros or mujoco imports the model")
      ->group(heading);
  add_value(command, "--scale", "S", flags.scale, "Multiply the model by S")->group(heading);
  add_value(command, "--up", "y|z", flags.up, "Which of the model's axes is up")->group(heading);
}

CLI::Option* add_clips(CLI::App& command, std::vector<std::string>& clips) {
  // Given a list to fill, CLI11 would split a name such as "[a,b]".
  const auto keep = [&clips](const std::string& name) { clips.push_back(name); };
  return command
      .add_option_function<std::string>("--clip", keep, "Only this clip; give it once for each")
      ->trigger_on_parse()
      ->type_name("NAME");
}

void declare(CLI::App& command, InfoCall& call) {
  command.description("Describe a model: its size, its units, its parts and its clips");
  command.footer("Example:\n  nestbox info ship.obj");
  add_file(command, "MODEL", call.model, model_help);
  command.add_flag("--json", call.json, "Print JSON");
}

void declare(CLI::App& command, BakeCall& call) {
  command.description("Fit boxes, hulls or round parts that cover a model, and write them out");
  command.footer(bake_footer);
  add_file(command, "MODEL", call.models, "One model, or many to bake on all cores");
  command.add_option("-o,--output", call.outputs, "A file to write; {name} is the model's name")
      ->type_name("FILE")
      ->allow_extra_args(false);
  add_value(command, "--shapes", "LIST", call.shapes,
            "Any of box,sphere,capsule,cylinder,hull (box)");
  add_value(command, "--parts", "N", call.parts, "At most N parts (32); 1 gives a single bound");
  add_value(command, "--boxes", "N", call.boxes, "The same as --parts");
  add_value(command, "--hull-vertices", "N", call.hull_vertices,
            "At most N vertices a hull, from 4 to 255 (32)");
  add_value(command, "--tolerance", "D", call.tolerance,
            "Aim at a slack within D, in the model's units");
  add_value(command, "--mirror", "x|y|z", call.mirror, "Make the parts symmetric along this axis");
  command.add_flag("--hollow", call.hollow, "Cover the surface alone, as for a room or a level");
  command.add_flag("--exact", call.exact, "Store the triangles in each .nbx, not parts");
  command.add_flag("--unreal", call.unreal, "Give each .glb Unreal's meshes, not OMI colliders");
  command.add_flag("--json", call.json, "Print JSON, a line for each model");

  const std::string scenes = "Scenes and characters";
  command.add_flag("--per-node", call.per_node, "Bake each node by itself, with N parts each")
      ->group(scenes);
  command.add_flag("--animated", call.animated, "Put the parts on bones, to cover every clip")
      ->group(scenes);
  add_clips(command, call.clips)->group(scenes);
  command
      .add_flag("--attach", call.attach, "Each .glb is the glTF model, with the colliders added")
      ->group(scenes);
  add_conversion(command, call.conversion, "Units and axes (the model's own)");

  const std::string robots = "Robots, where MODEL is a .urdf";
  const auto keep_path = [&call](const std::string& path) { call.package_paths.push_back(path); };
  command
      .add_option_function<std::string>("--package-path", keep_path,
                                        "A folder that holds packages; give it once for each")
      ->trigger_on_parse()
      ->type_name("DIR")
      ->group(robots);
  command.add_flag("--visuals", call.visuals, "Bake each link's visuals, not its collisions")
      ->group(robots);

  const std::string heading = "The classic recipe, for comparison";
  command.add_option("--method", call.method, "tight (the default), or faces: a cube on each face")
      ->type_name("NAME")
      ->group(heading);
  add_value(command, "--cube-size", "S", call.cube_size,
            "A cube's side, as a share of the model's length (0.35)")
      ->group(heading);
  add_value(command, "--max-overlaps", "N", call.max_overlaps,
            "Drop a cube that overlaps more than N others (2)")
      ->group(heading);
}

void declare(CLI::App& command, CheckCall& call) {
  command.description("Score a collider against a model, and fail if it leaves a hole");
  command.footer(check_footer);
  add_file(command, "MODEL", call.model, "The mesh that the collider should cover");
  add_file(command, "COLLIDER", call.collider, "A .json or .nbx of parts");
  command.add_flag("--hollow", call.hollow, "The mesh has no inside, as for bake --hollow");
  add_clips(command, call.clips);
  command.add_flag("--rest", call.rest, "Check at rest alone, not in every pose");
  command.add_flag("--json", call.json, "Print JSON");
  add_conversion(command, call.conversion, "Units and axes, as they were given to bake");
}

void declare(CLI::App& command, HitCall& call) {
  command.description("Test points or rays against a posed model");
  command.footer(hit_footer);
  add_file(command, "MODEL", call.model, model_help);
  command.add_flag("--names", call.names, "Add the node and the material that each ray hits");
  const std::string heading = "What to test (give one)";
  add_value(command, "--point", "X,Y,Z", call.point, "Is this point inside?")->group(heading);
  add_value(command, "--ray", "X,Y,Z,DX,DY,DZ", call.ray, "Where does this ray first hit?")
      ->group(heading);
  add_value(command, "--points", "FILE", call.points, "A table of x,y,z; - is standard input")
      ->group(heading);
  add_value(command, "--rays", "FILE", call.rays, "A table of x,y,z,dx,dy,dz and perhaps max_t")
      ->group(heading);
  add_pose(command, call.pose, "The model's pose");
}

void declare(CLI::App& command, CollideCall& call) {
  command.description("Tell whether two models overlap, and how deeply or how far apart");
  command.footer(collide_footer);
  add_file(command, "MODEL_A", call.model_a, model_help);
  add_file(command, "MODEL_B", call.model_b, "Another, or the same one");
  command.add_flag("--json", call.json, "Print JSON");
  add_pose(command, call.pose, "The pose of B");
}

void declare(CLI::App& command, ViewCall& call) {
  command.description("Open a window in which to see a model's collider, tune it and shoot at it");
  command.footer("Examples:\n  nestbox view ship.obj\n  nestbox view knight.glb knight.json");
  add_file(command, "MODEL", call.model, model_help);
  command.add_option("COLLIDER", call.collider, "A .json or .nbx to show on it")->type_name("");
}

template <class Call>
void add_command(CLI::App& program, const char* name, ExitStatus (*run)(const Call&),
                 ExitStatus& status) {
  const auto call = std::make_shared<Call>();
  CLI::App& command = *program.add_subcommand(name);
  declare(command, *call);
  command.callback([call, run, &status] { status = run(*call); });
}

ExitStatus refuse_call(const CLI::App& program, const std::string& cause) {
  const auto chosen = program.get_subcommands();
  const std::string command = chosen.empty() ? "" : chosen[0]->get_name() + " ";
  print_error(cause + "\nTry `nestbox " + command + "--help`.");
  return ExitStatus::bad_call;
}

/// Newer releases of CLI11 would run their tables and examples together.
void keep_footers_as_written(auto& formatter) {
  if constexpr (requires { formatter.enable_footer_formatting(false); })
    formatter.enable_footer_formatting(false);
}

ExitStatus run_program(int count, char** words) {
  ExitStatus status = ExitStatus::answer;
  CLI::App program("Hit detection on 3D models that move, spin, scale and animate", "nestbox");
  program.footer(program_footer);
  program.get_formatter()->label("SUBCOMMAND", "COMMAND");
  keep_footers_as_written(*program.get_formatter());
  program.group("Commands");
  program.set_version_flag(
      "--version", std::string("nestbox " NESTBOX_VERSION " (") + nestbox::simd_target() + ")");
  program.require_subcommand(0, 1);
  add_command(program, "info", info, status);
  add_command(program, "bake", bake, status);
  add_command(program, "check", check, status);
  add_command(program, "hit", hit, status);
  add_command(program, "collide", collide, status);
  add_command(program, "view", view, status);

  try {
    program.parse(count, words);
    if (program.get_subcommands().empty()) {
      std::fputs(program.help().c_str(), stderr);
      return ExitStatus::bad_call;
    }
  } catch (const CLI::Success& request) {  // For help, or the version.
    program.exit(request);
  } catch (const CLI::ParseError& error) {
    return refuse_call(program, error.what());
  } catch (const BadCall& error) {
    return refuse_call(program, error.what());
  }
  return status;
}

}  // namespace
}  // namespace nestbox::cli

int main(int count, char** words) {
  using namespace nestbox::cli;
  try {
    const ExitStatus status = run_program(count, words);
    flush_results();
    return static_cast<int>(status);
  } catch (const std::bad_alloc&) {
    print_error("out of memory");
  } catch (const std::exception& error) {
    print_error(error.what());
  }
  return static_cast<int>(ExitStatus::bad_input);
}
