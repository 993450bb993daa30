// Files as people save them, and paths that lead to no mesh.
#include <locale>

#include "reading.hpp"

namespace reading {
namespace {

struct TextFile {
  const char* name;
  std::string text;
};

const std::array<TextFile, 3> text_files{{
    {"a.obj", "v 0 0 0\nv 1.0 0 0\nv 0 1 0\nf 1 2 3\n"},
    {"a.stl",
     "solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1.0 0 0\nvertex 0 1 0\n"
     "endloop\nendfacet\nendsolid a\n"},
    {"a.ply",
     "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\n"
     "property float z\nelement face 1\nproperty list uchar int vertex_indices\nend_header\n"
     "0 0 0\n1.0 0 0\n0 1 0\n3 0 1 2\n"},
}};

template <class Unit>
std::string widened(const std::string& text, std::endian order, bool marked) {
  std::string bytes = marked ? packed<Unit>({0xFEFF}, order) : "";
  for (const char c : text) bytes += packed({static_cast<Unit>(c)}, order);
  return bytes;
}

std::vector<std::string> saved_differently(const std::string& text) {
  std::vector<std::string> copies{"\xEF\xBB\xBF" + text,
                                  text.substr(0, text.size() - 1),
                                  text + '\0',
                                  text + '\x1A',
                                  "\n \n# Mod\xE8le\n" + text,
                                  replaced(text, " ", "\t"),
                                  replaced(text, " ", "   "),
                                  replaced(text, "1.0 ", "1,0 ")};
  for (const char* line_end : {"\r\n", "\r", "\r\r\n", " \n\t", "\n\n", " # note\n"}) {
    copies.push_back(replaced(text, "\n", line_end));
  }
  for (const std::endian order : {std::endian::little, std::endian::big}) {
    for (const bool marked : {true, false}) {
      copies.push_back(widened<char16_t>(replaced(text, "\n", "\r\n"), order, marked));
      copies.push_back(widened<char32_t>(text, order, marked));
    }
  }
  std::string& shouted = copies.emplace_back(text);
  for (char& c : shouted) c = std::toupper(c, std::locale::classic());
  return copies;
}

TEST(Files, AByteOrderMarkBeforeTheFirstVertexLosesNothing) {
  EXPECT_EQ(corners_of(read_as("a.obj", "\xEF\xBB\xBFv 0 0 0\nv 1 0 0\nv 0 1 0\nv 9 9 9\nf 1 2 3")),
            unit_triangle);
}

TEST(Files, EveryWayOfSavingTextReadsTheSame) {
  for (const auto& [name, text] : text_files) {
    for (const std::string& copy : saved_differently(text)) {
      EXPECT_EQ(corners_of(read_as(name, copy)), unit_triangle) << testing::PrintToString(copy);
    }
  }
}

TEST(Files, LinesAreCountedWhateverEndsThem) {
  EXPECT_TRUE(is_refused(read_as("a.obj", "#\r\n\r#\n#\r\r\nv x"), "line 5:"));
}

TEST(Files, NamesMayHaveSpacesAccentsAndCapitals) {
  EXPECT_EQ(corners_of(read_as(u8"Mon modèle 2.OBJ", text_files[0].text)), unit_triangle);
}

TEST(Files, AnUnfinishedDownloadIsRefused) {
  const std::string& text = text_files[0].text;
  EXPECT_TRUE(is_refused(read_as("a.obj", text + std::string(512, '\0')), "line 5: a zero byte"));
  const std::string wide = widened<char16_t>(text, std::endian::little, true);
  EXPECT_TRUE(is_refused(read_as("a.obj", wide + "f"), "middle of a UTF-16 character"));
}

TEST(Files, WhatIsNoMeshIsNamed) {
  std::filesystem::create_directory(scratch_folder() / "folder.obj");
  EXPECT_TRUE(is_refused(nestbox::read_mesh(scratch_folder() / "folder.obj"),
                         "folder.obj: cannot be read: it is a folder", ErrorCode::file_access));
  EXPECT_TRUE(is_refused(nestbox::read_mesh(scratch_folder() / "gone.obj"),
                         "gone.obj: cannot be read", ErrorCode::file_access));
  EXPECT_TRUE(is_refused(read_as("a.blend", "BLENDER"), "'.blend' is not a mesh format",
                         ErrorCode::unsupported));
  EXPECT_TRUE(is_refused(read_as("a.stl", ""), "the file is empty"));
  EXPECT_TRUE(is_refused(read_as("a.glb", "version https://git-lfs.github.com/spec/v1\n"),
                         "Git LFS pointer"));
}

#if !NESTBOX_ASSIMP
TEST(Files, ABuildWithoutAssimpSaysSo) {
  EXPECT_TRUE(is_refused(read_as("a.dae", "<COLLADA/>"), "needs a build with Assimp",
                         ErrorCode::unsupported));
}
#endif

}  // namespace
}  // namespace reading
