# What all of Nestbox's own targets have in common. Nothing here reaches a user's targets.
include(GNUInstallDirs)

option(NESTBOX_WERROR "Treat compiler warnings as errors" OFF)

function(nestbox_configure_target target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(
    ${target} PROPERTIES CXX_EXTENSIONS OFF RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
  if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    # A fused multiply-add rounds differently, and only some processors have one.
    target_compile_options(
      ${target} PRIVATE -ffp-contract=off -fno-math-errno -Wall -Wextra -Wpedantic -Wshadow
                        -Wno-missing-field-initializers $<$<BOOL:${NESTBOX_WERROR}>:-Werror>)
  endif()
endfunction()

# nestbox_add_library(<target> <name after nestbox::> <source>...)
function(nestbox_add_library target name)
  add_library(${target} ${ARGN})
  add_library(nestbox::${name} ALIAS ${target})
  nestbox_configure_target(${target})
  target_include_directories(
    ${target}
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
           $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
    PRIVATE ${PROJECT_SOURCE_DIR}/src)
  set_target_properties(
    ${target}
    PROPERTIES EXPORT_NAME ${name}
               VERSION ${PROJECT_VERSION}
               SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
               DEFINE_SYMBOL NESTBOX_BUILDING_DLL
               POSITION_INDEPENDENT_CODE ON
               CXX_VISIBILITY_PRESET hidden
               VISIBILITY_INLINES_HIDDEN ON)
  install(TARGETS ${target} EXPORT nestbox)
endfunction()

# nestbox_add_program(<target> <source>...)
function(nestbox_add_program target)
  add_executable(${target} ${ARGN})
  nestbox_configure_target(${target})
endfunction()
