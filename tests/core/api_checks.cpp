// What must and must not compile. There is nothing here to run.

#ifdef _WIN32
#include <windows.h>
#else
// The standard library is made to cope with its own platform's macros, not with another's.
#include <array>
#include <compare>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <type_traits>
#include <variant>
#include <vector>

// Macros of <windows.h> and <X11/Xlib.h>, defined so that any use of the name is an error.
// clang-format off
#define min(a, b) @
#define max(a, b) @
#define near @
#define far @
#define small @
#define hyper @
#define interface @
#define pascal @
#define IN @
#define OUT @
#define ERROR @
#define DELETE @
#define Above @
#define Always @
#define Below @
#define Bool @
#define Complex @
#define Convex @
#define False @
#define None @
#define Status @
#define Success @
#define True @
// clang-format on
#endif

#include <nestbox/bake.hpp>
#include <nestbox/io.hpp>
#include <nestbox/math.hpp>
#include <nestbox/nestbox.hpp>

namespace {

using namespace nestbox;

template <class T, class... Numbers>
concept BuiltFrom = requires(Numbers... numbers) {
  T{numbers...};
};

template <class T>
concept IsThreeNumbersOrNone = BuiltFrom<T> && !BuiltFrom<T, float> &&
                               !BuiltFrom<T, float, float> && BuiltFrom<T, float, float, float>;

static_assert(IsThreeNumbersOrNone<Vec3> && IsThreeNumbersOrNone<Point>);
static_assert(std::is_convertible_v<Vec3, Point> && !std::is_convertible_v<Point, Vec3>);
static_assert(std::is_same_v<decltype(Point{} - Point{}), Vec3>);
static_assert(std::is_same_v<decltype(Point{} + Vec3{}), Point>);
static_assert(Point{1e9 + 1, 0, 0} - Point{1e9, 0, 0} == Vec3{1, 0, 0});

template <class T>
concept CanBePosed = requires {
  std::declval<T>().at(Transform{});
};

static_assert(CanBePosed<Model&> && CanBePosed<const Model&>);
static_assert(!CanBePosed<Model> && !CanBePosed<const Model>, "an instance would outlive it");
static_assert(!CanBePosed<decltype(*Model::from_boxes({}))>);

template <class... T>
concept AreShapes = (std::is_convertible_v<T, Shape> && ...);

static_assert(AreShapes<Point, Sphere, Capsule, Box, Instance> && !AreShapes<Model>);
static_assert(std::is_trivially_copyable_v<Shape> && !std::is_default_constructible_v<Model>);

}  // namespace
