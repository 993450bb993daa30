find_package(FastFloat REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(draco REQUIRED)
find_package(meshoptimizer REQUIRED)

nestbox_add_library(nestbox-io io files.cpp numbers.cpp text.cpp)
target_link_libraries(
  nestbox-io
  PUBLIC nestbox::nestbox
  PRIVATE $<BUILD_INTERFACE:FastFloat::fast_float> $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
          draco::draco meshoptimizer::meshoptimizer)

add_subdirectory(meshes)
add_subdirectory(colliders)
