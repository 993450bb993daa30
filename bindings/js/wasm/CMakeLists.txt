# The two WebAssembly modules of the npm package. bindings/js/build.sh builds them with Emscripten.
cmake_minimum_required(VERSION 3.21)
project(nestbox-wasm C CXX)

get_filename_component(root ../../.. ABSOLUTE)
set(HEADERS "" CACHE PATH "A folder with the headers of Highway, nlohmann/json and fast_float")

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
add_compile_options(-msimd128)
include_directories(SYSTEM ${HEADERS})
# With one SIMD target, nothing of Highway is linked.
add_library(hwy INTERFACE)

set(NESTBOX_BAKE ON)
add_subdirectory(${root} nestbox)
include(${root}/cmake/flags.cmake)

# A page downloads the core, so it is built for size, but for the loops of the commonest queries.
set_target_properties(nestbox PROPERTIES POSITION_INDEPENDENT_CODE OFF)
target_compile_options(nestbox PRIVATE -Oz -fno-exceptions)
set(hot bvh/binned_sah.cpp query/midphase/find_touching.cpp query/midphase/shape_mesh.cpp query/ray/raycast.cpp)
list(TRANSFORM hot PREPEND ${root}/src/)
set_source_files_properties(${hot} TARGET_DIRECTORY nestbox PROPERTIES COMPILE_OPTIONS -Os)

# The writers of nestbox::io, without its readers of meshes and their libraries.
file(GLOB writers CONFIGURE_DEPENDS ${root}/src/io/*.cpp ${root}/src/io/colliders/*.cpp ${root}/src/text/*.cpp)
add_library(writers STATIC ${writers} ${root}/src/io/meshes/gltf/buffers.cpp ${root}/src/io/meshes/gltf/field.cpp)
nestbox_configure_target(writers)
target_compile_options(writers PRIVATE -Os)
target_include_directories(writers PRIVATE ${root}/src)
target_link_libraries(writers PUBLIC nestbox::nestbox)

# add_module(<name> <glue> <script>...) exports the C functions that those scripts call.
function(add_module name glue)
  set(exports _malloc _free)
  foreach(script IN LISTS ARGN)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${script})
    file(READ ${script} text)
    string(REGEX MATCHALL "_nestbox_[a-z_]+" called "${text}")
    list(APPEND exports ${called})
  endforeach()
  list(REMOVE_DUPLICATES exports)
  list(JOIN exports "," exports)

  nestbox_add_program(${name} ${glue})
  target_include_directories(${name} PRIVATE ${root}/bindings/c)
  target_link_options(${name} PRIVATE --no-entry -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB -sEXPORTED_FUNCTIONS=${exports})
  # The objects are optimized in full. Above -O1, the link needs a newer Binaryen than conda-forge has.
  target_link_options(${name} PRIVATE -O1 -Wno-version-check LINKER:--strip-debug,--compress-relocations)
endfunction()

file(GLOB shared_scripts CONFIGURE_DEPENDS ../src/*.ts)
file(GLOB query_scripts CONFIGURE_DEPENDS ../src/query/*.ts)
file(GLOB bake_scripts CONFIGURE_DEPENDS ../src/bake/*.ts)

add_module(query-module query.cpp ${shared_scripts} ${query_scripts})
target_link_libraries(query-module PRIVATE nestbox::nestbox)
set_target_properties(query-module PROPERTIES SUFFIX .wasm) # With no script: src/query/module.ts loads it.

add_module(bake-module bake.cpp ${shared_scripts} ${bake_scripts})
target_link_libraries(bake-module PRIVATE nestbox::bake writers)
target_link_options(
  bake-module PRIVATE -sMODULARIZE -sEXPORT_ES6 -sSINGLE_FILE -sENVIRONMENT=web -sINCOMING_MODULE_JS_API=
                      -sEXPORTED_RUNTIME_METHODS=HEAPU8,HEAPU32,HEAPF32,HEAPF64,FS)
