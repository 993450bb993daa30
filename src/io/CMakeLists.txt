find_package(FastFloat REQUIRED)

nestbox_add_library(nestbox-io io files.cpp numbers.cpp text.cpp)
target_link_libraries(nestbox-io PUBLIC nestbox::nestbox
                      PRIVATE $<BUILD_INTERFACE:FastFloat::fast_float>)

add_subdirectory(meshes)
add_subdirectory(colliders)
