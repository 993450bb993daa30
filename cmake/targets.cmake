# What all of Nestbox's own targets have in common. Nothing here reaches a user's targets.
option(NESTBOX_WERROR "Treat compiler warnings as errors" OFF)
include(${CMAKE_CURRENT_LIST_DIR}/flags.cmake)

if(NOT DEFINED CMAKE_RUNTIME_OUTPUT_DIRECTORY)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
endif()

function(nestbox_configure_target target)
  target_compile_features(${target} PRIVATE cxx_std_20)
  # CMake fails on a C++ feature in a project that has only C.
  target_compile_features(${target} INTERFACE $<$<NOT:$<CXX_COMPILER_ID:>>:cxx_std_20>)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
  target_compile_options(${target} PRIVATE ${nestbox_flags})
endfunction()

# What the C++ compiler links unasked, and a C compiler does not.
set(nestbox_cxx_runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(FILTER nestbox_cxx_runtime INCLUDE REGEX "^(stdc\\+\\+|c\\+\\+|m)$")
list(REMOVE_DUPLICATES nestbox_cxx_runtime)
list(TRANSFORM nestbox_cxx_runtime PREPEND -l)

# nestbox_add_library(<target> <name after nestbox::> <source>...)
function(nestbox_add_library target name)
  add_library(${target} ${ARGN})
  add_library(nestbox::${name} ALIAS ${target})
  nestbox_configure_target(${target})
  target_include_directories(
    ${target}
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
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

  if(NOT BUILD_SHARED_LIBS)
    foreach(library IN LISTS nestbox_cxx_runtime)
      target_link_libraries(${target} INTERFACE $<$<LINK_LANGUAGE:C>:${library}>)
    endforeach()
  elseif(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    set(exports ${PROJECT_SOURCE_DIR}/cmake/exports.map)
    target_link_options(${target} PRIVATE "LINKER:--version-script=${exports}")
    set_target_properties(${target} PROPERTIES LINK_DEPENDS ${exports})
    set_property(TARGET ${target} APPEND PROPERTY INSTALL_RPATH "$ORIGIN")
  endif()
endfunction()

# nestbox_add_program(<target> <source>...)
function(nestbox_add_program target)
  add_executable(${target} ${ARGN})
  nestbox_configure_target(${target})
endfunction()
