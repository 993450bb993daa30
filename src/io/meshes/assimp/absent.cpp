// Stands in for import.cpp in a build without Assimp.
#include "io/meshes/readers.hpp"

namespace nestbox::detail {
namespace {

Error needs_assimp(const std::string& format) {
  return {ErrorCode::unsupported,
          format + " needs a build with Assimp: export glTF or OBJ instead"};
}

}  // namespace

Result<Scene> read_3ds(std::string_view, Wanted) { return needs_assimp("3DS"); }
Result<Scene> read_b3d(std::string_view, Wanted) { return needs_assimp("B3D"); }
Result<Scene> read_collada(std::string&&, Wanted) { return needs_assimp("COLLADA"); }

}  // namespace nestbox::detail
