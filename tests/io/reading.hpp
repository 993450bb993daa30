// Reading a mesh from bytes that a test makes up, and measuring what came out.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <nestbox/read_mesh.hpp>
#include <nestbox/read_scene.hpp>
#include <ostream>
#include <random>
#include <string>
#include <vector>

namespace nestbox {

inline std::ostream& operator<<(std::ostream& out, const Vec3& v) {
  return out << '(' << v.x << ", " << v.y << ", " << v.z << ')';
}

}  // namespace nestbox

namespace reading {

using nestbox::ErrorCode;
using nestbox::Matrix4;
using nestbox::Mesh;
using nestbox::Result;
using nestbox::Scene;
using nestbox::Vec3;
using Corners = std::vector<Vec3>;
using Indices = std::vector<std::uint32_t>;
using Names = std::vector<std::string>;

/// A folder that lasts as long as the test program.
inline const std::filesystem::path& scratch_folder() {
  static const struct Folder {
    std::filesystem::path path = std::filesystem::temp_directory_path() /
                                 ("nestbox-io-" + std::to_string(std::random_device()()));
    Folder() { std::filesystem::create_directory(path); }
    ~Folder() { std::filesystem::remove_all(path); }
  } folder;
  return folder.path;
}

inline std::filesystem::path save(const std::filesystem::path& name, const std::string& bytes) {
  std::filesystem::path path = scratch_folder() / name;
  std::filesystem::remove(path);
  std::ofstream(path, std::ios::binary) << bytes;
  return path;
}

inline Result<Mesh> read_as(const std::filesystem::path& name, const std::string& bytes) {
  return nestbox::read_mesh(save(name, bytes));
}

/// An error fails the test, and gives an empty scene.
inline Scene scene_of(const std::filesystem::path& name, const std::string& bytes) {
  auto scene = nestbox::read_scene(save(name, bytes));
  EXPECT_TRUE(scene) << scene.error().message;
  return scene ? std::move(*scene) : Scene();
}

/// Such as "ship/hull", for each node.
inline Names paths_of(const Scene& scene) {
  Names paths;
  for (const Scene::Node& node : scene.nodes) {
    std::string& path = paths.emplace_back(node.name);
    for (auto above = node.parent; above != Scene::none; above = scene.nodes.at(above).parent) {
      path.insert(0, scene.nodes.at(above).name + "/");
    }
  }
  return paths;
}

inline Vec3 mapped(const Matrix4& m, const Vec3& v) {
  return {m[0] * v.x + m[4] * v.y + m[8] * v.z + m[12],
          m[1] * v.x + m[5] * v.y + m[9] * v.z + m[13],
          m[2] * v.x + m[6] * v.y + m[10] * v.z + m[14]};
}

/// Three to a triangle. An error fails the test, and gives none.
inline Corners corners_of(const Result<Mesh>& mesh) {
  EXPECT_TRUE(mesh) << mesh.error().message;
  Corners corners;
  if (!mesh) return corners;
  for (const nestbox::Triangle& triangle : mesh->triangles) {
    for (const std::uint32_t index : triangle) corners.push_back(mesh->vertices.at(index));
  }
  return corners;
}

template <class Read>
testing::AssertionResult is_refused(const Result<Read>& mesh, const std::string& words,
                                    ErrorCode code = ErrorCode::invalid_input) {
  if (mesh) return testing::AssertionFailure() << "it was read";
  if (mesh.error().code == code && mesh.error().message.find(words) != std::string::npos) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure()
         << "code " << static_cast<int>(mesh.error().code) << ": " << mesh.error().message;
}

/// At right angles to a triangle, and as long as its area.
inline std::array<double, 3> area_vector(const Vec3* corners) {
  const nestbox::Point a = corners[0], b = corners[1], c = corners[2];
  const nestbox::Point u{b.x - a.x, b.y - a.y, b.z - a.z}, v{c.x - a.x, c.y - a.y, c.z - a.z};
  return {(u.y * v.z - u.z * v.y) / 2, (u.z * v.x - u.x * v.z) / 2, (u.x * v.y - u.y * v.x) / 2};
}

inline double area_of(const Corners& corners) {
  double area = 0;
  for (std::size_t i = 0; i < corners.size(); i += 3) {
    const auto [x, y, z] = area_vector(&corners[i]);
    area += std::hypot(x, y, z);
  }
  return area;
}

/// Negative if the triangles face inward.
inline double volume_of(const Corners& corners) {
  double volume = 0;
  for (std::size_t i = 0; i < corners.size(); i += 3) {
    const auto [x, y, z] = area_vector(&corners[i]);
    volume += (x * corners[i].x + y * corners[i].y + z * corners[i].z) / 3;
  }
  return volume;
}

/// Every `old` must be replaced, and there must be one.
inline std::string replaced(std::string text, const std::string& old, const std::string& with) {
  EXPECT_NE(text.find(old), std::string::npos) << old;
  for (auto at = text.find(old); at != std::string::npos; at = text.find(old, at + with.size())) {
    text.replace(at, old.size(), with);
  }
  return text;
}

/// Numbers as a binary file has them.
template <class T>
std::string packed(std::initializer_list<T> numbers, std::endian order = std::endian::little) {
  std::string all;
  for (const T number : numbers) {
    auto bytes = std::bit_cast<std::array<char, sizeof(T)>>(number);
    if (order != std::endian::native) std::reverse(bytes.begin(), bytes.end());
    all.append(bytes.begin(), bytes.end());
  }
  return all;
}

/// One of the small files that the fuzzers start from.
inline std::string sample(const std::string& name) {
  std::ifstream file(NESTBOX_SOURCE_DIR "/tests/fuzz/inputs/" + name, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

/// No turn, mirror or scale leaves it in place.
inline const Corners lopsided{{1, 2, 3}, {4, 2, 5}, {1, 7, 6}};
inline const Corners unit_triangle{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};

}  // namespace reading
