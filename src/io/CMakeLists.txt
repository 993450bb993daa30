find_package(nlohmann_json 3.11 REQUIRED)
find_package(draco REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(ZLIB REQUIRED)

nestbox_add_library(nestbox-io io $<TARGET_OBJECTS:nestbox-text>)
target_link_libraries(
  nestbox-io
  PUBLIC nestbox::nestbox
  PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> draco::draco meshoptimizer::meshoptimizer
          ZLIB::ZLIB)

# Asked for a version, Assimp's package refuses any later major one.
find_package(assimp QUIET)
find_package(pugixml QUIET)
if(assimp_FOUND AND assimp_VERSION VERSION_GREATER_EQUAL 5.2 AND pugixml_FOUND)
  set(assimp_is_here ON)
else()
  set(assimp_is_here OFF)
endif()
option(NESTBOX_ASSIMP "Read COLLADA, 3DS and B3D through Assimp" ${assimp_is_here})

if(NESTBOX_ASSIMP)
  find_package(assimp REQUIRED)
  if(assimp_VERSION VERSION_LESS 5.2)
    message(FATAL_ERROR "NESTBOX_ASSIMP needs Assimp 5.2 or later, not ${assimp_VERSION}")
  endif()
  find_package(pugixml REQUIRED)
  target_sources(nestbox-io PRIVATE meshes/assimp/chunk_guards.cpp meshes/assimp/collada_guard.cpp
                                    meshes/assimp/import.cpp)
  target_link_libraries(nestbox-io PRIVATE assimp::assimp pugixml::pugixml)
else()
  message(STATUS "Without Assimp and pugixml, nestbox::io reads no COLLADA, 3DS or B3D")
  target_sources(nestbox-io PRIVATE meshes/assimp/absent.cpp)
endif()

add_subdirectory(meshes)
add_subdirectory(colliders)
