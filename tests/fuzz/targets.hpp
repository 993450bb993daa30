// One fuzz target for each reader. Each returns whether the reader took the bytes, and aborts if
// the reader broke a promise about its result or its error.
#pragma once

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <nestbox/result.hpp>
#include <string_view>

namespace fuzz {

bool obj(std::string_view bytes);
bool stl(std::string_view bytes);
bool ply(std::string_view bytes);
bool gltf(std::string_view bytes);
bool fbx(std::string_view bytes);
bool collada(std::string_view bytes);
bool json(std::string_view bytes);
bool nbx(std::string_view bytes);
bool table(std::string_view bytes);

inline void require(bool holds, const char* promise) {
  if (holds) return;
  std::fprintf(stderr, "broken promise: %s\n", promise);
  std::abort();
}

template <class T>
bool is_accepted(const nestbox::Result<T>& result) {
  if (result) return true;
  const std::string& message = result.error().message;
  const auto is_control = [](unsigned char c) { return c < ' '; };
  require(!message.empty() && std::none_of(message.begin(), message.end(), is_control),
          "an error is one line of text");
  return false;
}

}  // namespace fuzz
