// Nestbox's contacts with models at their slowest, and the contact of convex meshes.
#include "convert.hpp"
#include "yardstick.hpp"

using namespace bench;

namespace {

using nestbox::Shape;

struct Verb {
  const char* name;
  bool (*touches)(const Shape&, const Shape&);
};

// Each verb here gets every row of the worst case.
constexpr Verb verbs[] = {
    {"contact", [](const Shape& a, const Shape& b) { return nestbox::contact(a, b).has_value(); }},
    {"contacts", [](const Shape& a, const Shape& b) { return nestbox::contacts(a, b, {}) > 0; }},
    {"push_out",
     [](const Shape& a, const Shape& b) { return nestbox::push_out(a, b).has_value(); }},
};

constexpr std::size_t model_pairs = 100;

struct Subject {
  const Model& model;
  nestbox::MeshOptions options;
  nestbox::Mesh mesh = mesh_of(model);
  nestbox::Model built = build();

  [[nodiscard]] nestbox::Model build() const { return *nestbox::Model::from_mesh(mesh, options); }
  [[nodiscard]] std::string contestant(const Verb& verb) const {
    return std::string("nestbox-") + verb.name + (options.hollow ? "-hollow" : "-solid");
  }
};

void run_shapes(const Subject& subject) {
  const Shape turned = subject.built.at({{}, to(subject.model.rotation)});
  for (const Verb& verb : verbs) {
    shape_in_model(subject.contestant(verb), subject.model, [&](auto kind, const Pose& pose) {
      return verb.touches(shape_at<decltype(kind)::value>(pose), turned);
    });
  }
}

// Against the larger of overlapping_parts on the same pose and a build.
void run_copies(const std::string& workload, const Subject& subject,
                const std::vector<PosePair>& poses) {
  if (!wanted(workload)) return;
  const auto times_of = [&](auto query) {
    return query_times(poses.size(), [&](std::size_t i) {
      query(subject.built.at(to(poses[i].a)), subject.built.at(to(poses[i].b)));
    });
  };
  const double build_time = best_of([&] { return timed([&] { (void)subject.build(); }); });
  std::vector<double> allowed =
      times_of([](const Shape& a, const Shape& b) { nestbox::overlapping_parts(a, b, {}); });
  for (double& time : allowed) time = std::max(time, build_time);
  for (const Verb& verb : verbs) {
    const std::string name = subject.contestant(verb);
    report_against(workload, subject.model.name, {name, times_of(verb.touches)},
                   {"yardstick-" + name, allowed});
  }
}

}  // namespace

int main(int argc, char** argv) {
  const std::vector<Model> models = start(argc, argv);
  convex("nestbox", [](const Model& model) {
    return [built = *nestbox::Model::from_mesh(mesh_of(model))](const PosePair& p) {
      const auto found = nestbox::contact(built.at(to(p.a)), built.at(to(p.b)));
      return found ? Length(found->depth) : std::nullopt;
    };
  });
  if (!wanted("worst")) return 0;
  for (const Model& model : models) {
    const Pose unturned{{}, {0, 0, 0, 1}}, turned{{}, model.rotation};
    for (const bool hollow : {true, false}) {
      const Subject subject{model, {.hollow = hollow}};
      run_shapes(subject);
      run_copies("worst/models", subject,
                 {model.near_pairs.begin(), model.near_pairs.begin() + model_pairs});
      run_copies("worst/twin", subject, {{unturned, unturned}, {turned, turned}});
    }
  }
}
