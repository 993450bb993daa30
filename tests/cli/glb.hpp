#pragma once

#include <nlohmann/json.hpp>
#include <sstream>
#include <string>

namespace support {

inline nlohmann::json json_in_glb(const std::string& file) {
  constexpr std::size_t headers = 20;
  nlohmann::json document;
  std::istringstream(file.substr(headers)) >> document;
  return document;
}

}  // namespace support
