// The simplest use: is a point within a model's oriented bound, at any pose?
#include <cstdio>
#include <nestbox/nestbox.hpp>

int main() {
  // A dart, 4 long, with its nose along -z. The bound is computed here, once.
  const nestbox::Mesh dart{{{0, 0, -3}, {-1, 0, 1}, {1, 0, 1}, {0, 0.5F, 1}},
                           {{0, 2, 1}, {0, 1, 3}, {0, 3, 2}, {1, 2, 3}}};
  const nestbox::Model model = *nestbox::Model::from_mesh(dart);

  // Twice the size, a quarter turn about y, and far out: the nose is now at (994, 0, 0).
  const nestbox::Transform pose{
      .position = {1000, 0, 0}, .rotation = {0, 1, 0, 1}, .scale = {2, 2, 2}};

  for (const nestbox::Point point : {nestbox::Point{997, 0.1, 0}, nestbox::Point{1000, 0.1, -5}}) {
    const bool inside = nestbox::contains(model.at(pose).bound(), point);
    std::printf("(%g, %g, %g) is %s\n", point.x, point.y, point.z, inside ? "inside" : "outside");
  }
}
