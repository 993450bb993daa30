# The peers are built as a project of their own: they need another build type than Nestbox, and
# the libraries that come with them must not be found in place of the system's.
cmake_minimum_required(VERSION 3.21)
project(peers CXX)

if(PROJECT_IS_TOP_LEVEL)
  # Jolt's package picks its defines by our build type, and only this one matches its binary.
  set(CMAKE_BUILD_TYPE Distribution)
  add_compile_options(-O3 -Wall -Wextra)
  add_compile_definitions(NDEBUG)
  add_subdirectory(../harness harness)
endif()

function(add_peer name source)
  add_executable(peer-${name} ${source})
  target_link_libraries(peer-${name} PRIVATE bench-harness ${ARGN})
  target_compile_definitions(peer-${name} PRIVATE PEER="${name}")
endfunction()

# conda-forge's binaries can need a newer libstdc++ than the compiler's, so link the one beside them.
function(use_own_runtime name library)
  target_link_directories(peer-${name} PRIVATE $<TARGET_FILE_DIR:${library}>)
endfunction()

add_peer(plain plain.cpp)

# From the system only: the conda prefix has another octomap than the one FCL was built with.
find_package(PkgConfig REQUIRED)
foreach(name bullet fcl ode)
  pkg_check_modules(${name} QUIET IMPORTED_TARGET NO_CMAKE_PATH NO_CMAKE_ENVIRONMENT_PATH ${name})
  if(${name}_FOUND)
    # fcl.pc asks for -std=c++11.
    set_property(TARGET PkgConfig::${name} PROPERTY INTERFACE_COMPILE_OPTIONS "")
    add_peer(${name} ${name}.cpp PkgConfig::${name})
  endif()
endforeach()
if(fcl_FOUND)
  target_compile_definitions(peer-fcl PRIVATE REAL=double)
endif()

# Within Nestbox's own build this folder is only linted, for which each source is needed once.
if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

add_peer(scalar plain.cpp)
target_compile_options(peer-scalar PRIVATE -fno-tree-vectorize)
add_peer(native plain.cpp)
target_compile_options(peer-native PRIVATE -march=native)

if(fcl_FOUND)
  # In float, all of FCL is instantiated from its headers: faster, but two minutes to compile.
  add_peer(fcl-float fcl.cpp PkgConfig::fcl)
  target_compile_definitions(peer-fcl-float PRIVATE REAL=float)
  target_compile_options(peer-fcl-float PRIVATE -march=native -Wno-maybe-uninitialized)
endif()

find_package(Jolt CONFIG QUIET)
if(Jolt_FOUND)
  add_peer(jolt jolt.cpp Jolt::Jolt)
  target_sources(peer-jolt PRIVATE jolt_characters.cpp jolt_everyday.cpp jolt_hulls.cpp)
  target_compile_options(peer-jolt PRIVATE -fno-rtti -ffp-contract=off)
  target_sources(peer-jolt PRIVATE jolt_animation.cpp)
endif()

find_package(embree 4 CONFIG QUIET)
if(embree_FOUND)
  add_peer(embree embree.cpp embree)
  use_own_runtime(embree embree)
endif()

find_package(coal CONFIG QUIET)
if(coal_FOUND)
  add_peer(coal coal.cpp coal::coal)
  use_own_runtime(coal coal::coal)
endif()
