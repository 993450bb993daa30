// Stands in for import.cpp in a build without Assimp.
#include "io/meshes/readers.hpp"

namespace nestbox::detail {
namespace {

Error needs_assimp(const std::string& format) {
  return {ErrorCode::unsupported,
          format + " needs a build with Assimp: export glTF or OBJ instead"};
}

}  // namespace

Result<Mesh> read_3ds(std::string_view) { return needs_assimp("3DS"); }
Result<Mesh> read_b3d(std::string_view) { return needs_assimp("B3D"); }
Result<Mesh> read_collada(std::string&&) { return needs_assimp("COLLADA"); }
Result<Mesh> read_fbx(std::string&&) { return needs_assimp("FBX"); }

}  // namespace nestbox::detail
