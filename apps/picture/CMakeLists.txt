find_path(STB_INCLUDE_DIR stb_image_write.h PATH_SUFFIXES stb REQUIRED)

add_library(nestbox-picture STATIC image.cpp lens.cpp picture.cpp)
nestbox_configure_target(nestbox-picture)
target_include_directories(nestbox-picture PUBLIC .. PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_include_directories(nestbox-picture SYSTEM PRIVATE ${STB_INCLUDE_DIR})
target_link_libraries(nestbox-picture PUBLIC nestbox::io)
if(BUILD_SHARED_LIBS)
  # A shared nestbox::io hides its own copy.
  target_sources(nestbox-picture PRIVATE ${PROJECT_SOURCE_DIR}/src/io/colliders/replace_file.cpp)
endif()
