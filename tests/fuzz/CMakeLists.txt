# The targets call readers that a shared library hides, and the program's reader of tables.
if(BUILD_SHARED_LIBS OR NOT NESTBOX_CLI)
  return()
endif()

option(NESTBOX_FUZZ "Build the libFuzzer programs; run.sh sets this, and the flags for it" OFF)

add_library(fuzz-targets OBJECT colliders.cpp meshes.cpp tables.cpp)
nestbox_configure_target(fuzz-targets)
target_include_directories(fuzz-targets PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(fuzz-targets PUBLIC nestbox::io nestbox-tables)
target_compile_definitions(fuzz-targets PUBLIC NESTBOX_ASSIMP=$<BOOL:${NESTBOX_ASSIMP}>)

nestbox_add_test(fuzz-replay replay_test.cpp)
target_link_libraries(test-fuzz-replay PRIVATE fuzz-targets)

if(NESTBOX_FUZZ)
  target_compile_options(
    nestbox PRIVATE -fsanitize-coverage-ignorelist=${CMAKE_CURRENT_SOURCE_DIR}/no_coverage.txt)
  set(targets obj stl ply gltf fbx json nbx table)
  if(NESTBOX_ASSIMP)
    list(APPEND targets collada)
  endif()
  foreach(target IN LISTS targets)
    nestbox_add_program(fuzz-${target} entry.cpp)
    target_compile_definitions(fuzz-${target} PRIVATE NESTBOX_FUZZ_TARGET=${target})
    target_link_libraries(fuzz-${target} PRIVATE fuzz-targets)
    target_link_options(fuzz-${target} PRIVATE -fsanitize=fuzzer)
  endforeach()
endif()
