find_package(nlohmann_json 3.11 REQUIRED)
find_package(draco REQUIRED)
find_package(meshoptimizer REQUIRED)

nestbox_add_library(nestbox-io io files.cpp $<TARGET_OBJECTS:nestbox-text>)
target_link_libraries(
  nestbox-io
  PUBLIC nestbox::nestbox
  PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> draco::draco meshoptimizer::meshoptimizer)

find_package(assimp 5.2 QUIET)
find_package(pugixml QUIET)
if(assimp_FOUND AND pugixml_FOUND)
  set(assimp_is_here ON)
else()
  set(assimp_is_here OFF)
endif()
option(NESTBOX_ASSIMP "Read FBX, COLLADA, 3DS and B3D through Assimp" ${assimp_is_here})

if(NESTBOX_ASSIMP)
  find_package(assimp 5.2 REQUIRED)
  find_package(pugixml REQUIRED)
  target_sources(nestbox-io PRIVATE meshes/assimp/chunk_guards.cpp meshes/assimp/collada_guard.cpp
                                    meshes/assimp/fbx_guard.cpp meshes/assimp/import.cpp)
  target_link_libraries(nestbox-io PRIVATE assimp::assimp pugixml::pugixml)
else()
  message(STATUS "Without Assimp and pugixml, nestbox::io reads no FBX, COLLADA, 3DS or B3D")
  target_sources(nestbox-io PRIVATE meshes/assimp/absent.cpp)
endif()

add_subdirectory(meshes)
add_subdirectory(colliders)
