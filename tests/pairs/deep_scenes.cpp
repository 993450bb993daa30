#include "pairs/deep_scenes.hpp"

#include <gtest/gtest.h>

namespace pairs {
namespace {

using nestbox::Mesh;
using nestbox::Vec3;
using support::Random;
using Forms = std::vector<std::shared_ptr<const Form>>;

Form concave(const char* name, const Mesh& mesh, std::size_t component_size = SIZE_MAX) {
  Form form(name, a_solid(mesh), component_size);
  form.specimen.is_convex = false;
  return form;
}

Mesh bumpy_sphere() {
  Mesh mesh = support::sphere_mesh(24);
  for (Vec3& v : mesh.vertices) {
    v = v * (0.9F + 0.1F * support::on_circle(v.x + v.y).first * support::on_circle(v.z).first);
  }
  return mesh;
}

/// A sphere without the triangles around one pole.
Form open_pot() {
  constexpr std::uint32_t steps = 20, missing_rows = 3;
  Mesh mesh = support::sphere_mesh(steps);
  mesh.triangles.resize(2 * steps * (steps - missing_rows));
  Form form = concave("open pot", mesh);
  form.specimen.is_closed_mesh = false;
  // Outside the sphere through the rim, the winding number is within 1/4 of 0 or 1.
  const Vec3 rim = mesh.vertices[(steps + 1) * (steps - missing_rows)];
  form.opening.emplace(std::vector{Hull{.points = {{0, 0, rim.z}}, .radius = rim.x}});
  return form;
}

/// Long and thin, and near one diagonal, so that their axis-aligned bounds all overlap.
std::vector<nestbox::Box> slanted_rods(Random& random, int count) {
  std::vector<nestbox::Box> rods(count);
  for (nestbox::Box& rod : rods) {
    const Vec3 axis = Vec3{0, -0.33F, 0.33F} + random.vector(-0.1F, 0.1F);
    rod = {random.vector(-0.5F, 0.5F),
           {random.number(0.5F, 1), random.magnitude(-9, -5), random.magnitude(-9, -5)},
           {axis.x, axis.y, axis.z, 0.89F}};
  }
  return rods;
}

Mesh mesh_of(const std::vector<nestbox::Box>& boxes) {
  Mesh all;
  for (const nestbox::Box& box : boxes) {
    Mesh one = support::cuboid(-box.half_size, box.half_size);
    for (Vec3& v : one.vertices) v = to_vec3(rotated(v, box.rotation) + box.center);
    all = support::joined(all, one);
  }
  return all;
}

Forms shared(std::initializer_list<Form> forms) {
  Forms result;
  for (const Form& form : forms) result.push_back(std::make_shared<Form>(form));
  return result;
}

/// The first is the only convex one. Each reaches about 1 from its origin.
const Forms& deep_models() {
  static const Forms forms = [] {
    Random random(1);
    std::vector<nestbox::Box> boxes = support::box_soup(random, 64, 0.25F);
    for (int i = 0; i < 8; ++i) boxes[i].half_size.y = 0;
    const Mesh sphere = support::sphere_mesh(13);
    const Mesh cavity = support::inverted(support::resized(sphere, 0.6F));
    return shared(
        {{"convex mesh", a_solid(sphere)},
         concave("bumpy sphere", bumpy_sphere()),
         concave("torus", support::torus(20)),
         concave("sphere with a cavity", support::joined(sphere, cavity), sphere.triangles.size()),
         concave("mesh of rods", mesh_of(slanted_rods(random, 32)), 12),
         open_pot(),
         {"terrain", a_surface(support::terrain(31, 0.2F))},
         {"triangle soup", a_surface(support::soup(random, 300, 0.15F)), 1},
         {"box soup", a_box_model(boxes), 1},
         {"model of rods", a_box_model(slanted_rods(random, 64)), 1}});
  }();
  return forms;
}

const Forms& lattice_models() {
  static const Forms forms = [] {
    Random random(2);
    std::vector<nestbox::Box> cubes(64);
    for (nestbox::Box& cube : cubes)
      cube = {random.lattice_vector(-4, 4) * 0.5F, {0.25F, 0.25F, 0.25F}};
    return shared({{"model of cubes", a_box_model(cubes), 1},
                   concave("mesh of cubes", mesh_of(cubes), 12),
                   {"flat sheet", a_surface(support::resized(support::terrain(16, 0), 2))}});
  }();
  return forms;
}

constexpr int primitive_kinds = 4;

/// One size in six is zero.
std::shared_ptr<const Form> primitive_form(Random& random, Kind kind, Vec3 size) {
  size = {size.x * !random.one_in(6), size.y * !random.one_in(6), size.z * !random.one_in(6)};
  switch (kind) {
    case Kind::point: return std::make_shared<Form>("point", Specimen{});
    case Kind::sphere: return std::make_shared<Form>("sphere", a_sphere(size.x));
    case Kind::capsule: return std::make_shared<Form>("capsule", a_capsule({size.x, 0, 0}, size.y));
    default: return std::make_shared<Form>("box", a_box(size));
  }
}

/// `choice` counts through the kinds of primitive, and then through `models`.
Body sized_body(Random& random, const Forms& models, int choice, float size,
                const nestbox::Point& origin) {
  Body body{{}, random.pose(0, origin), origin};
  if (choice >= primitive_kinds) {
    body.form = models[choice - primitive_kinds];
    body.pose.scale = body.pose.scale * size;
    return body;
  }
  Vec3 sizes = random.vector(0.2F, 1) * size;
  if (choice >= static_cast<int>(Kind::capsule) && random.one_in(4)) {
    sizes = {random.number(0.5F, 2), sizes.y / 8, sizes.z / 8};  // A rod.
  }
  body.form = primitive_form(random, Kind{choice}, sizes);
  body.pose.scale = {1, 1, 1};
  return body;
}

/// Takes each model in turn, and meets it with a primitive or a model, equally often.
Scene random_scene(int seed, const Forms& models) {
  Random random(seed);
  const int count = static_cast<int>(models.size());
  const nestbox::Point origin = random.one_in(5) ? random.far_position() : nestbox::Point{};
  const int choice = random.one_in(2) ? random.integer(0, primitive_kinds - 1)
                                      : primitive_kinds + random.integer(0, count - 1);
  const Body b = sized_body(random, models, primitive_kinds + seed % count, 1, origin);

  enum class Place { at_surface, amid, around } const place{random.integer(0, 2)};
  const float size = random.magnitude(-6, place == Place::amid ? -2 : 1);
  Body a = sized_body(random, models, choice, size, origin);
  const Vector spot = b.random_spot(random), direction = random.direction();
  switch (place) {
    case Place::at_surface: a = a.moved(spot + direction * (size * random.number(0, 1.5F))); break;
    case Place::amid: a = a.moved(spot * random.number(0, 1)); break;
    case Place::around: a = a.moved(spot + direction * random.magnitude(-2, 3)); break;
  }
  return {a, b, random};
}

Scene lattice_scene(int seed) {
  Random random(seed);
  const Forms& models = lattice_models();
  const Body b{models[seed % models.size()], random.exact_pose(0), {}};
  Body a{models[random.bits() % models.size()], random.exact_pose(2), {}};
  if (!random.one_in(3)) {
    const Kind kind{random.integer(0, primitive_kinds - 1)};
    a.form = primitive_form(random, kind, random.lattice_vector(1, 4) * 0.25F);
    const Placed model = b.placed();
    const Vector corner = model.part(random.bits() % model.tree->parts.size()).points[0];
    a.pose = {to_point(corner + random.lattice_vector(-2, 2) * 0.25F), a.pose.rotation};
  }
  return {a, b, random};
}

void check_scenes(int count, const std::function<Scene(int)>& make, const SceneCheck& check) {
  for_each_seed(count, [&](int seed) {
    Scene scene = make(seed);
    if (scene.random.one_in(2)) std::swap(scene.a, scene.b);
    SCOPED_TRACE(testing::Message()
                 << "seed " << seed << ": " << scene.a.form->name << " and " << scene.b.form->name);
    check(scene);
  });
}

}  // namespace

Form::Form(const char* form_name, Specimen shape, std::size_t parts_per_component)
    : name(form_name),
      specimen(std::move(shape)),
      tree(specimen.solid().parts),
      component_size(std::min(parts_per_component, tree.parts.size())) {}

nestbox::Shape Body::shape() const {
  const Specimen& specimen = form->specimen;
  if (specimen.model) return specimen.model->at(pose);
  return specimen.at(pose.position, pose.rotation).shape();
}

Placed Body::placed() const {
  const auto& [x, y, z] = pose.scale;
  return {&form->tree,
          Vector(pose.position) - origin,
          {rotated({x, 0, 0}, pose.rotation), rotated({0, y, 0}, pose.rotation),
           rotated({0, 0, z}, pose.rotation)}};
}

Body Body::moved(Vector offset) const {
  return {form, {to_point(offset + pose.position), pose.rotation, pose.scale}, origin};
}

Vector Body::random_spot(Random& random) const {
  const Hull part = placed().part(random.bits() % form->tree.parts.size());
  Vector spot = part.points[0];
  for (const Vector& corner : part.points) spot = spot + (corner - spot) * random.number(0, 1);
  return spot;
}

std::optional<bool> encloses(const Body& outer, const Body& inner) {
  if (!outer.form->is_solid_mesh()) return false;
  const Placed mesh = outer.placed(), other = inner.placed();
  if (const auto& opening = outer.form->opening) {
    Hull hole = Placed{&*opening, mesh.position, mesh.axes}.part(0);
    hole.radius *= mesh.stretch();
    const BallTree tree({hole});
    if (least_gap({&tree, {}}, {}, other, 0) < 0) return std::nullopt;
  }
  const BallTree::Ball& bound = mesh.tree->balls.back();
  for (std::size_t i = 0; i < other.tree->parts.size(); i += inner.form->component_size) {
    const Vector offset = other.part(i).points[0] - mesh.position;
    const auto along = [&](Vector axis) { return dot(offset, axis) / dot(axis, axis); };
    const Vector point{along(mesh.axes[0]), along(mesh.axes[1]), along(mesh.axes[2])};
    if (distance(point, bound.center) <= bound.radius && winds_around(mesh.tree->parts, point))
      return true;
  }
  return false;
}

std::optional<bool> Scene::is_enclosed() const {
  const std::optional<bool> a_in_b = encloses(b, a), b_in_a = encloses(a, b);
  if (a_in_b == true || b_in_a == true) return true;
  return a_in_b && b_in_a ? std::optional(false) : std::nullopt;
}

// The library only suggests the place. The reference judges whatever scene comes of it.
bool Scene::close_in(double step) {
  const nestbox::Closest nearest = closest(a.shape(), b.shape()).value();
  if (nearest.distance <= 4 * skin) return false;
  const Vector way = Vector(nearest.on_b) - nearest.on_a;
  a = a.moved(way * (1 + step / length(way)));
  return true;
}

void for_each_scene(int count, const SceneCheck& check) {
  check_scenes(
      count, [](int seed) { return random_scene(seed, deep_models()); }, check);
}

void for_each_convex_scene(int count, const SceneCheck& check) {
  check_scenes(
      count, [](int seed) { return random_scene(seed, {deep_models()[0]}); }, check);
}

void for_each_lattice_scene(int count, const SceneCheck& check) {
  check_scenes(count, lattice_scene, check);
}

}  // namespace pairs
