find_package(hwy 1.0.3 REQUIRED)

nestbox_add_library(nestbox nestbox math/rotation.cpp)
target_link_libraries(nestbox PRIVATE hwy::hwy)
