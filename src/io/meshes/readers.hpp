// One reader for each format. They take a file's bytes, and their errors do not name the file.
#pragma once

#include <nestbox/mesh.hpp>
#include <nestbox/result.hpp>
#include <string>

namespace nestbox::detail {

Result<Mesh> read_obj(std::string bytes);

}  // namespace nestbox::detail
