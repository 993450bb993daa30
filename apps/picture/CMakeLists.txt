find_path(STB_INCLUDE_DIR stb_image_write.h PATH_SUFFIXES stb REQUIRED)

add_library(nestbox-picture STATIC image.cpp lens.cpp picture.cpp)
nestbox_configure_target(nestbox-picture)
target_include_directories(nestbox-picture PUBLIC ..)
target_include_directories(nestbox-picture SYSTEM PRIVATE ${STB_INCLUDE_DIR})
target_link_libraries(nestbox-picture PUBLIC nestbox::io PRIVATE nestbox-text)
