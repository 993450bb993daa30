# The targets call the readers behind the public functions, which a shared library hides.
if(BUILD_SHARED_LIBS)
  return()
endif()

option(NESTBOX_FUZZ "Build the libFuzzer programs; run.sh sets this, and the flags for it" OFF)

add_library(fuzz-targets OBJECT meshes.cpp)
nestbox_configure_target(fuzz-targets)
target_include_directories(fuzz-targets PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(fuzz-targets PUBLIC nestbox::io)

nestbox_add_test(fuzz-replay replay_test.cpp)
target_link_libraries(test-fuzz-replay PRIVATE fuzz-targets)

if(NESTBOX_FUZZ)
  foreach(target obj stl ply)
    nestbox_add_program(fuzz-${target} entry.cpp)
    target_compile_definitions(fuzz-${target} PRIVATE NESTBOX_FUZZ_TARGET=${target})
    target_link_libraries(fuzz-${target} PRIVATE fuzz-targets)
    target_link_options(fuzz-${target} PRIVATE -fsanitize=fuzzer)
  endforeach()
endif()
