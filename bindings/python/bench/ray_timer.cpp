// The C++ side of rays.py: prints the processor time of one pass over the rays, and the hits.
#include <algorithm>
#include <cstdio>
#include <ctime>
#include <filesystem>
#include <fstream>
#include <nestbox/nestbox.hpp>

namespace {

template <class T>
std::vector<T> read_array(const char* path) {
  std::vector<T> values(std::filesystem::file_size(path) / sizeof(T));
  std::ifstream(path, std::ios::binary)
      .read(reinterpret_cast<char*>(values.data()), values.size() * sizeof(T));
  return values;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 3) return std::puts("usage: python-ray-timer MODEL.nbx RAYS"), 2;
  const nestbox::Model model = *nestbox::Model::from_bytes(read_array<std::byte>(argv[1]));
  const nestbox::Shape shape = model.at({});
  const auto rays = read_array<nestbox::Ray>(argv[2]);

  // Only the second pass counts, when the model and the memory for the hits are warm.
  std::vector<std::optional<nestbox::Hit>> hits(rays.size());
  double seconds = 0;
  for (int pass = 0; pass < 2; ++pass) {
    const std::clock_t start = std::clock();
    for (std::size_t i = 0; i < rays.size(); ++i) hits[i] = nestbox::raycast(rays[i], shape);
    seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
  }
  const auto misses = static_cast<std::size_t>(std::count(hits.begin(), hits.end(), std::nullopt));
  std::printf("%f %zu\n", seconds, hits.size() - misses);
}
