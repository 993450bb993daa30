cmake_minimum_required(VERSION 3.21)
project(
  nestbox
  VERSION 0.2.0
  DESCRIPTION "Hit detection on 3D models that move, spin, scale and animate"
  LANGUAGES CXX)

# As a subproject, Nestbox builds the core alone unless asked for more.
option(NESTBOX_BAKE "Build nestbox::bake, which fits collision boxes" ${PROJECT_IS_TOP_LEVEL})
option(NESTBOX_IO "Build nestbox::io, which reads meshes and writes colliders" ${PROJECT_IS_TOP_LEVEL})

include(CMakeDependentOption)
cmake_dependent_option(NESTBOX_CLI "Build the nestbox program" ${PROJECT_IS_TOP_LEVEL}
                       "NESTBOX_BAKE;NESTBOX_IO" OFF)
cmake_dependent_option(NESTBOX_EXAMPLES "Build the examples and the demo" ${PROJECT_IS_TOP_LEVEL}
                       "NESTBOX_BAKE;NESTBOX_IO" OFF)
cmake_dependent_option(NESTBOX_VIEW "Build the viewer and the games, if their libraries are found" ON
                       NESTBOX_CLI OFF)
cmake_dependent_option(NESTBOX_PYTHON "Build the extension module of the Python package" OFF
                       "NESTBOX_BAKE;NESTBOX_IO" OFF)
option(NESTBOX_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(NESTBOX_INSTALL "Add Nestbox to what is installed" ${PROJECT_IS_TOP_LEVEL})
option(NESTBOX_BENCH "Build the benchmark and its peers" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set_property(CACHE CMAKE_BUILD_TYPE PROPERTY VALUE Release)
endif()

include(cmake/targets.cmake)
include(cmake/simd.cmake)
include(cmake/dependencies.cmake)

add_subdirectory(src)
if(NESTBOX_BAKE)
  add_subdirectory(src/bake)
endif()
if(NESTBOX_IO)
  add_subdirectory(src/text)
  add_subdirectory(src/io)
endif()
add_subdirectory(bindings/c)
if(NESTBOX_PYTHON)
  add_subdirectory(bindings/python)
endif()
if(NESTBOX_CLI OR NESTBOX_EXAMPLES)
  add_subdirectory(apps/picture)
endif()
if(NESTBOX_CLI)
  add_subdirectory(apps/cli)
  add_subdirectory(apps/blender)
endif()
if(NESTBOX_VIEW)
  add_subdirectory(apps/graphics)
endif()
if(TARGET nestbox-graphics)
  add_subdirectory(apps/view)
endif()
if(NESTBOX_EXAMPLES)
  add_subdirectory(examples)
endif()
if(NESTBOX_BENCH)
  add_subdirectory(bench)
endif()
if(NESTBOX_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

if(NESTBOX_INSTALL)
  include(cmake/install.cmake)
endif()
