// A world and a plain list of bodies go through the same random life, and must always agree.
#include <algorithm>
#include <map>

#include "fixtures.hpp"

namespace world_tests {
namespace {

struct Layout {
  const char* name;
  float spread = 18;
  Point center{};
  float size_octaves = 1;     // How widely the bodies' sizes vary.
  double stray_distance = 0;  // Where one body in twenty goes.
  bool on_lattice = false;    // So that much touches exactly.
};

class PlainListTest : public testing::TestWithParam<Layout> {
 protected:
  struct Record {
    Shape shape = Point{};
    Transform transform;
    BodyOptions options;
    Motion motion;
  };

  Point place() {
    const Layout& layout = GetParam();
    const Vec3 offset = random.vector(-layout.spread, layout.spread);
    if (layout.on_lattice)
      return {std::round(offset.x), std::round(offset.y), std::round(offset.z)};
    if (layout.stray_distance == 0 || !random.one_in(20)) return layout.center + offset;
    return Point{0, layout.stray_distance, 0} + offset * 0.1F;
  }

  Transform pose() {
    if (GetParam().on_lattice) return {place()};
    const float size = std::exp2(random.number(-1, 1) * GetParam().size_octaves);
    return {place(), random.rotation(),
            random.one_in(4) ? random.vector(-size, size)
                             : Vec3{size, size, random.one_in(4) ? -size : size}};
  }

  std::uint32_t some_layers() { return random.integer(0, 7); }
  BodyOptions options() { return {1U << random.integer(0, 2), some_layers() | 1U, random.bits()}; }
  Motion motion() {
    const float reach = random.one_in(3) ? 30 : 2;
    return {random.vector(-reach, reach), random.one_in(2) ? Vec3{} : random.vector(-1, 1)};
  }
  BodyId some_body() {
    return std::next(list.begin(), random.integer(0, static_cast<int>(list.size()) - 1))->first;
  }
  Filter filter() { return random.one_in(2) ? Filter{} : Filter{some_layers(), some_body()}; }

  Shape probe() {
    const Point at = place();
    switch (random.integer(0, 5)) {
      case 0: return at;
      case 1: return Sphere{at, random.number(0, 8)};
      case 2: return Capsule{at, at + random.vector(-5, 5), random.number(0, 1)};
      case 3: return Box{at, random.vector(0.1F, 1.5F) * 2, random.rotation()};
      case 4: return heap().at({at, random.rotation(), random.vector(-3, 3)});
      default: return dart().at({at, random.rotation(), random.vector(-3, 3)});
    }
  }

  Ray ray() {
    const Point origin = place();
    if (GetParam().on_lattice)
      return {origin,
              {0, random.one_in(9) ? 0.0F : -1.0F, -0.0F},
              static_cast<float>(random.integer(0, 3))};
    // From much farther than this, a ray's own rounding is as large as the bodies.
    const Vec3 to_body = list[some_body()].transform.position - origin;
    if (random.one_in(4) && std::abs(to_body.y) < 1e10F) return {origin, to_body};
    return {origin, random.vector(-1, 1), random.number(0, random.one_in(4) ? 40 : 3)};
  }

  void record(BodyId id, const Transform& transform) {
    list[id] = {world.shape(id).value_or(Point{}), transform, list[id].options};
  }

  BodyId add_some_kind(const Transform& at, const BodyOptions& chosen) {
    if (GetParam().on_lattice) return world.add(Box{{}, {1, 1, 1}}, at, chosen);
    switch (random.integer(0, 5)) {
      case 0: return world.add(Sphere{random.vector(-1, 1), random.number(0, 1)}, at, chosen);
      case 1:
        return world.add(Capsule{random.vector(-2, 2), random.vector(-2, 2), 0.3F}, at, chosen);
      case 2:
        return world.add(Box{random.vector(-1, 1), random.vector(0.1F, 1.5F), random.rotation()},
                         at, chosen);
      case 3: return world.add(cross(), at, chosen);
      case 4: return world.add(heap(), at, chosen);
      default: return world.add(dart(), at, chosen);
    }
  }

  void add() {
    const Transform at = pose();
    const BodyOptions chosen = options();
    const BodyId id = add_some_kind(at, chosen);
    ASSERT_FALSE(list.contains(id));
    list[id].options = chosen;
    record(id, at);
  }

  void remove() {
    const BodyId id = some_body();
    EXPECT_TRUE(world.remove(id));
    list.erase(id);
  }

  void change() {
    const BodyId id = some_body();
    Record& body = list[id];
    switch (random.integer(0, 7)) {
      case 0: return remove(), add();
      case 1: world.set_options(id, body.options = options()); return;
      case 2: world.set_motion(id, body.motion = motion()); return;
      case 3: body.transform = pose(); break;
      case 4: body.transform.scale = random.one_in(8) ? Vec3{} : pose().scale; break;
      default: body.transform = advance(body.transform, motion(), 0.1F);
    }
    world.move(id, body.transform);
    record(id, body.transform);
  }

  // answer(record) is an optional. The bodies that give one, in the order of their ids.
  template <class Found, class Answer>
  std::vector<Found> ask_each(const Filter& only, Answer answer) const {
    std::vector<Found> found;
    for (const auto& [id, body] : list) {
      if ((body.options.layers & only.layers) == 0 || id == only.ignore) continue;
      if (const auto one = answer(body)) found.push_back({*one, id});
    }
    return found;
  }

  template <class Cast>
  std::vector<BodyHit> hits_in_order(const Filter& only, Cast cast) {
    std::vector<BodyHit> hits = ask_each<BodyHit>(only, cast);
    std::ranges::stable_sort(
        hits, {}, [](const BodyHit& hit) { return std::pair(hit.t, !hit.started_inside); });
    hit_count += hits.empty() ? 0 : 1;
    return hits;
  }

  static std::optional<BodyHit> first_of(const std::vector<BodyHit>& hits) {
    return hits.empty() ? std::nullopt : std::optional(hits[0]);
  }

  void check_rays() {
    std::vector<Ray> rays(40);
    std::vector<Filter> filters(rays.size());
    for (std::size_t i = 0; i < rays.size(); ++i) rays[i] = ray(), filters[i] = filter();
    Hits batch(rays.size(), BodyHit{});
    world.raycast(rays, batch, filters);

    for (std::size_t i = 0; i < rays.size(); ++i) {
      const auto expected = hits_in_order(
          filters[i], [&](const Record& body) { return raycast(rays[i], body.shape); });
      ASSERT_EQ(batch[i], first_of(expected));
      ASSERT_EQ(world.raycast(rays[i], filters[i]), first_of(expected));
      ASSERT_EQ(world.raycast_any(rays[i], filters[i]), !expected.empty());
      std::array<BodyHit, 3> nearest;
      ASSERT_EQ(world.raycast_all(rays[i], nearest, filters[i]), expected.size());
      for (std::size_t k = 0; k < std::min(nearest.size(), expected.size()); ++k)
        ASSERT_EQ(nearest[k], expected[k]);
    }
  }

  void check_shape(const Shape& shape, const Filter& only) {
    const Motion moving = motion();
    const auto swept = hits_in_order(
        only, [&](const Record& body) { return sweep(shape, moving, body.shape, body.motion); });
    ASSERT_EQ(world.sweep(shape, moving, only), first_of(swept));

    const float reach = random.one_in(2) ? infinity : 2;
    auto gaps = ask_each<BodyClosest>(
        only, [&](const Record& body) { return closest(shape, body.shape, reach); });
    std::ranges::stable_sort(gaps, {}, &BodyClosest::distance);
    const BodyClosest nearest = world.closest(shape, reach, only).value_or(BodyClosest{});
    gaps.emplace_back();
    ASSERT_EQ(std::pair(nearest.body, nearest.distance), std::pair(gaps[0].body, gaps[0].distance));

    std::vector<BodyId> expected, found(list.size());
    for (const BodyClosest& gap : std::span(gaps).first(gaps.size() - 1))
      if (gap.distance == 0) expected.push_back(gap.body);
    found.resize(world.overlaps(shape, found, only));
    ASSERT_EQ(found, expected);
  }

  Pairs touching_pairs() const {
    Pairs pairs;
    for (auto a = list.begin(); a != list.end(); ++a) {
      for (auto b = std::next(a); b != list.end(); ++b) {
        const BodyOptions &first = a->second.options, &second = b->second.options;
        if ((first.layers & second.collides_with) != 0 &&
            (second.layers & first.collides_with) != 0 &&
            overlaps(a->second.shape, b->second.shape))
          pairs.push_back({a->first, b->first});
      }
    }
    return pairs;
  }

  void check_pairs() {
    const Pairs now = touching_pairs();
    Pairs began, ended;
    std::ranges::set_difference(now, last_touching, std::back_inserter(began));
    std::ranges::set_difference(last_touching, now, std::back_inserter(ended));
    last_touching = now;
    event_count += began.size() + ended.size();

    const Touches touches = world.detect();
    ASSERT_EQ(copy_of(touches.touching), now);
    ASSERT_EQ(copy_of(touches.began), began);
    ASSERT_EQ(copy_of(touches.ended), ended);
    for (const auto& [a, b] : ended) ASSERT_TRUE(world.user_data(a) && world.user_data(b));
    const auto candidates = world.candidate_pairs();
    ASSERT_TRUE(std::ranges::is_sorted(candidates) && std::ranges::includes(candidates, now));
  }

  Random random{static_cast<std::uint64_t>(GTEST_FLAG_GET(random_seed))};  // 0 unless given.
  World world;
  std::map<BodyId, Record> list;
  Pairs last_touching;
  std::size_t hit_count = 0, event_count = 0;
};

TEST_P(PlainListTest, AgreesAsTheWorldFillsChangesAndEmpties) {
  constexpr std::array<std::size_t, 9> sizes{3, 30, 200, 200, 200, 60, 5, 120, 120};
  for (std::size_t round = 0; round < 3 * sizes.size(); ++round) {
    const std::size_t size = sizes[round % sizes.size()];
    while (list.size() < size) add();
    while (list.size() > size) remove();
    ASSERT_EQ(world.size(), size);
    // Few changes and many take different ways to their pairs.
    for (int changes = random.one_in(2) ? 10 : 400; changes > 0; --changes) change();

    check_rays();
    for (int i = 0; i < 4; ++i) {
      const Shape shape = probe();
      check_shape(shape, filter());
    }
    check_pairs();
    if (HasFailure()) return;
  }
  EXPECT_GT(hit_count, 30U);
  EXPECT_GT(event_count, 10U);
}

INSTANTIATE_TEST_SUITE_P(
    World, PlainListTest,
    testing::Values(Layout{.name = "Sparse"}, Layout{.name = "Dense", .spread = 6},
                    Layout{.name = "Far", .spread = 12, .center = {1e7, -1e7, 1e9}},
                    Layout{.name = "AllSizes", .size_octaves = 6},
                    Layout{.name = "TwoClusters", .spread = 12, .stray_distance = 1e8},
                    Layout{.name = "BeyondTheGrid", .spread = 12, .stray_distance = -1e13},
                    Layout{.name = "Lattice", .spread = 8, .on_lattice = true}),
    [](const auto& test) { return test.param.name; });

}  // namespace
}  // namespace world_tests
