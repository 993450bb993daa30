#include <array>
#include <cstdint>
#include <nestbox/nestbox.hpp>
#include <tuple>
#include <vector>

#include "io/colliders/exports.hpp"
#include "io/colliders/json_collider.hpp"
#include "math/node_frames.hpp"
#include "targets.hpp"

namespace fuzz {
namespace {

void meet_a_box(const nestbox::Instance& instance) {
  const nestbox::Box bound = instance.bound();
  const nestbox::Box box{bound.center, bound.half_size * 0.25F, {4, 3, 2, 1}};
  std::ignore = nestbox::overlaps(box, instance);
  const auto gap = nestbox::closest(box, instance);
  require(!gap || gap->distance >= 0, "a distance is not negative");
  std::ignore = nestbox::contact(box, instance);
  std::array<nestbox::Contact, 4> contacts;
  std::ignore = nestbox::contacts(box, instance, contacts);
  std::ignore = nestbox::push_out(box, instance);
  const auto hit = nestbox::sweep(box, {.translation = bound.half_size}, instance);
  require(!hit || (hit->t >= 0 && hit->t <= 1), "a sweep stops on its way");
}

/// A model that was taken must answer queries, and survive being stored again.
void exercise(const nestbox::Model& model) {
  const nestbox::Instance instance =
      model.at({.position = {1, 2, 3}, .rotation = {1, 2, 3, 4}, .scale = {2, -1, 0.5F}});
  const nestbox::Point center = instance.bound().center;
  const std::array<nestbox::Point, 2> points{center, nestbox::Point{1, 2, 3}};
  std::array<std::uint8_t, 2> inside{};
  nestbox::contains(instance, points, inside);
  for (const nestbox::Vec3 direction : {nestbox::Vec3{1, 0, 0}, nestbox::Vec3{-3, 5, 7}}) {
    const nestbox::Ray ray{center - direction, direction};
    const auto hit = nestbox::raycast(ray, instance);
    require(!hit || hit->t >= 0, "a hit is ahead of its ray");
    std::array<nestbox::Hit, 4> hits;
    nestbox::raycast_all(ray, instance, hits);
  }
  meet_a_box(instance);
  require(nestbox::Model::from_bytes(model.to_bytes()).has_value(), "stored bytes can be read");
  if (model.parts().empty()) return;

  const auto again =
      nestbox::detail::parse_json_collider(nestbox::detail::print_json_collider({model}));
  require(again && again->model.parts().size() == model.parts().size(), "stored text can be read");
  const auto parts = nestbox::detail::without_nodes(model.parts(), 0);
  require(!nestbox::detail::export_mjcf(parts, {"name"}).empty(), "parts can be exported");
}

std::uint32_t crc32(std::span<const std::byte> bytes) {
  std::uint32_t sum = ~0U;
  for (const std::byte byte : bytes) {
    sum ^= std::to_integer<std::uint32_t>(byte);
    for (int bit = 0; bit < 8; ++bit) sum = sum >> 1 ^ (sum & 1) * 0xEDB88320;
  }
  return ~sum;
}

void store(std::span<std::byte> field, std::uint64_t value) {
  for (std::size_t i = 0; i < field.size(); ++i) field[i] = static_cast<std::byte>(value >> 8 * i);
}

/// Makes the stated size and the checksum right, or no change would get past them.
void reseal(std::span<std::byte> bytes) {
  constexpr std::size_t size_offset = 16, size_size = 8, checksum_size = 4;
  if (bytes.size() < size_offset + size_size + checksum_size) return;
  store(bytes.subspan(size_offset, size_size), bytes.size());
  store(bytes.last(checksum_size), crc32(bytes.first(bytes.size() - checksum_size)));
}

}  // namespace

bool json(std::string_view bytes) {
  const auto collider = nestbox::detail::parse_json_collider(std::string(bytes));
  if (collider) exercise(collider->model);
  return is_accepted(collider);
}

bool nbx(std::string_view bytes) {
  const auto given = std::as_bytes(std::span(bytes));
  is_accepted(nestbox::Model::from_bytes(given));

  std::vector<std::byte> resealed(given.begin(), given.end());
  reseal(resealed);
  const auto model = nestbox::Model::from_bytes(resealed);
  if (model) exercise(*model);
  return is_accepted(model);
}

}  // namespace fuzz
