# Sets nestbox_highway and nestbox_qhull to what to link: the parent project's target, or else the
# system's, or else a pinned release that becomes part of Nestbox's own libraries.
# FETCHCONTENT_SOURCE_DIR_HIGHWAY and FETCHCONTENT_SOURCE_DIR_QHULL name local copies of those.
if(POLICY CMP0135)
  cmake_policy(SET CMP0135 NEW)
endif()

# Makes the objects nestbox-<name> from the files that match SOURCES. Their own CMake files are left
# out: they would add programs and options to the parent project, and CMake 4 refuses Qhull's.
function(nestbox_fetch name)
  cmake_parse_arguments(PARSE_ARGV 1 its "" "URL;SHA256;HEADERS" "SOURCES")
  message(STATUS "Nestbox found no ${name}, and builds it from its sources")
  include(FetchContent)
  FetchContent_Declare(${name} URL ${its_URL} URL_HASH SHA256=${its_SHA256} SOURCE_SUBDIR none)
  FetchContent_MakeAvailable(${name})
  FetchContent_GetProperties(${name} SOURCE_DIR folder)

  list(TRANSFORM its_SOURCES PREPEND ${folder}/)
  file(GLOB sources ${its_SOURCES})
  if(NOT sources)
    message(FATAL_ERROR "${folder} does not hold the sources of ${name}")
  endif()
  add_library(nestbox-${name} OBJECT ${sources})
  target_include_directories(nestbox-${name} SYSTEM PUBLIC ${folder}/${its_HEADERS})
  target_compile_options(nestbox-${name} PRIVATE ${nestbox_arithmetic_flags})
  set_target_properties(
    nestbox-${name}
    PROPERTIES POSITION_INDEPENDENT_CODE ON
               C_VISIBILITY_PRESET hidden
               CXX_VISIBILITY_PRESET hidden
               UNITY_BUILD OFF)
  set(nestbox_${name} $<BUILD_INTERFACE:nestbox-${name}> PARENT_SCOPE)
endfunction()

if(NOT TARGET hwy AND NOT TARGET hwy::hwy)
  find_package(hwy 1.0.3 QUIET)
elseif(NOT TARGET hwy::hwy)
  add_library(hwy::hwy ALIAS hwy)
endif()
if(TARGET hwy::hwy)
  set(nestbox_highway hwy::hwy)
else()
  nestbox_fetch(
    highway
    URL https://github.com/google/highway/archive/refs/tags/1.4.0.tar.gz
    SHA256 e72241ac9524bb653ae52ced768b508045d4438726a303f10181a38f764a453c
    HEADERS .
    SOURCES hwy/abort.cc hwy/per_target.cc hwy/targets.cc)
  target_compile_features(nestbox-highway PRIVATE cxx_std_17)
  target_compile_definitions(nestbox-highway PUBLIC HWY_STATIC_DEFINE PRIVATE ${nestbox_simd_definitions})
  if(PROJECT_IS_TOP_LEVEL)
    add_library(hwy::hwy ALIAS nestbox-highway) # For the tests.
  endif()
endif()

if(NESTBOX_BAKE AND NOT TARGET Qhull::qhull_r)
  find_package(Qhull 8 QUIET)
endif()
if(TARGET Qhull::qhull_r)
  set(nestbox_qhull Qhull::qhull_r)
elseif(NESTBOX_BAKE)
  enable_language(C)
  nestbox_fetch(
    qhull
    URL https://github.com/qhull/qhull/archive/2020.2.tar.gz
    SHA256 59356b229b768e6e2b09a701448bfa222c37b797a84f87f864f97462d8dbc7c5
    HEADERS src
    SOURCES src/libqhull_r/*.c)
endif()
