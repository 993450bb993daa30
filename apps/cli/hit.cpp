// nestbox hit: points and rays against a posed model.
#include <fmt/format.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <iomanip>
#include <memory>
#include <nestbox/queries.hpp>
#include <sstream>

#include "commands.hpp"
#include "failure.hpp"
#include "flags.hpp"
#include "loading.hpp"
#include "math/vector.hpp"
#include "report.hpp"
#include "table/table.hpp"
#include "text/printing.hpp"

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

namespace nestbox::cli {
namespace {

constexpr std::uint64_t largest_table = std::uint64_t{4} << 30;

std::string read_to_end(std::FILE* file, const std::string& name) {
  std::string bytes;
  std::array<char, 1 << 16> block{};
  while (const std::size_t count =
             file != nullptr ? std::fread(block.data(), 1, block.size(), file) : 0) {
    if (bytes.size() + count > largest_table) throw BadInput(name + ": a table is at most 4 GiB");
    bytes.append(block.data(), count);
  }
  if (file == nullptr || std::ferror(file) != 0) {
    throw BadInput(name + ": cannot be read: " + std::generic_category().message(errno));
  }
  return bytes;
}

/// Unlike a model, a table may come down a pipe.
template <class Item>
std::vector<Item> read_table(const std::string& path,
                             Result<std::vector<Item>> (*parse)(std::string)) {
  if (path == "-") {
#ifdef _WIN32
    _setmode(_fileno(stdin), _O_BINARY);
#endif
    return take(parse(read_to_end(stdin, "standard input")), "standard input");
  }
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rb"),
                                                             std::fclose);
  return take(parse(read_to_end(file.get(), path)), path);
}

std::vector<Point> points_of(const HitCall& call) {
  if (call.points) return read_table(*call.points, parse_points);
  const std::vector<double> xyz = flag_numbers("--point", *call.point, {3}, "three numbers, X,Y,Z");
  return {{xyz[0], xyz[1], xyz[2]}};
}

std::vector<Ray> rays_of(const HitCall& call) {
  if (call.rays) return read_table(*call.rays, parse_rays);
  constexpr std::string_view form = "six numbers, X,Y,Z,DX,DY,DZ, and perhaps a max_t";
  const std::vector<double> row = flag_numbers("--ray", *call.ray, {6, 7}, form);
  const float max_t = row.size() == 7 ? static_cast<float>(row[6]) : infinity;
  if (max_t < 0) throw BadCall("--ray has a negative max_t");
  return {{{row[0], row[1], row[2]}, detail::to_vec3({row[3], row[4], row[5]}), max_t}};
}

void print_answers(const std::vector<Point>& points, const Shape& shape) {
  std::vector<std::uint8_t> inside(points.size());
  contains(shape, std::span(points), inside);
  print_result("inside\n");
  for (const std::uint8_t yes : inside) print_result(yes != 0 ? "1\n" : "0\n");
}

std::string row_of(const Hit& hit) {
  // Adding zero turns -0 into 0.
  const Point point = hit.point + Vec3{};
  const Vec3 normal = hit.normal + Vec3{};
  return fmt::format("1,{},{},{},{},{},{},{},{}", hit.t + 0.0F, point.x, point.y, point.z, normal.x,
                     normal.y, normal.z, hit.part == no_part ? "" : std::to_string(hit.part));
}

/// One cell of CSV, which a spreadsheet does not take for a formula.
std::string name_cell(const std::string& name) {
  std::string text = detail::plain_name(name);
  const std::size_t first = text.find_first_not_of(' ');
  if (first != text.npos && text.find_first_of("=+-@") == first) text.insert(0, 1, '\'');
  if (text.find_first_of(",;\"") == text.npos) return text;
  std::ostringstream quoted;
  quoted << std::quoted(text, '"', '"');
  return quoted.str();
}

/// The cells for the node and the material of a triangle or a part.
std::string names_of(std::uint32_t part, const Source& source) {
  if (part != no_part && source.on_nodes)
    return ',' + name_cell(source.on_nodes->nodes[source.on_nodes->node_of_part[part]].name) + ',';
  if (part == no_part || source.stored) return ",,";
  const Scene& scene = source.scene;
  const std::uint32_t material = scene.material_of_triangle[part];
  return ',' + name_cell(scene.nodes[scene.node_of_triangle[part]].name) + ',' +
         (material != Scene::none ? name_cell(scene.materials[material]) : "");
}

/// With names, if there is a source of them.
void print_answers(const std::vector<Ray>& rays, const Shape& shape,
                   const Source* names = nullptr) {
  print_result("hit,t,x,y,z,nx,ny,nz,part");
  print_result(names != nullptr ? ",node,material\n" : "\n");
  std::vector<std::optional<Hit>> hits(1024);
  for (std::size_t first = 0; first < rays.size(); first += hits.size()) {
    hits.resize(std::min(hits.size(), rays.size() - first));
    raycast(std::span(rays).subspan(first), shape, hits);
    for (const std::optional<Hit>& hit : hits) {
      std::string row = hit ? row_of(*hit) : "0,,,,,,,,";
      if (names != nullptr) row += names_of(hit ? hit->part : no_part, *names);
      print_result(row += '\n');
    }
  }
}

}  // namespace

ExitStatus hit(const HitCall& call) {
  const std::array<Flag, 4> questions{call.point, call.ray, call.points, call.rays};
  if (std::count(questions.begin(), questions.end(), std::nullopt) != 3) {
    throw BadCall("give exactly one of --point, --ray, --points and --rays");
  }
  const Transform pose = flag_pose(call.pose);
  const auto answer = [&](const auto& items) {
    const Model model = load_model(call.model, {.hollow = call.pose.hollow}).model;
    print_answers(items, model.at(pose));
  };
  if (call.point || call.points) {
    if (call.names) throw BadCall("--names needs --ray or --rays");
    answer(points_of(call));
  } else if (call.names) {
    const std::vector<Ray> rays = rays_of(call);
    const Source source = load_source(call.model, {.still = true});
    const Model model = source.model({.hollow = call.pose.hollow});
    print_answers(rays, model.at(pose), &source);
  } else {
    answer(rays_of(call));
  }
  return ExitStatus::answer;
}

}  // namespace nestbox::cli
