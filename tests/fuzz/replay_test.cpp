// Runs each fuzz target on its inputs: whole, cut short, and with single bytes changed. An input
// whose name starts with "bad-" must be refused, and any other taken.
#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <iterator>
#include <random>
#include <string>

#include "targets.hpp"

namespace {

using FuzzTarget = bool (*)(std::string_view);

void replay_damaged(FuzzTarget target, const std::string& bytes) {
  std::mt19937 random(1);
  for (int round = 0; round < 100; ++round) {
    target(std::string_view(bytes).substr(0, random() % bytes.size()));
    std::string changed = bytes;
    const char replacement = round % 2 == 0 ? static_cast<char>(random()) : "0129-"[random() % 5];
    changed[random() % changed.size()] = replacement;
    target(changed);
  }
}

void replay(FuzzTarget target, const char* name) {
  const auto folder = std::filesystem::path(NESTBOX_SOURCE_DIR) / "tests/fuzz/inputs" / name;
  ASSERT_FALSE(std::filesystem::is_empty(folder));
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    std::ifstream file(entry.path(), std::ios::binary);
    const std::string bytes(std::istreambuf_iterator<char>(file), {});
    const bool is_bad = entry.path().filename().string().starts_with("bad-");
    EXPECT_EQ(target(bytes), !is_bad) << entry.path();
    replay_damaged(target, bytes);
  }
}

TEST(FuzzReplay, ObjKeepsItsPromises) { replay(fuzz::obj, "obj"); }
TEST(FuzzReplay, StlKeepsItsPromises) { replay(fuzz::stl, "stl"); }
TEST(FuzzReplay, PlyKeepsItsPromises) { replay(fuzz::ply, "ply"); }
TEST(FuzzReplay, GltfKeepsItsPromises) { replay(fuzz::gltf, "gltf"); }
TEST(FuzzReplay, FbxKeepsItsPromises) { replay(fuzz::fbx, "fbx"); }
#if NESTBOX_ASSIMP
TEST(FuzzReplay, ColladaKeepsItsPromises) { replay(fuzz::collada, "collada"); }
#endif
TEST(FuzzReplay, JsonKeepsItsPromises) { replay(fuzz::json, "json"); }
TEST(FuzzReplay, NbxKeepsItsPromises) { replay(fuzz::nbx, "nbx"); }
TEST(FuzzReplay, TableKeepsItsPromises) { replay(fuzz::table, "table"); }

}  // namespace
