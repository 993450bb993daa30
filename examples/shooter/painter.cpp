#include "painter.hpp"

#include <algorithm>

namespace shooter {
namespace {

using graphics::Copy;
using graphics::Drawable;
using graphics::Style;
namespace palette = nestbox::palette;

/// Farther from the player, a collider's lines would be a blur.
constexpr float collider_range = 130;

Drawable planet_surface(bool is_land) {
  nestbox::Mesh mesh = globe(5);
  std::erase_if(mesh.triangles, [&](const nestbox::Triangle& corners) {
    const auto& [a, b, c] = corners;
    const Vec3 middle = (mesh.vertices[a] + mesh.vertices[b] + mesh.vertices[c]) * (1.0F / 3);
    return (terrain(middle) + 0.3F * terrain(middle * 4) > 0.15F) != is_land;
  });
  return Drawable::surface(mesh);
}

Drawable star_field() {
  Dice dice(0);
  std::vector<Vec3> stars(900);
  for (Vec3& star : stars) star = dice.within(1);
  return Drawable::dots(stars);
}

}  // namespace

Painter::Look::Look(const Design& shown)
    : design(&shown),
      surface(Drawable::surface(shown.mesh)),
      box_edges(Drawable::edges(shown.boxes.parts())),
      triangle_edges(Drawable::edges(shown.mesh)) {}

Painter::Painter(const Designs& designs)
    : looks_(designs.begin(), designs.end()),
      seas_(planet_surface(false)),
      lands_(planet_surface(true)),
      speck_(Drawable::surface(globe(0))),
      stars_(star_field()) {}

void Painter::draw(const Game& game, const graphics::Camera& camera, bool shows_colliders) {
  renderer_.begin(camera, {0.6F, 0.64F, 0.48F}, {0.015F, 0.02F, 0.06F}, {0.07F, 0.06F, 0.15F});
  // The same stars three times over: mirrored, and ever dimmer.
  constexpr float away = 50'000;
  const std::array<Copy, 3> heavens{
      {{{camera.eye, {}, {away, away, away}}, {1, 1, 1, 0.9F}},
       {{camera.eye, {}, {-away, away, away}}, {0.7F, 0.8F, 1, 0.5F}},
       {{camera.eye, {}, {away, -away, away}}, {1, 0.8F, 0.7F, 0.3F}}}};
  renderer_.draw(stars_, heavens, Style::glowing);

  draw_planets(game);
  for (const Look& look : looks_) {
    std::vector<Copy> copies;
    for (const Thing& thing : game.things) {
      if (thing.is_alive() && thing.design == look.design)
        copies.push_back({thing.pose, thing.color});
    }
    renderer_.draw(look.surface, copies, Style::shaded);
  }
  if (shows_colliders) {
    for (const Look& look : looks_) draw_colliders(game, look);
  }
  draw_specks(game);
}

void Painter::draw_planets(const Game& game) {
  for (const Thing& thing : game.things) {
    if (thing.kind != Kind::planet) continue;
    renderer_.draw(seas_, {thing.pose, thing.color}, Style::shaded);
    renderer_.draw(lands_, {thing.pose, thing.color.under({0.85F, 0.9F, 0.75F, 0.4F})},
                   Style::shaded);
  }
}

void Painter::draw_colliders(const Game& game, const Look& look) {
  std::vector<Copy> copies;
  for (const Thing& thing : game.things) {
    if (!thing.is_alive() || thing.design != look.design) continue;
    const float distance = math::length(thing.pose.position - game.player().pose.position);
    const float strength = std::min(2 * (1 - distance / collider_range), 0.85F);
    if (strength > 0) copies.push_back({thing.pose, palette::box.faded(strength)});
  }
  renderer_.draw(game.is_exact ? look.triangle_edges : look.box_edges, copies, Style::glowing);

  for (const Thing& thing : game.things) {
    const bool is_lit = thing.lit_part != nestbox::no_part && game.time < thing.lit_until;
    if (is_lit && thing.is_alive() && thing.design == look.design)
      draw_lit_part(thing, game.is_exact);
  }
}

void Painter::draw_lit_part(const Thing& thing, bool is_exact) {
  const auto light_up = [&](const auto& part) {
    renderer_.draw(Drawable::surface(part), {thing.pose, palette::struck.faded(0.6F)},
                   Style::x_ray);
    renderer_.draw(Drawable::edges(part), {thing.pose, palette::struck}, Style::x_ray);
  };
  const auto& [vertices, triangles] = thing.design->mesh;
  if (is_exact) {
    light_up(nestbox::MeshView{vertices, std::span(triangles).subspan(thing.lit_part, 1)});
  } else {
    light_up(thing.design->boxes.parts().subspan(thing.lit_part, 1));
  }
}

void Painter::draw_specks(const Game& game) {
  std::vector<Copy> copies;
  const auto add = [&copies](const Speck& speck, const Vec3& size, const Color& color) {
    copies.push_back({{speck.position, graphics::facing(speck.velocity), size}, color});
  };
  for (const Speck& bullet : game.bullets) add(bullet, {0.3F, 0.3F, 12}, {0.5F, 0.95F, 1});
  for (const Speck& spark : game.sparks) {
    const float heat = spark.seconds_left;
    add(spark, {0.16F, 0.16F, 0.7F}, {1, 0.4F + 0.6F * heat, heat / 2, std::min(3 * heat, 1.0F)});
  }
  renderer_.draw(speck_, copies, Style::glowing);
}

}  // namespace shooter
