find_package(FastFloat REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)

# Compiled once, for nestbox::io and for the programs. A shared nestbox::io hides these functions,
# so each links the objects itself.
add_library(nestbox-text OBJECT engine_hulls.cpp engine_parts.cpp files.cpp numbers.cpp printing.cpp
                                replace_file.cpp text.cpp urdf_parts.cpp)
nestbox_configure_target(nestbox-text)
target_include_directories(nestbox-text PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(nestbox-text PUBLIC nestbox::nestbox PRIVATE FastFloat::fast_float
                                                                   nlohmann_json::nlohmann_json)
set_target_properties(
  nestbox-text
  PROPERTIES POSITION_INDEPENDENT_CODE ON
             CXX_VISIBILITY_PRESET hidden
             VISIBILITY_INLINES_HIDDEN ON)
