#include "picture/picture.hpp"

#include <nestbox/nestbox.hpp>
#include <numeric>
#include <set>

#include "picture/lens.hpp"
#include "picture/wireframe.hpp"

namespace nestbox::picture {
namespace {

constexpr int margin = 32, caption_height = 40;  // In pixels.

/// As a share of the subject's radius: well under a pixel, and well over the rays' rounding.
constexpr double clearance = 5e-4;

struct Scene {
  Shape surface, parts;
  Lens lens;
};

std::vector<std::optional<Hit>> first_hits(std::span<const Ray> rays, const Shape& shape) {
  std::vector<std::optional<Hit>> hits(rays.size());
  raycast(rays, shape, hits);
  return hits;
}

/// Files do not say where their front is, but it tends to have the most detail. So of the four
/// upper corners, this is the one from which the most triangles are seen.
Double3 best_side(const Shape& surface, std::span<const Double3> corners) {
  constexpr int glance = 96;  // Rays across.
  Double3 best;
  std::size_t most_seen = 0;
  for (const Double3& side :
       {Double3{7, 5, 9}, Double3{-7, 5, 9}, Double3{7, 5, -9}, Double3{-7, 5, -9}}) {
    const Lens lens(corners, side, {0, 0, glance, glance});
    std::set<std::uint32_t> seen{no_part};
    std::vector<Ray> rays;
    for (int y = 0; y < glance; ++y) {
      for (int x = 0; x < glance; ++x) rays.push_back(lens.ray(x, y));
    }
    for (const auto& hit : first_hits(rays, surface)) seen.insert(hit ? hit->part : no_part);
    if (seen.size() > most_seen) std::tie(best, most_seen) = std::pair(side, seen.size());
  }
  return best;
}

float light_on(const Scene& scene, const Hit& hit) {
  const Double3 normal = hit.normal;
  const Double3 sun = scene.lens.to_world({-0.48, 0.64, 0.6});
  const Double3 fill = scene.lens.to_world({0.8, 0, 0.6});
  const Ray to_sun{hit.point + to_vec3(normal * (clearance * scene.lens.radius())), to_vec3(sun)};
  const double sunlight = std::max(dot(normal, sun), 0.0);
  const double shadow = sunlight > 0 && raycast_any(to_sun, scene.surface) ? 0.55 : 1;
  return static_cast<float>(0.27 + 0.07 * normal.y + 0.62 * sunlight * shadow +
                            0.16 * std::max(dot(normal, fill), 0.0));
}

bool is_covered(const Scene& scene, const Point& point) {
  const Sphere speck{point, static_cast<float>(clearance * scene.lens.radius())};
  return contains(scene.parts, point) || overlaps(speck, scene.parts);
}

Color color_along(const Scene& scene, const Ray& ray, const std::optional<Hit>& hit,
                  const Color& backdrop) {
  if (hit) {
    const Color paint = is_covered(scene, hit->point) ? palette::surface : palette::uncovered;
    return paint.lit(light_on(scene, *hit));
  }
  // The tint shows where a shot would hit a part and miss the mesh.
  return raycast_any(ray, scene.parts) ? backdrop.under(palette::box.faded(0.1F)) : backdrop;
}

/// Gives some pixels of a row the mean of `across` x `across` rays through each.
void draw_pixels(const Scene& scene, std::span<const int> columns, int y, int across,
                 Image& image) {
  std::vector<Ray> rays;
  for (const int x : columns) {
    for (int i = 0; i < across * across; ++i) {
      const auto [row, column] = std::div(i, across);
      rays.push_back(scene.lens.ray(x + (column + 0.5) / across, y + (row + 0.5) / across));
    }
  }
  const std::vector<std::optional<Hit>> hits = first_hits(rays, scene.surface);
  const Color backdrop = palette::backdrop_top.under(
      palette::backdrop_bottom.faded(static_cast<float>(y) / static_cast<float>(image.height())));
  std::size_t next = 0;
  for (const int x : columns) {
    Color mean;
    for (int i = 0; i < across * across; ++i, ++next) {
      const Color color = color_along(scene, rays[next], hits[next], backdrop);
      mean = mean.under(color.faded(1 / static_cast<float>(i + 1)));
    }
    image.at(x, y) = mean;
  }
}

bool is_on_an_edge(const Image& image, int x, int y) {
  const auto differs = [&](int other_x, int other_y) {
    if (!image.has(other_x, other_y)) return false;
    const Color &a = image.at(x, y), &b = image.at(other_x, other_y);
    return std::abs(a.red - b.red) + std::abs(a.green - b.green) > 0.03F;
  };
  return differs(x - 1, y) || differs(x + 1, y) || differs(x, y - 1) || differs(x, y + 1);
}

/// One ray for each pixel, then sixteen for those that differ from a neighbor.
Image draw_surface(const Scene& scene, int width, int height) {
  Image rough(width, height);
  std::vector<int> columns(width);
  std::iota(columns.begin(), columns.end(), 0);
  for (int y = 0; y < height; ++y) draw_pixels(scene, columns, y, 1, rough);
  Image smooth = rough;
  for (int y = 0; y < height; ++y) {
    columns.clear();
    for (int x = 0; x < width; ++x) {
      if (is_on_an_edge(rough, x, y)) columns.push_back(x);
    }
    draw_pixels(scene, columns, y, 4, smooth);
  }
  return smooth;
}

/// Gathers lines before it paints them, so that they are no stronger where they cross.
class Ink {
 public:
  Ink(const Scene& scene, Image& image, double line_width)
      : scene_(scene),
        image_(image),
        reach_((line_width + 1) / 2),
        cover_(image.width() * image.height()) {}

  void add(const Wireframe& wireframe) {
    for (const auto& [from, to] : wireframe.lines)
      add_line(scene_.lens.project(from), scene_.lens.project(to));
  }

  void paint(const Color& color) {
    for (int y = 0; y < image_.height(); ++y) {
      for (int x = 0; x < image_.width(); ++x) {
        image_.at(x, y) = image_.at(x, y).under(color.faded(cover_[y * image_.width() + x]));
      }
    }
  }

 private:
  void add_line(const Double3& from, const Double3& to) {
    constexpr double dots_per_pixel = 3;
    const double steps = std::floor(dots_per_pixel * std::hypot(to.x - from.x, to.y - from.y)) + 1;
    for (int step = 0; step <= steps; ++step) add_dot(from + (to - from) * (step / steps));
  }

  void add_dot(const Double3& place) {
    Ray sight = scene_.lens.ray(place.x, place.y);
    sight.max_t = static_cast<float>(1 / place.z - 4 * clearance * scene_.lens.radius());
    const float strength = raycast_any(sight, scene_.surface) ? palette::hidden_line : 1;

    for (auto y = static_cast<int>(place.y - reach_); y < place.y + reach_; ++y) {
      for (auto x = static_cast<int>(place.x - reach_); x < place.x + reach_; ++x) {
        if (!image_.has(x, y)) continue;
        const double depth = reach_ - length(Double3{x + 0.5 - place.x, y + 0.5 - place.y, 0});
        float& cover = cover_[y * image_.width() + x];
        cover = std::max(cover, strength * static_cast<float>(std::min(depth, 1.0)));
      }
    }
  }

  const Scene& scene_;
  Image& image_;
  double reach_;
  std::vector<float> cover_;
};

void draw_edges(const Scene& scene, std::span<const Part> parts, const Color& color, Image& image) {
  Ink ink(scene, image, 1.5);
  ink.add(Wireframe(parts));
  ink.paint(color);
}

void draw_caption(const Subject& subject, Image& image) {
  const int top = image.height() - margin - caption_height / 2;
  int left = margin;
  if (subject.faces > 0) {
    left =
        image.print(left, top, "Faces: " + std::to_string(subject.faces), palette::text) + margin;
  }
  image.print(left, top, "Colls: " + std::to_string(subject.parts.size()), palette::box);
}

}  // namespace

Result<Image> draw(const Subject& subject, int width, int height) {
  const Result<Model> parts = Model::from_parts(subject.parts);
  if (!parts) return parts.error();
  const Result<Model> surface =
      subject.mesh.triangles.empty() ? parts : Model::from_mesh(subject.mesh, {.hollow = true});
  if (!surface) return surface.error();

  // Parts that leave holes need not hold the mesh, and both must be in the picture.
  const Box bound = parts->bound();
  const std::array<Double3, 8> corners = detail::corners_of(bound);
  std::vector<Double3> in_view(corners.begin(), corners.end());
  for (const Triangle& triangle : subject.mesh.triangles) {
    for (const std::uint32_t vertex : triangle) in_view.emplace_back(subject.mesh.vertices[vertex]);
  }

  const Frame frame{margin, margin, width - 2.0 * margin, height - 2.0 * margin - caption_height};
  const Lens lens(in_view, best_side(surface->at({}), in_view), frame);
  const Scene scene{surface->at({}), parts->at({}), lens};
  Image image = draw_surface(scene, width, height);
  draw_edges(scene, std::array{Part{bound}}, palette::bound.faded(0.7F), image);
  draw_edges(scene, subject.parts, palette::box, image);
  draw_caption(subject, image);
  return image;
}

}  // namespace nestbox::picture
