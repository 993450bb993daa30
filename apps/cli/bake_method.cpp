#include "bake_method.hpp"

#include <fmt/format.h>

#include "advice.hpp"
#include "conversion.hpp"
#include "failure.hpp"
#include "flags.hpp"

namespace nestbox::cli {
namespace {

bool has_tight_flags(const BakeCall& call) {
  return call.shapes || call.parts || call.boxes || call.hull_vertices || call.mirror ||
         call.tolerance;
}

PartOptions tight_method(const BakeCall& call) {
  if (call.cube_size || call.max_overlaps) {
    throw BadCall("--cube-size and --max-overlaps need --method faces");
  }
  if (call.parts && call.boxes) throw BadCall("--parts and --boxes mean the same: give one");
  PartOptions options{.shapes = Conversion(call.conversion).shapes(), .hollow = call.hollow};
  if (call.shapes) options.shapes = flag_shapes(*call.shapes);
  if (call.parts) options.max_parts = flag_count("--parts", *call.parts, 1);
  if (call.boxes) options.max_parts = flag_count("--boxes", *call.boxes, 1);
  if (call.hull_vertices) {
    if (!options.shapes.hull) throw BadCall("--hull-vertices needs hull among the --shapes");
    options.hull_vertices = flag_count("--hull-vertices", *call.hull_vertices, fewest_hull_vertices,
                                       most_hull_vertices);
  }
  if (call.mirror) options.mirror = flag_mirror(*call.mirror);
  if (call.mirror && options.hull_vertices < 2 * fewest_hull_vertices) {
    throw BadCall(
        fmt::format("--mirror needs --hull-vertices {} or more", 2 * fewest_hull_vertices));
  }
  if (call.tolerance) options.tolerance = flag_length("--tolerance", *call.tolerance);
  return options;
}

FaceCubeOptions faces_method(const BakeCall& call) {
  if (has_tight_flags(call)) {
    throw BadCall(
        "--method faces takes --cube-size and --max-overlaps, not --shapes, --parts, --boxes, "
        "--hull-vertices, --mirror or --tolerance");
  }
  if (call.animated || call.per_node)
    throw BadCall("--method faces takes neither --animated nor --per-node");
  FaceCubeOptions options;
  if (call.cube_size) options.size = flag_length("--cube-size", *call.cube_size);
  if (options.size == 0 || options.size > 1)
    throw BadCall("--cube-size must be above 0 and at most 1");
  if (call.max_overlaps) options.max_overlaps = flag_count("--max-overlaps", *call.max_overlaps, 0);
  return options;
}

}  // namespace

Method method_of(const BakeCall& call) {
  if (call.animated && call.per_node) throw BadCall("give --animated or --per-node, not both");
  if (call.animated && (call.mirror || call.tolerance))
    throw BadCall("--animated takes neither --mirror nor --tolerance");
  if (!call.clips.empty() && !call.animated) throw BadCall("--clip needs --animated");
  if (call.method == "tight") return tight_method(call);
  if (call.method == "faces") return faces_method(call);
  throw BadCall("--method takes tight or faces, not \"" + call.method + '"');
}

bool asks_for_a_fit(const BakeCall& call) {
  return has_tight_flags(call) || call.hollow || call.method != "tight";
}

}  // namespace nestbox::cli
